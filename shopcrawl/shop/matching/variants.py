"""Names that tell two variants or models apart. Shops copy barcodes and codes from one to the next."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from math import isclose
from operator import eq
from typing import TypeVar

from shopcrawl.base.locales import LANGUAGES, fold, words
from shopcrawl.extraction.names import Name, are_nested, name_of, suffixes_differ
from shopcrawl.extraction.values import find_quantities
from shopcrawl.extraction.values.amounts import Amount
from shopcrawl.extraction.values.scaling import rescale

T = TypeVar("T")
_ROUNDING = 0.03
"""55 inches are sold as 139 cm, and 1 TB as 1024 GB."""
_MAY_BE_MEASURE = re.compile(r"[0-9][\s-]*+[^\s0-9()\[\],.;:|/+]")


def are_variants(one: Name, other: Name) -> bool:
    """Whether each has its own colour, model number or measure of one kind. Merely saying more is no difference."""
    if _each_has_its_own(_colors_in(one), _colors_in(other), eq) or suffixes_differ(one, other):
        return True
    if are_nested(one.numbers, other.numbers):
        return False
    # Reading quantities is slow, and takes a measure in each name, or one word before a number of each, to matter.
    have_measures = _MAY_BE_MEASURE.search(one.text) and _MAY_BE_MEASURE.search(other.text)
    if not have_measures and _before(one, one.numbers - other.numbers).isdisjoint(
        _before(other, other.numbers - one.numbers)
    ):
        return False
    (measures, models), (other_measures, other_models) = _numbers(one, other), _numbers(other, one)
    return _differ(measures, other_measures, _is_same_measure) or not models.isdisjoint(other_models)


def are_strangers(one: Name, other: Name) -> bool:
    """With not even a brand in common. One word alone may be a mere kind of thing."""
    return min(len(one.words - one.numbers), len(other.words - other.numbers)) > 1 and one.words.isdisjoint(other.words)


def _numbers(name: Name, other: Name) -> tuple[dict[str, list[Amount]], set[str]]:
    """Its measures by their kind, and the word before each other number that the other name lacks."""
    measures: dict[str, list[Amount]] = defaultdict(list)
    measured: set[str] = set()
    for quantity in find_quantities(name.text, "cs"):
        if quantity.dimension:
            measures[quantity.dimension] += [amount for amount in quantity.amounts if amount.unit]
            measured |= name_of(name.text[quantity.start : quantity.end]).numbers
    return measures, _before(name, name.numbers - measured - other.numbers)


def _before(name: Name, numbers: frozenset[str]) -> set[str]:
    return {word for word, number in pairwise(name.tokens) if number in numbers}


def _differ(one: Mapping[str, list[T]], other: Mapping[str, list[T]], same: Callable[[T, T], bool]) -> bool:
    return any(_each_has_its_own(one[kind], other[kind], same) for kind in one.keys() & other.keys())


def _each_has_its_own(one: Sequence[T], other: Sequence[T], same: Callable[[T, T], bool]) -> bool:
    sides = ((one, other), (other, one))
    return all(any(not any(same(each, rival) for rival in theirs) for each in own) for own, theirs in sides)


def _is_same_measure(one: Amount, other: Amount) -> bool:
    assert one.unit and other.unit
    if one.unit == other.unit or one.dimension != other.dimension:
        return one.number == other.number
    return isclose(rescale(one.number, one.unit, other.unit), other.number, rel_tol=_ROUNDING)


def color_of(word: str) -> str | None:
    """One name for a colour in all its forms and languages."""
    return _colors().get(word)


def _colors_in(name: Name) -> list[str]:
    return [_colors()[word] for word in name.words & _colors().keys()]


@cache
def _colors() -> dict[str, str]:
    lists = (words(language, "shop").get("colors", {}) for language in LANGUAGES)
    return {fold(word): color for each in lists for color, forms in each.items() for word in forms}
