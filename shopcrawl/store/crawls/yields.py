"""What stored pages have yielded, by which a crawl tells what it stands to lose."""

from dataclasses import dataclass
from datetime import date, datetime

import sqlalchemy as sa

from shopcrawl.extraction.findings import ANSWERED
from shopcrawl.extraction.lessons import LEARNED
from shopcrawl.store.database import Database
from shopcrawl.store.models import IS_SHOWN, NOT_PDF, PRESENT_PAGE, PRESENT_SHOWN, events, pages, sightings, values
from shopcrawl.store.value import Presence

_MISSING = values.c.presence != Presence.PRESENT.value
_ANSWERED = values.c.relevance >= ANSWERED


@dataclass(frozen=True)
class Printed:
    """The printed texts of the values that one page shows, by parameter."""

    present: dict[str, str]
    missing: dict[str, str]
    """Those that the page once had."""


def printed_values(database: Database, page_id: int) -> Printed:
    query = sa.select(values.c.parameter, values.c.text, values.c.presence).join(pages)
    query = query.where(IS_SHOWN, (pages.c.id == page_id) | (pages.c.item_of == page_id))
    query = query.where(values.c.method != LEARNED)  # A page gets those only as it is stored.
    printed = Printed({}, {})
    with database.reading() as connection:
        for key, text, presence in connection.execute(query.where(_ANSWERED)):
            (printed.present if presence == Presence.PRESENT else printed.missing)[key] = text
    return printed


def pages_with_coming_events(database: Database, domain: str, today: date) -> list[str]:
    coming = sa.func.coalesce(sightings.c.end_date, sightings.c.start_date) >= today
    coming |= sa.exists().where(events.c.uid == sightings.c.event_uid, _runs_until(today))
    having = sa.exists().where(sightings.c.page_id == pages.c.id, sightings.c.missed_at.is_(None), coming)
    return _addresses(database, domain, PRESENT_PAGE & having)


def _runs_until(day: date) -> sa.ColumnElement[bool]:
    return events.c.repeats.is_not(None) & (sa.func.coalesce(events.c.repeats_until, day) >= day)


def pages_that_lost_values(database: Database, domain: str, since: datetime) -> list[str]:
    having = sa.exists().where(values.c.page_id == pages.c.id, _MISSING, _ANSWERED, values.c.seen_at > since)
    return _addresses(database, domain, PRESENT_SHOWN & having)


def _addresses(database: Database, domain: str, condition: sa.ColumnElement[bool]) -> list[str]:
    query = sa.select(pages.c.url).where(pages.c.domain == domain, NOT_PDF, condition)
    with database.reading() as connection:
        return list(connection.scalars(query))
