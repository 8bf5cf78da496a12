"""Crawls that people start and stop. Each is a process of its own, run as the scheduler runs one."""

import os
import signal
import socket
import threading
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from shopcrawl.monitoring.record import Record
from shopcrawl.monitoring.schedule.crawls import Crawls
from shopcrawl.store.database import Database
from shopcrawl.store.leases import Lease, live_leases
from shopcrawl.studio.words import RefusalError, Words

MOST_CRAWLS = 3
_REST = timedelta(hours=6)


class Crawler:
    def __init__(self, root: Path, database: Database) -> None:
        self._root, self._database, self._lock = root, database, threading.Lock()
        self._own: dict[str, tuple[Crawls, threading.Thread]] = {}
        self._signalled: set[int] = set()
        """Runs of other processes that were told to stop. A second signal would make Scrapy drop everything."""
        self._places, self._waiting = threading.Semaphore(MOST_CRAWLS), set[str]()
        self._stopped_at: dict[str, datetime] = {}

    def start(self, domain: str, t: Words, *, may_wait: bool = False) -> None:
        """With `may_wait`, one too many waits for its turn and is not refused."""
        with self._lock:
            if self.is_running(domain):
                raise RefusalError("sites.errors.running")
            if not may_wait and sum(map(self._runs_here, self._own)) >= MOST_CRAWLS:
                raise RefusalError("sites.errors.too_many", most=MOST_CRAWLS)
            with self._database.reading() as connection:
                record = Record.load(connection, domain)
            if record.unwelcome_until > datetime.now(UTC):
                raise RefusalError("sites.errors.unwelcome", until=t.moment(record.unwelcome_until))
            crawls = Crawls(self._root, self._database)
            # A daemon, for the crawl may outlive the studio.
            thread = threading.Thread(target=self._crawl, args=(crawls, domain, record.next_number), daemon=True)
            thread.start()
            self._own[domain] = crawls, thread

    def stop(self, domain: str) -> None:
        """The crawl saves its pages first, and the next one carries on."""
        with self._lock:
            self._stopped_at[domain] = datetime.now(UTC)
            if self._runs_here(domain):
                self._own[domain][0].stopping.set()
            elif (lease := self.lease(domain)) and lease.run_id not in self._signalled:
                if lease.host != socket.gethostname() or lease.pid == os.getpid():
                    raise RefusalError("sites.errors.elsewhere", host=lease.host, pid=lease.pid)
                with suppress(ProcessLookupError):
                    os.kill(lease.pid, signal.SIGTERM)
                self._signalled.add(lease.run_id)

    def lease(self, domain: str) -> Lease | None:
        return live_leases(self._database).get(domain)

    def is_running(self, domain: str) -> bool:
        """True from the start of its process, before it has taken the lease."""
        return self._runs_here(domain) or self.lease(domain) is not None

    def is_stopping(self, domain: str) -> bool:
        if self._runs_here(domain):
            return self._own[domain][0].stopping.is_set()
        return (lease := self.lease(domain)) is not None and lease.run_id in self._signalled

    def is_waiting(self, domain: str) -> bool:
        return domain in self._waiting

    def is_resting(self, domain: str) -> bool:
        """Whether a person has stopped its crawl a short while ago."""
        return domain in self._stopped_at and datetime.now(UTC) - self._stopped_at[domain] < _REST

    @property
    def is_busy(self) -> bool:
        return any(map(self._runs_here, list(self._own)))

    def _crawl(self, crawls: Crawls, domain: str, number: int) -> None:
        self._waiting.add(domain)
        with self._places:
            self._waiting.discard(domain)
            crawls.attempt(domain, number)

    def _runs_here(self, domain: str) -> bool:
        return domain in self._own and self._own[domain][1].is_alive()
