"""What exports and pushes read, and what a push remembers."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from shopcrawl.store.database import upsert
from shopcrawl.store.models import pages, values
from shopcrawl.store.shop.bulk import Row, chunks, plain, tuples
from shopcrawl.store.shop.settled import is_sure
from shopcrawl.store.shop.tables import cells, products, settled

Meaning = tuple[Any, ...]
"""A parameter, its three numbers, its unit and its value."""
Meanings = dict[str, tuple[Meaning, bool]]
"""By parameter; each with whether it is the shop's own."""
_PAGES_A_CHUNK = 1000


class Verdict(StrEnum):
    WAITING = "waiting"
    OVERWRITE = "overwrite"
    KEEP = "keep"


@dataclass
class Cell:
    product_id: int
    parameter: str
    target: str
    """Stands for the database, the table and the column."""
    place: str
    pushed: str | None = None
    imported: str | None = None
    holds: str | None = None
    wanted: str | None = None
    verdict: str | None = None


def _meaning(table: sa.Table) -> list[sa.ColumnElement[Any]]:
    numbers = (plain(table.c[key]) for key in ("number", "number2", "number3"))
    return [table.c.parameter, *numbers, table.c.unit, table.c.value]


def settled_meanings(
    connection: sa.Connection, ids: Collection[int], parameters: Collection[str] | None = None
) -> dict[int, Meanings]:
    """By product."""
    query = sa.select(*_meaning(settled), settled.c.product_id, settled.c.origin).where(settled.c.product_id.in_(ids))
    found: dict[int, Meanings] = defaultdict(dict)
    for row in tuples(connection, query):
        if parameters is None or row[0] in parameters:
            found[row[6]][row[0]] = row[:6], row[7] == "shop"
    return found


def found_parameters(connection: sa.Connection) -> set[tuple[str | None, str]]:
    """Each category and parameter in which a value is not the shop's own."""
    query = sa.select(products.c.category, settled.c.parameter).join(settled).where(settled.c.origin != "shop")
    return {(category, key) for category, key in connection.execute(query.distinct())}


def crawled_parameters(connection: sa.Connection) -> set[tuple[str | None, str]]:
    query = sa.select(pages.c.category, values.c.parameter).join(values).where(is_sure())
    return {(category, key) for category, key in connection.execute(query.distinct())}


def crawled_products(connection: sa.Connection) -> Iterator[tuple[Row, list[Meaning]]]:
    """Each page with its values that wait for no review."""
    query, last = sa.select(pages.c.id, pages.c.url, pages.c.category).where(pages.c.joined_to.is_(None)), 0
    query = query.order_by(pages.c.id).limit(_PAGES_A_CHUNK)
    while chunk := connection.execute(query.where(pages.c.id > last)).all():
        found = defaultdict(list)
        own = sa.select(*_meaning(values), values.c.page_id).where(values.c.page_id.in_([page.id for page in chunk]))
        for row in tuples(connection, own.where(is_sure())):
            found[row[6]].append(row[:6])
        yield from ((page, found[page.id]) for page in chunk if page.id in found)
        last = chunk[-1].id


def load_cells(connection: sa.Connection, ids: Collection[int], targets: Collection[str]) -> list[Cell]:
    query = sa.select(cells).where(cells.c.product_id.in_(ids), cells.c.target.in_(targets))
    return [Cell(*row) for row in connection.execute(query)]


def write_cells(connection: sa.Connection, changed: Iterable[Cell]) -> None:
    for some in chunks(changed, 5000):
        upsert(connection, cells, ["product_id", "parameter", "target"], list(map(vars, some)))


def product_ids(connection: sa.Connection, codes: Iterable[str]) -> dict[str, int]:
    query = sa.select(products.c.code, products.c.id)
    return {
        row.code: row.id for some in chunks(codes) for row in connection.execute(query.where(products.c.code.in_(some)))
    }
