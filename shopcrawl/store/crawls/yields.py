"""What stored pages have yielded, by which a crawl tells what it stands to lose."""

from dataclasses import dataclass
from datetime import date, datetime

import sqlalchemy as sa

from shopcrawl.extraction.findings import ANSWERED
from shopcrawl.store.database import Database
from shopcrawl.store.models import PRESENT_PAGE, pages, sightings, values
from shopcrawl.store.value import Presence

_MISSING = values.c.presence != Presence.PRESENT.value
_ANSWERED = values.c.relevance >= ANSWERED


@dataclass(frozen=True)
class Printed:
    """The printed texts of one page's values, by parameter."""

    present: dict[str, str]
    missing: dict[str, str]
    """Those that the page once had."""


def printed_values(database: Database, page_id: int) -> Printed:
    query = sa.select(values.c.parameter, values.c.text, values.c.presence)
    printed = Printed({}, {})
    with database.reading() as connection:
        for key, text, presence in connection.execute(query.where(values.c.page_id == page_id, _ANSWERED)):
            (printed.present if presence == Presence.PRESENT else printed.missing)[key] = text
    return printed


def pages_with_coming_events(database: Database, domain: str, today: date) -> list[str]:
    coming = sa.func.coalesce(sightings.c.end_date, sightings.c.start_date) >= today
    return _addresses(database, domain, sightings.c.page_id == pages.c.id, sightings.c.missed_at.is_(None), coming)


def pages_that_lost_values(database: Database, domain: str, since: datetime) -> list[str]:
    return _addresses(database, domain, values.c.page_id == pages.c.id, _MISSING, _ANSWERED, values.c.seen_at > since)


def _addresses(database: Database, domain: str, *having: sa.ColumnElement[bool]) -> list[str]:
    query = sa.select(pages.c.url).where(pages.c.domain == domain, PRESENT_PAGE, sa.exists().where(*having))
    with database.reading() as connection:
        return list(connection.scalars(query))
