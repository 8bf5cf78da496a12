"""Events as an iCalendar file (RFC 5545)."""

import datetime as dt
import re
from collections.abc import Iterable
from importlib.metadata import version
from zoneinfo import ZoneInfo

from babel.numbers import get_decimal_symbol
from icalendar import Calendar, Event, vRecur

from shopcrawl.base.translation import translate
from shopcrawl.extraction.findings import Status
from shopcrawl.extraction.values import unit_name
from shopcrawl.extraction.values.dates.rules import skipped_days, unbroken
from shopcrawl.extraction.values.places import time_zone
from shopcrawl.store import StoredEvent

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_STATUSES: dict[str, str] = {Status.REVIEW: "TENTATIVE", Status.REJECTED: "CANCELLED"}
_YEARS_OF_OPEN_SERIES = 5
_DAY = dt.timedelta(days=1)


def calendar_of(events: Iterable[StoredEvent], language: str = "en") -> bytes:
    """`language` is that of the notes and prices in the descriptions."""
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", f"-//shopcrawl//shopcrawl {version('shopcrawl')}//EN")
    years = set()
    for event in events:
        calendar.add_component(_entry(event, language))
        years |= {event.start.year, (event.end or event.repeats_until or event.start).year}
        if event.repeats and not event.repeats_until:
            years.add(max(event.start, event.seen_at.date()).year + _YEARS_OF_OPEN_SERIES)
    if years:
        # The library's own span ends in 2038.
        calendar.add_missing_timezones(dt.date(min(years) - 1, 1, 1), dt.date(max(years) + 1, 12, 31))
    return bytes(calendar.to_ical())


def _entry(event: StoredEvent, language: str) -> Event:
    entry = Event()
    entry.add("uid", f"{event.uid}@{event.domain}")
    entry.add("dtstamp", event.seen_at)
    start, end = _span(event)
    entry.add("dtstart", start)
    if end:
        entry.add("dtend", end)
    if event.repeats:
        entry.add("rrule", _rule(event, unbroken(event.repeats), start))
        if skipped := skipped_days(event.repeats):
            entry.add("exdate", [start + (day - event.start) for day in skipped])
    entry.add("summary", _text(event.name))
    if place := ", ".join(filter(None, (event.venue, event.city))):
        entry.add("location", _text(place))
    lines = (
        translate(event.note, language),
        event.text,
        _price(event, language),
        *(each.url for each in event.sources[1:]),
    )
    entry.add("description", "\n".join(map(_text, filter(None, lines))))
    entry.add("url", event.url)
    entry.add("status", _STATUSES.get(event.status, "CONFIRMED"))
    return entry


def _rule(event: StoredEvent, repeats: str, start: dt.date) -> vRecur:
    """UNTIL must be of the kind of the start, and in UTC where that has a zone."""
    rule: vRecur = vRecur.from_ical(repeats)
    if event.repeats_until and isinstance(start, dt.datetime):
        last = dt.datetime.combine(event.repeats_until, start.timetz())
        rule["UNTIL"] = [last.astimezone(dt.UTC) if last.tzinfo else last]
    return rule


def _price(event: StoredEvent, language: str) -> str | None:
    if event.price is None:
        return None
    amount = str(event.price).replace(".", get_decimal_symbol(language))
    return f"{amount} {translate(unit_name(event.currency), language)}" if event.currency else amount


def _span(event: StoredEvent) -> tuple[dt.date, dt.date | None]:
    """The start and the exclusive end. In a town of unknown zone the time floats, so it shows as printed."""
    after = (event.end or event.start) + _DAY
    if event.time is None:
        return event.start, after
    name = time_zone(event.city) if event.city else None
    zone = ZoneInfo(name) if name else None
    end = dt.datetime.combine(after, dt.time(), zone) if event.end else None
    if event.end_time:
        overnight = event.end_time <= event.time and not event.end
        end = dt.datetime.combine(after if overnight else after - _DAY, event.end_time, zone)
    return dt.datetime.combine(event.start, event.time, zone), end


def _text(text: str) -> str:
    """The library takes a backslash before N for a line break, so an invisible joiner parts the two."""
    return _CONTROL.sub(" ", text).replace("\\N", "\\\u2060N")
