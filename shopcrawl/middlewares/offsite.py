from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler

from shopcrawl.crawl.failures import Skipped
from shopcrawl.spiders.base import BaseSpider


class OffsiteMiddleware:
    """Checks every download. Scrapy's own lets retries, start URLs and their redirects go anywhere."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def process_request(self, request: Request) -> None:
        spider = self._crawler.spider
        if not isinstance(spider, BaseSpider):
            return
        if not spider.site.holds(request.url):
            raise Skipped("leads off the site")
        if request.meta.get("redirect_times") and spider.site.skips(request.url):
            raise Skipped("leads to a skipped address")
