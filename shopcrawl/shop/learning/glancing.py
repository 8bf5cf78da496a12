"""A quick look at a column's numerals, which spares most columns a full reading of their values."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from shopcrawl.extraction.values import is_placeholder
from shopcrawl.extraction.values.quantities import ADDITIVE
from shopcrawl.extraction.values.scaling import rescale
from shopcrawl.extraction.values.units import catalog_unit, plain, unit_at, units_like
from shopcrawl.shop.learning.evidence import Cell, Known

_NUMERAL = re.compile(r"[0-9]{1,12}(?:[., ][0-9]{1,9}){0,3}")
_LONGEST = 400
_LONGEST_WORDING = 80
_NEAR = 0.025
_BEYOND_CHANCE = 0.25


class Numerals(NamedTuple):
    numbers: list[float]
    """Each way to read each numeral, the lowest first."""
    dimensions: frozenset[str]
    sums: frozenset[str]
    """The dimensions in which the value may be none of the numbers, as in `1 h 30 min` and `2x 8 GB`."""


@lru_cache(maxsize=50_000)
def numerals_in(text: str) -> Numerals:
    text, numbers, dimensions, sums = plain(text[:_LONGEST]), set[float](), set(), set()
    for found in _NUMERAL.finditer(text):
        groups = re.split("[., ]", found[0])
        ways = (*groups, "".join(groups), f"{''.join(groups[:-1])}.{groups[-1]}", ".".join(groups[:2]))
        numbers.update(map(float, ways))
        if unit := unit_at(text, found.end() + text.startswith(" ", found.end()), None):
            dimensions.add(dimension := unit[0].dimension)
            is_multiple = dimension in ADDITIVE and re.fullmatch("[0-9]+ ?[x×] ?", text[: found.start()])
            if is_multiple or (not found.start() and re.match(" ?[0-9]", text[unit[1] :])):
                sums.add(dimension)
    return Numerals(sorted(numbers), frozenset(dimensions), frozenset(sums))


def may_measure(cells: Sequence[Cell], unit: str | None) -> bool:
    """Whether some texts have a number in such a unit, or in none."""
    dimension = catalog_unit(unit).dimension if unit else "count"
    for text in (text for texts, _ in cells for text in texts):
        found = numerals_in(text)
        words = len(re.findall(r"[^\W\d]{3,}", text.partition("(")[0]))
        is_bare = found.dimensions <= {"factor"} and words <= (0 if unit else 2)
        if found.numbers and (dimension in found.dimensions or is_bare):
            return True
    return False


def may_agree(cells: Sequence[Cell], unit: str | None) -> bool:
    """Whether, in one unit, the texts have the known number more often than they have another product's."""
    found = [numerals_in("; ".join(texts)) for texts, _ in cells]
    if unit and sum(catalog_unit(unit).dimension in each.sums for each in found) >= len(cells) / 4:
        return True
    known = [each for _, each in cells]
    own = _hits(found, known, unit)
    if not (common := [name for name, count in own.items() if count >= max(2, len(cells) / 4)]):
        return False
    others = _hits(found, known[len(known) // 2 :] + known[: len(known) // 2], unit)
    return any(own[name] - others[name] >= _BEYOND_CHANCE * (len(cells) - others[name]) for name in common)


def _hits(found: Sequence[Numerals], known: Sequence[Known], unit: str | None) -> Counter[str]:
    return Counter(
        name
        for numerals, each in zip(found, known, strict=True)
        for name, wanted in _in_each_unit(each.meanings[0].numbers[-1:], unit)
        if (near := bisect_left(numerals.numbers, wanted * (1 - _NEAR))) < len(numerals.numbers)
        and numerals.numbers[near] <= wanted * (1 + _NEAR)
    )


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
