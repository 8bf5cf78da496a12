"""Deletes what has been downloaded only because of a decision that is undone."""

from collections.abc import Iterable
from datetime import datetime

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.store.items import item_ids
from shopcrawl.store.learning.tables import samples
from shopcrawl.store.ledger.tables import ledger
from shopcrawl.store.models import metadata, pages, sightings
from shopcrawl.store.shop.bulk import chunks
from shopcrawl.store.shop.decisions import WITHDRAWN, load_decisions
from shopcrawl.store.shop.marks import Step, mark_products, touch_pages, touch_products
from shopcrawl.store.shop.tables import decisions, former, matches, pairings, settled, ties


def forget_page(connection: sa.Connection, row_id: int, added_at: datetime) -> None:
    """It stays if a crawl has come across it since, or if events are known from it."""
    page = connection.execute(sa.select(pages).where(pages.c.id == row_id)).one()
    ids = [page.item_of or page.id]
    ids += item_ids(connection, ids)[ids[0]]
    has_events = connection.scalar(sa.select(sightings.c.id).where(sightings.c.page_id.in_(ids)).limit(1))
    if page.checked_at <= added_at and not has_events:
        _delete_pages(connection, ids)


def forget_site(connection: sa.Connection, domain: str) -> None:
    """Its pages, runs, events, lessons and alerts."""
    _delete_pages(connection, connection.scalars(sa.select(pages.c.id).where(pages.c.domain == domain)).all())
    for table in reversed(metadata.sorted_tables):
        if "domain" in table.c and table is not ledger:
            connection.execute(sa.delete(table).where(table.c.domain == domain))


def _delete_pages(connection: sa.Connection, all_ids: Iterable[int]) -> None:
    children = [key.parent for each in metadata.tables.values() for key in each.foreign_keys if key.references(pages)]
    for ids in chunks(all_ids):
        for later in load_decisions(connection, decisions.c.page_id.in_(ids) & (decisions.c.subject != WITHDRAWN)):
            raise in_use(later.decided_by)
        for table in (matches, pairings):
            concerned = set(connection.scalars(sa.select(table.c.product_id).where(table.c.page_id.in_(ids))))
            mark_products(connection, Step.LINK, concerned)
            touch_products(connection, concerned)
        touch_pages(connection, set(connection.scalars(sa.select(ties.c.other_id).where(ties.c.page_id.in_(ids)))))
        # SQLite gives the next page the same id.
        for table in (settled, former):
            connection.execute(sa.update(table).where(table.c.page_id.in_(ids)).values(page_id=None))
        for column in (*children, ties.c.other_id, samples.c.page_id, pages.c.id):
            connection.execute(sa.delete(column.table).where(column.in_(ids)))


def in_use(by: str) -> InputError:
    return InputError(message("undo.in_use", "{name} has decided on this source since; undo that first", name=by))
