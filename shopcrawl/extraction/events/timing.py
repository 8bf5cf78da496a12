"""What the text around each found event adds to its day: hours, a series, or a notice that it is off."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import replace

from shopcrawl.extraction.events.calendar import Dated
from shopcrawl.extraction.events.hours import with_hours
from shopcrawl.extraction.events.model import Span
from shopcrawl.extraction.events.notices import doubt_from, read_notices
from shopcrawl.extraction.events.reader import Found, Reader
from shopcrawl.extraction.events.repeating import with_series

_NEAR = 250


def with_timing(reader: Reader, events: list[Found], visible: list[Found]) -> list[Found]:
    """`visible` has the rows that are called off too, whose words are no other event's."""
    if not events:
        return events
    by_day = defaultdict(list)
    for each in reader.calendar.dates():
        by_day[each.mention.start.month, each.mention.start.day].append(each)
    notices = read_notices(reader)
    rows = sorted({found.span for found in visible if found.listed})
    # One event's old day and its "new date" look like a list of two.
    pair = len(rows) <= 2 and any(found.event.name == reader.headline for found in events)
    noticed = [row for each in notices if (row := _row_at(rows, each.sentence.start)) and not (pair and each.new)]
    timed = []
    for found in events:
        dated = _date_of(found, by_day[found.event.start.month, found.event.start.day])
        lines = _lines(reader, found, dated, rows)
        found = with_series(reader, found, dated, lines)
        found = replace(found, event=with_hours(reader.transcript, found.event, lines))
        doubt = doubt_from(reader, notices, found, dated, noticed)
        timed.append(replace(found, doubts=found.doubts | {doubt}) if doubt else found)
    return timed


def _date_of(found: Found, dates: list[Dated]) -> Dated | None:
    """Where the event's first day is printed: in its row, or else nearest to it."""
    core, ranged = found.core, bool(found.event.end)
    at = bisect_right(dates, core.start - 1, key=lambda each: each.span.start)

    def distance(dated: Dated) -> tuple[int, bool]:
        return max(core.start - dated.span.end, dated.span.start - core.end, 0), bool(dated.mention.end) != ranged

    return min(dates[max(at - 1, 0) : at + 3], key=distance, default=None)


def _lines(reader: Reader, found: Found, dated: Dated | None, rows: list[Span]) -> list[Span]:
    transcript, core = reader.transcript, found.core
    if found.listed:
        return list(transcript.lines(found.span))
    if dated and not core.size:
        core = Span(transcript.line(dated.span.start).start, transcript.line(dated.span.end + _NEAR).end)
    lines = (line for line in transcript.lines((max(core.start, 0), core.end)) if not _row_at(rows, line.start))
    return [line for line in lines if not transcript.is_furniture(transcript.holder(line))]


def _row_at(rows: list[Span], offset: int) -> Span | None:
    number = bisect_right(rows, offset, key=lambda row: row.start)
    return rows[number - 1] if number and offset < rows[number - 1].end else None
