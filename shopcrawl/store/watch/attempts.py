"""The scheduler's last attempt at each domain. Runs do not tell of a crawl that died before it could record one."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from shopcrawl.store.database import upsert
from shopcrawl.store.watch.tables import attempts


@dataclass(frozen=True)
class Attempt:
    domain: str
    number: int
    """Counts the domain's attempts. Of two schedulers that want to make the same one, only the first does."""
    streak: int
    """Attempts since the last crawl that ended well, this one included."""
    started_at: datetime
    ended_at: datetime | None = None
    exit_status: int | None = None


def last_attempt(connection: sa.Connection, domain: str) -> Attempt | None:
    row = connection.execute(sa.select(attempts).where(attempts.c.domain == domain)).mappings().first()
    return Attempt(**row) if row else None


def begin_attempt(connection: sa.Connection, attempt: Attempt) -> None:
    upsert(connection, attempts, ["domain"], [vars(attempt)])


def end_attempt(connection: sa.Connection, attempt: Attempt) -> None:
    """Changes nothing if a later one has begun."""
    own = sa.update(attempts).filter_by(domain=attempt.domain, number=attempt.number)
    connection.execute(own.values(vars(attempt)))
