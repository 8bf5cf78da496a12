"""What one request of Teach works with: the site, and copies of its pages."""

import time
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from shopcrawl.base.errors import InputError
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.sites import Site
from shopcrawl.shop.crawling import KnownProducts
from shopcrawl.store import Store
from shopcrawl.store.snapshots import digest
from shopcrawl.studio.fetching import Fetcher, FetchError
from shopcrawl.studio.teach.memory import Copy, Memory
from shopcrawl.studio.words import RefusalError
from shopcrawl.workspace import Workspace

_PRODUCTS_SECONDS = 60


class Desk:
    def __init__(self, workspace: Workspace, store: Store, memory: Memory, url: str) -> None:
        self.workspace, self.store, self.memory = workspace, store, memory
        self._url, self.domain = url, workspace.domain_reading(url)
        self.has_file = self.domain in workspace.domains()
        self.page = cache(lambda copy: self.site.page(copy.html, copy.url))

    @cached_property
    def site(self) -> Site:
        """The site with its saved rules. A page gets the category of the shop's product on it, as in a crawl."""
        site = self.workspace.site_reading(self._url).with_rules({})
        site.matched = lambda page: self._products.category_on(page)
        return site

    @cached_property
    def version(self) -> str:
        """A digest of the catalog and of the site file without its rules. Cached lessons hold while it is the same."""
        return digest(repr((self.site.file.model_dump_json(exclude={"rules"}), self.site.catalog.categories)))

    def copy(self, url: str, wanted: str | None = None, *, fresh: bool = False) -> Copy:
        """The page as a crawl stored it, else downloaded. `wanted` is the digest of a copy that has been shown."""
        if not fresh and (known := self.memory.copies.get((url, wanted))):
            return known
        copy = None if fresh else self._stored(url)
        if not copy or wanted not in (None, copy.digest):
            copy = self._downloaded(url)
        if wanted not in (None, copy.digest):
            raise RefusalError("teach.errors.changed_page", url=url)
        return self.memory.copies.put((copy.url, copy.digest), copy)

    def taught_pages(self, urls: Iterable[str]) -> Iterator[tuple[str, Page | InputError]]:
        for url in dict.fromkeys(urls):
            try:
                yield url, self.page(self.memory.copies.get(url) or self.copy(url))
            except InputError as error:
                yield url, error

    def _stored(self, url: str) -> Copy | None:
        stored = next(self.store.stored_pages(self.workspace.domain_reading(url), [url]), None)
        return Copy.of(url, stored.html, stored.fetched_at) if stored else None

    def _downloaded(self, url: str) -> Copy:
        try:
            page = Fetcher(self.workspace).page(url)
        except FetchError as error:
            raise RefusalError(f"teach.fetch.{error.reason}", url=error.url, cause=error.cause) from error
        return self.memory.copies.put(page.url, Copy.of(page.url, page.html))

    @cached_property
    def _products(self) -> KnownProducts:
        key = (self.domain, self.version, time.monotonic() // _PRODUCTS_SECONDS)
        known = self.memory.products.get(key)
        return self.memory.products.put(key, KnownProducts.load(self.store, self.site)) if known is None else known
