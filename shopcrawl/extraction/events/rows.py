"""The lists that dated rows form."""

from itertools import groupby, islice

from shopcrawl.extraction.events.calendar import Dated
from shopcrawl.extraction.events.cutter import LONGEST_ROW, Cutter, Row
from shopcrawl.extraction.events.transcript import Transcript
from shopcrawl.extraction.page import Node

_PATH_STEPS = 4
_FEW = 3


def read_lists(transcript: Transcript, dates: list[Dated], dividers: list[int]) -> list[list[Row]]:
    """Rows that are built alike form a list; a date with no like is a list of one."""
    groups = _without_repeats(transcript, [tuple(group) for _, group in groupby(dates, key=lambda dated: dated.span)])
    cutter = Cutter(transcript, [group[0].span for group in groups], dividers)
    lists: dict[object, list[Row]] = {}
    for number, group in enumerate(groups):
        row = cutter.row(number, group)
        lists.setdefault(shape(row.node), []).append(row)
    return [part for rows in lists.values() for part in _parts(transcript, rows)]


def _parts(transcript: Transcript, rows: list[Row]) -> list[list[Row]]:
    """The row that holds the page's one headline is no part of the list beside it."""
    headline = transcript.page.headline
    own = [row for row in rows if headline and row.span.start <= transcript.span(headline).start < row.span.end]
    if own and len(rows) <= _FEW and len(transcript.visible.tagged("h1")) == 1:
        return [own[:1], *_parts(transcript, [row for row in rows if row is not own[0]])]
    return [[row] for row in rows] if _differ(transcript, rows) else [rows]


def _differ(transcript: Transcript, rows: list[Row]) -> bool:
    """A page's sections are built alike too, and two of them may print the date of its one event."""
    if len(rows) > _FEW:
        return False
    headline = transcript.page.headline
    if headline and any(row.span.start <= transcript.span(headline).start < row.span.end for row in rows):
        return len({row.dates[0].mention.start for row in rows}) == 1
    holders = [transcript.holder(row.date_span) for row in rows]
    if len({(holder.depth, holder.tag) for holder in holders}) == 1:
        return False
    return len({row.dates[0].mention.start for row in rows}) == 1 or any(row.span.size > LONGEST_ROW for row in rows)


def _without_repeats(transcript: Transcript, groups: list[tuple[Dated, ...]]) -> list[tuple[Dated, ...]]:
    """A card may print its day twice, on a leaf and in words. The fuller one stays."""
    kept: list[tuple[Dated, ...]] = []
    for group in groups:
        if kept and _repeats(transcript, kept[-1][0], group[0]):
            kept[-1] = max(kept[-1], group, key=lambda each: _fullness(each[0]))
        else:
            kept.append(group)
    return kept


def _fullness(dated: Dated) -> tuple[bool, bool, int]:
    return dated.mention.has_year, bool(dated.mention.end), dated.span.size


def _repeats(transcript: Transcript, one: Dated, other: Dated) -> bool:
    first, second = one.mention, other.mention
    if (first.start.month, first.start.day) != (second.start.month, second.start.day):
        return False
    if (first.end and not second.end) or (first.time and second.time and first.time != second.time):
        return False
    nodes = transcript.holder(one.span), transcript.holder(other.span)
    alike = nodes[0].tag == nodes[1].tag and shape(nodes[0]) == shape(nodes[1])
    both = transcript.holder((one.span.start, other.span.end))
    return both.end - both.start < LONGEST_ROW / 3 and not (alike and nodes[0].get("class") == nodes[1].get("class"))


def shape(node: Node) -> tuple[object, ...]:
    """What rows of one list have in common. Lists are often cut by months, so it is not their parent."""
    path = list(islice(node.lineage(), _PATH_STEPS))
    parent_class = path[1].get("class").split()[:1] if len(path) > 1 else []
    return node.depth, *(each.tag for each in path[1:]), node.tag in ("tr", "li"), *parent_class
