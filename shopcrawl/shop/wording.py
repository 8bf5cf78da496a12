"""A value in Czech, in the catalog's unit and with all its digits. `printing/` fits it to the shop's own values."""

import re
from collections.abc import Sequence
from decimal import Decimal

from shopcrawl.base.locales import words
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.values import ValueType
from shopcrawl.extraction.values.labels import label_units
from shopcrawl.extraction.values.scaling import rescale
from shopcrawl.extraction.values.units import Unit, catalog_unit, whole_unit
from shopcrawl.store.conversion import spelled

LANGUAGE = "cs"
_MOST_DECIMALS = 6
_DIGITS = 4
_BRACKETED_LETTER = re.compile(r"(?<=[(\[])[A-Za-z](?=[)\]])")


def worded(
    numbers: Sequence[Decimal], unit: str | None, value: str | None, parameter: Parameter | None, name: str = ""
) -> str:
    """Under a `name` that gives a unit, such as `Hmotnost (kg)`, it is the bare number in that unit."""
    vocabulary, kind = words(LANGUAGE, "shop"), parameter.type if parameter else None
    if value is not None or not numbers:
        return str(vocabulary["answers"].get(value, value) if kind is ValueType.BOOLEAN else value or "")
    if unit and name and kind is not ValueType.PRICE and (target := named_unit(name, catalog_unit(unit))):
        numbers, unit = [rescale(number, catalog_unit(unit), target) for number in numbers], None
    shown = list(map(_short, numbers))
    return spelled(shown, unit and (unit_word(unit, shown[-1]) or unit), None, kind is ValueType.RANGE)


def named_unit(name: str, like: Unit | None) -> Unit | None:
    """The unit that a name such as `Hmotnost (kg)` gives, if it measures the same as `like`."""
    named = label_units(recased(name), LANGUAGE)
    return next((each for each in named if like and each.dimension == like.dimension), None)


def unit_forms(symbol: str) -> Sequence[str]:
    forms: Sequence[str] = words(LANGUAGE, "shop")["units"].get(symbol, ())
    return forms


def unit_word(symbol: str, number: Decimal) -> str | None:
    """The Czech for a unit whose symbol is an English word, in its form after the number."""
    forms = unit_forms(symbol)
    return forms[0 if number == 1 else 1 if number in (2, 3, 4) or number != int(number) else 2] if forms else None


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
