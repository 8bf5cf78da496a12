"""Reads the view of events."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

import sqlalchemy as sa

from shopcrawl.runs.wanted import Wanted
from shopcrawl.store.database import Database
from shopcrawl.store.models import event_view

_EVENTS_A_CHUNK = 500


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
    note: str | None
    seen_at: dt.datetime


def stored_events(database: Database, domain: str | None, wanted: Wanted) -> Iterator[StoredEvent]:
    view = event_view.c
    query = sa.select(event_view).execution_options(yield_per=_EVENTS_A_CHUNK)
    query = query.order_by(view.start_date, view.start_time.is_not(None), view.start_time, view.name, view.uid)
    if domain is not None:
        query = query.where(view.domain == domain)
    if wanted.first:
        query = query.where(sa.func.coalesce(view.end_date, view.start_date) >= wanted.first)
    if wanted.last:
        query = query.where(view.start_date <= wanted.last)
    with database.reading() as connection, connection.execute(query) as rows:
        # SQL cannot tell the forms of a city's name.
        yield from filter(wanted.matches, (StoredEvent(*row) for row in rows))
