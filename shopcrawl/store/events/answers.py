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
from shopcrawl.store.ledger.entries import Entry, Kind, add_entry, mark_undone
from shopcrawl.store.ledger.tables import ledger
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
        return _add(connection, domain, by, event_answers.c.city.is_not(None), city=city)


def answer_news(database: Database, domain: str, url: str, by: str) -> SiteAnswer:
    """It holds for the list's further pages too."""
    with database.writing() as connection:
        listing = sa.select(pages.c.url).join(sightings).where(pages.c.domain == domain).distinct()
        wanted = list_of(url)
        if not any(list_of(each) == wanted for each in connection.scalars(listing).all()):
            raise InputError(message("event.no_such_list", "no event is stored from {url}", url=url))
        url = storable_text(url)
        return _add(connection, domain, by, event_answers.c.url == url, url=url)


def withdraw_answer(database: Database, number: int, by: str) -> SiteAnswer:
    with database.writing() as connection:
        answer = next((each for each in site_answers(connection) if each.id == number), None)
        if answer is None:
            raise InputError(message("event.no_such_answer", "no answer {number} stands", number=number))
        _withdraw(connection, event_answers.c.id == number, by)
        mark_undone(connection, by, ledger.c.kind == Kind.EVENT_ANSWER.value, ledger.c.ref == number)
        _settle_site(connection, answer.domain)
    return answer


def undo_answer(connection: sa.Connection, entry: Entry, by: str) -> None:
    """The answer that it has replaced holds again."""
    _withdraw(connection, event_answers.c.id == entry.ref, by)
    replaced = sa.update(event_answers).where(event_answers.c.id.in_(entry.state.get("replaced", ())))
    connection.execute(replaced.values(withdrawn_by=None, withdrawn_at=None))
    _settle_site(connection, entry.domain or "")


def _add(connection: sa.Connection, domain: str, by: str, rivals: sa.ColumnElement[bool], **said: str) -> SiteAnswer:
    rivals &= event_answers.c.domain == domain
    state = {"replaced": list(connection.scalars(sa.select(event_answers.c.id).where(_STANDS, rivals)))}
    _withdraw(connection, rivals, by)
    row = {"domain": domain, "decided_by": by, "decided_at": datetime.now(UTC)}
    connection.execute(sa.insert(event_answers), row | said)
    _settle_site(connection, domain)
    new = site_answers(connection)[-1]
    about = (domain, None, new.news, None, new.city, new.id, state)
    add_entry(connection, Entry(Kind.EVENT_ANSWER, "city" if new.city else "news", by, *about))
    return new


def _withdraw(connection: sa.Connection, which: sa.ColumnElement[bool], by: str) -> None:
    connection.execute(
        sa.update(event_answers).where(_STANDS, which), {"withdrawn_by": by, "withdrawn_at": datetime.now(UTC)}
    )


def _settle_site(connection: sa.Connection, domain: str) -> None:
    settle(connection, domain, connection.scalars(sa.select(events.c.uid).where(events.c.domain == domain)).all())
