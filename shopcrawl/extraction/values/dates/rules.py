"""The days of a series. Its rule is an RRULE of iCalendar, such as FREQ=WEEKLY;BYDAY=TH;UNTIL=20270422.

Skipped days follow on a second line, as in EXDATE:20270408,20270415.
"""

import datetime as dt
from collections.abc import Iterable

from dateutil.rrule import rrulestr

WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_SKIPPED = "\nEXDATE:"


def parts_of(rule: str) -> dict[str, str]:
    return dict(part.split("=") for part in unbroken(rule).split(";"))


def unbroken(rule: str) -> str:
    """The RRULE alone."""
    return rule.partition(_SKIPPED)[0]


def skipped_days(rule: str) -> list[dt.date]:
    return [dt.date.fromisoformat(each) for each in rule.partition(_SKIPPED)[2].split(",") if each]


def skipping(start: dt.date, rule: str, days: Iterable[dt.date]) -> str:
    """The rule with these skipped days in place of its own. Those that the series never had are left out."""
    rule = unbroken(rule)
    kept = sorted(day for day in set(days) if next_day(start, rule, day) == day)
    return rule + _SKIPPED + ",".join(f"{day:%Y%m%d}" for day in kept) if kept else rule


def next_day(start: dt.date, rule: str, since: dt.date) -> dt.date | None:
    """The series' first day from `since` on."""
    found = rrulestr(rule, dtstart=_midnight(start)).after(_midnight(since), inc=True)
    return found.date() if found else None


def ended(start: dt.date, rule: str, limit: dt.date) -> str | None:
    """The rule with an UNTIL that is itself a day of the series. None if that leaves no second day."""
    last = rrulestr(rule, dtstart=_midnight(start)).before(_midnight(limit), inc=True)
    if not (last and last.date() > start):
        return None
    return skipping(start, f"{unbroken(rule)};UNTIL={last:%Y%m%d}", skipped_days(rule))


def last_day(start: dt.date, end: dt.date | None, rule: str | None) -> dt.date:
    """Of any event; `date.max` for a series with no end."""
    if not rule:
        return end or start
    until = parts_of(rule).get("UNTIL")
    return dt.date.fromisoformat(until) if until else dt.date.max


def falls_within(start: dt.date, end: dt.date | None, rule: str | None, first: dt.date, last: dt.date) -> bool:
    """Whether an event takes place on any day from `first` to `last`."""
    if start > last or last_day(start, end, rule) < first:
        return False
    day = next_day(start, rule, first) if rule else start
    return day is not None and day <= last


def _midnight(day: dt.date) -> dt.datetime:
    return dt.datetime.combine(day, dt.time())
