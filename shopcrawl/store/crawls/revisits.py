"""Stored pages that a crawl has found unchanged, or has not found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import chain

import sqlalchemy as sa

from shopcrawl.extraction.findings import Kind, Status
from shopcrawl.extraction.reading import Freshness
from shopcrawl.store.events.saving import see_events_again
from shopcrawl.store.items import item_ids
from shopcrawl.store.joining import join_canonicals
from shopcrawl.store.models import IS_SHOWN, pages, values
from shopcrawl.store.pages import Visit, load_pages, write_pages
from shopcrawl.store.shop.bulk import Row, chunks
from shopcrawl.store.snapshots import digest
from shopcrawl.store.value import Presence


@dataclass(frozen=True)
class Unchanged:
    page_id: int
    url: str
    kind: Kind
    category: str | None
    freshness: Freshness


def see_again(connection: sa.Connection, run_id: int, unchanged: Sequence[Unchanged]) -> list[tuple[str, Status]]:
    """Returns the parameter and the status of each value that those pages show."""
    if not unchanged:
        return []
    now, ids = datetime.now(UTC), [each.page_id for each in unchanged]
    see_events_again(connection, ids, now)
    rows = [vars(each.freshness) | {"page": each.page_id, "seen_at": now, "run_id": run_id} for each in unchanged]
    connection.execute(sa.update(pages).where(pages.c.id == sa.bindparam("page")), rows)
    connection.execute(sa.update(pages).where(pages.c.item_of.in_(ids)).values(seen_at=now, run_id=run_id))
    found: list[Row] = []
    for some in chunks(chain(ids, *item_ids(connection, ids).values())):
        yielded = values.c.page_id.in_(some) & (values.c.presence == Presence.PRESENT.value)
        connection.execute(sa.update(values).where(yielded).values(seen_at=now))
        found += connection.execute(sa.select(values.c.parameter, values.c.status).join(pages).where(yielded, IS_SHOWN))
    return [(parameter, Status(status)) for parameter, status in found]


def mark_missing(connection: sa.Connection, missing: Mapping[str, bool]) -> tuple[list[Visit], int]:
    """`missing` tells for an address that gives no page whether it has gone.

    Returns visits that make the pages miss their values and events, and how many products have gone.
    """
    found = pages.c.digest.in_(list(map(digest, missing))) & pages.c.gone_at.is_(None)
    stored = connection.execute(sa.select(pages).where(found)).all()
    rows = load_pages(connection, found | pages.c.identity.in_({row.identity for row in stored} - {None}))
    for row in stored:
        rows[row.digest].update(gone_at=datetime.now(UTC) if missing[row.url] else None, basis=None)
    # Another address of the same product takes the place of one that has gone.
    join_canonicals(rows)
    write_pages(connection, rows.values())
    products = sum(missing[row.url] and row.kind == Kind.PRODUCT and not row.joined_to for row in stored)
    return [Visit(row.id, None, row.category, row.category) for row in stored], products
