"""Reads the stored events."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, fields
from decimal import Decimal
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import Message, message, reason_of
from shopcrawl.extraction.events import Event
from shopcrawl.extraction.findings import Status
from shopcrawl.extraction.reports import plain_event
from shopcrawl.extraction.values.dates.rules import falls_within
from shopcrawl.extraction.wanted import Wanted, one_city
from shopcrawl.store.database import Database
from shopcrawl.store.events.twins import IS_FOREMOST, IS_TWIN, twin
from shopcrawl.store.models import event_view, events
from shopcrawl.store.reasons import note_in
from shopcrawl.store.snapshots import digest

Query = sa.Select[*tuple[Any, ...]]
_EVENTS_A_CHUNK = 500
_COLUMNS = (*event_view.c.keys(), "end_time", "doors", "repeats", "repeats_until")
_TWINS = sa.select(sa.func.aggregate_strings(twin.c.uid + " " + twin.c.domain + " " + twin.c.url, "\n"))
_ALL = sa.select(
    *(events.c[key] for key in _COLUMNS),
    events.c.reasons,
    _TWINS.where(IS_TWIN).correlate(events).scalar_subquery().label("twins"),
)
_RENAMED = {"start_date": "start", "end_date": "end", "start_time": "time"}
_IN_VIEW = (Status.ACCEPTED.value, Status.REVIEW.value, Status.CONFIRMED.value)
_ID = re.compile(r"([0-9a-f]{6})-[0-9a-f]{6}")


class ChangedEventError(InputError):
    """The event has been decided or has changed since it was listed."""


@dataclass(frozen=True)
class Source:
    """One site's record of an event."""

    uid: str
    domain: str
    url: str


@dataclass(frozen=True)
class StoredEvent:
    """A row of the view `shopcrawl_agenda`, with the days and the hour named as in `Event`."""

    uid: str
    domain: str
    url: str
    name: str
    type: str | None
    start: dt.date
    end: dt.date | None
    time: dt.time | None
    city: str | None
    venue: str | None
    price: Decimal | None
    currency: str | None
    text: str
    relevance: float
    status: str
    method: str
    note: Message | None
    seen_at: dt.datetime
    end_time: dt.time | None = None
    doors: dt.time | None = None
    repeats: str | None = None
    repeats_until: dt.date | None = None
    sources: tuple[Source, ...] = ()
    """Its own site first, then the others that have it."""

    @property
    def id(self) -> str:
        """Names the event in a decision. It changes with the facts shown, so nobody decides on something unseen."""
        seen = (self.uid, self.name, self.start, self.end, self.time, self.city, self.venue, self.status, self.note)
        return f"{self.uid[:6]}-{digest(repr(seen) + (self.repeats or ''))[:6]}"

    @property
    def reason(self) -> dict[str, Any] | None:
        return reason_of(self.note)

    def plain(self) -> dict[str, Any]:
        """For --json: its own fields, spelled as those of an event that is not stored."""
        own = asdict(self)
        event = Event(**{field.name: own[field.name] for field in fields(Event) if field.init and field.name in own})
        return {"id": self.id} | own | plain_event(event) | {"status": self.status, "reason": self.reason}


def stored_events(database: Database, domain: str | None, wanted: Wanted, status: str | None) -> Iterator[StoredEvent]:
    with database.reading() as connection:
        yield from events_of(connection, event_query(connection, domain, wanted, status))


def event_query(connection: sa.Connection, domain: str | None, wanted: Wanted, status: str | None) -> Query:
    """Selects events in order of day and hour; with no `status`, those of the views. Twins come once."""
    query = _ALL.where(events.c.status.in_([status] if status else _IN_VIEW))
    query = query.where(IS_FOREMOST if domain is None else events.c.domain == domain)
    series, until = events.c.repeats.is_not(None), events.c.repeats_until
    if wanted.first:
        query = query.where(
            (sa.func.coalesce(events.c.end_date, until, events.c.start_date) >= wanted.first)
            | (series & until.is_(None))
        )
    if wanted.last:
        query = query.where(events.c.start_date <= wanted.last)
    if wanted.first and wanted.last:
        # SQL cannot tell the days of a series.
        running = query.with_only_columns(events.c.uid, events.c.start_date, events.c.repeats).where(series)
        days = wanted.first, wanted.last
        idle = [uid for uid, start, rule in connection.execute(running) if not falls_within(start, None, rule, *days)]
        query = query.where(events.c.uid.not_in(idle))
    if wanted.city:
        # SQL cannot tell the forms of a city's name.
        cities = connection.scalars(query.with_only_columns(events.c.city).distinct())
        query = query.where(events.c.city.in_([each for each in cities if each and one_city(each, wanted.city)]))
    hour = events.c.start_time
    return query.order_by(events.c.start_date, hour.is_not(None), hour, events.c.name, events.c.uid)


def events_of(connection: sa.Connection, query: Query) -> Iterator[StoredEvent]:
    with connection.execute(query.execution_options(yield_per=_EVENTS_A_CHUNK)) as rows:
        for row in rows.mappings():
            columns = {_RENAMED.get(key, key): row[key] for key in _COLUMNS}
            columns["note"] = note_in(row, "note")
            twins = (Source(*each.split(" ", 2)) for each in sorted((row["twins"] or "").split("\n")) if each)
            yield StoredEvent(**columns, sources=(Source(row["uid"], row["domain"], row["url"]), *twins))


def event_by_id(connection: sa.Connection, given: str) -> StoredEvent:
    if not (found := _ID.fullmatch(given.strip().lower())):
        raise InputError(message("event.not_an_id", "'{id}' is no event's id; 'shopcrawl events' lists them", id=given))
    # A range, since not every database answers LIKE from an index.
    for event in list(events_of(connection, _ALL.where(events.c.uid.between(found[1], f"{found[1]}g")))):
        if event.id == found[0]:
            return event
    raise ChangedEventError(
        message(
            "event.stale_id", "{id} has been decided or has changed; 'shopcrawl events' lists the current ids", id=given
        )
    )
