import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from itemadapter import ItemAdapter
from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider

from shopcrawl.errors import ShopcrawlError
from shopcrawl.reading import Kind, Reading
from shopcrawl.sites.steps import canonical_of, identity_of
from shopcrawl.spiders.component import Component
from shopcrawl.store import Store
from shopcrawl.workspace import DATABASE_SETTING

T = TypeVar("T")
BATCH_PAGES = 50
BATCH_SECONDS = 2


class SqlPipeline(Component):
    """Saves pages in batches, on a thread of its own so that downloads go on meanwhile."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._thread = ThreadPoolExecutor(1)
        self._store: Store | None = None
        self._batch: list[Reading] = []
        self._flushed_at = time.monotonic()
        self._run = 0
        crawler.signals.connect(self.finish_run, signals.spider_closed)

    async def open_spider(self) -> None:
        try:
            await self._in_thread(self._start_run)
        except ShopcrawlError as error:
            self.spider.summary.fatal = str(error)
            raise CloseSpider("database_error") from error

    async def process_item(self, item: Any) -> Any:
        fields = ItemAdapter(item)
        if fields["kind"] is Kind.PRODUCT:
            fields["canonical"] = canonical_of(self.site, fields["page"])
            fields["identity"] = identity_of(fields["page"], fields["values"])
        fields["page"].release()
        self._batch.append(item)
        if len(self._batch) >= BATCH_PAGES or time.monotonic() - self._flushed_at > BATCH_SECONDS:
            await self._flush()
        return item

    async def close_spider(self) -> None:
        await self._flush()

    async def finish_run(self, reason: str) -> None:
        summary = self.spider.summary
        summary.reason = reason
        if self._store:
            try:
                if summary.status == "finished" and self._covers_site():
                    await self._in_thread(self._store.miss_events, self._run, self.spider.wanted)
                await self._in_thread(self._store.finish_run, self._run, summary.status, summary.plain())
            except ShopcrawlError as error:
                summary.fatal = summary.fatal or str(error)
            await self._in_thread(self._store.close)
        self._thread.shutdown()

    def _covers_site(self) -> bool:
        return not (self.spider.only_url or self.crawler.settings.getint("DEPTH_LIMIT"))

    async def _flush(self) -> None:
        batch, self._batch, self._flushed_at = self._batch, [], time.monotonic()
        faults = await self._in_thread(self._save, batch) if batch else {}
        for reading in batch:
            if reading.url in faults:
                self.spider.summary.lose(reading.url, faults[reading.url])
            else:
                self.spider.summary.count(reading)
        if self._store and any(reading.events for reading in batch if reading.url not in faults):
            self.spider.summary.events = await self._in_thread(self._store.count_events, self._run)

    async def _in_thread(self, work: Callable[..., T], *args: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *args)

    def _start_run(self) -> None:
        workspace = self.spider.workspace
        store = Store(self.crawler.settings[DATABASE_SETTING] or workspace.default_database_url)
        store.sync_catalog(self.site.catalog)
        self._run = store.start_run(self.site.domain, *workspace.texts(self.site.domain))
        self._store = store

    def _save(self, batch: list[Reading]) -> dict[str, str]:
        """Why pages were not saved. One bad page does not take its batch with it."""
        assert self._store
        try:
            self._store.save(self._run, batch, self.spider.wanted)
        except Exception as error:
            if len(batch) == 1:
                return {batch[0].url: str(error)[:300]}
            return {url: cause for reading in batch for url, cause in self._save([reading]).items()}
        return {}
