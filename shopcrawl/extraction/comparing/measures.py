"""Numbers with their units in a name.

This is looser and much quicker than `find_quantities`: names are often in lower case and without punctuation.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from math import ceil, floor, isclose
from typing import NamedTuple

from shopcrawl.base.locales import LANGUAGES, fold, folded_words, words
from shopcrawl.extraction.values.scaling import SIZES
from shopcrawl.extraction.values.units import whole_unit

COUNT = "count"
_PIECES = "pcs"
_NUMBER = r"[0-9]{1,7}(?:[.,][0-9]{1,3})?"
_MEASURE = re.compile(
    rf"""(?<![^\W_])(?<![a-z]-)(?<![0-9][.,])({_NUMBER})[ -]?("|''|%|(?!in[ -]1\b)[a-z]{{1,12}}(?![^\W_]))"""
)
_MEMORY = re.compile(rf"(?<![\w.,])({_NUMBER}) ?([gt]b)(?![\w/])")
_GLUED_SIDES = re.compile(rf"(?<![^\W_]){_NUMBER}(?:x{_NUMBER}){{1,2}}([a-z]{{0,3}})(?![^\W_])")
_FACTORS = re.compile(rf"(?<![\w.,])({_NUMBER}) ?x ?(?:({_NUMBER}) ?x ?)?\Z")
_NUMBER_BEFORE = re.compile(r"(?<![^ ])([0-9]{1,3}) \Z")
_SINGLE_LETTERS = {"g": "g", "l": "l", "m": "m", "w": "W", "v": "V"}
"""Any other letter after a number is likelier a part of a model's code."""
_NETWORKS = ("3g", "4g", "5g")
_WITH_SIDES = ("length", "pixels")
_SOLD_ROUNDED = ("inch", "Mpx")
"""A screen of 23.8 inches is sold as one of 24."""
_FARTHEST = 40
_ROUNDING = 0.03
"""55 inches are sold as 139 cm, and 1 TB as 1024 GB."""


class Measure(NamedTuple):
    dimension: str
    unit: str
    times: float
    """The unit's size in the dimension's base."""
    numbers: tuple[float, ...]
    """As printed, and then other readings: the `200 W` of `1 200 W` may be 1200 W."""
    spellings: frozenset[str]
    """How a name may print it with no unit or decimal mark: 23.8 inches as `238`, `2380` or `24`."""

    def __str__(self) -> str:
        return f"{self.numbers[0]:.10g} {self.unit}"

    def agrees(self, other: "Measure") -> bool:
        if self.dimension != other.dimension:
            return False
        pairs = [(own, theirs) for own in self.numbers for theirs in other.numbers]
        if self.unit != other.unit:
            return any(isclose(own * self.times, theirs * other.times, rel_tol=_ROUNDING) for own, theirs in pairs)
        return any(own in _rounded(theirs, self.unit) or theirs in _rounded(own, self.unit) for own, theirs in pairs)

    def rivals(self, other: "Measure") -> bool:
        """Whether both may measure the same thing, unlike a watch's 45 mm and the 600 m that it dives."""
        lesser, greater = sorted((self.numbers[0] * self.times, other.numbers[0] * other.times))
        return self.dimension == other.dimension and (self.unit == other.unit or greater <= _FARTHEST * lesser)


def with_sides_apart(folded: str) -> str:
    """`120x60cm` as `120 x 60cm`, while the code `50x85j` stays whole."""
    return _GLUED_SIDES.sub(lambda at: at[0].replace("x", " x ") if not at[1] or _unit(at[1]) else at[0], folded)


def measures_in(folded: str) -> Iterator[tuple[Measure, tuple[int, int]]]:
    """Each with its span."""
    for found in _MEASURE.finditer(folded):
        if not _unit(unit := found[2]) or found[0] in _NETWORKS:
            continue
        measure = _measure(_readings(found), unit)
        yield measure, found.span()
        if not (factors := _FACTORS.search(folded, max(0, found.start() - 24), found.start())):
            continue
        if measure.dimension.startswith(_WITH_SIDES):
            yield from ((_measure((factors[n],), unit), factors.span(n)) for n in (1, 2) if factors[n])
        elif factors[1].isdigit() and not factors[2]:
            # 2x 8 GB is two pieces, and 16 GB.
            yield _measure((factors[1],), _PIECES), factors.span(1)
            yield _measure((f"{int(factors[1]) * measure.numbers[0]:.10g}",), unit), found.span()
    for found in _packs().finditer(folded):
        if not (measured := _MEASURE.match(folded, found.start(1))) or not _unit(measured[2]):
            yield _measure((found[1],), _PIECES), found.span(1)
    for word, count in _multipacks().items():
        if (start := folded.find(word)) >= 0:
            yield _measure((str(count),), _PIECES), (start, start + len(word))


def memory_in(folded: str) -> tuple[Measure, ...]:
    return tuple(dict.fromkeys(_measure((number,), unit) for number, unit in _MEMORY.findall(folded)))


def _readings(found: re.Match[str]) -> tuple[str, ...]:
    """A mark or a space may group thousands, and an address has a space for a decimal mark."""
    printed = found[1].replace(",", ".")
    if printed[-4:-3] == "." and printed[0] != "0":
        return printed, printed.replace(".", "")
    before = _NUMBER_BEFORE.search(found.string, max(0, found.start() - 4), found.start())
    if before and printed.isdigit() and len(printed) <= 3:
        return printed, f"{before[1]}.{printed}", *([before[1] + printed] if len(printed) == 3 else [])
    return (printed,)


@lru_cache(maxsize=20_000)
def _measure(readings: tuple[str, ...], unit_name: str) -> Measure:
    unit = _unit(unit_name)
    assert unit
    numbers = tuple(float(each.replace(",", ".")) for each in readings)
    spellings = {f"{each:.10g}".replace(".", "") for number in numbers for each in _rounded(number, unit[1])}
    spellings |= {f"{number:.2f}".replace(".", "") for number in numbers if not number.is_integer()}
    return Measure(*unit, numbers, frozenset(spellings))


def _rounded(number: float, unit: str) -> tuple[float, ...]:
    if unit not in _SOLD_ROUNDED:
        return (number,)
    return number, *(each for each in (floor(number), ceil(number)) if isclose(each, number, rel_tol=0.05))


@lru_cache(maxsize=20_000)
def _unit(name: str) -> tuple[str, str, float] | None:
    """Its dimension, its name and its size."""
    if len(name) == 1 and name.isalpha():
        name = _SINGLE_LETTERS.get(name, "")
    if not name or not (unit := whole_unit(name, None)):
        return None
    # Units that only Pint converts are compared with their own kind alone.
    dimension = unit.dimension if unit.base in SIZES or unit.base == COUNT else f"{unit.dimension} in {unit.base}"
    return dimension, unit.name, float(unit.times * SIZES.get(unit.base, 1))


@cache
def _packs() -> re.Pattern[str]:
    leads = "|".join(map(re.escape, sorted(folded_words("comparing", "packs"))))
    return re.compile(rf"\b(?:{leads}) ([0-9]{{1,4}})(?![\w.,])")


@cache
def _multipacks() -> dict[str, int]:
    tables = (words(language, "comparing").get("multipacks", {}) for language in LANGUAGES)
    return {fold(word): count for table in tables for word, count in table.items()}
