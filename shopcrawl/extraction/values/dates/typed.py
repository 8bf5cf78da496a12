"""A date that a person typed."""

import datetime as dt
import re

from shopcrawl.base.errors import InputError
from shopcrawl.base.locales import fold, folded_words
from shopcrawl.base.messages import message
from shopcrawl.extraction.page.text import squeeze
from shopcrawl.extraction.values.dates.finder import scan_dates
from shopcrawl.extraction.values.dates.model import calendar_day

_OPEN_ORDER = re.compile(r"\D*\d\d? ?[-/] ?\d")
_NUMERIC = re.compile(r"\d\d?\. ?\d\d?\.?(?: ?\d{4})?|\d{4}-\d\d?-\d\d?|\d\d?/\d\d?/\d{4}")
_UNDOTTED = re.compile(r"(\d\d?)(?:, ?| )(\d\d?)(?:, ?| )(\d{4})")
_COMPACT = re.compile(r"(20\d\d)([01]\d)(\d\d)")
_HINT = message("day.hint", "write it as 14.4.2027, 2027-04-14 or 14. dubna 2027")
_WEEKDAYS = (
    message("day.monday", "Monday"),
    message("day.tuesday", "Tuesday"),
    message("day.wednesday", "Wednesday"),
    message("day.thursday", "Thursday"),
    message("day.friday", "Friday"),
    message("day.saturday", "Saturday"),
    message("day.sunday", "Sunday"),
)


def parse_day(text: str, today: dt.date | None = None) -> dt.date:
    """One day, in any of the languages."""
    text = _with_dots(squeeze(text))
    mentions = scan_dates(text, fold(text), today or dt.date.today(), None)
    if len(mentions) > 1 or (mentions and mentions[0].end):
        raise InputError(message("day.several", "'{text}' is more than one day; {hint}", text=text, hint=_HINT))
    if not mentions and _NUMERIC.fullmatch(text):
        raise InputError(
            message("day.impossible", "'{text}' is not a day in the calendar; {hint}", text=text, hint=_HINT)
        )
    if not mentions or not _is_all(text, *mentions[0].span):
        raise InputError(message("day.unreadable", "'{text}' is not a date; {hint}", text=text, hint=_HINT))
    day = mentions[0].start
    swapped = calendar_day(day.year, day.day, day.month)
    if swapped and swapped != day and _OPEN_ORDER.match(text):
        raise InputError(
            message(
                "day.ambiguous",
                "'{text}' is ambiguous: it may be {day} or {other}; write it as one of these",
                text=text,
                day=day,
                other=swapped,
            )
        )
    if mentions[0].weekdays and day.weekday() not in mentions[0].weekdays:
        raise InputError(
            message(
                "day.wrong_weekday",
                "'{text}' contradicts itself: {day} is a {weekday}",
                text=text,
                day=day,
                weekday=_WEEKDAYS[day.weekday()],
            )
        )
    return day


def _with_dots(text: str) -> str:
    """A Czech keypad has a comma where others have a dot."""
    if match := _UNDOTTED.fullmatch(text):
        return ".".join(match.groups())
    return "-".join(match.groups()) if (match := _COMPACT.fullmatch(text)) else text


def _is_all(text: str, start: int, end: int) -> bool:
    before = fold(text[:start]).strip()
    return (not before or any(before in folded_words("dates", key) for key in ("on", "this"))) and not text[end:].strip(
        " .r"
    )
