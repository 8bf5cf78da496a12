"""Reads and writes millions of rows quickly, by making no Decimal and no dictionary for each."""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from decimal import Decimal
from itertools import islice
from typing import Any, TypeVar

import sqlalchemy as sa

from shopcrawl.extraction.reports import plain_number
from shopcrawl.store.columns import Moment, Number
from shopcrawl.store.database import Database

T = TypeVar("T")
Row = sa.Row[*tuple[Any, ...]]
_ALLOCATIONS_A_COLLECTION = 500_000


class _Plain(Number):
    """A number read as an int or a float. That loses nothing, since a fraction is stored with 15 digits."""

    cache_ok = True

    def result_processor(self, dialect: sa.Dialect, coltype: Any) -> Any:
        return None if dialect.name == "sqlite" else _plain


def _plain(number: Decimal | None) -> float | None:
    return None if number is None else plain_number(number)


def plain(column: sa.ColumnElement[Any]) -> sa.ColumnElement[Any]:
    return sa.type_coerce(column, _Plain())


def insert_tuples(
    connection: sa.Connection, table: sa.Table, columns: Sequence[str], rows: Sequence[tuple[Any, ...]]
) -> None:
    """Each row has a cell for each of `columns`. No column type converts them: see `driver_moment`."""
    if rows:
        marks = ", ".join(["?" if connection.dialect.paramstyle == "qmark" else "%s"] * len(columns))
        names = ", ".join(connection.dialect.identifier_preparer.quote(table.c[key].name) for key in columns)
        connection.exec_driver_sql(f"INSERT INTO {table.name} ({names}) VALUES ({marks})", list(rows))


def driver_moment(connection: sa.Connection, moment: datetime) -> Any:
    """A time in the form that `insert_tuples` needs."""
    bind: Callable[[datetime], Any] | None = (
        Moment().dialect_impl(connection.dialect).bind_processor(connection.dialect)
    )
    return bind(moment) if bind else moment


def chunks(things: Iterable[T], size: int = 1000) -> Iterator[list[T]]:
    rest = iter(things)
    while chunk := list(islice(rest, size)):
        yield chunk


@contextmanager
def snapshot(database: Database) -> Iterator[sa.Connection]:
    """Reads that all see one state of the database, and keep no writer waiting."""
    with database.reading() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN")
        else:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield connection


def tuples(connection: sa.Connection, query: sa.Select[*tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    """The rows as bare tuples. Select only texts, ids and `plain` numbers: on SQLite, nothing is converted."""
    with connection.execute(query) as result:
        return list(result.cursor.fetchall() if connection.dialect.name == "sqlite" else map(tuple, result))


def widen_cache(connection: sa.Connection) -> None:
    """Gives SQLite 64 MB of cache. With its default of 2 MB, bulk work reads the same index pages again and again."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA cache_size = -65536")


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Makes garbage collection rare. Searching millions of tuples for cycles would take a quarter of the time."""
    before = gc.get_threshold()
    gc.set_threshold(_ALLOCATIONS_A_COLLECTION)
    try:
        yield
    finally:
        if before[0] != _ALLOCATIONS_A_COLLECTION:
            gc.set_threshold(*before)
