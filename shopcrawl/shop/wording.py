"""A value as the shop's customers read it: in Czech, and alike for all products."""

import re
from collections.abc import Sequence
from decimal import Decimal

from shopcrawl.base.locales import words
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.values import ValueType
from shopcrawl.extraction.values.labels import label_units
from shopcrawl.extraction.values.scaling import rescale
from shopcrawl.extraction.values.units import catalog_unit, whole_unit
from shopcrawl.store.conversion import spelled

_LANGUAGE = "cs"
_MOST_DECIMALS = 6
_DIGITS = 4
_BRACKETED_LETTER = re.compile(r"(?<=[(\[])[A-Za-z](?=[)\]])")


def worded(
    numbers: Sequence[Decimal], unit: str | None, value: str | None, parameter: Parameter | None, name: str = ""
) -> str:
    """Under a `name` that gives a unit, such as `Hmotnost (kg)`, it is the bare number in that unit."""
    vocabulary, kind = words(_LANGUAGE, "shop"), parameter.type if parameter else None
    if value is not None or not numbers:
        return str(vocabulary["answers"].get(value, value) if kind is ValueType.BOOLEAN else value or "")
    if unit and kind is not ValueType.PRICE and (named := label_units(recased(name), _LANGUAGE)):
        source = catalog_unit(unit)
        if target := next((each for each in named if each.dimension == source.dimension), None):
            numbers, unit = [rescale(number, source, target) for number in numbers], None
    shown = list(map(_short, numbers))
    if forms := vocabulary["units"].get(unit):
        last = shown[-1]
        unit = forms[0 if last == 1 else 1 if last in (2, 3, 4) or last != int(last) else 2]
    return spelled(shown, unit, None, kind is ValueType.RANGE)


def recased(name: str) -> str:
    """Restores the case of a one-letter unit in a name that is all in one case: `HMOTNOST (G)` means grams."""
    if not (name.isupper() or name.islower()):
        return name
    return _BRACKETED_LETTER.sub(lambda found: _as_unit(found[0]), name)


def _as_unit(letter: str) -> str:
    return next((each for each in (letter, letter.swapcase()) if whole_unit(each, None)), letter)


def _short(number: Decimal) -> Decimal:
    """Rounds a long fraction, which only a conversion gives, to four digits: 6,9 cm is 2,717 inches."""
    number = number.normalize()
    if -int(number.as_tuple().exponent) <= _MOST_DECIMALS:
        return number
    return round(number, max(_DIGITS - 1 - number.adjusted(), 0)).normalize()
