"""Millions of rows in and out, without a Decimal or a dictionary for each."""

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
    """An int or a float, which holds the 15 digits that are stored of a fraction."""

    cache_ok = True

    def result_processor(self, dialect: sa.Dialect, coltype: Any) -> Any:
        return None if dialect.name == "sqlite" else _plain


def _plain(number: Decimal | None) -> float | None:
    return None if number is None else plain_number(number)


def plain(column: sa.ColumnElement[Any]) -> sa.ColumnElement[Any]:
    return sa.type_coerce(column, _Plain())


def meaning_of(table: sa.Table) -> list[sa.ColumnElement[Any]]:
    """The fields of a `Claim` from its first number to its page."""
    numbers = (plain(table.c[key]).label(key) for key in ("number", "number2", "number3"))
    return [*numbers, table.c.unit, table.c.value, table.c.page_id]


def insert_tuples(
    connection: sa.Connection, table: sa.Table, columns: Sequence[str], rows: Sequence[tuple[Any, ...]]
) -> None:
    """Each row has the named columns, as the driver takes them."""
    if rows:
        marks = ", ".join(["?" if connection.dialect.paramstyle == "qmark" else "%s"] * len(columns))
        names = ", ".join(connection.dialect.identifier_preparer.quote(table.c[key].name) for key in columns)
        connection.exec_driver_sql(f"INSERT INTO {table.name} ({names}) VALUES ({marks})", list(rows))


def driver_moment(connection: sa.Connection, moment: datetime) -> Any:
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
    """For a query of texts, ids and `plain` numbers, which SQLite's driver gives just as they are wanted."""
    with connection.execute(query) as result:
        return list(result.cursor.fetchall() if connection.dialect.name == "sqlite" else map(tuple, result))


def widen_cache(connection: sa.Connection) -> None:
    """A step writes all over the indexes, which SQLite's 2 MB would make it read again and again."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA cache_size = -65536")


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Millions of tuples hold no cycles, and looking for some would take a quarter of the time."""
    before = gc.get_threshold()
    gc.set_threshold(_ALLOCATIONS_A_COLLECTION)
    try:
        yield
    finally:
        if before[0] != _ALLOCATIONS_A_COLLECTION:
            gc.set_threshold(*before)
