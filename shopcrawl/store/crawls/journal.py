"""The frontier of a crawl that has not ended, written in the same transactions as its pages."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

import sqlalchemy as sa

from shopcrawl.store.crawls.tables import frontier
from shopcrawl.store.database import Database, upsert
from shopcrawl.store.snapshots import digest


@dataclass(frozen=True, slots=True)
class Link:
    url: str
    priority: int = 0
    depth: int = 0
    variation: bool = False
    """It is the page that links to it, with another filter, page number or date."""


@dataclass(frozen=True)
class Entry:
    link: Link
    tried_at: datetime | None
    done: bool


def write_journal(
    connection: sa.Connection, domain: str, scope: str, queued: Sequence[Link], tried: Mapping[str, bool]
) -> None:
    """Adds the `queued` links. `tried` names links that were asked for, and tells whether each is done with."""
    common = {"domain": domain, "scope": scope, "tried_at": None, "done": False}
    rows = [
        common
        | {"digest": digest(each.url), "url": each.url}
        | {"priority": each.priority, "depth": each.depth, "variation": each.variation}
        for each in queued
    ]
    upsert(connection, frontier, ["domain", "digest"], rows)
    for outcome in set(tried.values()):
        keys = [digest(url) for url, done in tried.items() if done == outcome]
        statement = sa.update(frontier).where(frontier.c.domain == domain, frontier.c.digest.in_(keys))
        connection.execute(statement.values(tried_at=datetime.now(UTC), done=outcome))


def read_journal(database: Database, domain: str) -> Iterator[Entry]:
    """The stored links. Those that were tried come in the order of their tries."""
    query = sa.select(frontier).where(frontier.c.domain == domain).order_by(frontier.c.tried_at)
    with database.reading() as connection, connection.execute(query.execution_options(yield_per=1000)) as rows:
        for row in rows:
            yield Entry(Link(row.url, row.priority, row.depth, row.variation), row.tried_at, row.done)


def drop_journal(connection: sa.Connection, domain: str, *, except_scope: str = "") -> None:
    connection.execute(sa.delete(frontier).where(frontier.c.domain == domain, frontier.c.scope != except_scope))
