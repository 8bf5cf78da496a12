"""A quick look at a column's numerals, which spares most columns a full reading of their values."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from math import isclose
from typing import NamedTuple

from shopcrawl.extraction.values import is_placeholder
from shopcrawl.extraction.values.scaling import rescale
from shopcrawl.extraction.values.units import catalog_unit, plain, unit_at, units_like
from shopcrawl.shop.learning.evidence import Cell

_NUMERAL = re.compile(r"[0-9]{1,12}(?:[., ][0-9]{1,9}){0,3}")
_LONGEST = 400
_LONGEST_WORDING = 80
_NEAR = 0.025


class Numerals(NamedTuple):
    numbers: frozenset[float]
    """Each way to read each numeral."""
    dimensions: frozenset[str]
    is_sum: bool
    """Whether the value may be none of the numbers, as in `1 h 30 min` and `2x 8 GB`."""


@lru_cache(maxsize=50_000)
def numerals_in(text: str) -> Numerals:
    text, numbers, units, is_sum = plain(text[:_LONGEST]), set[float](), [], False
    for found in _NUMERAL.finditer(text):
        groups = re.split("[., ]", found[0])
        ways = (*groups, "".join(groups), f"{''.join(groups[:-1])}.{groups[-1]}", ".".join(groups[:2]))
        numbers.update(map(float, ways))
        if unit := unit_at(text, found.end() + text.startswith(" ", found.end()), None):
            is_sum |= bool(re.match(" ?[0-9]", text[unit[1] :]))
            units.append(unit[0])
    return Numerals(frozenset(numbers), frozenset(each.dimension for each in units), is_sum)


def may_measure(cells: Sequence[Cell], unit: str | None) -> bool:
    """Whether some texts have a number in such a unit, or in none."""
    dimension = catalog_unit(unit).dimension if unit else "count"
    for text in (text for texts, _ in cells for text in texts):
        found = numerals_in(text)
        is_bare = found.dimensions <= {"factor"} and (not unit or not re.search(r"[^\W\d]{4}", text.partition("(")[0]))
        if found.numbers and (dimension in found.dimensions or is_bare):
            return True
    return False


def may_agree(cells: Sequence[Cell], unit: str | None) -> bool:
    """Whether, in one unit, a quarter of the texts have a number near the known one."""
    hits = Counter[str | None]()
    for texts, known in cells:
        found = [numerals_in(text) for text in texts]
        numbers = [number for each in found for number in each.numbers]
        hits[None] += any(each.is_sum for each in found)
        for name, wanted in (each for meaning in known.meanings for each in _in_each_unit(meaning.numbers[-1:], unit)):
            hits[name] += any(isclose(number, wanted, rel_tol=_NEAR) for number in numbers)
    return max(hits.values()) >= max(2, len(cells) / 4)


@lru_cache(maxsize=50_000)
def is_wording(text: str) -> bool:
    """A measure stands for no other value, however well it predicts one: 34 inches are no spelling of 21:9."""
    if len(text) > _LONGEST_WORDING or is_placeholder(text) or not re.search(r"[^\W\d_x]", text):
        return False
    return not re.match(r"\W*[0-9]+[ .,:]", text) and not (re.search("[0-9] ", text) and numerals_in(text).dimensions)


@lru_cache(maxsize=10_000)
def _in_each_unit(numbers: tuple[float, ...], unit: str | None) -> list[tuple[str, float]]:
    if not unit:
        return [("", abs(number)) for number in numbers]
    own, ways = catalog_unit(unit), ((name, Decimal(str(number))) for name in units_like(unit) for number in numbers)
    return [(name, abs(float(rescale(number, own, catalog_unit(name))))) for name, number in ways]
