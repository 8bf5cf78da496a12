"""Marks pages to be matched again and products to be settled again.

A change sets its mark in the same transaction, so a crash loses no work.
"""

from collections.abc import Iterable
from typing import Any

import sqlalchemy as sa

from shopcrawl.store.database import Database
from shopcrawl.store.shop.bulk import chunks
from shopcrawl.store.shop.tables import matches, page_states, products, stale_peers

Ids = Iterable[int] | sa.Select[Any]


def touch_pages(connection: sa.Connection, ids: Ids) -> None:
    _touch(connection, page_states, page_states.c.page_id, ids)


def touch_products(connection: sa.Connection, ids: Ids) -> None:
    _touch(connection, products, products.c.id, ids)


def pages_of(product_ids: Iterable[int]) -> sa.Select[Any]:
    return sa.select(matches.c.page_id).where(matches.c.product_id.in_(product_ids))


def _touch(connection: sa.Connection, table: sa.Table, key: sa.Column[int], ids: Ids) -> None:
    for some in [ids] if isinstance(ids, sa.Select) else chunks(ids):
        connection.execute(sa.update(table).where(key.in_(some), table.c.stale != sa.true()).values(stale=True))


def has_marks(database: Database) -> bool:
    """Asked first, so that a command with nothing to settle does not wait for the write lock."""
    marks = (products.c.stale == sa.true(), page_states.c.stale == sa.true(), page_states.c.snapshot == "due")
    queries = [*(sa.select(1).where(each) for each in marks), sa.select(stale_peers)]
    with database.reading() as connection:
        return any(connection.execute(query.limit(1)).first() for query in queries)
