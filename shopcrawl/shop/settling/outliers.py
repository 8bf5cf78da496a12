"""Fences around what is usual among similar products. They are wide: they catch a wrong unit or a lost comma."""

from collections.abc import Callable, Sequence
from math import ceil, floor, log10

import sqlalchemy as sa

from shopcrawl.extraction.values import dimension_of
from shopcrawl.shop.matching.keys import key_of
from shopcrawl.store.shop import fences
from shopcrawl.store.shop.fences import Fence

UNSORTED = "unsorted"
"""The peers of a product with no category, which have little in common."""
_FEWEST = 5
_FACTOR, _UNSORTED_FACTOR = 5, 100
_DEGREES = 40
_GROUPS_A_STEP = 50


def peers_of(shop_category: str | None, category: str | None) -> str:
    """The key of a product's group of similar ones: its category in the shop, which is finer, else in the catalog."""
    if shop_category:
        return key_of("shop", shop_category.casefold())
    return key_of("catalog", category) if category else UNSORTED


def fence_some(connection: sa.Connection) -> bool:
    """Works out the fences of some groups whose values have changed. Returns whether there were any."""
    if not (groups := fences.take_stale_peers(connection, _GROUPS_A_STEP)):
        return False
    new = {}
    for peers, sampled in fences.sample_numbers(connection, groups).items():
        factor = _UNSORTED_FACTOR if peers == UNSORTED else _FACTOR
        found = ((measure, fence_of(numbers, measure[1], factor)) for measure, numbers in sampled.items())
        new[peers] = {measure: fence for measure, fence in found if fence}
    fences.write_fences(connection, new)
    return True


def fence_of(numbers: Sequence[float], unit: str, factor: float = _FACTOR) -> Fence | None:
    """The lowest and highest plausible number. They come from the quartiles, so that outliers do not move them."""
    if len(numbers) < _FEWEST:
        return None
    ordered, quarter = sorted(numbers), (len(numbers) - 1) // 4
    low, high = ordered[quarter], ordered[-1 - quarter]
    if unit and dimension_of(unit) == "temperature":
        margin = max(factor * (high - low), _DEGREES)
        return floor(low - margin), ceil(high + margin)
    if low <= 0:
        return None
    reach = max(factor, (high / low) ** 2)
    # Rounded to one digit, so that a few more products seldom move it. A count (no unit) may well be 0.
    return _one_digit(low / reach, floor) if unit else 0, _one_digit(high * reach, ceil)


def _one_digit(number: float, rounding: Callable[[float], int]) -> float:
    power = floor(log10(number))
    return float(f"{rounding(number / 10**power)}e{power}")
