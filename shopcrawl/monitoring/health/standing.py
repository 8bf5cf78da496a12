"""Where a domain stands between runs: what only its files, its schedule and the clock can tell."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Self

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import as_message, message
from shopcrawl.extraction.sites.schedule import Schedule
from shopcrawl.monitoring.health.checks import failure_alerts
from shopcrawl.monitoring.record import Record
from shopcrawl.monitoring.timetable import Entry
from shopcrawl.store.database import Database
from shopcrawl.store.leases import is_leased
from shopcrawl.store.watch.alerts import Alert, Trouble
from shopcrawl.store.watch.figures import Figures
from shopcrawl.workspace import Workspace

GRACE = timedelta(hours=6)
"""A crawl may wait this long for its turn, and a running one may store nothing for this long."""


@dataclass(frozen=True)
class Standing:
    domain: str
    entry: Entry
    record: Record
    written_at: datetime | None
    """When the site file was last changed."""
    active_at: datetime | None = None
    """While it is being crawled: the last sign of progress."""

    @classmethod
    def load(cls, workspace: Workspace, database: Database | None, domain: str, entry: Entry) -> Self:
        path = workspace.site_path(domain)
        written_at = datetime.fromtimestamp(path.stat().st_mtime, UTC) if path.exists() else None
        if database is None:
            return cls(domain, entry, Record(), written_at)
        # Before and after, so that a crawl that begins or ends meanwhile does not pass for a killed one.
        leased = is_leased(database, domain)
        with database.reading() as connection:
            record = Record.load(connection, domain)
        if not (leased or (record.last and record.last.status == "running" and is_leased(database, domain))):
            return cls(domain, entry, record, written_at)
        with database.reading() as connection:
            signs = Figures(connection, domain).seen_at(), record.last.started_at if record.last else None
        return cls(domain, entry, record, written_at, max(filter(None, signs), default=datetime.now(UTC)))

    @property
    def is_running(self) -> bool:
        return self.active_at is not None

    @property
    def due_at(self) -> datetime | None:
        return self.record.due_at(self.entry) if isinstance(self.entry, Schedule) and not self.is_running else None

    def alerts(self, now: datetime) -> Iterator[Alert]:
        last = self.record.last
        if isinstance(self.entry, InputError):
            yield Alert(self.domain, Trouble.FILE, as_message(self.entry))
        if last and last.status in (Trouble.FAILED, Trouble.BLOCKED):
            yield from failure_alerts(last)
            return
        if last and not last.finished_at and not self.is_running:
            yield Alert(
                self.domain,
                Trouble.FAILED,
                message("alert.killed", "the last crawl was killed; the next one carries on"),
            )
        since = self._awaited_since()
        if since and now - max(since, self.active_at or since) > GRACE:
            due = f"{since:%Y-%m-%d %H:%M}"
            if self.is_running:
                late = message("alert.stalled", "the crawl due on {due} UTC has stopped storing pages", due=due)
            else:
                late = message("alert.overdue", "the crawl due on {due} UTC has not been done", due=due)
            yield Alert(self.domain, Trouble.OVERDUE, late)

    def _awaited_since(self) -> datetime | None:
        if not isinstance(self.entry, Schedule):
            return None
        return self.record.scheduled_at(self.entry) if self.record.served else self.written_at
