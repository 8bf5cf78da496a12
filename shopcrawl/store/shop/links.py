"""Links and proposals as people see them, and the products that have none."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.messages import Message, reason_of
from shopcrawl.store.items import ITEM_COLUMNS, StoredItem
from shopcrawl.store.models import pages, values
from shopcrawl.store.reasons import note_in
from shopcrawl.store.shop.bulk import chunks
from shopcrawl.store.shop.settled import without_twins
from shopcrawl.store.shop.tables import matches, products

HAS_SOURCE = sa.exists().where(
    matches.c.product_id == products.c.id,
    matches.c.doubt.is_(None),
    matches.c.page_id == pages.c.id,
    pages.c.gone_at.is_(None),
)
"""A condition on products."""


@dataclass(frozen=True)
class Link:
    """A page or an item that is, or may be, a product's."""

    page_id: int
    url: str
    item: StoredItem | None
    title: str | None
    method: str
    why: Message | None
    """What speaks for it."""
    doubt: Message | None
    """Why it gives no values."""
    probability: float | None
    """None where it rests on an address, a code of the product's own, or a person."""

    def plain(self) -> dict[str, Any]:
        return {
            "url": self.url,
            "item": self.item and self.item.plain(),
            "title": self.title,
            "method": self.method,
            "probability": self.probability,
            "why": self.why,
            "why_reason": reason_of(self.why),
            "note": self.doubt,
            "reason": reason_of(self.doubt),
        }


def load_links(connection: sa.Connection, product_ids: Collection[int], *, proposed: bool) -> dict[int, list[Link]]:
    """By product, the surest first. A variant that several addresses list stands once."""
    named = (values.c.page_id == matches.c.page_id) & (values.c.parameter == "name")
    query = sa.select(matches, pages.c.url, pages.c.twin, values.c.text.label("title"), *ITEM_COLUMNS)
    query = query.select_from(matches.join(pages).outerjoin(values, named)).where(matches.c.product_id.in_(product_ids))
    query = query.where(matches.c.doubt.is_not(None) if proposed else matches.c.doubt.is_(None))
    query = query.order_by(sa.func.coalesce(matches.c.probability, 1).desc(), matches.c.page_id)
    found = defaultdict(list)
    for row in without_twins(connection.execute(query)):
        notes = note_in(row._mapping, "why"), note_in(row._mapping, "doubt")
        page = row.page_id, row.url, StoredItem.from_row(row), row.title
        found[row.product_id].append(Link(*page, row.method, *notes, row.probability))
    return found


def taken_pages(connection: sa.Connection, ids: Iterable[int]) -> set[int]:
    """Those that are linked. What a page's variants share is never taken."""
    query = sa.select(matches.c.page_id).join(pages).where(matches.c.doubt.is_(None), ~pages.c.has_items)
    return {key for some in chunks(ids) for key in connection.scalars(query.where(matches.c.page_id.in_(some)))}


def stored_items(connection: sa.Connection, ids: Iterable[int]) -> dict[int, StoredItem | None]:
    queries = (sa.select(pages.c.id, *ITEM_COLUMNS).where(pages.c.id.in_(some)) for some in chunks(ids))
    return {row.id: StoredItem.from_row(row) for query in queries for row in connection.execute(query)}


def codes_linked_to(connection: sa.Connection, page_id: int) -> set[str]:
    """The products that a page, or one of its items, gives values to."""
    query = sa.select(products.c.code).join_from(products, matches).join(pages, pages.c.id == matches.c.page_id)
    is_own = (pages.c.id == page_id) | (pages.c.item_of == page_id)
    return set(connection.scalars(query.where(is_own, matches.c.doubt.is_(None))))
