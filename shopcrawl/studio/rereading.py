"""Reads a site's stored pages again after a change of its rules or of the catalog, outside the request.

job = rereader_of(request).start(domain)    # returns at once; job.ended is set when the values are stored
rereader_of(request).state(domain)          # how far it has come, or None
"""

import threading
import time
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from fastapi import Request

from shopcrawl.monitoring.record import TRY_LATER
from shopcrawl.monitoring.schedule.crawls import Crawls
from shopcrawl.store.crawls.known import count_present
from shopcrawl.store.database import Database
from shopcrawl.store.leases import is_leased, live_leases
from shopcrawl.store.studio.crawls import progress_of

AT_ONCE = 2
DUE = Path("data", "rereading")
"""Holds an empty file for each site until its reading has succeeded, so that a restart loses none."""
_PAUSE_SECONDS = 2


@dataclass
class Job:
    ended: threading.Event = field(default_factory=threading.Event)
    succeeded: bool = False


@dataclass(frozen=True)
class State:
    done: int
    total: int
    behind_crawl: bool = False


class Rereader:
    """Each reading is a process of its own, as a crawl is, and reports as a run."""

    def __init__(self, root: Path, database: Database) -> None:
        self._database, self._crawls = database, Crawls(root, database)
        self._lock, self._places = threading.Lock(), threading.Semaphore(AT_ONCE)
        self._due = root / DUE
        self._last: dict[str, Job] = {}
        self._not_begun: dict[str, Job] = {}

    def start(self, domain: str) -> Job:
        """A reading that has yet to begin will see this change too, so it is shared."""
        with self._lock:
            if domain not in self._not_begun:
                self._due.mkdir(parents=True, exist_ok=True)
                (self._due / domain).touch()
                job, earlier = Job(), self._last.get(domain)
                self._last[domain] = self._not_begun[domain] = job
                threading.Thread(target=self._work, args=(domain, job, earlier), daemon=True).start()
            return self._not_begun[domain]

    def resume(self, domains: Collection[str]) -> None:
        """Starts the readings that an earlier studio has left undone, of the sites that are still there."""
        for file in sorted(self._due.glob("*")):
            if file.name in domains:
                self.start(file.name)
            else:
                file.unlink(missing_ok=True)

    def state(self, domain: str) -> State | None:
        if domain not in self._last or self._last[domain].ended.is_set():
            return None
        lease = live_leases(self._database).get(domain)
        progress = progress_of(self._database, lease) if lease else None
        if progress and progress.is_reextraction and domain not in self._not_begun:
            return State(progress.pages, progress.pages + progress.waiting)
        return State(0, count_present(self._database, domain), bool(progress and not progress.is_reextraction))

    @property
    def is_busy(self) -> bool:
        return not all(job.ended.is_set() for job in list(self._last.values()))

    def wait(self, seconds: float) -> bool:
        """Returns whether all readings have ended by then."""
        deadline = time.monotonic() + seconds
        return all(job.ended.wait(max(deadline - time.monotonic(), 0)) for job in list(self._last.values()))

    def _work(self, domain: str, job: Job, earlier: Job | None) -> None:
        try:
            if earlier:
                earlier.ended.wait()
            while (status := self._attempt(domain, job)) == TRY_LATER:
                time.sleep(_PAUSE_SECONDS)
            job.succeeded = status == 0
            with self._lock:
                if job.succeeded and self._last[domain] is job:
                    (self._due / domain).unlink(missing_ok=True)
        finally:
            self._close(domain, job)
            job.ended.set()

    def _attempt(self, domain: str, job: Job) -> int:
        if is_leased(self._database, domain):
            return TRY_LATER
        with self._places:
            self._close(domain, job)
            return self._crawls.reextract(domain) if count_present(self._database, domain) else 0

    def _close(self, domain: str, job: Job) -> None:
        """From now on, a change needs another reading."""
        with self._lock:
            if self._not_begun.get(domain) is job:
                del self._not_begun[domain]


def rereader_of(request: Request) -> Rereader:
    rereader: Rereader = request.app.state.rereader
    return rereader
