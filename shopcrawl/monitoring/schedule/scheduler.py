"""The loop of `shopcrawl schedule`. All that it must remember is in the database, so any number of them may run."""

import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import UTC, datetime
from typing import NamedTuple, Protocol

from shopcrawl.base.errors import InputError, ShopcrawlError
from shopcrawl.monitoring.delivery.alerts import DELIVERY
from shopcrawl.monitoring.delivery.progress import Progress
from shopcrawl.monitoring.health.standing import Standing
from shopcrawl.monitoring.health.webhook import send_alerts
from shopcrawl.monitoring.record import AT_ONCE
from shopcrawl.monitoring.schedule.crawls import Crawls
from shopcrawl.monitoring.schedule.log import note
from shopcrawl.monitoring.timetable import Entry, Schedules
from shopcrawl.store.database import Database
from shopcrawl.store.leases import live_leases
from shopcrawl.store.watch.alerts import Alert, Trouble, open_alerts, replace_alerts
from shopcrawl.workspace import Workspace

LOOK_SECONDS = 15
WEBHOOK_RETRY_SECONDS = 300
_OWN_ALERTS = (Trouble.FILE, Trouble.OVERDUE)


class Due(NamedTuple):
    since: datetime
    domain: str
    number: int
    """The number of the attempt to make."""


class Runner(Protocol):
    def start(self, due: Sequence[Due]) -> list[str]:
        """Starts as many as it can, and returns their domains. The others are offered again."""

    def reap(self) -> list[bool]:
        """For each crawl that has ended since the last call, whether all is well."""

    @property
    def is_busy(self) -> bool: ...

    def stop(self) -> None: ...


class LocalRunner:
    def __init__(self, crawls: Crawls, most: int) -> None:
        self._crawls, self._most, self._threads = crawls, most, ThreadPoolExecutor(most)
        self._running: dict[str, Future[bool]] = {}

    def start(self, due: Sequence[Due]) -> list[str]:
        taken = [each for each in due if each.domain not in self._running][: self._most - len(self._running)]
        self._running |= {each.domain: self._threads.submit(self._attempt, each) for each in taken}
        return [each.domain for each in taken]

    def reap(self) -> list[bool]:
        return [self._running.pop(domain).result() for domain, crawl in list(self._running.items()) if crawl.done()]

    @property
    def is_busy(self) -> bool:
        return bool(self._running)

    def stop(self) -> None:
        self._crawls.stopping.set()
        self._threads.shutdown()

    def _attempt(self, due: Due) -> bool:
        try:
            return self._crawls.attempt(due.domain, due.number)
        except (ShopcrawlError, OSError) as error:
            note(f"{due.domain}: error: {error}")
            # Perhaps nothing was recorded, and it is still due.
            self._crawls.stopping.wait(LOOK_SECONDS)
            return False


class Scheduler:
    def __init__(self, workspace: Workspace, database: Database, runner: Runner) -> None:
        self._workspace, self._database, self._runner = workspace, database, runner
        self._schedules = Schedules(workspace.root)
        self._said: dict[str, list[str]] = {}
        self._standings: list[Standing] = []
        self._round_at: datetime | None = None
        self._send_at = 0.0
        self._well = True
        self.stopping = threading.Event()

    def run_once(self) -> bool:
        """Crawls each due domain once. Says whether every file is valid and every crawl has ended well."""
        taken: set[tuple[str, int]] = set()
        try:
            while not self.stopping.is_set():
                due = [each for each in self.due() if _job(each) not in taken]
                started = self._runner.start(due)
                taken.update(_job(each) for each in due if each.domain in started)
                if not self._runner.is_busy:
                    break
                self._pause()
        finally:
            self._runner.stop()
        if not taken:
            note(f"nothing is due{self._outlook()}")
        return self._well

    def run_for_ever(self) -> None:
        try:
            while not self.stopping.is_set():
                try:
                    self._runner.start(self.due())
                except ShopcrawlError as error:
                    note(f"error: {error}")
                self._pause()
        finally:
            self._runner.stop()

    def due(self) -> list[Due]:
        """The longest waiting come first. Also raises the `file` and `overdue` alerts, and sends unsent ones."""
        now, due = datetime.now(UTC), []
        self._standings = [self._look_at(domain, entry, now) for domain, entry in self._schedules.current().items()]
        for standing in self._standings:
            if standing.due_at and standing.due_at <= now:
                due.append(Due(standing.due_at, standing.domain, standing.record.next_number))
        due = self._with_round(due, now)
        # Only now: a crawl that took its lease while the records were read would have passed for a dead one.
        leased = live_leases(self._database)
        return sorted(each for each in due if each.domain not in leased)

    def _with_round(self, due: list[Due], now: datetime) -> list[Due]:
        """Adds what the deliveries' round needs next: its import, its crawls, or once those have ended, delivering."""
        progress = Progress.load(Workspace(self._workspace.root), self._database)
        self._round_at, is_taken = progress.next_round_at, progress.round.is_taken
        self._well &= not progress.fault
        self._raise(DELIVERY, progress.alerts(now), is_running=is_taken)
        step = [Due(AT_ONCE, DELIVERY, progress.round.number)] if progress.next_stage(now) and not is_taken else []
        if progress.is_importing(now):
            return step
        wanted, must_wait = progress.crawls(self._standings, now)
        for each in wanted:
            if not each.due_at:
                last = each.record.last
                due.append(Due(last.started_at if last else AT_ONCE, each.domain, each.record.next_number))
        return due if must_wait else [*step, *due]

    def _outlook(self) -> str:
        """The end of the line "nothing is due": which crawl comes next."""
        if not self._round_at and all(each.entry is None for each in self._standings):
            return '; no site file has a line such as schedule: "30 2 * * *"'
        times = [(self._round_at, DELIVERY), *((each.due_at, each.domain) for each in self._standings)]
        if first := min(((moment, domain) for moment, domain in times if moment), default=None):
            return f"; next is {first[1]}, on {first[0].astimezone():%Y-%m-%d %H:%M%z}"
        return ""

    def _look_at(self, domain: str, entry: Entry, now: datetime) -> Standing:
        standing = Standing.load(self._workspace, self._database, domain, entry)
        found = [alert for alert in standing.alerts(now) if alert.kind in _OWN_ALERTS]
        self._well &= not isinstance(entry, InputError)
        self._raise(domain, found, is_running=standing.is_running)
        return standing

    def _raise(self, domain: str, found: list[Alert], *, is_running: bool) -> None:
        with self._database.reading() as connection:
            stored = [alert for alert in open_alerts(connection, domain) if alert.kind in _OWN_ALERTS]
        lines = list(map(str, found))
        if lines != list(map(str, stored)):
            with self._database.writing() as connection:
                replace_alerts(connection, domain, _OWN_ALERTS, found)
        for line in lines if lines != self._said.get(domain) else ():
            note(line)
        self._said[domain] = lines
        # A running crawl sends its own.
        if not is_running and time.monotonic() >= self._send_at and not send_alerts(self._database, domain):
            self._send_at = time.monotonic() + WEBHOOK_RETRY_SECONDS

    def _pause(self) -> None:
        """Waits until it is time to look again, or a crawl has made room."""
        deadline = time.monotonic() + LOOK_SECONDS
        while time.monotonic() < deadline and not self.stopping.is_set():
            if ended := self._runner.reap():
                self._well &= all(ended)
                return
            # Not `stopping.wait`, whose lock a signal handler on this thread would need.
            time.sleep(0.1)


def _job(due: Due) -> tuple[str, int]:
    """What `run_once` does once: a domain's crawl, and each step of the round."""
    return due.domain, due.number if due.domain == DELIVERY else 0
