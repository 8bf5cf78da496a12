"""The pages that a command teaches on or evaluates."""

from collections.abc import Iterable, Iterator

from shopcrawl.base.errors import InputError
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.sites import Site
from shopcrawl.store import Store
from shopcrawl.workspace import Workspace


def known_pages(workspace: Workspace, site: Site, urls: Iterable[str]) -> Iterator[tuple[str, Page | InputError]]:
    """Each page from its snapshot, and downloaded only where there is none."""
    from shopcrawl.spiders.fetch import fetch_pages  # It brings Scrapy, which is slow to import.

    missing = dict.fromkeys(urls)
    if missing and workspace.has_database:
        with Store(workspace.database_url) as store:
            for stored in store.stored_pages(site.domain, list(missing)):
                del missing[stored.url]
                yield stored.url, site.page(stored.html, stored.url)
    downloads = fetch_pages(workspace, list(missing))
    while downloads:
        yield downloads.popitem()
