"""What `shopcrawl status` says, without reading every site file for each request."""

import threading
from dataclasses import replace
from pathlib import Path

from shopcrawl.monitoring.health.status import DomainStatus, domain_status
from shopcrawl.monitoring.timetable import Schedules
from shopcrawl.store.database import Database
from shopcrawl.studio.sites.crawler import Crawler
from shopcrawl.workspace import Workspace


class Health:
    def __init__(self, root: Path, database: Database, crawler: Crawler) -> None:
        self._workspace, self._database, self._crawler = Workspace(root), database, crawler
        self._schedules, self._lock = Schedules(root), threading.Lock()

    def of(self, domains: list[str]) -> list[DomainStatus]:
        """A site that is being crawled shows as that, even if it has alerts."""
        with self._lock:
            entries = self._schedules.current()
        found = (domain_status(self._workspace, self._database, domain, entries) for domain in domains)
        return [replace(each, state="running") if self._crawler.is_running(each.domain) else each for each in found]
