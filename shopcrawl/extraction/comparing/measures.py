"""Numbers with their units. Names are often in lower case and without punctuation, and there are millions to read,
so this is looser and much quicker than `find_quantities`."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from math import isclose
from typing import NamedTuple

from shopcrawl.base.locales import folded_words
from shopcrawl.extraction.values.scaling import SIZES
from shopcrawl.extraction.values.units import whole_unit

COUNT = "count"
_NUMBER = r"[0-9]{1,7}(?:[.,][0-9]{1,3})?"
_MEASURE = re.compile(rf"""(?<![^\W_])(?<![a-z]-)({_NUMBER})[ -]?("|''|%|[a-z]{{1,12}}(?![^\W_]))""")
_SIDES = re.compile(rf"(?<![^\W_]){_NUMBER}(?:x{_NUMBER}){{1,2}}([a-z]{{0,3}})(?![^\W_])")
_WHOLE_PART = re.compile(r"(?<![^ ])([0-9]{1,3}) \Z")
_SINGLE_LETTERS = {"g": "g", "l": "l", "m": "m", "w": "W", "v": "V"}
"""Any other letter after a number is likelier a part of a model's code."""
_ROUNDING = 0.03
"""55 inches are sold as 139 cm, and 1 TB as 1024 GB."""


class Measure(NamedTuple):
    dimension: str
    size: float
    """In the dimension's base unit."""
    number: float
    """As printed."""
    unit: str

    def __str__(self) -> str:
        return f"{self.number:.10g} {self.unit}"

    def agrees(self, other: "Measure") -> bool:
        if self.dimension != other.dimension:
            return False
        if self.unit != other.unit:
            return isclose(self.size, other.size, rel_tol=_ROUNDING)
        # A screen of 23.8 inches is sold as one of 24.
        is_rounded = self.number.is_integer() != other.number.is_integer() and abs(self.number - other.number) <= 0.5
        return self.number == other.number or (is_rounded and isclose(self.size, other.size, rel_tol=_ROUNDING))


def with_sides_apart(folded: str) -> str:
    """`120x60cm` as `120 x 60cm`, while the code `50x85j` stays whole."""
    return _SIDES.sub(lambda at: at[0].replace("x", " x ") if not at[1] or _unit(at[1]) else at[0], folded)


def measures_in(folded: str) -> Iterator[tuple[Measure, int, int]]:
    """Each with its start and end."""
    for found in _MEASURE.finditer(folded):
        if measure := _measure(found[1], found[2]):
            start, end = found.span()
            yield measure, start, end
            # An address has lost its decimal marks, so `60 5 cm` may be 60.5 cm.
            if len(found[1]) == 1 and (whole := _WHOLE_PART.search(folded, max(0, start - 4), start)):
                yield _measure(f"{whole[1]}.{found[1]}", found[2]) or measure, start, end
    for found in _packs().finditer(folded):
        yield Measure(COUNT, float(found[1]), float(found[1]), "pcs"), *found.span(1)


def unshared(own: Sequence[Measure], theirs: Sequence[Measure]) -> list[Measure]:
    return [each for each in own if not any(map(each.agrees, theirs))]


@lru_cache(maxsize=20_000)
def _measure(printed: str, unit_name: str) -> Measure | None:
    if not (unit := _unit(unit_name)):
        return None
    dimension, times, name = unit
    number = float(printed.replace(",", "."))
    return Measure(dimension, number * times, number, name)


@lru_cache(maxsize=20_000)
def _unit(name: str) -> tuple[str, float, str] | None:
    if len(name) == 1 and name.isalpha():
        name = _SINGLE_LETTERS.get(name, "")
    if not name or not (unit := whole_unit(name, None)):
        return None
    # Units that only Pint converts are compared with their own kind alone.
    dimension = unit.dimension if unit.base in SIZES or unit.base == COUNT else f"{unit.dimension} in {unit.base}"
    return dimension, float(unit.times * SIZES.get(unit.base, 1)), unit.name


@cache
def _packs() -> re.Pattern[str]:
    leads = "|".join(map(re.escape, sorted(folded_words("comparing", "packs"))))
    return re.compile(rf"\b(?:{leads}) ([0-9]{{1,4}})(?![\w.,])")
