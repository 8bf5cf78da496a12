"""A lock for work of many transactions, such as matching, learning and settling. It ends with its process."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

import sqlalchemy as sa

from shopcrawl.base.messages import message
from shopcrawl.store.database import Database, OutageError

LONGEST_WAIT_SECONDS = 3600
_FIRST_PAUSE, _LONGEST_PAUSE = 0.02, 0.5
_POSTGRESQL_LOCK = int.from_bytes(b"settling")
_MYSQL_LOCK = "CONCAT('shopcrawl-settling:', MD5(DATABASE()))"


@contextmanager
def alone(database: Database) -> Iterator[None]:
    """Waits until no other thread, process or machine is inside. It keeps no reader or writer out."""
    deadline, pause = time.monotonic() + LONGEST_WAIT_SECONDS, _FIRST_PAUSE
    while time.monotonic() < deadline:
        # Those who wait hold no connection, or they could leave none for the one at work.
        with ExitStack() as stack:
            if _try_lock(stack.enter_context(database.reading()), stack):
                yield
                return
        time.sleep(pause)
        pause = min(2 * pause, _LONGEST_PAUSE)
    raise OutageError(message("database.not_alone", "another process has been matching and settling for over an hour"))


def _try_lock(connection: sa.Connection, stack: ExitStack) -> bool:
    """The lock is held until `stack` closes."""
    if connection.dialect.name == "postgresql":
        return bool(connection.exec_driver_sql(f"SELECT pg_try_advisory_xact_lock({_POSTGRESQL_LOCK})").scalar())
    if connection.dialect.name == "mysql":
        stack.callback(connection.exec_driver_sql, f"DO RELEASE_LOCK({_MYSQL_LOCK})")
        return bool(connection.exec_driver_sql(f"SELECT GET_LOCK({_MYSQL_LOCK}, 0)").scalar())
    # SQLite has one lock a file, so this is that of an empty file beside the database.
    try:
        other = stack.enter_context(closing(sqlite3.connect(f"{connection.engine.url.database}-lock", timeout=0)))
        other.executescript("PRAGMA journal_mode=OFF; BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return False
        raise sa.exc.OperationalError(None, None, error) from None  # For `reading` to word.
    return True
