"""Stored pages, as a later run needs to know them."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.reading import Freshness
from shopcrawl.store.database import Database, in_chunks
from shopcrawl.store.models import IS_PAGE, NOT_PDF, PRESENT_PAGE, pages, snapshots
from shopcrawl.store.snapshots import digest, unpack

_PAGES_A_CHUNK = 50
_WITH_SNAPSHOT = sa.select(pages, snapshots.c.body).join_from(pages, snapshots)
_BY_DIGEST = _WITH_SNAPSHOT.where(pages.c.digest == sa.bindparam("digest"))


@dataclass(frozen=True)
class KnownPage:
    id: int
    url: str
    kind: Kind
    category: str | None
    html: str
    identity: str | None
    """The digest of a reading's `identity`."""
    freshness: Freshness
    seen_at: datetime
    present: bool
    """False if the address has gone or redirects."""


def known_page(database: Database, url: str) -> KnownPage | None:
    with database.reading() as connection:
        row = connection.execute(_BY_DIGEST, {"digest": digest(url)}).first()
    return _known(row) if row else None


def present_pages(database: Database, domain: str) -> Iterator[KnownPage]:
    """The pages that have neither gone nor redirect. No cursor stays open, so the caller may save between two pages."""
    query = _WITH_SNAPSHOT.where(pages.c.domain == domain, PRESENT_PAGE)
    for rows in in_chunks(database, query, pages.c.id, _PAGES_A_CHUNK):
        yield from map(_known, rows)


def count_present(database: Database, domain: str) -> int:
    with database.reading() as connection:
        return connection.scalar(sa.select(sa.func.count()).where(pages.c.domain == domain, PRESENT_PAGE)) or 0


def stored_addresses(database: Database, domain: str) -> Iterator[tuple[str, Kind, bool]]:
    """The domain's addresses, each with its kind and whether it is present. Those of PDFs are in `pdfs`."""
    query = sa.select(pages.c.url, pages.c.kind, PRESENT_PAGE).where(pages.c.domain == domain, IS_PAGE, NOT_PDF)
    with database.reading() as connection, connection.execute(query.execution_options(yield_per=1000)) as rows:
        for url, kind, present in rows:
            yield url, Kind(kind), bool(present)


def _known(row: sa.Row[Any]) -> KnownPage:
    freshness = Freshness(*(getattr(row, field.name) for field in fields(Freshness)))
    present = not (row.redirected_to or row.gone_at)
    html = unpack(row.body)
    return KnownPage(row.id, row.url, Kind(row.kind), row.category, html, row.identity, freshness, row.seen_at, present)
