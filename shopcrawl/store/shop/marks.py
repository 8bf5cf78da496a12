"""Marks pages to be matched again and products to be settled again.

A change sets its mark in the same transaction, so a crash loses no work.
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from shopcrawl.store.database import Database
from shopcrawl.store.shop.bulk import chunks
from shopcrawl.store.shop.tables import page_states, pairings, product_marks, products, stale_peers

Ids = Iterable[int] | sa.Select[Any]


class Step(StrEnum):
    INDEX = "index"
    """The keys by which pages find the product are to be made."""
    LINK = "link"
    """Its links are to be decided."""


def touch_pages(connection: sa.Connection, ids: Ids) -> None:
    """They are matched again even if they say what they said before."""
    is_due = page_states.c.stale & page_states.c.fingerprint.is_(None)
    for some in _parts(ids):
        marked = sa.update(page_states).where(page_states.c.page_id.in_(some), ~is_due)
        connection.execute(marked.values(stale=True, fingerprint=None))


def touch_products(connection: sa.Connection, ids: Ids) -> None:
    for some in _parts(ids):
        marked = sa.update(products).where(products.c.id.in_(some), products.c.stale != sa.true())
        connection.execute(marked.values(stale=True))


def mark_products(connection: sa.Connection, step: Step, ids: Ids) -> None:
    is_marked = sa.exists().where(product_marks.c.step == step.value, product_marks.c.product_id == products.c.id)
    for some in _parts(ids):
        new = sa.select(sa.literal(step.value), products.c.id).where(products.c.id.in_(some), ~is_marked)
        connection.execute(sa.insert(product_marks).from_select(["step", "product_id"], new))


def take_marked(connection: sa.Connection, step: Step, most: int) -> list[int]:
    own, key = product_marks.c.step == step.value, product_marks.c.product_id
    ids = list(connection.scalars(sa.select(key).where(own).order_by(key).limit(most)))
    connection.execute(sa.delete(product_marks).where(own, key.in_(ids)))
    return ids


def pages_of(product_ids: Iterable[int]) -> sa.Select[Any]:
    """The pages that the products are, or may be, on."""
    return sa.select(pairings.c.page_id).where(pairings.c.product_id.in_(product_ids))


def _parts(ids: Ids) -> Iterable[Any]:
    return [ids] if isinstance(ids, sa.Select) else chunks(ids)


def has_marks(database: Database) -> bool:
    """Asked first, so that a command with nothing to settle does not wait for the write lock."""
    marks = (products.c.stale == sa.true(), page_states.c.stale == sa.true(), page_states.c.snapshot == "due")
    queries = [*(sa.select(1).where(each) for each in marks), sa.select(stale_peers), sa.select(product_marks)]
    with database.reading() as connection:
        return any(connection.execute(query.limit(1)).first() for query in queries)
