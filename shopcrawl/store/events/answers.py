"""One answer for a whole site: "everything here is in Brno", or "this list is news"."""

from dataclasses import dataclass
from datetime import UTC, datetime

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.extraction.values.places import city_name
from shopcrawl.extraction.wanted import checked_city
from shopcrawl.store.columns import storable_text
from shopcrawl.store.database import Database
from shopcrawl.store.events.settling import settle
from shopcrawl.store.events.site import list_of
from shopcrawl.store.events.tables import event_answers
from shopcrawl.store.models import events, pages, sightings

_STANDS = event_answers.c.withdrawn_at.is_(None)


@dataclass(frozen=True)
class SiteAnswer:
    id: int
    domain: str
    city: str | None
    news: str | None
    """The address of a list of news."""
    by: str
    at: datetime


def site_answers(connection: sa.Connection) -> list[SiteAnswer]:
    rows = connection.execute(sa.select(event_answers).where(_STANDS).order_by(event_answers.c.id))
    return [SiteAnswer(row.id, row.domain, row.city, row.url, row.decided_by, row.decided_at) for row in rows]


def answer_city(database: Database, domain: str, city: str, by: str) -> SiteAnswer:
    """It replaces the site's earlier answer on its city."""
    city = city_name(checked_city(storable_text(city)))
    with database.writing() as connection:
        _withdraw(connection, (event_answers.c.domain == domain) & event_answers.c.city.is_not(None), by)
        return _add(connection, domain, by, city=city)


def answer_news(database: Database, domain: str, url: str, by: str) -> SiteAnswer:
    """It holds for the list's further pages too."""
    with database.writing() as connection:
        listing = sa.select(pages.c.url).join(sightings).where(pages.c.domain == domain).distinct()
        wanted = list_of(url)
        if not any(list_of(each) == wanted for each in connection.scalars(listing).all()):
            raise InputError(message("event.no_such_list", "no event is stored from {url}", url=url))
        url = storable_text(url)
        _withdraw(connection, (event_answers.c.domain == domain) & (event_answers.c.url == url), by)
        return _add(connection, domain, by, url=url)


def withdraw_answer(database: Database, number: int, by: str) -> SiteAnswer:
    with database.writing() as connection:
        answer = next((each for each in site_answers(connection) if each.id == number), None)
        if answer is None:
            raise InputError(message("event.no_such_answer", "no answer {number} stands", number=number))
        _withdraw(connection, event_answers.c.id == number, by)
        _settle_site(connection, answer.domain)
    return answer


def _add(connection: sa.Connection, domain: str, by: str, **said: str) -> SiteAnswer:
    row = {"domain": domain, "decided_by": by, "decided_at": datetime.now(UTC)}
    connection.execute(sa.insert(event_answers), row | said)
    _settle_site(connection, domain)
    return site_answers(connection)[-1]


def _withdraw(connection: sa.Connection, which: sa.ColumnElement[bool], by: str) -> None:
    connection.execute(
        sa.update(event_answers).where(_STANDS, which), {"withdrawn_by": by, "withdrawn_at": datetime.now(UTC)}
    )


def _settle_site(connection: sa.Connection, domain: str) -> None:
    settle(connection, domain, connection.scalars(sa.select(events.c.uid).where(events.c.domain == domain)).all())
