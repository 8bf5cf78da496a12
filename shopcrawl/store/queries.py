"""Reads that stream, so that memory does not grow with the database."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from itertools import groupby, islice
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.findings import DOUBTFUL, TRUSTED, Kind, Status
from shopcrawl.store.database import Database, in_chunks
from shopcrawl.store.items import ITEM_COLUMNS, StoredItem
from shopcrawl.store.models import IS_PAGE, IS_SHOWN, PRESENT_PAGE, PRESENT_SHOWN, history, pages, snapshots, values
from shopcrawl.store.reasons import note_in
from shopcrawl.store.snapshots import digest, unpack

_VALUES_A_CHUNK = 500
_PAGES_A_CHUNK = 50
_GONE = message("value.product_gone", "The product has gone.")

_VALUES = (
    sa.select(
        *pages.c["domain", "url", "category", "gone_at"],
        *ITEM_COLUMNS,
        *values.c["parameter", "text", "number", "number2", "number3", "unit", "value", "relevance", "status"],
        *values.c["method", "note", "review_note", "reasons", "seen_at", "pdf_page", "page_id"],
    )
    .join_from(values, pages)
    .where(pages.c.joined_to.is_(None), values.c.status.not_in([Status.SUGGESTED.value, Status.REJECTED.value]))
)


def listed_rows(*, items: bool) -> sa.ColumnElement[bool]:
    """The rows of the table of pages that a list has: all items, or the one that each page shows."""
    return pages.c.has_items == sa.false() if items else IS_SHOWN


def view_values(*, items: bool) -> sa.Select[*tuple[Any, ...]]:
    """The rows of `shopcrawl_item_values` or `parameter_values`, from their tables: a view lacks the notes' codes."""
    return _VALUES.where(listed_rows(items=items))


@dataclass(frozen=True)
class StoredValue:
    """A row of the view `parameter_values` or `shopcrawl_item_values`."""

    domain: str
    url: str
    category: str | None
    parameter: str
    text: str
    numbers: tuple[Decimal, ...]
    unit: str | None
    value: str | None
    relevance: float
    status: Status
    method: str
    note: Message | None
    seen_at: datetime
    item: StoredItem | None = None
    """None on a page with one product, and for what the items share on a page that shows none of them."""
    pdf_page: int | None = None


@dataclass(frozen=True)
class StoredPage:
    url: str
    kind: Kind
    category: str | None
    html: str
    fetched_at: datetime
    etag: str | None
    last_modified: str | None


@dataclass(frozen=True)
class KnownValue:
    """The last value of a page and parameter that was trusted, whatever has happened to it since."""

    url: str
    parameter: str
    text: str
    label: str | None
    rule: str | None
    missed: bool
    """Whether later crawls have not found it as surely."""


def known_values(database: Database, domain: str) -> Iterator[KnownValue]:
    """The last trusted value of each parameter, on the pages that are still there. `repair` learns from them."""
    selects = []
    for age, table in enumerate((values, history)):
        trusted = (table.c.relevance >= TRUSTED) | (table.c.decision == Status.CONFIRMED.value)
        columns = [table.c[name] for name in ("page_id", "parameter", "text", "label", "rule", "status", "found_at")]
        select = sa.select(pages.c.url, *columns, sa.literal(age).label("age")).join_from(table, pages)
        own = (pages.c.domain == domain) & PRESENT_SHOWN
        selects.append(select.where(own, trusted, table.c.status != Status.REJECTED.value))
    query = sa.union_all(*selects).order_by("page_id", "parameter", "age", sa.desc("found_at"))
    with (
        database.reading() as connection,
        connection.execute(query.execution_options(yield_per=_VALUES_A_CHUNK)) as rows,
    ):
        for _, (row, *_) in groupby(rows, lambda row: (row.page_id, row.parameter)):
            missed = bool(row.age) or row.status == Status.REVIEW
            yield KnownValue(row.url, row.parameter, row.text, row.label, row.rule, missed)


def stored_values(database: Database, *, items: bool, **filters: str | None) -> Iterator[StoredValue]:
    query, columns = view_values(items=items), _VALUES.selected_columns
    query = query.where(*(columns[name] == wanted for name, wanted in filters.items() if wanted is not None))
    query = query.order_by(pages.c.domain, pages.c.url, pages.c.id, values.c.parameter)
    query = query.execution_options(yield_per=_VALUES_A_CHUNK)
    with database.reading() as connection, connection.execute(query) as result:
        yield from map(shown_value, result)


def shown_value(row: sa.Row[*tuple[Any, ...]]) -> StoredValue:
    """From a row of `view_values`."""
    status = Status(row.status)
    return StoredValue(
        domain=row.domain,
        url=row.url,
        category=row.category,
        parameter=row.parameter,
        text=row.text,
        numbers=tuple(each for each in (row.number, row.number2, row.number3) if each is not None),
        unit=row.unit,
        value=row.value,
        relevance=DOUBTFUL if status is Status.REVIEW and row.relevance >= TRUSTED else row.relevance,
        status=status,
        method=row.method,
        note=_GONE if row.gone_at else note_in(row._mapping, "review_note") or note_in(row._mapping, "note"),
        seen_at=row.seen_at,
        item=StoredItem.from_row(row),
        pdf_page=row.pdf_page,
    )


def stored_pages(database: Database, domain: str, urls: Iterable[str] | None) -> Iterator[StoredPage]:
    # The snapshot of an address that now redirects is no longer what the address gives.
    query = sa.select(pages, snapshots.c.body).join_from(pages, snapshots)
    query = query.where(pages.c.domain == domain, IS_PAGE, pages.c.redirected_to.is_(None))
    if urls is None:
        for rows in in_chunks(database, query.where(PRESENT_PAGE), pages.c.id, _PAGES_A_CHUNK):
            yield from map(_stored_page, rows)
    else:
        keys = map(digest, dict.fromkeys(urls))
        while chunk := list(islice(keys, _PAGES_A_CHUNK)):
            yield from map(_stored_page, _fetch(database, query.where(pages.c.digest.in_(chunk)).order_by(pages.c.id)))


def _fetch(database: Database, query: sa.Select[Any]) -> list[sa.Row[Any]]:
    """No cursor stays open, so the caller may save between two pages."""
    with database.reading() as connection:
        return list(connection.execute(query))


def _stored_page(row: sa.Row[Any]) -> StoredPage:
    return StoredPage(row.url, Kind(row.kind), row.category, unpack(row.body), row.seen_at, row.etag, row.last_modified)
