"""Notices what crawls and edited files have changed since the values were last settled."""

from typing import Any

import sqlalchemy as sa

from shopcrawl.extraction.findings import Kind
from shopcrawl.store.database import Database, upsert
from shopcrawl.store.models import pages, runs
from shopcrawl.store.shop.aliases import point
from shopcrawl.store.shop.bulk import Row
from shopcrawl.store.shop.marks import Step, mark_products, touch_products
from shopcrawl.store.shop.tables import matches, page_states, products, sources

CATALOG = ""
"""The domain under which the table of sources keeps the catalog's digest."""
MATCHING = " matching"
"""And that of the code which matches."""
_A_CHUNK = 2000


def load_sources(database: Database) -> dict[str, Row]:
    with database.reading() as connection:
        return {row.domain: row for row in connection.execute(sa.select(sources))}


def crawled_domains(database: Database) -> dict[str, tuple[int, bool]]:
    """By domain, the id of its latest run and whether that has ended."""
    latest = sa.select(sa.func.max(runs.c.id)).group_by(runs.c.domain)
    with database.reading() as connection:
        rows = connection.execute(sa.select(runs.c.domain, runs.c.id, runs.c.finished_at).where(runs.c.id.in_(latest)))
        return {row.domain: (row.id, row.finished_at is not None) for row in rows}


def note_catalog(database: Database, digest: str) -> None:
    with database.writing() as connection:
        upsert(connection, sources, ["domain"], [{"domain": CATALOG, "digest": digest, "is_primary": False}])
        connection.execute(sa.update(products).where(products.c.stale == sa.false()).values(stale=True))


def note_matching(database: Database, digest: str) -> None:
    with database.writing() as connection:
        upsert(connection, sources, ["domain"], [{"domain": MATCHING, "digest": digest, "is_primary": False}])
        for step in Step:
            mark_products(connection, step, sa.select(products.c.id))
        connection.execute(sa.update(page_states).values(stale=True, fingerprint=None))


def note_site(database: Database, domain: str, digest: str | None, *, is_primary: bool) -> None:
    with database.writing() as connection:
        was_primary = bool(connection.scalar(sa.select(sources.c.is_primary).where(sources.c.domain == domain)))
        upsert(connection, sources, ["domain"], [{"domain": domain, "digest": digest, "is_primary": is_primary}])
        if is_primary != was_primary:
            own = sa.select(pages.c.id).where(pages.c.domain == domain)
            connection.execute(sa.update(page_states).where(page_states.c.page_id.in_(own)).values(stale=True))
            touch_products(connection, sa.select(matches.c.product_id).where(matches.c.page_id.in_(own)))


def note_pages(database: Database, domain: str, ended_run: int | None) -> None:
    """Marks the pages and items of a domain that have changed since they were last matched."""
    target, gone = pages.alias(), pages.c.gone_at.is_not(None)
    differs = sa.or_(
        page_states.c.page_id.is_(None) & (pages.c.kind == Kind.PRODUCT.value),
        page_states.c.run_id != pages.c.run_id,
        page_states.c.seen_at != pages.c.seen_at,
        page_states.c.gone != gone,
        page_states.c.page_id.is_not(None) & page_states.c.joined_to.is_distinct_from(pages.c.joined_to),
    )
    columns = (pages.c[key] for key in ("id", "url", "run_id", "seen_at", "joined_to", "redirected_to", "item_of"))
    query = sa.select(*columns, gone.label("gone"), target.c.id.label("target"))
    query = query.select_from(pages.outerjoin(page_states).outerjoin(target, target.c.digest == pages.c.joined_to))
    query, last = query.where(pages.c.domain == domain, differs).order_by(pages.c.id).limit(_A_CHUNK), 0
    while True:
        with database.writing() as connection:
            rows = connection.execute(query.where(pages.c.id > last)).all()
            upsert(connection, page_states, ["page_id"], list(map(_state, rows)))
            own = (row for row in rows if not row.item_of)
            point(connection, {row.url: (row.target, bool(row.redirected_to)) if row.target else None for row in own})
            if len(rows) < _A_CHUNK:
                connection.execute(sa.update(sources).where(sources.c.domain == domain).values(run_id=ended_run))
                return
        last = rows[-1].id


def _state(row: Row) -> dict[str, Any]:
    seen = {"run_id": row.run_id, "seen_at": row.seen_at, "joined_to": row.joined_to, "gone": bool(row.gone)}
    return {"page_id": row.id, "stale": True, "snapshot": "read", "mpn": None} | seen
