"""Turns a downloaded PDF into a reading, with no more work than its changes call for."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from hashlib import sha256

from shopcrawl.crawl.basis import Basis, code_digest
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.reading import Freshness, Reading
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.steps import read_page
from shopcrawl.store.crawls.known import KnownPage
from shopcrawl.store.crawls.revisits import Unchanged

_OF_CODE, _OF_FILE = 8, 24
"""The characters of a `pdf_digest`. A snapshot is what the code made of the file, so it holds only while both do."""


def is_by_this_code(freshness: Freshness) -> bool:
    return (freshness.pdf_digest or "").startswith(code_digest()[:_OF_CODE])


@dataclass(frozen=True)
class Download:
    url: str
    body: bytes | None
    """None where the server has said that the stored file holds."""
    headers: Freshness
    linked_category: str | None
    """That of the page that links to it. A PDF has no breadcrumbs to tell its own."""


def read_pdf(
    site: Site, basis: Basis, download: Download, known: KnownPage | None, *, always: bool
) -> tuple[Page, Reading | Unchanged]:
    """Blocks for up to the time limit of a PDF. With `always`, an unchanged file gives a reading too."""
    url, freshness = download.url, _freshness(download, known)
    same = known if known and known.freshness.pdf_digest == freshness.pdf_digest else None
    page = site.page(same.html if same else download.body or b"", url)
    if same and same.present and not always and same.freshness.basis == basis.of_page(basis.known.category(url)):
        return page, Unchanged(same.id, url, same.kind, same.category, replace(freshness, basis=same.freshness.basis))
    matched = basis.matched_category(page)
    reading = read_page(site, page, matched=matched or download.linked_category or stored_category(site, known))
    reading.freshness = replace(freshness, basis=basis.of_page(matched))
    return page, reading


def stored_category(site: Site, known: KnownPage | None) -> str | None:
    """The category that a stored PDF once took from the page that links to it."""
    is_kept = known and known.freshness.pdf_digest and known.category in site.catalog.categories
    return known.category if known and is_kept else None


def _freshness(download: Download, known: KnownPage | None) -> Freshness:
    if download.body is None:
        assert known
        return known.freshness
    now, digest = datetime.now(UTC), code_digest()[:_OF_CODE] + sha256(download.body).hexdigest()[:_OF_FILE]
    changed_at = known.freshness.changed_at if known and known.freshness.pdf_digest == digest else now
    return replace(download.headers, checked_at=now, changed_at=changed_at, pdf_digest=digest)
