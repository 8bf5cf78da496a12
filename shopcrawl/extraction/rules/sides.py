"""One side of dimensions, such as the 59 of `101 × 59 × 24 mm`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import DOUBTFUL
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.rules import notes
from shopcrawl.extraction.rules.occurrences import Span, occurrences
from shopcrawl.extraction.rules.spec import RuleSpec
from shopcrawl.extraction.rules.spot import Spot
from shopcrawl.extraction.values import Quantity, find_quantities
from shopcrawl.extraction.values.amounts import Amount
from shopcrawl.extraction.values.sides import place_in, side_named, told_order

_NUMBER = re.compile(r"\d+(?:[.,]\d+| \d{3}(?!\d)| \d+/\d+|/\d+)*")
_TIMES = re.compile(r"\d[^\d\n]{0,20}[x×*][^\d\n]{0,12}\d", re.IGNORECASE)
_JOINT = re.compile(r"(?: ?[×*]|(?<!\dp)(?<! p) ?x)[^x×*]*$", re.IGNORECASE)  # Not the x of px.
_BETWEEN = " × "
_REACH = 80
_MOST_LINES = 200


@dataclass(frozen=True)
class Sides:
    """Dimensions on a page."""

    whole: Span
    numbers: tuple[Span, ...]
    printed: tuple[Span, ...]
    """The numbers, each with its unit where that stands right after it."""
    amounts: tuple[Amount, ...]

    def nearest(self, offset: int) -> int:
        distances = [max(start - offset, offset - end + 1, 0) for start, end in self.numbers]
        return len(distances) - 1 if offset >= self.numbers[-1][0] else distances.index(min(distances))


def sides_at(page: Page, offset: int) -> Sides | None:
    start, end = page.visible.line(offset)
    around = _sides_within(page, max(start, offset - _REACH), min(end, offset + _REACH))
    return next((each for each in around if each.whole[0] <= offset < each.whole[1]), None)


def side_of(page: Page, span: Span) -> tuple[Sides, int] | None:
    """The dimensions of which a span is just one side, and that side's place."""
    sides = sides_at(page, span[0]) if page.visible.text[span[0]].isdigit() else None
    held = [n for n, number in enumerate(sides.numbers) if span[0] <= number[0] < span[1]] if sides else []
    return (sides, held[0]) if sides and len(held) == 1 and span[1] <= sides.whole[1] else None


def sides_typed(page: Page, typed: str) -> list[Span]:
    """The sides that a typed value means. People add the unit that is printed only after the last one."""
    found = find_quantities(typed, page.language) if typed[:1].isdigit() and len(typed) < _REACH else []
    if len(found) != 1 or found[0].form != "number" or found[0].end < len(typed):
        return []
    wanted, visible = found[0].amounts[0], page.visible
    lines = dict.fromkeys(visible.line(hit.start()) for hit in islice(_TIMES.finditer(visible.text), _MOST_LINES))
    return [
        sides.printed[place]
        for line in lines
        for sides in _sides_within(page, *line)
        for place, amount in enumerate(sides.amounts)
        if amount.number == wanted.number and wanted.unit in (None, amount.unit)
    ]


def printed_side(page: Page, typed: str) -> str:
    """`59` for a typed `59 mm` that stands only in `101 × 59 × 24 mm`. Any other value stays as it is."""
    spans = [] if occurrences(page.visible, typed) else sides_typed(page, typed)
    return page.visible.between(*spans[0]) if spans else typed


def order_of(page: Page, sides: Sides, label: str | None) -> str:
    """For the key `sides`: their names where the page tells the order, else the dimensions as they are printed."""
    return _BETWEEN.join(_legend(page, sides, label)) or page.visible.between(*sides.whole)


def cut_side(page: Page, spec: RuleSpec, parameter: Parameter | None, spot: Spot) -> Spot:
    """Narrows dimensions to the rule's side, and moves the unit that they share into the label."""
    if not (sides := sides_at(page, spot.start)):
        return spot.narrowed(spot.start, spot.start)
    place = _place(page, spec, parameter, sides, _legend(page, sides, spot.label))
    if place is None:
        counts = {len(_sizes(page, each) or each.split(_BETWEEN)) for each in spec.sides}
        spot = spot.weighed(DOUBTFUL, notes.SIDES_ORDER if len(sides.numbers) in counts else notes.SIDES_COUNT)
        place = min(spec.side or 1, len(sides.numbers)) - 1
    amount, span = sides.amounts[place], (sides.numbers if spec.unit else sides.printed)[place]
    if doubt := next((each.doubt for each in sides.amounts if each.doubt), None):
        spot = spot.weighed(DOUBTFUL, doubt)
    label = f"{spot.label or ''} [{amount.unit.name}]".strip() if amount.unit and span == sides.numbers[place] else None
    return replace(spot, start=span[0], end=span[1], label=label or spot.label)


def _place(page: Page, spec: RuleSpec, parameter: Parameter | None, sides: Sides, legend: list[str]) -> int | None:
    """Which side is the rule's; None where their number or order may not be the taught one."""
    place = (spec.side or 1) - 1
    if legend:
        names = (order.split(_BETWEEN)[place : place + 1] for order in spec.sides if not _sizes(page, order))
        if own := next((name[0] for name in names if name and legend.count(name[0]) == 1), None):
            return legend.index(own)
        side = side_named(parameter.name, parameter.unit) if parameter else None
        return place_in(legend, side, page.language) if side else None
    if place >= len(sides.amounts):
        return None
    if not spec.sides:
        return place
    # With no names, a side that was the longest and is now the shortest is the only sign of another order.
    sizes = [each.number for each in sides.amounts]
    taught = (each for order in spec.sides if len(each := _sizes(page, order)) == len(sizes))
    return place if any(_ranks(each, place) & _ranks(sizes, place) for each in taught) else None


def _ranks(sizes: list[Decimal], place: int) -> set[int]:
    return {rank for rank, size in enumerate(sorted(sizes)) if size == sizes[place]}


def _sizes(page: Page, order: str) -> list[Decimal]:
    found = (each for each in find_quantities(order, page.language) if each.form == "dimensions")
    return [amount.number for each in found for amount in each.amounts]


def _legend(page: Page, sides: Sides, label: str | None) -> list[str]:
    start, end = page.visible.line(sides.whole[0])
    text = page.visible.text[max(start, sides.whole[0] - _REACH // 2) : min(end, sides.whole[1] + _REACH // 2)]
    return told_order(text, label or "", page.language, len(sides.numbers))


def _sides_within(page: Page, start: int, end: int) -> Iterator[Sides]:
    text = page.visible.text
    for found in find_quantities(text[start:end], page.language) if _TIMES.search(text, start, end) else ():
        if sides := _split(page, start, found):
            yield sides


def _split(page: Page, offset: int, found: Quantity) -> Sides | None:
    whole = offset + found.start, offset + found.end
    numbers = tuple(match.span() for match in _NUMBER.finditer(page.visible.text, *whole))
    if found.form != "dimensions" or len(numbers) != len(found.amounts):
        return None
    ends = [*(start for start, _ in numbers[1:]), whole[1]]
    printed = tuple(_with_unit(page, number, end) for number, end in zip(numbers, ends, strict=True))
    return Sides(whole, numbers, printed, found.amounts)


def _with_unit(page: Page, number: Span, end: int) -> Span:
    text = _JOINT.sub("", page.visible.text[number[0] : end])
    units = (each.end for each in find_quantities(text, page.language)[:1] if each.dimension not in (None, "factor"))
    return next(((number[0], number[0] + length) for length in units), number)
