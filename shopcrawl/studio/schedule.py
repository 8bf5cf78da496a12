"""The studio runs the schedules itself, as `shopcrawl schedule` does. Any number of schedulers may share a database."""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi.concurrency import run_in_threadpool

from shopcrawl.monitoring.schedule.runners import runner_for
from shopcrawl.monitoring.schedule.scheduler import Due, Scheduler
from shopcrawl.store.database import Database
from shopcrawl.studio.sites.crawler import Crawler
from shopcrawl.workspace import Workspace


class StudioScheduler(Scheduler):
    def __init__(self, workspace: Workspace, database: Database, crawler: Crawler, preload: str | None = None) -> None:
        super().__init__(workspace, database, runner_for(workspace, database, preload=preload))
        self._crawler, self._thread = crawler, threading.Thread(target=self.run_for_ever, daemon=True)

    def due(self) -> list[Due]:
        """A stopped crawl is due again at once, which would undo the button that has stopped it."""
        return [each for each in super().due() if not self._crawler.is_resting(each.domain)]

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """At its end, the scheduled crawls save their pages."""
        self._thread.start()
        try:
            yield
        finally:
            self.stopping.set()
            await run_in_threadpool(self._thread.join)
