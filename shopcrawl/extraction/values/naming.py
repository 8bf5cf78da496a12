"""Units and value types as messages, so that a reader gets `month` and `number` in their own language."""

import re
from collections.abc import Callable
from decimal import Decimal

from shopcrawl.base.messages import Message, joined, message, plural
from shopcrawl.extraction.values.model import ValueType
from shopcrawl.extraction.values.units import plain, whole_unit

_TYPES = {
    ValueType.TEXT: message("type.text", "text"),
    ValueType.NUMBER: message("type.number", "number"),
    ValueType.RANGE: message("type.range", "range"),
    ValueType.DIMENSIONS: message("type.dimensions", "dimensions"),
    ValueType.RATIO: message("type.ratio", "ratio"),
    ValueType.BOOLEAN: message("type.boolean", "boolean"),
    ValueType.CHOICE: message("type.choice", "choice"),
    ValueType.PRICE: message("type.price", "price"),
    ValueType.AVAILABILITY: message("type.availability", "availability"),
    ValueType.GTIN: message("type.gtin", "gtin"),
}
# The units whose symbol is English, by their names in units.toml. Each takes the number that it follows.
_UNITS: dict[str, Callable[[int], Message]] = {
    "day": lambda n: plural("unit.day", "day", "days", n=n),
    "week": lambda n: plural("unit.week", "week", "weeks", n=n),
    "month": lambda n: plural("unit.month", "month", "months", n=n),
    "year": lambda n: plural("unit.year", "year", "years", n=n),
    "inch": lambda n: plural("unit.inch", "inch", "inches", n=n),
    "ft": lambda n: plural("unit.foot", "foot", "feet", n=n),
    "yd": lambda n: plural("unit.yard", "yard", "yards", n=n),
    "mile": lambda n: plural("unit.mile", "mile", "miles", n=n),
    "gal": lambda n: plural("unit.gallon", "gallon", "gallons", n=n),
    "pint": lambda n: plural("unit.pint", "pint", "pints", n=n),
    "page": lambda n: plural("unit.page", "page", "pages", n=n),
    "frame": lambda n: plural("unit.frame", "frame", "frames", n=n),
    "cycle": lambda n: plural("unit.cycle", "cycle", "cycles", n=n),
    "pcs": lambda _: message("unit.pieces", "pcs"),
    "rev": lambda _: message("unit.revolutions", "rev"),
    "rpm": lambda _: message("unit.rpm", "rpm"),
    "deg": lambda _: message("unit.degree", "°"),
    "degC": lambda _: message("unit.celsius", "°C"),
    "degF": lambda _: message("unit.fahrenheit", "°F"),
    "CZK": lambda _: message("unit.czk", "CZK"),
}
_COUNTED = re.compile(r"([0-9]{1,4}) ?(.+)")


def type_name(type: ValueType, unit: str | None = None) -> Message:
    """`number`, or with a unit `number in month`."""
    if not unit:
        return _TYPES[type]
    return message("type.in_unit", "{type} in {unit}", type=_TYPES[type], unit=unit_name(unit))


def unit_name(unit: str, number: Decimal | float | None = None) -> Message:
    """In the form that follows the number: 1 měsíc, 2 měsíce, 24 měsíců. Symbols such as `kg` stay as they are.

    Without a number, the English is the unit as the catalog spells it.
    """
    above, slash, below = unit.partition("/")
    if not slash:
        return _word(unit, number)
    # A rate may have a count below the line: kWh/100 cycle.
    counted = _COUNTED.fullmatch(below)
    divisor = joined([counted[1], _word(counted[2], int(counted[1]))]) if counted else _word(below, None)
    name = joined([_word(above, number), slash, divisor], "")
    return name if number is not None else Message(unit, name.code, name.arguments)


def _word(unit: str, number: Decimal | float | None) -> Message:
    known = None if unit in _UNITS else whole_unit(plain(unit).strip(), None)
    if not (word := _UNITS.get(known.name if known else unit)):
        return Message(unit)
    if number is None:
        return Message(unit, word(1).code, word(1).arguments)
    # Gettext has no form for fractions, which take that of 2 in Czech and English.
    return word(abs(int(number)) if number == int(number) else 2)
