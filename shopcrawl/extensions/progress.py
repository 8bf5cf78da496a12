import sys
import time

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.http import Response
from twisted.python.failure import Failure

from shopcrawl.crawl.failures import cause_of
from shopcrawl.crawl.report import progress_line
from shopcrawl.spiders.component import Component

SECONDS_APART = 5


class Progress(Component):
    """Prints a line now and then, and counts the failures that Scrapy only logs."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._printed_at = time.monotonic()
        crawler.signals.connect(self.opened, signals.spider_opened)
        crawler.signals.connect(self.tick, signals.response_received)
        crawler.signals.connect(self.lost, signals.item_error)
        crawler.signals.connect(self.lost, signals.spider_error)

    def opened(self) -> None:
        print(f"{self.site.domain}: crawling", file=sys.stderr)

    def tick(self) -> None:
        if time.monotonic() - self._printed_at >= SECONDS_APART:
            self._printed_at = time.monotonic()
            print(f"{progress_line(self.spider.summary)}, {len(self.spider.frontier)} waiting", file=sys.stderr)

    def lost(self, failure: Failure, response: Response | Failure | None) -> None:
        self.spider.summary.lose(getattr(response, "url", self.site.domain), cause_of(failure))
