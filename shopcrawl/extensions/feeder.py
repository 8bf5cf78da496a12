from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider, DontCloseSpider, IgnoreRequest
from scrapy.utils.asyncio import create_looping_call

from shopcrawl.base.messages import message
from shopcrawl.crawl.coverage import Unreached
from shopcrawl.crawl.frontier import AGAIN
from shopcrawl.spiders.component import Component
from shopcrawl.store import StoreError
from shopcrawl.store.crawls.journal import Link
from shopcrawl.store.crawls.known import stored_addresses

_TICK_SECONDS = 0.5
_MOST_BEING_READ = 32


class Feeder(Component):
    """Hands the engine the frontier's best link whenever it has room, and ends the crawl."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        # With no delay, Scrapy starts all that it has been given at once, past its own limit.
        self._most_downloads = crawler.settings.getint("CONCURRENT_REQUESTS_PER_DOMAIN")
        self._started = self._swept = False
        self._ticks = create_looping_call(self.tick)
        crawler.signals.connect(self.opened, signals.spider_opened)
        crawler.signals.connect(self.feed, signals.scheduler_empty)
        crawler.signals.connect(self.idle, signals.spider_idle)
        crawler.signals.connect(self.closed, signals.spider_closed)

    def opened(self) -> None:
        self._ticks.start(_TICK_SECONDS, now=False)

    def closed(self) -> None:
        if self._ticks.running:
            self._ticks.stop()

    def feed(self) -> None:
        engine = self.crawler.engine
        assert engine and engine.scraper.slot
        self._started = True
        if self.spider.stopping or len(engine.scraper.slot.active) >= _MOST_BEING_READ:
            return
        for _ in range(self._most_downloads - len(engine.downloader.active)):
            self._fed()

    def idle(self) -> None:
        if self.spider.stopping:
            raise CloseSpider(self.spider.stopping)
        if self._fed(idle=True):
            raise DontCloseSpider
        if not self._swept:
            self._swept = True
            self.spider.frontier.count_left_out()
            self.spider.coverage.judge_refusals()
            self._sweep()
        if self._fed(idle=True):
            raise DontCloseSpider

    def tick(self) -> None:
        """Cancels the queued downloads of a crawl that stops. A Retry-After could hold them for minutes."""
        engine = self.crawler.engine
        assert engine
        # Nor is it running while a browser starts.
        if self._started and not engine.running:
            self.spider.stop("shutdown")
        for slot in engine.downloader.slots.values() if self.spider.stopping else ():
            while slot.queue:
                slot.queue.popleft()[1].errback(IgnoreRequest(message("run.stopped", "the crawl has stopped")))

    def _fed(self, *, idle: bool = False) -> bool:
        request = self.spider.next_request(idle=idle)
        if request and self.crawler.engine:
            self.crawler.engine.crawl(request)
        return request is not None

    def _sweep(self) -> None:
        """Deals with the stored pages that no link has led to. Nothing is being downloaded, so it may block."""
        spider, run = self.spider, self.spider.recorder.run
        if spider.stopping or spider.summary.partial or spider.summary.blocked or not spider.coverage.has_answers:
            return
        try:
            unreached = run.patiently(self._unreached)
        except StoreError as error:
            spider.give_up(error)
            raise CloseSpider("error") from error
        for url in unreached.gone:
            spider.guard.unlinked(url)
        spider.frontier.add(Link(url, AGAIN) for url in unreached.to_ask if self.site.follows(url))

    def _unreached(self) -> Unreached:
        stored = stored_addresses(self.spider.recorder.run.store.database, self.site.domain)
        present = ((url, kind) for url, kind, is_present in stored if is_present)
        return self.spider.coverage.unreached(present, self.spider.frontier.has_reached)
