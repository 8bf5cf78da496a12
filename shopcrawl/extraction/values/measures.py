"""Which of a text's quantities is the value, what it is in the parameter's unit, and whether that is certain."""

import re
from dataclasses import replace
from decimal import Decimal

from shopcrawl.base.messages import Message
from shopcrawl.extraction.values import doubts
from shopcrawl.extraction.values.amounts import Amount, Line
from shopcrawl.extraction.values.asides import Asides
from shopcrawl.extraction.values.candidates import candidates_for
from shopcrawl.extraction.values.context import as_total, neighbour_doubt, spelled_dimensions, spelled_range
from shopcrawl.extraction.values.model import Converted, ValueType
from shopcrawl.extraction.values.numerals import storable
from shopcrawl.extraction.values.quantities import Quantity, quantities_in
from shopcrawl.extraction.values.rewriting import Rewritten
from shopcrawl.extraction.values.scaling import rescale
from shopcrawl.extraction.values.units import Unit, catalog_unit
from shopcrawl.extraction.values.vocabulary import LETTER

_FORMS = {
    None: ("number", "range", "dimensions"),
    ValueType.NUMBER: ("number",),
    ValueType.RANGE: ("number", "range"),
    ValueType.DIMENSIONS: ("dimensions",),
}


def parse_quantity(text: str, unit: str, lang: str | None = "cs", label: str | None = None) -> tuple[Decimal, ...]:
    """A printed value in the unit: one number, two for a range, one for each side of dimensions, or none.

    Where the text can be read in several ways, this is the likeliest. An unknown unit raises a ValueError.
    """
    converted = read_measure(" ".join(text.split()), None, unit, lang, label)
    return converted.numbers if converted else ()


def read_measure(
    text: str, type: ValueType | None, unit: str | None, lang: str | None, label: str | None, *, typed: bool = False
) -> Converted | None:
    target = catalog_unit(unit) if unit else None
    line, label = Rewritten(text, lang, typed=typed).line, label or ""
    if target and target.dimension == "time" and line.match("<<unlimited>>", 0):
        return None
    mentions = quantities_in(line)
    asides = Asides(line, mentions, label)
    candidates, remarks = _candidates(line, mentions, asides, type, target, label)
    fitting = [each for each in candidates if each.form in _FORMS[type]]
    if not fitting:
        return None
    first = min(fitting, key=asides.holds)
    best = min((each for each in fitting if _same_amount(first, each, target)), key=lambda q: _distance(q, target))
    exact = _numbers(best, target)
    numbers = tuple(number for number in map(storable, exact) if number is not None)
    if len(numbers) < len(exact):
        return None
    rivals = [other for other in (*candidates, *remarks) if other.form != "dimensions" or best.form == "dimensions"]
    doubt = best.doubt or _unit_doubt(best, target) or neighbour_doubt(line, best, mentions, label)
    if not doubt and not all(_same_amount(best, other, target) for other in rivals):
        doubt = doubts.DIFFERENT_VALUES
    if not doubt and asides.is_remark(first):
        doubt = doubts.IN_ASIDE
    if not doubt and typed and not _is_all(line, best):
        doubt = doubts.MORE_THAN_VALUE
    return Converted(numbers * 2 if type == ValueType.RANGE and best.form == "number" else numbers, unit, doubt=doubt)


def _candidates(
    line: Line, mentions: list[Quantity], asides: Asides, type: ValueType | None, target: Unit | None, label: str
) -> tuple[list[Quantity], list[Quantity]]:
    """The quantities that may be the value, and those in remarks that can only contradict it."""
    every = [as_total(line, each) for each in candidates_for(line, mentions, target, label)]
    if (spelled := spelled_range(line, every) or spelled_dimensions(line, every)) and spelled.form in _FORMS[type]:
        return [spelled], []
    if ranges := asides.ranges(every):
        return ranges, []
    if not (remarks := list(filter(asides.is_remark, every))):
        return every, []
    stated = candidates_for(line, [each for each in mentions if not asides.is_remark(each)], target, label)
    main = [as_total(line, each) for each in stated if each.doubt != doubts.NUMBER_OF_WORD]
    # Sides are no rival of a single number, nor the other way round: 1920 x 1080 px (2 Mpx effective).
    has_rival = any(type is None or (each.form == "dimensions") == (type is ValueType.DIMENSIONS) for each in main)
    return (main, remarks) if has_rival or asides.main_has_no_value else (every, [])


def _is_all(line: Line, quantity: Quantity) -> bool:
    """Whether the text says nothing but the quantity. A count may name what it counts."""
    noun = "" if quantity.dimension else f"(?: {LETTER}+)?"
    has_tolerance = re.search(r"±|\+ ?/? ?-", line.text)
    return not quantity.start and not has_tolerance and line.match(rf"{noun}\.?\Z", quantity.end) is not None


def _distance(quantity: Quantity, target: Unit | None) -> tuple[bool, bool]:
    """The printed unit that needs the least conversion is the least rounded."""
    unit = quantity.amounts[-1].unit
    return (unit != target, unit.base != target.base) if unit and target else (False, False)


def _numbers(quantity: Quantity, target: Unit | None) -> list[Decimal]:
    numbers = [_number(amount, target) for amount in quantity.amounts]
    return sorted(numbers) if quantity.form == "range" else numbers


def _number(amount: Amount, target: Unit | None) -> Decimal:
    return rescale(amount.number, amount.unit, target) if amount.unit and target else amount.number


def _same_amount(one: Quantity, other: Quantity, target: Unit | None) -> bool:
    """Whether both are one amount, even if each is rounded in its own unit."""
    return len(one.amounts) == len(other.amounts) and all(
        abs(_number(first, target) - _number(second, target)) <= _margin(first, second, target)
        for first, second in zip(one.amounts, other.amounts, strict=True)
    )


def _margin(one: Amount, other: Amount, target: Unit | None) -> Decimal:
    if not one.unit or not other.unit or one.unit == other.unit:
        return Decimal(0)
    size = abs(_number(one, target))
    if one.unit.base == other.unit.base:
        # 2 GB is also printed as 2048 MB.
        return size * Decimal("0.025" if one.dimension == "data" else "0.01")
    rounding = max(_half_step(one, target), _half_step(other, target))
    # Near zero, a share of a temperature is no measure.
    return rounding if one.dimension == "temperature" else max(size / 50, min(rounding, size / 7))


def _half_step(amount: Amount, target: Unit | None) -> Decimal:
    """How far rounding to its last printed digit may have moved it."""
    step = Decimal(5).scaleb(int(amount.number.as_tuple().exponent) - 1)
    return abs(_number(replace(amount, number=amount.number + step), target) - _number(amount, target))


def _unit_doubt(quantity: Quantity, target: Unit | None) -> Message | None:
    unit = quantity.amounts[-1].unit
    if unit is None or target is None:
        return None
    if unit.dimension == "data" and unit.name.endswith("bit") != target.name.endswith("bit"):
        return doubts.BITS_AND_BYTES
    if unit.dimension == "energy use" and unit.parts and target.parts and unit.parts[1] != target.parts[1]:
        return doubts.OTHER_PERIOD
    return None
