import asyncio

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider, DropItem

from shopcrawl.base.errors import ShopcrawlError
from shopcrawl.base.messages import as_message
from shopcrawl.crawl.run import Run, Terms
from shopcrawl.crawl.summary import BUSY, OUTAGE
from shopcrawl.extraction.sites.steps import add_identity
from shopcrawl.items import PageItem
from shopcrawl.spiders.component import Component
from shopcrawl.store import Store
from shopcrawl.store.batch import Batch
from shopcrawl.store.leases import BusyError
from shopcrawl.workspace import DATABASE_SETTING


class SqlPipeline(Component):
    """Opens the run, hands each page on to be stored or held back, and ends the run."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._store: Store | None = None
        self._run: Run | None = None
        self._recording = False
        self._ended = asyncio.Event()
        crawler.signals.connect(self.finish_run, signals.spider_closed)
        crawler.signals.connect(self.await_end, signals.engine_stopped)

    async def open_spider(self) -> None:
        try:
            run = await asyncio.to_thread(self._start_run)
            await self.spider.begin(run)
            self._recording = True
        except ShopcrawlError as error:
            self.spider.summary.fatal = as_message(error)
            raise CloseSpider(BUSY if isinstance(error, BusyError) else "error") from error

    async def process_item(self, item: PageItem) -> PageItem:
        add_identity(self.site, item)
        fetch, item.fetch = item.fetch, None
        is_final = await self.spider.intake.read(fetch, item) if fetch else self.spider.intake.read_pdf(item)
        await self.spider.recorder.make_room()
        if not is_final:
            raise DropItem("held back, or only a control", log_level="DEBUG")
        return item

    async def close_spider(self) -> None:
        if self._recording:
            await self.spider.recorder.close()

    async def finish_run(self, reason: str) -> None:
        self.spider.summary.reason = reason
        try:
            if self._run:
                await asyncio.to_thread(self._end_run, self._run)
            if self._store:
                self._store.close()
        finally:
            self._ended.set()

    async def await_end(self) -> None:
        """On a signal that comes while the spider is closing, Scrapy stops at once, and would leave the run open."""
        if self._recording:
            await self._ended.wait()

    def _end_run(self, run: Run) -> None:
        try:
            if self._recording and not self.spider.summary.fatal:
                self._store_held_pages(run)
        except Exception as error:  # As for any batch that cannot be saved.
            self.spider.give_up(error)
        finally:
            self.spider.guard.spool.close()
            run.finish()

    def _store_held_pages(self, run: Run) -> None:
        """A crawl that was blocked or stopped by a signal has too little evidence, and leaves them to the next."""
        spider, summary = self.spider, self.spider.summary
        if summary.blocked or not (summary.ended_as_asked or summary.reason == OUTAGE):
            return
        for batch in spider.guard.close(reached_end=summary.reason in ("finished", OUTAGE)):
            run.save(batch)
        if spider.intake.poorer and not summary.outage:
            run.save(Batch([spider.intake.poorer]))
        if summary.complete and not summary.outage and (missing := spider.datasheets.withdrawn()):
            gone = summary.gone
            run.save(Batch(missing=missing))
            summary.gone = summary.gone if summary.pdfs_are_pages else gone

    def _start_run(self) -> Run:
        spider, settings = self.spider, self.crawler.settings
        self._store = Store(settings[DATABASE_SETTING] or spider.workspace.default_database_url)
        terms = Terms.of(settings, spider.job.wanted, spider.scope)
        self._run = Run(self._store, spider.workspace, spider.summary, terms)
        self._store.sync_catalog(self.site.catalog)
        return self._run
