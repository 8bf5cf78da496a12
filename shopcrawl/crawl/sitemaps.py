"""The sitemaps of one crawl: which are still to be read, and what follows from each."""

from collections.abc import Iterable
from typing import ClassVar, Protocol

from scrapy import Request
from scrapy.http import Response
from twisted.python.failure import Failure

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import as_message, message
from shopcrawl.crawl.coverage import Coverage
from shopcrawl.crawl.failures import cause_of
from shopcrawl.crawl.frontier import Frontier
from shopcrawl.crawl.network import ANY_HOST
from shopcrawl.crawl.revisits import Revisits
from shopcrawl.crawl.sitemap_formats import MAX_SITEMAP_BYTES, read_sitemap
from shopcrawl.crawl.summary import Summary
from shopcrawl.extraction.page.address import joined_url
from shopcrawl.extraction.sites import Site

DEEPEST_INDEX = 5
"""The protocol lets no index name another, but shops do. The limit ends an endless chain."""


class Crawl(Protocol):
    """The parts of a running spider that a sitemap bears on."""

    site: ClassVar[Site]
    summary: Summary
    coverage: Coverage
    revisits: Revisits
    frontier: Frontier

    def failed(self, failure: Failure) -> None: ...


class Sitemaps:
    """A sitemap may be on any host, but only the site's own addresses are taken from it."""

    def __init__(self, spider: Crawl) -> None:
        self._spider = spider
        self._known: set[str] = set()
        self._waiting: list[tuple[str, int]] = []

    def add(self, hrefs: Iterable[str], base: str = "", depth: int = 0) -> None:
        new = sorted({url for href in hrefs if (url := joined_url(base, href))} - self._known, reverse=True)
        self._known.update(new)
        self._waiting += [(url, depth) for url in new]

    def next_request(self) -> Request | None:
        if not self._waiting:
            return None
        url, depth = self._waiting.pop()
        meta = {"download_maxsize": MAX_SITEMAP_BYTES, ANY_HOST: True}
        return Request(url, self._read, errback=self._failed, meta=meta, cb_kwargs={"depth": depth}, dont_filter=True)

    def _read(self, response: Response, depth: int) -> None:
        try:
            sitemap = read_sitemap(response.body, response.url)
        except InputError as error:
            self._lose(response.url, as_message(error))
            return
        if sitemap.is_damaged:
            self._lose(response.url, message("sitemap.damaged", "a sitemap that could be read only in part"))
        if sitemap.is_feed:
            # A product that has dropped out of a feed is still in the shop.
            self._spider.coverage.lose()
        own = {url: date for url, date in sitemap.pages.items() if self._spider.site.holds(url)}
        self._spider.revisits.note_dates(own)
        self._spider.frontier.from_sitemap(own)
        if sitemap.sitemaps and depth >= DEEPEST_INDEX:
            self._lose(response.url, message("sitemap.too_deep", "indexes of sitemaps that nest too deep"))
        else:
            self.add(sitemap.sitemaps, depth=depth + 1)

    def _failed(self, failure: Failure) -> None:
        url = failure.request.url  # type: ignore[attr-defined]
        if self._spider.site.holds(url):
            self._spider.failed(failure)
        else:
            # Another host's refusal or outage is not the site's.
            self._lose(url, message("sitemap.elsewhere", "a sitemap on another host: {cause}", cause=cause_of(failure)))

    def _lose(self, url: str, cause: str) -> None:
        self._spider.summary.fail(url, cause)
        self._spider.coverage.lose()
