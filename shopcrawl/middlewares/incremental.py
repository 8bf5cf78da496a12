import asyncio

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response

from shopcrawl.base.messages import message
from shopcrawl.crawl.failures import Duplicate
from shopcrawl.crawl.fetch import Fetch
from shopcrawl.extraction.page.address import clean_url
from shopcrawl.items import PageItem
from shopcrawl.spiders.component import Component
from shopcrawl.store import StoreError
from shopcrawl.store.crawls.known import KnownPage, known_page
from shopcrawl.store.snapshots import digest

NOT_MODIFIED = 304


class IncrementalMiddleware(Component):
    """Asks for a stored page only if it has changed, and hands that page on in `meta["known"]`."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._revisits = self.spider.revisits
        crawler.signals.connect(self.check_sitemap, signals.item_scraped)

    async def process_request(self, request: Request) -> Response | None:
        fetch: Fetch | None = request.meta.get("fetch")
        if fetch is None:
            return None
        url, asked = clean_url(request.url), fetch.link.url
        # The redirect of a stored address is news. That of another leads only to a page that is visited anyway.
        is_news = self._revisits.is_stored(asked) or fetch.is_repeat
        if url != asked and self.spider.frontier.has_reached(url) and not is_news:
            raise Duplicate
        # A redirect brings along the headers that were meant for the address before it.
        for name in ("If-None-Match", "If-Modified-Since"):
            request.headers.pop(name, None)
        known = request.meta["known"] = await self._known(url)
        if known and known.present:
            fetch.stored[url] = known
        # What scripts put into a page changes while its source does not.
        if not known or self.site.file.render or fetch.is_repeat:
            return None
        if not request.meta.get("retry_times") and self._revisits.sitemap_vouches(known):
            fetch.vouched = True
            return Response(request.url, status=NOT_MODIFIED)
        for name, value in self._revisits.conditions(known).items():
            request.headers[name] = value.encode("latin-1")
        return None

    def check_sitemap(self, item: PageItem, response: Response) -> None:
        """Stops trusting the sitemap's dates once a product has changed under the same one."""
        known: KnownPage | None = response.meta.get("known")
        if not (known and known.identity and item.identity and known.freshness.basis == item.freshness.basis):
            return
        if known.identity != digest(item.identity) and self._revisits.has_same_date(known):
            self._revisits.trusts_sitemap, self.spider.summary.stale_sitemap = False, True

    async def _known(self, url: str) -> KnownPage | None:
        if not self._revisits.is_stored(url):
            return None
        run = self.spider.recorder.run
        try:
            return await asyncio.to_thread(run.patiently, known_page, run.store.database, url)
        except StoreError as error:
            self.spider.give_up(error)
            raise IgnoreRequest(message("run.stopped", "the crawl has stopped")) from error
