import asyncio
import threading
from collections.abc import AsyncIterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, ClassVar, Self

from shopcrawl.base.errors import InputError, ShopcrawlError
from shopcrawl.base.messages import as_message
from shopcrawl.crawl.failures import asked_seconds, unforeseen
from shopcrawl.crawl.feeds.reading import FeedReading, FeedSummary, check_confirmed, not_read
from shopcrawl.crawl.run import Run, Terms
from shopcrawl.crawl.summary import BUSY
from shopcrawl.extraction.sites import Site
from shopcrawl.spiders.feed_download import DownloadSpider, StatusError, host_site
from shopcrawl.store import Store
from shopcrawl.store.leases import BusyError
from shopcrawl.workspace import DATABASE_SETTING, Workspace


class FeedSpider(DownloadSpider):
    """Reads a supplier's feed. `source` is the feed as a site, and `site` only the server that it is fetched from."""

    source: ClassVar[Site]
    workspace: ClassVar[Workspace]

    def __init__(self, **_: str) -> None:
        super().__init__()
        self.summary = FeedSummary(self.source)
        self._store: Store | None = None
        self._run: Run | None = None
        self._stopping = threading.Event()
        self._working = threading.Lock()
        """Held by the thread at work, which outlives a cancelled `start`."""
        self._folder = TemporaryDirectory(prefix="shopcrawl-feed-")

    @classmethod
    def of_source(cls, source: Site, workspace: Workspace) -> type[Self]:
        assert source.file.feed
        feed = source.file.feed
        return cls.of(host_site(feed), name=source.domain, feed=feed, source=source, workspace=workspace)

    async def start(self) -> AsyncIterator[Any]:
        summary = self.summary
        try:
            await asyncio.to_thread(self._begin)
            await asyncio.to_thread(self._read, await self._content())
        except ShopcrawlError as error:
            summary.fatal = as_message(error)
            summary.reason = BUSY if isinstance(error, BusyError) else "error"
        except Exception as error:  # Scrapy would only log it, and its log is turned off.
            summary.fatal, summary.reason = unforeseen(error), "error"
        return
        yield

    async def closed(self, reason: str) -> None:
        self._stopping.set()
        await asyncio.to_thread(self._end)

    def _begin(self) -> None:
        with self._working:
            self._store = Store(self.settings[DATABASE_SETTING] or self.workspace.default_database_url)
            self._run = Run(self._store, self.workspace, self.summary, Terms.of(self.settings))
            self._store.sync_catalog(self.source.catalog)
            check_confirmed(self.source.domain, self.feed)

    async def _content(self) -> Path:
        if self.feed.path:
            return self.workspace.root / self.feed.path
        target = Path(self._folder.name, "feed")
        try:
            await self.download(target)
        except InputError as error:
            if isinstance(error, StatusError) and error.status in (429, 503):
                seconds = asked_seconds((error.headers.get("Retry-After") or b"").decode("latin-1"))
                self.summary.retry_after = datetime.now(UTC) + timedelta(seconds=seconds) if seconds else None
            raise InputError(not_read(error)) from None
        return target

    def _read(self, path: Path) -> None:
        with self._working:
            if self._run and FeedReading(self._run, self.summary, self.feed, self._stopping).read(path):
                self.summary.reason = "finished"

    def _end(self) -> None:
        with self._working, self._folder:
            self.summary.reason = self.summary.reason or "shutdown"
            if self._run:
                self._run.finish()
            if self._store:
                self._store.close()
            self._run = None
