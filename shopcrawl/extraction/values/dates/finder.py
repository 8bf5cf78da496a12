"""From printed days to dates: their years, their times, and days counted from today."""

import datetime as dt
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from dateutil.relativedelta import relativedelta, weekday

from shopcrawl.base.locales import fold
from shopcrawl.extraction.values.dates.clock import Clock, clock_after, find_clocks
from shopcrawl.extraction.values.dates.days import Day, DayReader
from shopcrawl.extraction.values.dates.lexicon import DASH, Lexicon, lexicon
from shopcrawl.extraction.values.dates.model import Mention, calendar_day, nearest_day
from shopcrawl.extraction.values.dates.series import Entry, Series, read_series

_RELATIVE = (
    r"\b(?:(?P<word><<relative>>)(?!['’])"
    r"|(?:<<this>>|(?P<next><<next>>)|(?P<last><<last>>)) (?P<weekday><<long_weekday>>))"
)
_SENTENCE_END = re.compile(r"\n|;|(?<=[^\W\d_]{5})[.!?] ")
_SAME_SENTENCE = 60


def find_dates(text: str, today: dt.date | None = None, lang: str | None = "cs") -> list[Mention]:
    """The dates in a text, in order. A missing year is the one nearest to `today`."""
    text = unicodedata.normalize("NFC", text)
    return [mention for mention in scan_dates(text, fold(text), today or dt.date.today(), lang) if not mention.loose]


def scan_dates(text: str, folded: str, today: dt.date, lang: str | None) -> list[Mention]:
    """As `find_dates`, but also with those that may as well be other numbers."""
    today = dt.date(today.year, today.month, today.day)  # A datetime cannot be compared with a date.
    words = lexicon(lang)
    found = read_series(DayReader(text, folded, words, today.year))
    mentions: list[Mention] = []
    for number, series in enumerate(found):
        floor = found[number - 1].end if number else 0
        limit = found[number + 1].start if number + 1 < len(found) else len(text)
        if start := _clock_after_doors(folded, series, limit, words):
            series.entries[-1].clock = start
        elif not any(entry.clock for entry in series.entries):
            series.entries[-1].clock = _clock_nearby(folded, series, floor, limit, words)
        mentions += _mentions(series, today)
    relative = _relative(text, folded, today, words, [mention.span for mention in mentions if not mention.loose])
    return sorted([*mentions, *relative], key=lambda mention: mention.span[0])


def _clock_after_doors(text: str, series: Series, limit: int, words: Lexicon) -> Clock | None:
    """The start in "doors 7pm, show 8pm" and in "7pm doors, 8pm show"."""
    first, end = series.entries[-1].clock, min(limit, series.end + _SAME_SENTENCE)
    if first:
        doors = words.pattern(r" ?[-–(]? ?<<doors>>\)? ?[,;/|]").match(text, series.end, end)
    else:
        doors = words.pattern(r"<<doors>>:? ?").search(text, series.end, end)
    if not doors or find_clocks(text, series.end, doors.start(), words):
        return None
    clocks = find_clocks(text, doors.end(), min(limit, doors.end() + _SAME_SENTENCE), words)
    if not first and clocks and clocks[0].start == doors.end():
        first, *clocks = clocks
    if not first or not clocks or words.pattern("<<until|closing>>").search(text, first.end, clocks[0].start + 1):
        return None
    return clocks[0] if clocks[0].time > first.time else None


def _clock_nearby(text: str, series: Series, floor: int, limit: int, words: Lexicon) -> Clock | None:
    """A time right before the date, or one that is announced later in its sentence."""
    for clock in find_clocks(text, max(floor, series.start - 24), series.start, words):
        if words.pattern(rf"(?:[ ,|.]|{DASH}|<<on>>|<<this>>){{1,4}}").fullmatch(text, clock.end, series.start):
            return clock
    end = min(limit, series.end + _SAME_SENTENCE)
    stop = _SENTENCE_END.search(text, series.end, end)
    clocks = find_clocks(text, series.end, min(stop.start() if stop else end + 10, limit), words)
    return next((clock for clock in clocks if clock.announced and clock.start < end), None)


def _mentions(series: Series, today: dt.date) -> Iterator[Mention]:
    days = [day for entry in series.entries for day in entry.days]
    loose = all(day.loose for day in days)
    printed = any(day.year for day in days)
    _share_years(days)
    # A time after the last day holds for those before it that have none.
    times: list[dt.time | None] = []
    for entry in reversed(series.entries):
        times.append(entry.clock.time if entry.clock else times[-1] if times else None)
    for entry, time in zip(series.entries, reversed(times), strict=True):
        for start, end in _dates(entry, today):
            yield Mention(start, end, time, (series.start, series.end), printed, entry.first.weekdays, loose=loose)


def _share_years(days: list[Day]) -> None:
    for later, day in pairwise(reversed(days)):
        if later.year and not day.year:
            day.year = later.year - (day.month > later.month)
    for earlier, day in pairwise(days):
        if earlier.year and not day.year:
            day.year = earlier.year + (day.month < earlier.month)


def _dates(entry: Entry, today: dt.date) -> list[tuple[dt.date, dt.date | None]]:
    start = _date(entry.first, today)
    if not (last := entry.last):
        return [(start, None)] if start else []
    end = _date(last, today)
    if start and not last.year:
        end = calendar_day(start.year + (last.month < start.month), last.month, last.day)
        # A long range that is running today began in the past, however near its next start is.
        if end and start > today and end - relativedelta(years=1) >= today:
            start, end = start - relativedelta(years=1), end - relativedelta(years=1)
    if start and end and start <= end:
        return [(start, end if end > start else None)]
    return [(day, None) for day in (start, end) if day]


def _date(day: Day, today: dt.date) -> dt.date | None:
    if day.year:
        return calendar_day(day.year, day.month, day.day)
    return nearest_day(day.month, day.day, today, day.weekdays)


def _relative(
    text: str, folded: str, today: dt.date, words: Lexicon, spans: list[tuple[int, int]]
) -> Iterator[Mention]:
    """Beside a printed date, "tomorrow" or "on Friday" only repeats it."""
    for match in words.pattern(_RELATIVE).finditer(folded):
        number = bisect_left(spans, match.span())
        gaps = [(end, match.start()) for _, end in spans[max(number - 1, 0) : number]]
        gaps += [(match.end(), start) for start, _ in spans[number : number + 1]]
        if any(end - start < _SAME_SENTENCE and "\n" not in folded[start:end] for start, end in gaps):
            continue
        mention = Mention(_counted(match, today, words), None, None, match.span(), relative=True)
        if clock := clock_after(folded, match.end(), len(folded), words):
            yield replace(mention, time=clock.time, span=(match.start(), clock.end))
        else:
            # Capitalised inside a sentence, it is a name or a noun: "USA Today", "Guten Morgen".
            inside = text[max(match.start() - 2, 0) : match.start()].strip().isalpha()
            yield replace(mention, loose=inside and text[match.start() - 1] == " " and text[match.start()].isupper())


def _counted(match: re.Match[str], today: dt.date, words: Lexicon) -> dt.date:
    if match["word"]:
        return today + relativedelta(days=words.relative[match["word"]])
    number = min(words.weekdays[match["weekday"]])
    if match["last"]:
        return today + relativedelta(days=-1, weekday=weekday(number, -1))
    return today + relativedelta(days=7 - today.weekday() if match["next"] else 0, weekday=weekday(number))
