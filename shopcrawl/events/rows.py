"""The part of a page that belongs to each date, and the lists that such rows form."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cache
from itertools import groupby, islice

from shopcrawl.events.calendar import Dated
from shopcrawl.events.cues import cue
from shopcrawl.events.model import Span
from shopcrawl.events.sheet import HEADINGS, Sheet
from shopcrawl.page import Node

LONGEST_ROW = 1500
_RUNS_ON = frozenset({"p", "dt", "b", "strong", "span", "font", "a", "time", *HEADINGS})
SLACK = 12
_PATH_STEPS = 4
_FEW = 3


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
    return [part for rows in lists.values() for part in ([[row] for row in rows] if _differ(sheet, rows) else [rows])]


def _differ(sheet: Sheet, rows: list[Row]) -> bool:
    """A page's sections are built alike too, and two of them may print the date of its one event."""
    if len(rows) > _FEW:
        return False
    headline = sheet.page.headline
    if headline and any(row.span.start <= sheet.span(headline).start < row.span.end for row in rows):
        return len({row.dates[0].mention.start for row in rows}) == 1 or len(sheet.visible.tagged("h1")) == 1
    holders = [sheet.holder(row.date_span) for row in rows]
    if len({(holder.depth, holder.tag) for holder in holders}) == 1:
        return False
    return len({row.dates[0].mention.start for row in rows}) == 1 or any(row.span.size > LONGEST_ROW for row in rows)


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
    if (first.end and not second.end) or (first.time and second.time and first.time != second.time):
        return False
    nodes = sheet.holder(one.span), sheet.holder(other.span)
    alike = nodes[0].tag == nodes[1].tag and shape(nodes[0]) == shape(nodes[1])
    both = sheet.holder((one.span.start, other.span.end))
    return both.end - both.start < LONGEST_ROW / 3 and not (alike and nodes[0].get("class") == nodes[1].get("class"))


def shape(node: Node) -> tuple[object, ...]:
    """Lists are often cut by months, so like rows need not share a parent."""
    path = list(islice(node.lineage(), _PATH_STEPS))
    parent_class = path[1].get("class").split()[:1] if len(path) > 1 else []
    return node.depth, *(each.tag for each in path[1:]), node.tag in ("tr", "li"), *parent_class


def heading_of(sheet: Sheet, line: Span) -> Node | None:
    return next((node for node in islice(sheet.holder(line).lineage(), _PATH_STEPS) if node.tag in HEADINGS), None)


class _Cutter:
    def __init__(self, sheet: Sheet, spans: list[Span], dividers: list[int]) -> None:
        self.sheet, self.spans, self.dividers = sheet, spans, dividers
        self.starts = [span.start for span in spans]
        self._name = cache(self._find_name)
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
        divided = bisect_right(self.dividers, span.start) > bisect_left(self.dividers, span.start)
        return divided or node.parent.depth < 2 or (span.size > 4 * LONGEST_ROW and node.end - node.start > 100)

    def _holds_only(self, own: Span, date: Span) -> bool:
        return own.size - date.size < SLACK and own.end - date.end < SLACK / 2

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
        limit = self._own_start(parent, following) if following < box.end else min(box.end, start + 4 * LONGEST_ROW)
        limit = min([limit, *self.dividers[divider : divider + 1]])
        return Span(start, max(end, self._before_heading(Span(end, limit), own, parent)))

    def _own_start(self, parent: Node, offset: int) -> int:
        """Where the parent's child with the date at this offset begins."""
        node = self.sheet.holder((offset, offset + 1))
        child = next((each for each in node.lineage() if each.parent is parent), node)
        line = self.sheet.line(offset).start
        return line if node is parent else min(line, self.sheet.span(child).start)

    def _before_heading(self, span: Span, own: Span, parent: Node) -> int:
        """A heading after some text opens the next section, unless the date's own heading ranks higher."""
        own_heading = self._heading(own)
        rank = own_heading.tag if own_heading else "h6"
        for number, line in enumerate(self.sheet.lines(span)):
            heading = self._heading(line)
            if heading and heading.parent is parent and heading.tag <= rank and (number > 0 or own_heading):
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
            closes = box.end - last.end < SLACK and self.sheet.line(last.start).size - last.size < SLACK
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

    def _heading(self, span: Span) -> Node | None:
        return heading_of(self.sheet, span)

    def _find_name(self, parent: Node) -> Span | None:
        """The nearest heading above the first date of an element or of those around it."""
        for node in islice(parent.lineage(), _PATH_STEPS):
            box = self.sheet.span(node)
            first = self.starts[bisect_left(self.starts, box.start)]
            lines = list(self.sheet.lines((max(box.start, first - LONGEST_ROW), self.sheet.line(first).start)))
            for line in reversed(lines):
                if self._heading(line) and not self.sheet.says(cue("programme", "when"), line):
                    return line
        return None
