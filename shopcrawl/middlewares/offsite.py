from typing import Self
from urllib.parse import urlsplit

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.httpproxy import HttpProxyMiddleware

from shopcrawl.base.messages import message
from shopcrawl.crawl.failures import Skipped
from shopcrawl.crawl.network import ANY_HOST, address_of, is_public, looks_public
from shopcrawl.extraction.page.address import host_of
from shopcrawl.extraction.sites import Site
from shopcrawl.spiders.base import BaseSpider


class OffsiteMiddleware:
    """Checks every download. Scrapy's own lets retries, start URLs and their redirects go anywhere.

    Only sitemaps, datasheets and robots.txt may be on another host, and on a private one only if the site is private.
    """

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        spider = self._crawler.spider
        if not isinstance(spider, BaseSpider):
            return
        site = spider.site
        if request.meta.get(ANY_HOST) and not site.mirror:
            if not await self._may_reach(site, request.url):
                raise Skipped(message("fetch.leads_to_private", "leads to a private address"))
        elif not site.holds(request.url):
            raise Skipped(message("fetch.off_site", "leads off the site"))
        elif request.meta.get("redirect_times") and site.skips(request.url):
            raise Skipped(message("fetch.leads_to_skipped", "leads to a skipped address"))

    async def _may_reach(self, site: Site, url: str) -> bool:
        named = {urlsplit(each).netloc for each in (*site.file.start_urls, *site.file.sitemaps)}
        if urlsplit(url).netloc in named or await self._is_public(url):
            return True
        return not any([await self._is_public(each) for each in site.file.start_urls])

    async def _is_public(self, url: str) -> bool:
        try:
            return is_public(await address_of(host_of(url)))
        except OSError:
            if not self._goes_by_proxy(url):
                raise
            return looks_public(host_of(url))

    def _goes_by_proxy(self, url: str) -> bool:
        probe = Request(url)
        if proxies := self._crawler.get_downloader_middleware(HttpProxyMiddleware):
            proxies.process_request(probe)
        return bool(probe.meta.get("proxy"))
