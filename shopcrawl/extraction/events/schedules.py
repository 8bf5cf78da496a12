"""A series from its rule, and the rule from schema.org's `Schedule`."""

import datetime as dt
import re
from collections.abc import Collection
from dataclasses import replace
from itertools import islice

from dateutil.rrule import rrulestr

from shopcrawl.extraction.events.model import Event
from shopcrawl.extraction.page.markup import Thing, each, text_of
from shopcrawl.extraction.values.dates.rules import WEEKDAYS, ended, next_day, skipping

_DAY = re.compile(rf"(?:.*/)?(?P<nth>-1|[1-4])?(?P<day>{'|'.join(WEEKDAYS)})(?:[A-Z]{{1,4}}DAY)?")
_RHYTHMS = {
    **dict.fromkeys(("", "P1D", "DAILY", "P1W", "P7D", "WEEKLY"), "FREQ=WEEKLY"),
    **dict.fromkeys(("P2W", "P14D"), "FREQ=WEEKLY;INTERVAL=2"),
    **dict.fromkeys(("P1M", "MONTHLY"), "FREQ=MONTHLY"),
}
_MOST_REPEATS = 1000


def as_series(event: Event, rule: str, skipped: Collection[dt.date]) -> Event | None:
    """The event on the rule's days between its start and its end. None if there are none."""
    first = next_day(event.start, rule.replace(";INTERVAL=2", ""), event.start)
    first = first and next_day(first, skipping(first, rule, skipped), first)
    if not first or (event.end and first > event.end):
        return None
    rule = skipping(first, rule, skipped)
    return replace(event, start=first, end=None, repeats=ended(first, rule, event.end) if event.end else rule)


def is_series(schedule: Thing) -> bool:
    return any(schedule.get(key) for key in ("repeatFrequency", "byDay", "byMonthDay"))


def scheduled(event: Event, schedule: Thing, skipped: Collection[dt.date]) -> Event | None:
    """`event` runs from the schedule's first day to its last. None unless that gives a series that is read."""
    frequency, count = text_of(schedule.get("repeatFrequency")).upper(), text_of(schedule.get("repeatCount"))
    matches = [_DAY.fullmatch(text_of(day).upper()) for day in each(schedule.get("byDay"))]
    rhythm, week = _RHYTHMS.get(frequency), text_of(schedule.get("byMonthWeek"))
    days = [(match["nth"] or week) + match["day"] for match in matches if match]
    if not matches:
        days = list(WEEKDAYS) if frequency in ("P1D", "DAILY") else [WEEKDAYS[event.start.weekday()]]
    numbered = {day not in WEEKDAYS for day in days}
    if not (rhythm and all(matches) and week in ("", *"1234") and numbered == {rhythm == "FREQ=MONTHLY"}):
        return None
    if schedule.get("byMonth") or schedule.get("byMonthDay") or len(each(schedule.get("byMonthWeek"))) > 1:
        return None
    rule = f"{rhythm};BYDAY={','.join(days)}"
    if count.isdecimal() and not event.end and (whole := as_series(event, rule, ())):
        opening = dt.datetime.combine(whole.start, dt.time())
        *_, last = islice(rrulestr(rule, dtstart=opening), min(int(count[:5]), _MOST_REPEATS) or 1)
        event = replace(event, end=last.date())
    series = as_series(event, rule, skipped)
    return series if series and series.repeats else None
