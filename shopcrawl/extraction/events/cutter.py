"""The part of a page that belongs to each date."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cache
from itertools import islice, pairwise

from shopcrawl.extraction.events.calendar import Dated
from shopcrawl.extraction.events.cues import cue
from shopcrawl.extraction.events.model import Span
from shopcrawl.extraction.events.openers import Look, look_of, opener_of, rhythm_of
from shopcrawl.extraction.events.transcript import HEADINGS, Transcript
from shopcrawl.extraction.page import Node

LONGEST_ROW = 1500
_RUNS_ON = frozenset({"p", "dt", "b", "strong", "span", "font", "a", "time", *HEADINGS})
SLACK = 12
_PATH_STEPS = 4
_USUAL_LINES = 8
_DAY = re.compile(r"\d\d?(?=\.?(?:\n|\Z))")


@dataclass(frozen=True, slots=True)
class Row:
    dates: tuple[Dated, ...]
    """The row's date; several where they are printed as one list."""
    span: Span
    node: Node
    """The widest element that holds no other date."""
    shared: Span | None = None
    """The name above several dates of one production."""

    @property
    def date_span(self) -> Span:
        return self.dates[0].span


def heading_of(transcript: Transcript, line: Span) -> Node | None:
    return next((node for node in islice(transcript.holder(line).lineage(), _PATH_STEPS) if node.tag in HEADINGS), None)


class Cutter:
    def __init__(self, transcript: Transcript, spans: list[Span], dividers: list[int]) -> None:
        self.transcript, self.spans, self.dividers = transcript, spans, dividers
        self.starts = [span.start for span in spans]
        self._name = cache(self._find_name)
        self._opener = cache(self._find_opener)
        self._rhythm = cache(self._find_rhythm)
        self._most_lines: dict[Node, int] = {}
        self._date_last: dict[Node, bool] = {}

    def row(self, number: int, group: tuple[Dated, ...]) -> Row:
        transcript, date = self.transcript, self.spans[number]
        node = transcript.holder(date)
        if self._count(node) > 1:
            span = self._from_opener(number, node, date) or self._between_dates(number, node, date)
            # The dates are lines of one element; its first child stands in for the row that it lacks.
            return Row(group, span, Node(node.element, "br", node), self._name(node))
        while node.parent and self._count(node.parent) == 1 and not self._is_too_wide(node):
            node = node.parent
        own = transcript.span(node)
        if node.parent and (opened := self._from_opener(number, node.parent, own)):
            own = opened
        elif node.parent and (self._runs_on(node) or self._holds_only(own, date)):
            own = self._between_dates(number, node.parent, own)
        return Row(group, own, node, self._name(node.parent) if node.parent else None)

    def _from_opener(self, number: int, parent: Node, own: Span) -> Span | None:
        """The row from the marked line before its date up to the next such line, where the parent's rows open so."""
        transcript, box = self.transcript, self.transcript.span(parent)
        if not (look := self._opener(parent)):
            return self._by_rhythm(parent, own)
        previous = transcript.line(self.spans[number - 1].end).end + 1 if number else 0
        before = transcript.lines((max(previous, box.start, own.start - LONGEST_ROW), transcript.line(own.start).start))
        openers = [line for line in before if look_of(transcript, line) == look and not self._is_divider(line.start)]
        if not openers:
            return None
        following = self.starts[number + 1] if number + 1 < len(self.starts) else box.end
        limit = transcript.line(following).start if following < box.end else box.end
        end = transcript.line(own.end).end
        for line in islice(transcript.lines((end, limit)), _USUAL_LINES):
            if (
                look_of(transcript, line) == look
                or self._is_divider(line.start)
                or self._is_page_furniture(line, parent)
            ):
                break
            end = line.end
        return Span(openers[-1].start, end)

    def _by_rhythm(self, parent: Node, own: Span) -> Span | None:
        if not (rhythm := self._rhythm(parent)):
            return None
        line, (above, below) = self.transcript.line, rhythm
        start, end = line(own.start).start, line(own.end).end
        for _ in range(above):
            start = line(start - 1).start
        for _ in range(below):
            end = line(end + 1).end
        return Span(start, end)

    def _find_opener(self, parent: Node) -> Look | None:
        dates = self._dates_in(parent)
        return opener_of(self.transcript, parent, dates) if len(dates) > 2 else None

    def _find_rhythm(self, parent: Node) -> tuple[int, int] | None:
        dates = self._dates_in(parent)
        return rhythm_of(self.transcript, parent, dates) if len(dates) > 2 else None

    def _dates_in(self, parent: Node) -> list[Span]:
        box = self.transcript.span(parent)
        return self.spans[bisect_left(self.starts, box.start) : bisect_left(self.starts, box.end)]

    def _runs_on(self, node: Node) -> bool:
        """Whether the row goes on past the node. A link around a heading and its date is a whole card, and does not."""
        return node.tag in _RUNS_ON and not (node.tag == "a" and any(each.tag in HEADINGS for each in node.subtree()))

    def _is_day_of_grid(self, cell: Node) -> bool:
        """Whether the cell is a day of a calendar grid: its number and its neighbour's are consecutive."""
        assert cell.parent
        cells = cell.parent.children[max(cell.index - 1, 0) : cell.index + 2] if cell.tag == "td" else []
        days = [
            match and int(match[0])
            for each in cells
            for match in [_DAY.match(self.transcript.text, *self.transcript.span(each))]
        ]
        return any(one and other == one + 1 for one, other in pairwise(days))

    def _count(self, node: Node) -> int:
        span = self.transcript.span(node)
        return bisect_left(self.starts, span.end) - bisect_left(self.starts, span.start)

    def _is_too_wide(self, node: Node) -> bool:
        """Whether the parent holds more than the row: the heading of a month, or the rest of the page."""
        assert node.parent
        span = self.transcript.span(node.parent)
        return (
            self._is_divider(span.start)
            or node.parent.depth < 2
            or self._is_day_of_grid(node)
            or (span.size > 4 * LONGEST_ROW and node.end - node.start > 100)
        )

    def _holds_only(self, own: Span, date: Span) -> bool:
        return own.size - date.size < SLACK and not any(map(str.isalpha, self.transcript.of((date.end, own.end))))

    def _between_dates(self, number: int, parent: Node, own: Span) -> Span:
        """A row with no element of its own runs from its date to the next, or from the last to its date."""
        transcript, box = self.transcript, self.transcript.span(parent)
        start, end = transcript.line(own.start).start, transcript.line(own.end).end
        previous = self.spans[number - 1].end if number else -1
        following = self.starts[number + 1] if number + 1 < len(self.starts) else len(transcript.text) + 1
        if previous > start or following < end:
            return Span(own.start if previous > start else start, min(end, following))
        divider = bisect_right(self.dividers, own.start)
        # A paragraph with lines above its date opens its own row.
        if start == transcript.line(self.spans[number].start).start and self._puts_date_last(parent):
            floor = max(box.start, transcript.line(previous).end + 1 if number else 0, start - LONGEST_ROW)
            above = transcript.line(self.dividers[divider - 1]).end + 1 if divider else 0
            return Span(self._opening(Span(max(floor, above), start)), self._closing(parent, end, following))
        limit = self._own_start(parent, following) if following < box.end else box.end
        limit = self._before_heading(Span(end, min([limit, *self.dividers[divider : divider + 1]])), own, parent)
        lines = list(transcript.lines((start, max(end, limit))))
        # Nothing ends the last row, so it is no longer than the others. A day's heading may have any number under it.
        if following >= box.end and not self._holds_only(own, self.spans[number]):
            lines = lines[: max(self._most_lines.get(parent, _USUAL_LINES) + 1, len(list(transcript.lines(own))))]
        self._most_lines[parent] = max(self._most_lines.get(parent, 0), len(lines))
        return Span(start, lines[-1].end)

    def _own_start(self, parent: Node, offset: int) -> int:
        """Where the parent's child with the date at this offset begins."""
        node = self.transcript.holder((offset, offset + 1))
        child = next((each for each in node.lineage() if each.parent is parent), node)
        line = self.transcript.line(offset).start
        return line if node is parent else min(line, self.transcript.span(child).start)

    def _before_heading(self, span: Span, own: Span, parent: Node) -> int:
        """A heading after some text opens the next section, unless the date's own heading ranks higher."""
        own_heading = self._heading(own)
        rank = own_heading.tag if own_heading else "h6"
        for number, line in enumerate(self.transcript.lines(span)):
            heading = self._heading(line)
            opens = heading and heading.parent is parent and heading.tag <= rank and (number > 0 or own_heading)
            if opens or self._is_page_furniture(line, parent):
                return line.start - 1
        return span.end

    def _puts_date_last(self, parent: Node) -> bool:
        """Whether each of the first dates follows a heading of its own, or the element ends with a date."""
        if parent not in self._date_last:
            box = self.transcript.span(parent)
            first, after = bisect_left(self.starts, box.start), bisect_left(self.starts, box.end)
            dates = self.spans[first:after][:3]
            headed = all(self._follows_heading(date, box) for date in dates)
            last = self.spans[after - 1]
            closes = box.end - last.end < SLACK and self.transcript.line(last.start).size - last.size < SLACK
            # A short name under the last date shows that the dates come first.
            closes = closes and not any(
                map(str.isalpha, self.transcript.of((self.transcript.line(last.end).end, box.end)))
            )
            self._date_last[parent] = len(dates) > 1 and (headed or (closes and dates[0].start > box.start))
        return self._date_last[parent]

    def _follows_heading(self, date: Span, box: Span) -> bool:
        start = self.transcript.line(date.start).start
        above = self.transcript.line(max(start - 1, 0))
        named = not self._is_divider(above.start)
        return start > box.start and named and bool(self._heading(above)) and not self._heading(date)

    def _opening(self, span: Span) -> int:
        return max((line.start for line in self.transcript.lines(span) if self._heading(line)), default=span.start)

    def _closing(self, parent: Node, end: int, following: int) -> int:
        limit = min(self.transcript.span(parent).end, end + LONGEST_ROW)
        lines = self.transcript.lines((end, min(limit, following)))
        ends = (line.start - 1 for line in lines if self._heading(line) or self._is_page_furniture(line, parent))
        return next(ends, limit if following > limit else end)

    def _is_page_furniture(self, line: Span, parent: Node) -> bool:
        """Whether the line is in a menu or footer beside the rows, and not a struck-out price inside one."""
        child = next((each for each in self.transcript.holder(line).lineage() if each.parent is parent), None)
        return child is not None and child.is_block and self.transcript.is_furniture(child)

    def _is_divider(self, offset: int) -> bool:
        return bisect_right(self.dividers, offset) > bisect_left(self.dividers, offset)

    def _heading(self, span: Span) -> Node | None:
        return heading_of(self.transcript, span)

    def _find_name(self, parent: Node) -> Span | None:
        """The nearest heading above the first date of an element or of those around it."""
        for node in islice(parent.lineage(), _PATH_STEPS):
            box = self.transcript.span(node)
            first = self.starts[bisect_left(self.starts, box.start)]
            lines = list(
                self.transcript.lines((max(box.start, first - LONGEST_ROW), self.transcript.line(first).start))
            )
            for line in reversed(lines):
                generic = self._is_divider(line.start) or self.transcript.says(cue("programme", "when"), line)
                if self._heading(line) and not generic:
                    return line
        return None
