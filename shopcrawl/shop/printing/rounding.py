"""Which digits of a number are printed: no more than its source had, and those of a value that is in use."""

from bisect import bisect_left
from collections.abc import Collection, Iterator
from decimal import ROUND_HALF_UP, Context, Decimal
from math import isclose
from typing import NamedTuple

from shopcrawl.extraction.values import find_quantities
from shopcrawl.extraction.values.scaling import rescale
from shopcrawl.extraction.values.units import Unit, catalog_unit, units_like

_DIGITS = 3
"""The significant digits that a converted number keeps at least."""
_MOST_PLACES = 4
"""A longer fraction comes from a conversion, even where the text does not show from what."""
_REACH = Decimal("0.001")
"""The share by which a printed number may move: 23,82 to 23,8, but not 59,94 to 60."""
_CONVERTED_REACH = Decimal("0.007")
"""The same for a converted one: 69 cm to 27 inches, but not 60 cm to 23,8."""
_HALF = Decimal("0.5")
_WIDE = Context(prec=60, rounding=ROUND_HALF_UP)


class Rounded(NamedTuple):
    number: Decimal
    exact: Decimal
    margin: Decimal = Decimal(0)
    """For a converted number, how far rounding in its source may have moved it."""


def rounded(number: Decimal, text: str, unit: Unit | None, target: Unit | None) -> Rounded:
    """A number that was read from `text` into `unit`, in `target`. 68,6 cm is 27 inches, and 1,2 lb is 544 g."""
    exact = in_unit(number, unit, target)
    if not places(exact):
        return Rounded(exact, exact)
    printed, source = next(_sources(number, text, unit), (number, unit))
    if source == unit and printed == number and places(number) > _MOST_PLACES and not _prints(text, number):
        return Rounded(to_digits(exact, _DIGITS + 1), exact, abs(exact) * _REACH)
    exact = in_unit(printed, source, target)
    if _digits(exact) <= _digits(printed):
        return Rounded(exact, exact)
    half = Decimal(5).scaleb(int(printed.as_tuple().exponent) - 1)
    margin = abs(in_unit(printed + half, source, target) - exact)
    shorter = (to_digits(exact, digits) for digits in range(_DIGITS, _digits(exact)))
    return Rounded(next((each for each in shorter if abs(each - exact) <= margin), exact), exact, margin)


class Scale:
    """The numbers that one parameter has in the shop, in one unit."""

    def __init__(self, own: Collection[Decimal], found: Collection[Decimal]) -> None:
        self._own, self._found = sorted(own), sorted(found)
        self._usual_places = sorted(map(places, own))[len(own) // 2] if own else 0

    def nearest(self, given: Rounded) -> Decimal:
        """The shop's own number that this is a version of, else a rounder found one, else itself."""
        own = list(_around(self._own, given))
        if given.number in own:
            return given.number
        # A shop that mostly prints hundredths, as of drills, means them.
        if not given.margin and 0 < places(given.number) <= self._usual_places:
            return given.number
        if own:
            return min(own, key=lambda each: abs(each - given.exact))
        count = places(given.number)
        rounder = [each for each in _around(self._found, given) if places(each) < count] if count else []
        if not rounder:
            return given.number
        best = min(rounder, key=lambda each: (places(each), abs(each - given.exact)))
        return next(_around(self._own, Rounded(best, best)), best)


def in_unit(number: Decimal, unit: Unit | None, target: Unit | None) -> Decimal:
    """Without the noise that storing leaves: 1,6666666667 h is 100 min."""
    if not unit or not target or unit == target:
        return number.normalize(_WIDE)
    converted = rescale(number, unit, target)
    near = to_places(converted, _MOST_PLACES)
    return near if abs(near - converted) <= abs(converted) / 10**8 else converted.normalize(_WIDE)


def places(number: Decimal) -> int:
    return max(-int(number.normalize(_WIDE).as_tuple().exponent), 0)


def to_places(number: Decimal, count: int) -> Decimal:
    return _WIDE.quantize(number, Decimal(1).scaleb(-count)).normalize(_WIDE) or Decimal(0)


def to_digits(number: Decimal, digits: int) -> Decimal:
    """Only a fraction is cut."""
    return to_places(number, max(digits - 1 - number.adjusted(), 0))


def _around(numbers: list[Decimal], given: Rounded) -> Iterator[Decimal]:
    """Those of the sorted numbers that are the given one but for rounding."""
    reach = min(abs(given.exact) * _CONVERTED_REACH, given.margin + _HALF)
    for index in range(bisect_left(numbers, given.exact - reach), bisect_left(numbers, given.exact + reach)):
        each = numbers[index]
        half = Decimal(5).scaleb(-min(places(each), places(given.number)) - 1)
        distance = abs(each - given.number)
        is_rounding = distance < half and distance < abs(each) * _REACH * (2 if given.margin else 1)
        if is_rounding or abs(each - given.exact) <= given.margin:
            yield each


def _sources(number: Decimal, text: str, unit: Unit | None) -> Iterator[tuple[Decimal, Unit | None]]:
    """The printed number and unit that were read as `number`."""
    # The two ways to read 1.250.
    for language in ("cs", "en"):
        for amount in (amount for each in find_quantities(text, language) for amount in each.amounts):
            # A bare number had its unit in the label, which is not kept.
            sources = map(catalog_unit, units_like(unit.name)) if unit and not amount.unit else [amount.unit]
            for source in sources:
                fits = not unit or (source and source.dimension == unit.dimension)
                if fits and isclose(in_unit(amount.number, source, unit), number, rel_tol=1e-7, abs_tol=1e-10):
                    yield amount.number, source if unit else None


def _prints(text: str, number: Decimal) -> bool:
    return f"{number:f}" in text.replace(",", ".")


def _digits(number: Decimal) -> int:
    return len(number.normalize(_WIDE).as_tuple().digits)
