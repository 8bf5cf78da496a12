from typing import Self

from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from shopcrawl.spiders.site import SiteSpider


class Component:
    """A middleware, pipeline or extension of site crawls. With any other spider it is switched off."""

    def __init__(self, crawler: Crawler) -> None:
        if not isinstance(crawler.spider, SiteSpider):
            raise NotConfigured
        self.crawler, self.spider, self.site = crawler, crawler.spider, crawler.spider.site

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)
