"""Rows with no element of their own that open with a name. Cut at their dates, each would get its neighbour's."""

from bisect import bisect_left
from itertools import islice, pairwise

from shopcrawl.extraction.events.model import Span
from shopcrawl.extraction.events.transcript import HEADINGS, Transcript
from shopcrawl.extraction.page import Node

_MARKS = frozenset({"a", "b", "strong", "u", "font", "dt", "th", *HEADINGS})
_REACH = 1500
_LINES_BEFORE = 5
_GAPS_READ = 20
Look = tuple[str, ...]


def look_of(transcript: Transcript, line: Span) -> Look:
    """How the start of a line is marked. Empty for plain text."""
    holder = transcript.holder((line.start, line.start + 1))
    opened = [node for node in islice(holder.lineage(), 3) if transcript.span(node).end <= line.end]
    return tuple(f"{node.tag} {node.get('class')}" for node in opened if _is_marked(node))


def _is_marked(node: Node) -> bool:
    """An editor marks a name by its colour or size, which gives it a style and no class."""
    return node.tag in _MARKS or bool(node.get("class")) or (node.tag == "span" and bool(node.get("style")))


def opener_of(transcript: Transcript, parent: Node, dates: list[Span]) -> Look | None:
    """The look of a line that stands once before each of the element's dates, and not after the last."""

    box, starts = transcript.span(parent), [each.start for each in dates]

    def stands_apart(line: Span) -> bool:
        """A line in the box of a date is that date's, such as its link to tickets."""
        child = next((each for each in transcript.holder(line).lineage() if each.parent is parent), None)
        own = transcript.span(child) if child else line
        return bisect_left(starts, own.start) == bisect_left(starts, own.end)

    def looks(start: int, end: int) -> list[Look]:
        lines = transcript.lines((start, min(end, start + _REACH)))
        return [look_of(transcript, line) if stands_apart(line) else () for line in lines]

    lines = [transcript.line(each.start) for each in dates[: _GAPS_READ + 1]]
    lead = looks(max(box.start, transcript.line(max(lines[0].start - _REACH // 2, 0)).start), lines[0].start)
    marked = list(filter(None, lead[-_LINES_BEFORE:]))
    gaps = [looks(one.end + 1, other.start) for one, other in pairwise(lines)] if marked else []
    if not gaps:
        return None
    tail = looks(transcript.line(dates[-1].end).end + 1, box.end)[: max(map(len, gaps))]
    return next((look for look in marked if look not in tail and all(gap.count(look) == 1 for gap in gaps)), None)


def rhythm_of(transcript: Transcript, parent: Node, dates: list[Span]) -> tuple[int, int] | None:
    """How many loose lines above and below each date are its row's, where equally many stand between all dates.

    Those that the last date lacks below it stand above the first.
    """
    box, starts = transcript.span(parent), [each.start for each in dates]

    def part(date: Span) -> Span:
        child = next((each for each in transcript.holder(date).lineage() if each.parent is parent), None)
        own = transcript.span(child) if child else date
        own = own if bisect_left(starts, own.end) - bisect_left(starts, own.start) == 1 else date
        return Span(transcript.line(own.start).start, transcript.line(own.end).end)

    def lines(start: int, end: int) -> list[Span]:
        return list(transcript.lines((start, min(end, start + _REACH))))

    parts = [part(each) for each in dates[: _GAPS_READ + 1]]
    gaps = [lines(one.end + 1, other.start) for one, other in pairwise(parts)]
    if len({len(gap) for gap in gaps}) != 1 or not 0 < len(gaps[0]) <= _LINES_BEFORE:
        return None
    lead = lines(max(box.start, transcript.line(max(parts[0].start - _REACH // 2, 0)).start), parts[0].start)
    below = len(lines(part(dates[-1]).end + 1, box.end))
    above = len(gaps[0]) - below
    if above == 0 and not lead:
        return 0, below
    if not 0 < above <= len(lead) or transcript.of(lead[-above]).endswith((":", ".")):
        return None
    alike = len({look_of(transcript, each[-above]) for each in (lead, *gaps)}) == 1
    return (above, below) if alike else None
