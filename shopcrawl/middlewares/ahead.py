import asyncio
from concurrent.futures import Future
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.http import HtmlResponse, Response

from shopcrawl.crawl.workers import Workers
from shopcrawl.extraction.page.address import clean_url
from shopcrawl.extraction.sites.ahead import Ahead, read_ahead
from shopcrawl.spiders.component import Component

PROCESSES_SETTING = "SHOPCRAWL_PROCESSES"
_SLOWEST_PACE = 0.05
"""Seconds between requests. At a slower pace, one core keeps up."""
_FEWEST_PAGES = 100


class ReadAheadMiddleware(Component):
    """In a fast crawl, shares the reading of new pages with other processes, and hands it on in `meta["ahead"]`."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._processes = crawler.settings.getint(PROCESSES_SETTING, 1)
        if self._processes < 2 or crawler.settings.getfloat("DOWNLOAD_DELAY") > _SLOWEST_PACE:
            raise NotConfigured
        # A page counts as a download while it waits for a worker, and this process needs some for itself.
        share = max(crawler.settings.getint("CONCURRENT_REQUESTS_PER_DOMAIN") // self._processes, 1)
        self._most_given = share * (self._processes - 1)
        self._workers: Workers[Ahead] | None = None
        self._given: list[Future[Ahead]] = []
        self._pages = 0
        crawler.signals.connect(self.close, signals.spider_closed)

    async def process_response(self, request: Request, response: Response) -> Response:
        if "link" in request.meta and response.status == 200 and isinstance(response, HtmlResponse):
            known = request.meta.get("known")
            if not known or known.html != response.text:
                # Without this the page is read the usual way, which reports what is wrong with it.
                with suppress(Exception):
                    request.meta["ahead"] = await self._read(response.text, clean_url(response.url))
        return response

    def close(self) -> None:
        if self._workers:
            self._workers.close()

    async def _read(self, html: str, url: str) -> Ahead | None:
        # With no products to know, a worker need not import the database's code.
        known = self.spider.basis.known
        read = partial(read_ahead, self.site, known.category_on if known else None)
        self._pages += 1
        if not self._workers and self._pages + len(self.spider.frontier) >= _FEWEST_PAGES:
            self._workers = Workers(self._processes - 1, read)
        if not self._workers:
            return None
        self._given = [each for each in self._given if not each.done()]
        if len(self._given) >= self._most_given or not self._workers.are_ready:
            return read(html, url, datetime.now(UTC))
        self._given.append(self._workers.submit(html, url, datetime.now(UTC), self.site.profile))
        ahead = await asyncio.wrap_future(self._given[-1])
        assert self.crawler.stats
        self.crawler.stats.inc_value("shopcrawl/read_by_workers")
        return ahead
