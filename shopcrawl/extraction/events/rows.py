"""The lists that dated rows form."""

import re
from itertools import groupby, islice, takewhile

from shopcrawl.extraction.events.calendar import Dated
from shopcrawl.extraction.events.cues import cue
from shopcrawl.extraction.events.cutter import LONGEST_ROW, Cutter, Row
from shopcrawl.extraction.events.roles import words_before
from shopcrawl.extraction.events.sections import news_apart
from shopcrawl.extraction.events.transcript import Transcript
from shopcrawl.extraction.page import Node

_PATH_STEPS = 4
_FEW = 3
_MOST_DETAILS = 6
_CARDS = frozenset({"div", "article", "section", "a"})
_NUMBER = re.compile(r"\d+")


def read_lists(transcript: Transcript, dates: list[Dated], dividers: list[int]) -> list[list[Row]]:
    """Rows that are built alike form a list; a date with no like is a list of one."""
    groups = _without_repeats(transcript, [tuple(group) for _, group in groupby(dates, key=lambda dated: dated.span)])
    cutter = Cutter(transcript, [group[0].span for group in groups], dividers)
    lists: dict[object, list[Row]] = {}
    builds: dict[object, object] = {}
    for number, group in enumerate(groups):
        row = cutter.row(number, group)
        # Cards of one class are one list, even if a range of days stands in other boxes than a single day.
        build = builds.setdefault((shape(row.node), kind_of(row.node)), _build(transcript, row))
        lists.setdefault((shape(row.node), build), []).append(row)
    sections = (section for rows in lists.values() for section in news_apart(transcript, rows, dividers))
    return [part for rows in sections for part in _parts(transcript, _without_details(transcript, rows))]


def kind_of(node: Node) -> tuple[str, str]:
    """Its tag and first class, without the number that may tell one row from another."""
    return node.tag, _NUMBER.sub("", node.get("class").partition(" ")[0])


def _build(transcript: Transcript, row: Row) -> tuple[object, ...]:
    """The boxes between a card and its date. Lines and the rows of a table have none to tell them apart."""
    inside = takewhile(lambda node: node.depth > row.node.depth, transcript.holder(row.date_span).lineage())
    boxes = tuple(node.tag for node in inside if node.is_block)
    return (True, *boxes) if row.node.tag in _CARDS and (row.node.get("class") or row.node.children[1:]) else ()


def _without_details(transcript: Transcript, rows: list[Row]) -> list[Row]:
    """In a table of one event's details each date has a label of its own, and one label says "when"."""
    if not 1 < len(rows) <= _MOST_DETAILS:
        return rows
    labels = [transcript.folded[slice(*words_before(transcript, row.date_span))] for row in rows]
    if len(set(labels)) < len(rows) or not all(label.endswith(("\n", ": ")) for label in labels):
        return rows
    held = [row for row, label in zip(rows, labels, strict=True) if cue("when").match(label)]
    return held if len(held) == 1 else rows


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
    if any(row.span == row.date_span for row in rows):
        return True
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
