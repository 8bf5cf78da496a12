"""Events as an iCalendar file (RFC 5545)."""

import datetime as dt
import re
from collections.abc import Iterable
from importlib.metadata import version
from zoneinfo import ZoneInfo

from icalendar import Calendar, Event

from shopcrawl.extraction.findings import Status
from shopcrawl.extraction.values.places import time_zone
from shopcrawl.store import StoredEvent

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_STATUSES: dict[str, str] = {Status.REVIEW: "TENTATIVE", Status.REJECTED: "CANCELLED"}
_DAY = dt.timedelta(days=1)


def calendar_of(events: Iterable[StoredEvent]) -> bytes:
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", f"-//shopcrawl//shopcrawl {version('shopcrawl')}//EN")
    years = set()
    for event in events:
        calendar.add_component(_entry(event))
        years |= {event.start.year, (event.end or event.start).year}
    if years:
        # The library's own span ends in 2038.
        calendar.add_missing_timezones(dt.date(min(years) - 1, 1, 1), dt.date(max(years) + 1, 12, 31))
    return bytes(calendar.to_ical())


def _entry(event: StoredEvent) -> Event:
    entry = Event()
    entry.add("uid", f"{event.uid}@{event.domain}")
    entry.add("dtstamp", event.seen_at)
    start, end = _span(event)
    entry.add("dtstart", start)
    if end:
        entry.add("dtend", end)
    entry.add("summary", _text(event.name))
    if place := ", ".join(filter(None, (event.venue, event.city))):
        entry.add("location", _text(place))
    price = None if event.price is None else f"{event.price} {event.currency or ''}".strip()
    entry.add("description", "\n".join(map(_text, filter(None, (event.note, event.text, price)))))
    entry.add("url", event.url)
    entry.add("status", _STATUSES.get(event.status, "CONFIRMED"))
    return entry


def _span(event: StoredEvent) -> tuple[dt.date, dt.date | None]:
    """The end is exclusive. In a town of unknown zone the time floats, so it shows as printed."""
    after = (event.end or event.start) + _DAY
    if event.time is None:
        return event.start, after
    name = time_zone(event.city) if event.city else None
    zone = ZoneInfo(name) if name else None
    end = dt.datetime.combine(after, dt.time(), zone) if event.end else None
    return dt.datetime.combine(event.start, event.time, zone), end


def _text(text: str) -> str:
    """The library takes a backslash before N for a line break, so an invisible joiner parts the two."""
    return _CONTROL.sub(" ", text).replace("\\N", "\\\u2060N")
