"""Dates that a style sheet puts together: a leaf of two numbers, a range from two boxes, one date in two forms."""

import datetime as dt
import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

from shopcrawl.extraction.events.transcript import Transcript
from shopcrawl.extraction.values.dates import Mention, calendar_day, nearest_day

_LEAF = re.compile(r"^([0-3]?\d)\.?\n(0?[1-9]|1[0-2])\.?(?:\n(20\d\d))?$", re.MULTILINE)
_NUMBER_LINE = re.compile(r"\d\d?\.?")
_DASH = re.compile(r"\s*[-–—]\s*")
_LONGEST_RUN_DAYS = 550
_LONGEST_REST = 80


def with_leaves(transcript: Transcript, printed: list[Mention], today: dt.date) -> list[Mention]:
    starts = [each.span[0] for each in printed]

    def is_free(leaf: Mention) -> bool:
        number = bisect_left(starts, leaf.span[1])
        return number == 0 or printed[number - 1].span[1] <= leaf.span[0]

    leaves = list(filter(is_free, _leaves(transcript, today)))
    # One pair of numbers may be anything; a list repeats its leaf.
    repeated = len({leaf.start for leaf in leaves}) > 2
    joined: list[Mention] = []
    for mention in sorted([*printed, *leaves], key=lambda each: each.span[0]) if repeated else printed:
        if joined and (whole := _echoed(transcript, joined[-1], mention) or _range(transcript, joined[-1], mention)):
            joined[-1] = whole
        else:
            joined.append(mention)
    return joined


def _leaves(transcript: Transcript, today: dt.date) -> Iterator[Mention]:
    for match in _LEAF.finditer(transcript.text):
        around = (transcript.line(max(match.start() - 1, 0)), transcript.line(match.end() + 1))
        if any(_NUMBER_LINE.fullmatch(transcript.text, *line) for line in around):
            continue  # A pager, or a picker of days.
        if transcript.holder(match.span()).tag in ("tr", "table", "tbody", "ul", "select"):
            continue
        day, month, year = int(match[1]), int(match[2]), match[3]
        if start := calendar_day(int(year), month, day) if year else nearest_day(month, day, today, frozenset()):
            yield Mention(start, None, None, match.span(), has_year=bool(year))


def _echoed(transcript: Transcript, first: Mention, echo: Mention) -> Mention | None:
    """A date printed twice running in two forms, of which a wide screen shows one and a phone the other."""
    gap, span = echo.span[0] - first.span[1], (first.span[0], echo.span[1])
    if gap != 1 or transcript.of(first.span) == transcript.of(echo.span) or first.relative or echo.relative:
        return None
    if first.time and echo.time and first.time != echo.time:
        return None
    both = transcript.span(transcript.holder(span))
    if both.size > span[1] - span[0] + _LONGEST_REST:
        return None
    if first.end and not echo.end and (first.end.month, first.end.day) == (echo.start.month, echo.start.day):
        return replace(first, span=span)
    if (first.start.month, first.start.day) != (echo.start.month, echo.start.day):
        return None
    fuller = max(first, echo, key=lambda each: (bool(each.end), each.has_year, not each.loose))
    if not fuller.has_year and (yeared := next((each for each in (first, echo) if each.has_year), None)):
        fuller = replace(fuller.in_year(yeared.start.year), has_year=True)
    return replace(fuller, span=span, time=first.time or echo.time, weekdays=first.weekdays or echo.weekdays)


def _range(transcript: Transcript, first: Mention, last: Mention) -> Mention | None:
    """Two days with a dash between their boxes, or two leaves that have a box to themselves."""
    gap, span = transcript.text[first.span[1] : last.span[0]], (first.span[0], last.span[1])
    if first.end or last.end or first.loose or last.loose or len(gap) > 5:
        return None
    leaves = gap == "\n" and all("\n" in transcript.text[slice(*each.span)] and not each.time for each in (first, last))
    if not (_DASH.fullmatch(gap) or (leaves and transcript.span(transcript.holder(span)) == span)):
        return None
    if not first.has_year and first.start > last.start:
        first = first.in_year(first.start.year - 1)
    if not 0 <= (last.start - first.start).days < _LONGEST_RUN_DAYS:
        return None
    return replace(first, end=last.start if last.start > first.start else None, span=span)
