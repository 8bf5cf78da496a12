import logging
import time
from datetime import UTC, datetime, timedelta

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import Response

from shopcrawl.base.messages import message
from shopcrawl.crawl.failures import asked_seconds
from shopcrawl.spiders.component import Component

logger = logging.getLogger(__name__)
LONGEST_PAUSE = 600
"""Seconds. Asked to wait longer, the crawl stops, and none starts before that time."""
_LONGEST_GUESS = 60


class RetryAfter(Component):
    """Holds back every download from a host that asks for a pause. Scrapy would try again within milliseconds."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._guess = 1
        crawler.signals.connect(self.downloaded, signals.response_downloaded)

    def downloaded(self, response: Response, request: Request) -> None:
        if response.status not in (429, 503):
            self._guess = 1
            return
        seconds = asked_seconds((response.headers.get("Retry-After") or b"").decode("latin-1"))
        if seconds is None and response.status == 429:
            seconds, self._guess = self._guess, min(2 * self._guess, _LONGEST_GUESS)
        if not seconds:
            return
        if seconds > LONGEST_PAUSE and not self.site.holds(request.url):
            # The host of a datasheet or a sitemap does not speak for the site.
            request.meta["dont_retry"] = True
            self.spider.datasheets.give_up_on(request.url)
            return
        self._pause(request, seconds)
        if seconds > LONGEST_PAUSE:
            summary = self.spider.summary
            summary.retry_after = datetime.now(UTC) + timedelta(seconds=seconds)
            until = f"{summary.retry_after:%Y-%m-%d %H:%M}"
            summary.blocked = message("run.asks_for_pause", "it asks for no requests until {until} UTC", until=until)
            self.spider.stop("blocked")

    def _pause(self, request: Request, seconds: float) -> None:
        assert self.crawler.engine
        logger.info("%s asks for a pause of %.0f s", self.site.domain, seconds)
        downloader = self.crawler.engine.downloader
        slot = downloader.slots[downloader.get_slot_key(request)]
        # A slot waits until `delay` after `lastseen`, and looks at neither while its delay is 0.
        slot.delay, slot.lastseen = max(slot.delay, 0.001), max(slot.lastseen, time.monotonic() + seconds)
