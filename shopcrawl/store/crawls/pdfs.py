"""Stored PDFs, as a later crawl needs to know them."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, fields
from datetime import datetime

import sqlalchemy as sa

from shopcrawl.extraction.reading import Freshness
from shopcrawl.store.database import Database, StoreError
from shopcrawl.store.models import PRESENT_PAGE, pages
from shopcrawl.store.snapshots import digest

_PRESENT_PDF = PRESENT_PAGE & pages.c.pdf_digest.is_not(None)


@dataclass(frozen=True, slots=True)
class StoredPdf:
    freshness: Freshness
    seen_at: datetime


def stored_pdfs(database: Database, domain: str) -> dict[str, StoredPdf]:
    """By address, those of the site that have not gone."""
    columns = [pages.c[field.name] for field in fields(Freshness)]
    query = sa.select(pages.c.url, pages.c.seen_at, *columns).where(pages.c.domain == domain, _PRESENT_PDF)
    with database.reading() as connection:
        return {url: StoredPdf(Freshness(*rest), seen_at) for url, seen_at, *rest in connection.execute(query)}


def home_of_pdf(database_url: str, url: str) -> tuple[str, str | None] | None:
    """The site that has stored the PDF at an address, and its category there.

    Migrates nothing, and knows nothing if the database is down: commands that only read a page must still work.
    """
    query = sa.select(pages.c.domain, pages.c.category).where(pages.c.digest == digest(url), _PRESENT_PDF)
    try:
        with closing(Database(database_url)) as database, database.reading() as connection:
            row = connection.execute(query).first()
    except (StoreError, sa.exc.DBAPIError):
        return None
    return (row.domain, row.category) if row else None


def pdfs_of_other_sites(database: Database, domain: str, since: datetime) -> Iterator[str]:
    """The addresses of those that another site's crawl has seen since then."""
    query = sa.select(pages.c.url).where(pages.c.domain != domain, _PRESENT_PDF, pages.c.seen_at > since)
    with database.reading() as connection, connection.scalars(query.execution_options(yield_per=1000)) as urls:
        yield from urls
