"""Stored PDFs, as a later crawl needs to know them."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from datetime import datetime

import sqlalchemy as sa

from shopcrawl.extraction.reading import Freshness
from shopcrawl.store.database import Database
from shopcrawl.store.models import PRESENT_PAGE, pages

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


def pdfs_of_other_sites(database: Database, domain: str, since: datetime) -> Iterator[str]:
    """The addresses of those that another site's crawl has seen since then."""
    query = sa.select(pages.c.url).where(pages.c.domain != domain, _PRESENT_PDF, pages.c.seen_at > since)
    with database.reading() as connection, connection.scalars(query.execution_options(yield_per=1000)) as urls:
        yield from urls
