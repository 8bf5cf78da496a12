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
from shopcrawl.extraction.wanted import Wanted, one_city
from shopcrawl.store.database import Database
from shopcrawl.store.models import event_view, events
from shopcrawl.store.reasons import note_in
from shopcrawl.store.snapshots import digest

Query = sa.Select[*tuple[Any, ...]]
_EVENTS_A_CHUNK = 500
_ALL = sa.select(*(events.c[column.key] for column in event_view.c), events.c.reasons)
_RENAMED = {"start_date": "start", "end_date": "end", "start_time": "time"}
_IN_VIEW = (Status.ACCEPTED.value, Status.REVIEW.value, Status.CONFIRMED.value)
_ID = re.compile(r"([0-9a-f]{6})-[0-9a-f]{6}")


class ChangedEventError(InputError):
    """The event has been decided or has changed since it was listed."""


@dataclass(frozen=True)
class StoredEvent:
    """A row of the view `shopcrawl_events`, with the days and the hour named as in `Event`."""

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

    @property
    def id(self) -> str:
        """Names the event in a decision. It changes with the facts shown, so nobody decides on something unseen."""
        seen = (self.uid, self.name, self.start, self.end, self.time, self.city, self.venue, self.status, self.note)
        return f"{self.uid[:6]}-{digest(repr(seen))[:6]}"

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
    """Selects events in order of day and hour; with no `status`, the events of the view."""
    query = _ALL.where(events.c.status.in_([status] if status else _IN_VIEW))
    if domain is not None:
        query = query.where(events.c.domain == domain)
    if wanted.first:
        query = query.where(sa.func.coalesce(events.c.end_date, events.c.start_date) >= wanted.first)
    if wanted.last:
        query = query.where(events.c.start_date <= wanted.last)
    if wanted.city:
        # SQL cannot tell the forms of a city's name.
        cities = connection.scalars(query.with_only_columns(events.c.city).distinct())
        query = query.where(events.c.city.in_([each for each in cities if each and one_city(each, wanted.city)]))
    hour = events.c.start_time
    return query.order_by(events.c.start_date, hour.is_not(None), hour, events.c.name, events.c.uid)


def events_of(connection: sa.Connection, query: Query) -> Iterator[StoredEvent]:
    with connection.execute(query.execution_options(yield_per=_EVENTS_A_CHUNK)) as rows:
        for row in rows.mappings():
            columns = {_RENAMED.get(column.key, column.key): row[column.key] for column in event_view.c}
            columns["note"] = note_in(row, "note")
            yield StoredEvent(**columns)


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
