"""Rows with no element of their own that open with a name. Cut at their dates, each would get its neighbour's."""

from bisect import bisect_left
from itertools import islice, pairwise

from shopcrawl.extraction.events.model import Span
from shopcrawl.extraction.events.transcript import HEADINGS, Transcript
from shopcrawl.extraction.page import Node

_MARKS = frozenset({"a", "b", "strong", "dt", "th", *HEADINGS})
_REACH = 1500
_LINES_BEFORE = 5
_GAPS_READ = 20
Look = tuple[str, ...]


def look_of(transcript: Transcript, line: Span) -> Look:
    """How the start of a line is marked. Empty for plain text."""
    holder = transcript.holder((line.start, line.start + 1))
    opened = [node for node in islice(holder.lineage(), 3) if transcript.span(node).end <= line.end]
    return tuple(f"{node.tag} {node.get('class')}" for node in opened if node.tag in _MARKS or node.get("class"))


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
