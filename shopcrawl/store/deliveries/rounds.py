"""The schedule's round of import, crawls and deliveries. It is one row, which also keeps two deliveries apart."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Any

import psutil
import sqlalchemy as sa

from shopcrawl.base.messages import message
from shopcrawl.store.database import Database, upsert
from shopcrawl.store.deliveries.tables import rounds
from shopcrawl.store.leases import BusyError, Lease

_LONGEST_TURN = timedelta(hours=2)
"""After this long, a process on another machine is taken for dead."""


class Stage(StrEnum):
    """What the round does next."""

    IMPORT = "import"
    DELIVER = "deliver"
    """Once the crawls have ended."""
    DONE = "done"


@dataclass(frozen=True)
class Round:
    number: int = 1
    """That of the next step. Of two processes that are told to take it, only the first does."""
    stage: str = Stage.DONE.value
    started_at: datetime | None = None
    moved_at: datetime | None = None
    """When the stage was reached, or last tried."""
    tries: int = 0
    """Those of this stage."""
    holder: dict[str, Any] | None = None
    """The process that imports or delivers now."""

    @property
    def is_taken(self) -> bool:
        if not (holder := self.holder):
            return False
        until = datetime.fromisoformat(holder["until"])
        return Lease("", self.number, holder["host"], holder["pid"], holder["born"], until).is_live


def load_round(connection: sa.Connection) -> Round:
    row = connection.execute(sa.select(rounds)).mappings().first()
    return Round(**{key: cell for key, cell in row.items() if key != "id"}) if row else Round()


def change_round(connection: sa.Connection, **changes: Any) -> None:
    upsert(connection, rounds, ["id"], [{"id": 1} | vars(replace(load_round(connection), **changes))])


@contextmanager
def own_turn(database: Database) -> Iterator[None]:
    """While it lasts, nobody else imports the shop's feed or delivers."""
    own = {"host": socket.gethostname(), "pid": os.getpid(), "born": psutil.Process().create_time()}
    own["until"] = (datetime.now(UTC) + _LONGEST_TURN).isoformat()
    with database.writing() as connection:
        if load_round(connection).is_taken:
            raise BusyError(message("delivery.busy", "another delivery is under way; try again when it ends"))
        change_round(connection, holder=own)
    try:
        yield
    finally:
        with database.writing() as connection:
            if (load_round(connection).holder or {}).get("until") == own["until"]:
                change_round(connection, holder=None)
