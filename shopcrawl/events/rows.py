"""The part of a page that belongs to each date, and the lists that such rows form."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import groupby

from shopcrawl.events.calendar import Dated
from shopcrawl.events.cues import cue
from shopcrawl.events.model import Span
from shopcrawl.events.sheet import HEADINGS, Sheet
from shopcrawl.page import Node
from shopcrawl.values.dates import find_clocks, lexicon

LONGEST_ROW = 1500
_RUNS_ON = frozenset({"p", "dt", "b", "strong", "span", "font", "a", "time", *HEADINGS})
_SLACK = 12
_PATH_STEPS = 4


@dataclass(frozen=True, slots=True)
class Row:
    dates: tuple[Dated, ...]
    """Several where they are printed as one list."""
    span: Span
    node: Node
    """The widest element that holds no other date."""
    shared: Span | None = None
    """The name above several dates of one production."""

    @property
    def date_span(self) -> Span:
        return self.dates[0].span


def read_lists(sheet: Sheet, dates: list[Dated], dividers: list[int]) -> list[list[Row]]:
    """Rows that are built alike form a list; a date with no like is a list of one."""
    groups = _without_repeats(sheet, [tuple(group) for _, group in groupby(dates, key=lambda dated: dated.span)])
    cutter = _Cutter(sheet, [group[0].span for group in groups], dividers)
    lists: dict[object, list[Row]] = {}
    for number, group in enumerate(groups):
        row = cutter.row(number, group)
        lists.setdefault(shape(row.node), []).append(row)
    return list(lists.values())


def _without_repeats(sheet: Sheet, groups: list[tuple[Dated, ...]]) -> list[tuple[Dated, ...]]:
    """A card may print its day twice, on a leaf and in words. The fuller one stays."""
    kept: list[tuple[Dated, ...]] = []
    for group in groups:
        if kept and _repeats(sheet, kept[-1][0], group[0]):
            kept[-1] = max(kept[-1], group, key=lambda each: (bool(each[0].mention.end), each[0].span.size))
        else:
            kept.append(group)
    return kept


def _repeats(sheet: Sheet, one: Dated, other: Dated) -> bool:
    first, second = one.mention, other.mention
    if (first.start.month, first.start.day) != (second.start.month, second.start.day):
        return False
    if first.time and second.time and first.time != second.time:
        return False
    nodes = sheet.holder(one.span), sheet.holder(other.span)
    alike = nodes[0].depth == nodes[1].depth and shape(nodes[0]) == shape(nodes[1])
    both = sheet.holder((one.span.start, other.span.end))
    return both.end - both.start < LONGEST_ROW / 3 and not (alike and nodes[0].get("class") == nodes[1].get("class"))


def shape(node: Node) -> tuple[object, ...]:
    """Lists are often cut by months, so like rows need not share a parent."""
    path = [each for each, _ in zip(node.lineage(), range(_PATH_STEPS), strict=False)]
    parent_class = path[1].get("class").split()[:1] if len(path) > 1 else []
    return node.depth, *(each.tag for each in path[1:]), node.tag in ("tr", "li"), *parent_class


class _Cutter:
    def __init__(self, sheet: Sheet, spans: list[Span], dividers: list[int]) -> None:
        self.sheet, self.spans, self.dividers = sheet, spans, dividers
        self.starts = [span.start for span in spans]
        self._date_last: dict[Node, bool] = {}

    def row(self, number: int, group: tuple[Dated, ...]) -> Row:
        sheet, date = self.sheet, self.spans[number]
        node = sheet.holder(date)
        if self._count(node) > 1:
            # The dates are lines of one element; its first child stands in for the row that it lacks.
            return Row(group, self._between_dates(number, node, date), Node(node.element, "br", node), self._name(node))
        while node.parent and self._count(node.parent) == 1 and not self._is_too_wide(node):
            node = node.parent
        own = sheet.span(node)
        if node.parent and (node.tag in _RUNS_ON or self._holds_only(own, date)):
            own = self._between_dates(number, node.parent, own)
        return Row(group, own, node, self._name(node.parent) if node.parent else None)

    def _count(self, node: Node) -> int:
        span = self.sheet.span(node)
        return bisect_left(self.starts, span.end) - bisect_left(self.starts, span.start)

    def _is_too_wide(self, node: Node) -> bool:
        """Whether the parent holds more than the row: the heading of a month, or the rest of the page."""
        assert node.parent
        span = self.sheet.span(node.parent)
        divided = bisect_left(self.dividers, span.end) > bisect_left(self.dividers, span.start)
        return divided or node.parent.depth < 2 or (span.size > 4 * LONGEST_ROW and node.end - node.start > 100)

    def _holds_only(self, own: Span, date: Span) -> bool:
        return own.size - date.size < _SLACK and own.end - date.end < _SLACK / 2

    def _between_dates(self, number: int, parent: Node, own: Span) -> Span:
        """A row with no element of its own runs from its date to the next, or from the last to its date."""
        sheet, box = self.sheet, self.sheet.span(parent)
        start, end = sheet.line(own.start).start, sheet.line(own.end).end
        previous = self.spans[number - 1].end if number else -1
        following = self.starts[number + 1] if number + 1 < len(self.starts) else len(sheet.text) + 1
        if previous > start or following < end:
            return Span(own.start if previous > start else start, min(end, following))
        divider = bisect_right(self.dividers, own.start)
        if self._puts_date_last(parent):
            floor = max(box.start, sheet.line(previous).end + 1 if number else 0, start - LONGEST_ROW)
            above = sheet.line(self.dividers[divider - 1]).end + 1 if divider else 0
            return Span(self._opening(Span(max(floor, above), start)), self._closing(parent, end, following))
        limit = min(box.end, start + LONGEST_ROW, *self.dividers[divider : divider + 1])
        if following < box.end:
            limit = min(limit, self._own_start(parent, following))
        return Span(start, max(end, self._before_heading(Span(end, limit), own)))

    def _own_start(self, parent: Node, offset: int) -> int:
        """Where the parent's child with the date at this offset begins."""
        node = self.sheet.holder((offset, offset + 1))
        child = next((each for each in node.lineage() if each.parent is parent), node)
        line = self.sheet.line(offset).start
        return line if node is parent else min(line, self.sheet.span(child).start)

    def _before_heading(self, span: Span, own: Span) -> int:
        """A heading after some text opens the next section, unless the date's own heading ranks higher."""
        rank = self._heading(own) or "h7"
        for number, line in enumerate(self.sheet.lines(span)):
            if (heading := self._heading(line)) and heading <= rank and (number > 0 or rank != "h7"):
                return line.start - 1
        return span.end

    def _puts_date_last(self, parent: Node) -> bool:
        """Whether each of the first dates follows a heading of its own, or the element ends with a date."""
        if parent not in self._date_last:
            box = self.sheet.span(parent)
            first, after = bisect_left(self.starts, box.start), bisect_left(self.starts, box.end)
            dates = self.spans[first:after][:3]
            headed = all(self._follows_heading(date, box) for date in dates)
            last = self.spans[after - 1]
            closes = box.end - last.end < _SLACK and self.sheet.line(last.start).size - last.size < _SLACK
            self._date_last[parent] = len(dates) > 1 and (headed or (closes and dates[0].start > box.start))
        return self._date_last[parent]

    def _follows_heading(self, date: Span, box: Span) -> bool:
        start = self.sheet.line(date.start).start
        above = self.sheet.line(max(start - 1, 0))
        named = bisect_left(self.dividers, above.start) == bisect_right(self.dividers, above.start)
        return start > box.start and named and bool(self._heading(above)) and not self._heading(date)

    def _opening(self, span: Span) -> int:
        return max((line.start for line in self.sheet.lines(span) if self._heading(line)), default=span.start)

    def _closing(self, parent: Node, end: int, following: int) -> int:
        limit = min(self.sheet.span(parent).end, end + LONGEST_ROW)
        lines = self.sheet.lines((end, min(limit, following)))
        return next((line.start - 1 for line in lines if self._heading(line)), limit if following > limit else end)

    def _heading(self, span: Span) -> str | None:
        nodes = zip(self.sheet.holder(span).lineage(), range(3), strict=False)
        return next((node.tag for node, _ in nodes if node.tag in HEADINGS), None)

    def _name(self, parent: Node) -> Span | None:
        """The nearest heading above the first date of an element or of those around it."""
        for node, _ in zip(parent.lineage(), range(_PATH_STEPS), strict=False):
            box = self.sheet.span(node)
            first = self.starts[bisect_left(self.starts, box.start)]
            lines = list(self.sheet.lines((max(box.start, first - LONGEST_ROW), self.sheet.line(first).start)))
            for line in reversed(lines):
                if self._heading(line) and not self.sheet.says(cue("programme", "when"), line):
                    return line
        return None


def split_by_times(sheet: Sheet, row: Row) -> list[Row]:
    """A day's heading over several entries, each of which opens with its time."""
    date = row.date_span
    if (
        row.dates[0].mention.time
        or sheet.line(date.start).size - date.size > _SLACK
        or row.span.start < date.start - _SLACK
    ):
        return [row]
    words = lexicon(sheet.page.language)
    body = Span(sheet.line(date.end).end + 1, row.span.end)
    timed = [
        line
        for line in sheet.lines(body)
        if any(c.start == line.start for c in find_clocks(sheet.folded, *line, words))
    ]
    if len(timed) < 2:
        return [row]
    whole = sheet.holder((timed[0].start, timed[-1].end))
    boxes = [next((n for n in sheet.holder(line).lineage() if n.parent is whole), whole) for line in timed]
    boxed = len(set(boxes)) == len(boxes) and all(
        sheet.span(b).size > line.size for b, line in zip(boxes, timed, strict=True)
    )
    ends = [*(line.start - 1 for line in timed[1:]), body.end]
    spans = map(sheet.span, boxes) if boxed else (Span(line.start, end) for line, end in zip(timed, ends, strict=True))
    return [Row(row.dates, span, box) for span, box in zip(spans, boxes, strict=True)]
