"""The labels that a site's stored pages print and the catalog lacks."""

from collections.abc import Iterable
from itertools import chain

from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.products.labels.suggestions import Suggestion, suggest
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.entries import as_entry
from shopcrawl.store import Store


def site_suggestions(store: Store, site: Site, urls: Iterable[str] | None = None) -> list[Suggestion] | None:
    """Suggestions from the pages at `urls`, or from all. None where no product page is stored."""
    taught = [spec.label for specs in site.file.rules.values() for spec in specs if spec.label]
    stored = store.stored_pages(site.domain, urls)
    pages = (site.page(each.html, each.url) for each in stored if each.kind is Kind.PRODUCT)
    if site.file.feed:
        pages = (as_entry(page, site.file.language) for page in pages)
    if (first := next(pages, None)) is None:
        return None
    return suggest(((page, site.category_of(page)) for page in chain([first], pages)), site.catalog, taught)
