"""The numeric mentions in a text: numbers, ranges and dimensions, with their units."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from shopcrawl.base.messages import Message
from shopcrawl.extraction.values import doubts
from shopcrawl.extraction.values.amounts import MINUS, VULGAR, Amount, Line
from shopcrawl.extraction.values.rewriting import Rewritten
from shopcrawl.extraction.values.units import Unit
from shopcrawl.extraction.values.vocabulary import LETTER, stands_before

Form = Literal["number", "range", "dimensions"]

# Dimensions in which 2 x 8 means two sides, and those in which it means a total of 16.
_SPATIAL = ("length", "pixels", "pixel density", "angle")
ADDITIVE = ("mass", "volume", "area", "data", "power", "energy", "charge", "count", "pages", "luminous flux")
_SIGNED = (None, "temperature", "sound level", "angle", "percentage", "voltage", "pressure")
_MOST_SIDES = 4

_START = re.compile(rf"(?:(?<![\w.,)\"'%°])(?:- ?|[+.]))?[0-9{VULGAR}]")
_REST_OF_CODE = re.compile(r"\w*+(?:(?:[-.]|,(?=[0-9]))\w++)*+")
_SIDE = r"(?:\([^()0-9\n]{1,15}\)|<<sides>>\.?)"
_TIMES = rf"\.? ?(?:{_SIDE} ?)?(?:[x*]|<<by>>) ?(?:{_SIDE}:? ?|[⌀∅] ?)?(?=\.?[0-9{VULGAR}])"
RANGE_JOINER = rf"\.? ?(?:-|~|÷|…|\.\.\.?|<<range>>) ?(?=(?:[-+] ?)?\.?[0-9{VULGAR}])"
_TOLERANCE = r" ?(?:±|\+ ?/? ?-) ?"
_MEMORY_AFTER_MODEL = re.compile(r"[0-9]{1,3} (?=(?:128|256|512) ?[GM]B)")


@dataclass(frozen=True, slots=True)
class Quantity:
    start: int
    end: int
    form: Form
    amounts: tuple[Amount, ...]

    @property
    def dimension(self) -> str | None:
        """The kind, such as mass; None where no known unit is printed."""
        return self.amounts[-1].dimension

    @property
    def unit(self) -> str | None:
        """The printed unit, under a name that a catalog may use."""
        unit = self.amounts[-1].unit
        return unit.name if unit else None

    @property
    def doubt(self) -> Message | None:
        return next((amount.doubt for amount in self.amounts if amount.doubt), None)


def find_quantities(text: str, lang: str | None) -> list[Quantity]:
    """Every numeric mention, in order. Digits in model codes are none."""
    rewritten = Rewritten(text, lang)
    found = ((each, rewritten.printed_span(each.start, each.end)) for each in quantities_in(rewritten.line))
    return [replace(each, start=start, end=end) for each, (start, end) in found]


def quantities_in(line: Line) -> list[Quantity]:
    found: list[Quantity] = []
    position = 0
    while hit := _START.search(line.text, position):
        if model := _MEMORY_AFTER_MODEL.match(line.text, hit.start()):
            position = model.end()
        elif quantity := _quantity_at(line, hit.start()):
            found.append(quantity)
            position = quantity.end
        else:
            rest = _REST_OF_CODE.match(line.text, hit.end())
            position = rest.end() if rest else hit.end()
    return found


def _quantity_at(line: Line, start: int) -> Quantity | None:
    if start and stands_before(rf"\w|{LETTER}-", line.text[max(0, start - 2) : start], 2):
        # Only a side's letter may touch the number: W60 x H85.
        return _dimensions_at(line, start) if stands_before("<<sides>>", line.folded, start) else None
    quantity = _dimensions_at(line, start) or _amounts_at(line, start)
    if quantity is None or line.text[quantity.end : quantity.end + 1].isalnum():
        return None
    if line.text[max(0, start - 2) : start] == " ,":
        return _doubted(quantity, doubts.STRAY_MARK)
    return _checked_sign(line, quantity) if line.text[start] == "-" else quantity


def _checked_sign(line: Line, quantity: Quantity) -> Quantity | None:
    """A dash before a number may only part it from its label."""
    spaced = line.text[quantity.start + 1] == " "
    is_signed = quantity.dimension in _SIGNED
    if line.typed:
        return quantity
    if spaced and stands_before(r"[0-9] ?°[cf]\) ", line.folded, quantity.start):  # 5 °C (41 °F) – 35 °C
        return _quantity_at(line, quantity.start + 2)
    if line.printed[quantity.start] == MINUS and not spaced:
        return quantity if is_signed else _doubted(quantity, doubts.NEGATIVE)
    if not is_signed or (spaced and quantity.dimension != "temperature"):
        unsigned = _quantity_at(line, quantity.start + 1 + spaced)
        # A length may be an offset, which only its parameter can rule out. Dimensions never are.
        is_length = quantity.dimension == "length" and quantity.form != "dimensions"
        may_be_minus = not spaced or (not quantity.start and (is_length or (is_signed and quantity.dimension)))
        return _doubted(unsigned, doubts.DASH_OR_MINUS) if unsigned and may_be_minus else unsigned
    if spaced and quantity.start and not stands_before(r"<<qualifiers>>\.? ", line.folded, quantity.start):
        return _doubted(quantity, doubts.DASH_OR_MINUS)
    return quantity


def _doubted(quantity: Quantity, doubt: Message) -> Quantity:
    return replace(quantity, amounts=(replace(quantity.amounts[0], doubt=doubt), *quantity.amounts[1:]))


def _dimensions_at(line: Line, start: int) -> Quantity | None:
    sides: list[Amount] = []
    position = start
    while len(sides) < _MOST_SIDES and (side := _side_at(line, position)):
        if sides and sides[-1].unit and not side.unit and "*" in line.text[sides[-1].end : position]:
            break  # The asterisk parts the items of a line: 6 Mpx * 3x zoom.
        sides.append(side)
        if not (times := line.match(_TIMES, side.end)):
            break
        position = times.end()
    if len(sides) < 2:
        return None
    dimensions = {side.dimension for side in sides} - {None}
    if len(dimensions) > 1:
        return None
    # 2 x 8 GB and 10 W x 2 are no sizes.
    if not dimensions and len(sides) == 2 and any(_foreign_unit_after(line, side.end) for side in sides):
        return None
    if len(sides) == 2 and dimensions == {"length"} and line.match(r"[1-9]x [0-9]", start):
        sides[0] = replace(sides[0], doubt=doubts.COUNT_OR_SIDE)
    letter = line.match("<<sides>>", sides[-1].end)
    return Quantity(start, letter.end() if letter else sides[-1].end, "dimensions", _sharing_units(sides))


def _side_at(line: Line, start: int) -> Amount | None:
    amount = line.amount_at(start)
    if amount and amount.dimension in _SPATIAL:
        return amount
    bare = line.bare_amount_at(start)
    if bare and (name := line.match(rf" ?{_SIDE}", bare.end)):
        unit = line.unit_after(name.end())
        if unit and unit[0].dimension in _SPATIAL:
            return replace(bare, unit=unit[0], end=unit[1])
    return bare


def _foreign_unit_after(line: Line, position: int) -> bool:
    found = line.unit_after(position)
    return found is not None and found[0].dimension != "factor"


def _amounts_at(line: Line, start: int) -> Quantity | None:
    first = _multipack_at(line, start) or line.amount_at(start)
    if first is None:
        return None
    if (sign := line.match(_TOLERANCE, first.end)) and (margin := line.amount_at(sign.end())):
        unit = first.unit or (None if margin.dimension == "percentage" else margin.unit)
        unit, end = (None if unit else line.unit_after(margin.end)) or (unit, margin.end)
        return Quantity(start, end, "number", (replace(first, unit=unit, end=end),))
    joiner = line.match(RANGE_JOINER, first.end)
    if not joiner and first.number <= 0:
        joiner = line.match(r"(?: ?/ ?| )(?=\+)", first.end)  # -10/+40 °C
    if not joiner and stands_before("<<between>> ", line.folded, start):
        joiner = line.match(" <<and>> ", first.end)
    last = joiner and line.amount_at(joiner.end())
    if last and not line.match(_TIMES, last.end) and (ends := _range_ends(first, last)):
        return Quantity(start, last.end, "range", ends)
    return Quantity(start, first.end, "number", (first,))


def _multipack_at(line: Line, start: int) -> Amount | None:
    count = line.match(r"([1-9][0-9]{0,2}) ?[x*] ?(?=[0-9])", start)
    each = count and line.amount_at(count.end())
    if not count or not each or each.dimension in (None, "factor"):
        return None
    # Eight cores of 2 GHz do not run at 16 GHz.
    return replace(each, number=each.number * int(count[1])) if each.dimension in ADDITIVE else each


def _range_ends(first: Amount, last: Amount) -> tuple[Amount, ...] | None:
    if first.dimension == "angle" and last.dimension == "temperature":
        first = replace(first, unit=None)
    if first.unit and first.dimension != last.dimension:
        return None
    if not first.unit and first.multiplier == 1 and first.number * last.multiplier <= last.number:
        first = replace(first, number=first.number * last.multiplier)
    if first.doubt == doubts.SLASH_FRACTION and last.dimension == "time":
        first = replace(first, doubt=None)
    if not first.unit and first.number > last.number >= 1:
        first = replace(first, doubt=doubts.FALLING_RANGE)
    return _sharing_units([first, last])


def _sharing_units(amounts: list[Amount]) -> tuple[Amount, ...]:
    """A number without a unit takes the next one printed, or else the last."""
    unit: Unit | None = next((amount.unit for amount in reversed(amounts) if amount.unit), None)
    shared = []
    for amount in reversed(amounts):
        unit = amount.unit or unit
        shared.append(replace(amount, unit=unit))
    return tuple(reversed(shared))
