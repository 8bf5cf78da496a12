"""One run of a site against the database, from taking its lease to giving it back."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING, Any, Self, TypeVar

import sqlalchemy as sa

from shopcrawl.base.errors import ShopcrawlError
from shopcrawl.base.messages import as_message, message
from shopcrawl.crawl.profiling import Profiling
from shopcrawl.crawl.summary import Summary
from shopcrawl.extraction.wanted import EVERYTHING, Wanted
from shopcrawl.monitoring.drops import check_prices
from shopcrawl.monitoring.health import Alert, check_run
from shopcrawl.shop.crawling import after_run
from shopcrawl.store import Store
from shopcrawl.store.batch import Batch, Saved
from shopcrawl.store.crawls.journal import drop_journal, write_journal
from shopcrawl.store.crawls.runs import finish_run, note_run, start_run, summaries_since
from shopcrawl.store.database import OutageError
from shopcrawl.store.learning.lessons import sync_pins
from shopcrawl.store.leases import BusyError, release_lease, renew_lease, take_lease
from shopcrawl.store.snapshots import Snapshots, prune_snapshots
from shopcrawl.workspace import Workspace

if TYPE_CHECKING:
    from scrapy.settings import BaseSettings

T = TypeVar("T")
logger = logging.getLogger(__name__)
LEASE_SECONDS = 120
PATIENCE_SECONDS = 120
_REMEMBERED = timedelta(days=30)


@dataclass(frozen=True)
class Terms:
    """The settings of a run."""

    lease_seconds: float = LEASE_SECONDS
    patience_seconds: float = PATIENCE_SECONDS
    """For how long a database that is down or full is tried again."""
    wanted: Wanted = EVERYTHING
    scope: str | None = None
    """Names the job that the stored frontier is for; None for a run that keeps none."""
    webhook: str | None = None

    @classmethod
    def of(cls, settings: "BaseSettings", wanted: Wanted = EVERYTHING, scope: str | None = None) -> Self:
        lease, patience = map(settings.getfloat, ("SHOPCRAWL_LEASE_SECONDS", "SHOPCRAWL_DATABASE_PATIENCE"))
        return cls(lease, patience, wanted, scope, settings["SHOPCRAWL_WEBHOOK_URL"])


class Run:
    """Its methods block. They raise `BusyError` or `OutageError` where the run cannot go on."""

    def __init__(self, store: Store, workspace: Workspace, summary: Summary, terms: Terms) -> None:
        self.store, self._workspace, self._summary, self._terms = store, workspace, summary, terms
        self._domain = summary.site.domain
        texts = workspace.texts(summary.site)
        self.earlier = summaries_since(store.database, self._domain, datetime.now(UTC) - _REMEMBERED)
        """The summaries of the last month's runs."""
        if not summary.reextracted:
            self._check_welcome()
        self._profiling = Profiling(store.database, summary)
        with store.database.writing() as connection:
            self.id = start_run(connection, self._domain, *texts, summary.extent() if summary.partial else None)
            take_lease(connection, self._domain, self.id, terms.lease_seconds)
            sync_pins(connection, self._domain, summary.site.file.labels)
            if terms.scope:
                drop_journal(connection, self._domain, except_scope=terms.scope)
        self._ended = threading.Event()
        threading.Thread(target=self._keep_lease, daemon=True).start()

    def save(self, batch: Batch) -> None:
        """If the batch cannot be stored, its pages are stored one by one, and only the bad ones are lost."""
        try:
            saved = self.patiently(self._write, batch)
        except (BusyError, OutageError):
            raise
        except Exception as error:
            if not batch.readings:
                raise
            if len(batch) == 1 and not batch.queued:
                self._summary.lose(batch.readings[0].url, str(error)[:300])
                return
            for part in batch.singly():
                self.save(part)
        else:
            self._summary.count(batch, saved)
            self.patiently(self._profiling.note, batch)
            if self._summary.events or batch.unchanged or any(reading.events for reading in batch.readings):
                self._summary.events = self.patiently(self.store.count_events, self.id)

    def finish(self) -> None:
        """Records the run's end, and does what follows from its values."""
        summary = self._summary
        try:
            if summary.ended_as_asked and not summary.fatal:
                self.patiently(self._profiling.finish, self.id)
            self._record_end()
            settle = partial(after_run, self.store, self._workspace, self._domain)
            summary.alerts = list(map(str, check_run(self.store, summary.site, self.id, self._terms.webhook, settle)))
            summary.alerts += map(str, self._check_prices())
            prune_snapshots(self.store.database)
        except ShopcrawlError as error:
            summary.fatal = summary.fatal or as_message(error)
        finally:
            self._ended.set()
            with suppress(ShopcrawlError), self.store.database.writing() as connection:
                if release_lease(connection, self.id):
                    finish_run(connection, self.id, summary.status, summary.plain())

    def patiently(self, work: Callable[..., T], *args: Any) -> T:
        """Does `work`, and tries again while the database is down or full."""
        deadline, pause = time.monotonic() + self._terms.patience_seconds, 0.5
        while True:
            try:
                return work(*args)
            except OutageError as error:
                if (left := deadline - time.monotonic()) <= 0:
                    raise
                logger.warning("%s; trying again for up to %.0f s", error, left)
                time.sleep(min(pause, left))
                pause = min(2 * pause, 15)

    def _check_prices(self) -> list[Alert]:
        about = self._workspace, self._domain, self.id, self._terms.webhook
        return check_prices(self.store.database, *about, quiet=self._summary.reextracted)

    def _check_welcome(self) -> None:
        asked = filter(None, (each.get("retry_after") for each in self.earlier))
        until = max(map(datetime.fromisoformat, asked), default=None)
        if until and until > datetime.now(UTC):
            moment = f"{until:%Y-%m-%d %H:%M}"
            raise BusyError(
                message(
                    "run.unwelcome",
                    "{domain} has asked for no requests until {until} UTC",
                    domain=self._domain,
                    until=moment,
                )
            )

    def _record_end(self) -> None:
        summary = self._summary
        with self._writing() as connection:
            # After an outage the next crawl starts anew, since the links that it would go by were not seen.
            if self._terms.scope and (summary.reason == "finished" or summary.outage) and not summary.fatal:
                drop_journal(connection, self._domain)
            finish_run(connection, self.id, summary.status, summary.plain())

    def _write(self, batch: Batch) -> Saved:
        snapshots = Snapshots(reading.page.html for reading in batch.readings)
        with self._writing() as connection:
            if self._terms.scope:
                write_journal(connection, self._domain, self._terms.scope, batch.queued, batch.done())
            if errors := self._summary.plain_errors():
                note_run(connection, self.id, self._summary.extent() | {"errors": errors})
            return batch.write(connection, self.id, snapshots, self._terms.wanted)

    @contextmanager
    def _writing(self) -> Iterator[sa.Connection]:
        with self.store.database.writing() as connection:
            renew_lease(connection, self.id, self._terms.lease_seconds)
            yield connection

    def _keep_lease(self) -> None:
        while not self._ended.wait(self._terms.lease_seconds / 4):
            # The next save meets the same fault, and reports it.
            with suppress(ShopcrawlError), self._writing():
                pass
