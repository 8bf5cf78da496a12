"""The dates that head rows. A template prints them in one place of each card; a card's other dates are its details."""

import datetime as dt
from bisect import bisect_left
from collections import Counter, defaultdict
from itertools import islice, pairwise

from shopcrawl.extraction.events.calendar import Dated
from shopcrawl.extraction.events.cutter import LONGEST_ROW
from shopcrawl.extraction.events.fields import Field
from shopcrawl.extraction.events.model import Span
from shopcrawl.extraction.events.reader import Reader
from shopcrawl.extraction.events.rows import kind_of, shape
from shopcrawl.extraction.events.transcript import Transcript
from shopcrawl.extraction.page import Node

_STRESS = frozenset({"b", "strong", "i", "em", "u", "font"})
_MOST_DETAILS = 4


def slot(transcript: Transcript, span: Span) -> tuple[object, ...]:
    """Where a text stands in the page's template. It is equal for one field of all the rows of a list."""
    holder = transcript.holder(span)
    node = next((each for each in holder.lineage() if each.tag not in _STRESS or each.get("class")), holder)
    path = list(islice(node.lineage(), 4))
    cell = next((each.index for each in path if each.tag == "td"), None)
    names = (kind_of(each)[1] for each in path[:2] if each.tag not in ("li", "tr"))
    return cell, *(each.tag for each in path), next(filter(None, names), "")


def in_columns(transcript: Transcript, fields: list[Field]) -> list[tuple[object, Field]]:
    """A row's fields, each with the key of its column."""
    seen: Counter[object] = Counter()
    cells: list[tuple[object, Field]] = []
    for field in fields:
        key = slot(transcript, field.span)
        seen[key] += 1
        cells.append(((key, seen[key]), field))
    return cells


def credible(reader: Reader, dates: list[Dated]) -> list[Dated]:
    """The dates without loose (14.4) and relative ones (tomorrow), unless those open a programme's rows."""
    transcript = reader.transcript
    columns: dict[object, list[Dated]] = defaultdict(list)
    for dated in dates:
        line = transcript.line(dated.span.start)
        if line.start == dated.span.start and (
            line.end <= dated.span.end or dated.mention.time or not dated.mention.relative
        ):
            holder = transcript.holder(dated.span)
            # A month's grid has its days in every column of the table.
            column = holder.tag == "td" and not transcript.of(dated.span).isdigit() and holder.index
            columns[shape(holder), holder.tag, holder.get("class"), column].append(dated)
    trusted = {dated.span for days in columns.values() if _is_column_of_days(reader, days) for dated in days}
    return [
        each
        for each in dates
        if not (each.mention.loose or each.mention.relative) or each.span in trusted or reader.tolerant
    ]


def _is_column_of_days(reader: Reader, column: list[Dated]) -> bool:
    mentions = [dated.mention for dated in column]
    if all(each.relative and not each.time for each in mentions):
        return False  # The buttons of a filter.
    if 3 * sum(not each.relative and (not each.loose or each.time is not None) for each in mentions) >= len(mentions):
        return True
    numbering = sum(one.start.day == other.start.day for one, other in pairwise(mentions) if one.start != other.start)
    return reader.is_programme and len(mentions) >= 3 and 3 * numbering < len(mentions)


def without_details(reader: Reader, dates: list[Dated], in_prose: set[Span]) -> list[Dated]:
    """Leaves one column of dates in each list of cards, so that a date in a description does not cut its card."""
    transcript = reader.transcript
    columns: dict[object, list[Dated]] = defaultdict(list)
    for dated in dates:
        if dated.span not in in_prose:
            columns[slot(transcript, dated.span), transcript.holder(dated.span).depth].append(dated)
    starts = [dated.span.start for dated in dates]
    dropped: set[Span] = set()
    settled: set[Span] = set()
    for whole in sorted(columns.values(), key=_fullness, reverse=True):
        column = [dated for dated in whole if dated.span not in dropped]
        own = {dated.span for dated in column}
        details = []
        for dated, card in _cards(transcript, column):
            inside = dates[bisect_left(starts, card.start) : bisect_left(starts, card.end)]
            others = [each for each in inside if each.span not in own and each.span not in settled]
            details.append((dated, others if len(others) <= _MOST_DETAILS else []))
        if _are_stamps(details, reader.today):
            dropped |= own
        else:
            dropped.update(each.span for _, others in details for each in others)
            settled |= own
    return [dated for dated in dates if dated.span not in dropped]


def _fullness(column: list[Dated]) -> tuple[int, ...]:
    mentions = [dated.mention for dated in column]
    return (
        len({each.span for each in mentions}),
        sum(bool(each.time) + bool(each.end) + each.has_year for each in mentions),
    )


def _cards(transcript: Transcript, column: list[Dated]) -> list[tuple[Dated, Span]]:
    """For each date, the widest element that holds no other of the column, where such elements repeat."""
    starts = sorted({transcript.line(dated.span.start).start for dated in column})
    headline = transcript.page.headline

    def is_card(node: Node) -> bool:
        span = transcript.span(node)
        titled = headline and node.start <= headline.start < node.end
        alone = bisect_left(starts, span.end) - bisect_left(starts, span.start) <= 1
        return alone and span.size <= 2 * LONGEST_ROW and not titled

    paths = [[*filter(is_card, transcript.holder(each.span).lineage())] for each in column if len(starts) > 1]
    kinds = Counter((path[-1].depth, path[-1].tag) for path in paths if path)
    usual = max(kinds, key=lambda kind: (kinds[kind], kind), default=None)
    cards = [
        (dated, transcript.span(node))
        for dated, path in zip(column, paths, strict=False)
        for node in path
        if (node.depth, node.tag) == usual
    ]
    return cards if len({card for _, card in cards}) > 1 else []


def _are_stamps(details: list[tuple[Dated, list[Dated]]], today: dt.date) -> bool:
    """Whether the column dates posts: past days with no round hour, over texts that tell of later ones."""
    mentions = [each.mention for each, _ in details]
    past = all(each.start <= today and not each.end for each in mentions)
    bare = past and 2 * sum(bool(each.time and not each.time.minute % 15) for each in mentions) < len(mentions)
    telling = sum(any(each.mention.start > dated.mention.start for each in others) for dated, others in details)
    return bare and 3 * telling > len(details)
