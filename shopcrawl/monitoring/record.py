"""How a domain's crawls have gone, and when the next one is due."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Self

import sqlalchemy as sa

from shopcrawl.extraction.sites.schedule import Schedule
from shopcrawl.store.watch.attempts import Attempt, last_attempt
from shopcrawl.store.watch.runs import PastRun, past_runs

TRY_LATER = 75
"""The exit status of a crawl whose domain is taken."""
RETRIES = (timedelta(minutes=15), timedelta(hours=1), timedelta(hours=4))
RESUMED_AT_ONCE = 2
START_UP = timedelta(minutes=2)
"""The longest that a crawl's process may take to start and take its lease."""
AT_ONCE = datetime(2000, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Record:
    """A domain's recent crawls of the whole site. Crawls of a part, and reextractions, do not count."""

    last: PastRun | None = None
    served: PastRun | None = None
    """The last one that did what its schedule asks: it reached the end, or a limit that the operator has set."""
    attempt: Attempt | None = None
    unwelcome_until: datetime = AT_ONCE
    """The site's latest `Retry-After`."""

    @classmethod
    def load(cls, connection: sa.Connection, domain: str) -> Self:
        last, served, until = None, None, AT_ONCE
        for run in past_runs(connection, domain):
            if asked := run.summary.get("retry_after"):
                until = max(until, datetime.fromisoformat(asked))
            if run.is_partial:
                continue
            last = last or run
            if run.status in ("finished", "incomplete") and not run.was_cut_short:
                served = run
                break
        return cls(last, served, last_attempt(connection, domain), until)

    @property
    def next_number(self) -> int:
        return self.attempt.number + 1 if self.attempt else 1

    @property
    def vain_attempt(self) -> Attempt | None:
        """The last attempt, unless a crawl has ended well since it began."""
        served_since = self.attempt and self.served and self.served.started_at >= self.attempt.started_at
        return None if served_since else self.attempt

    @property
    def attempted_run(self) -> PastRun | None:
        return self.last if self.last and self.attempt and self.last.started_at >= self.attempt.started_at else None

    def scheduled_at(self, schedule: Schedule) -> datetime:
        """The first scheduled time after the last good crawl, so one crawl makes up for any number of missed times."""
        return schedule.after(self.served.started_at) if self.served else AT_ONCE

    def due_at(self, schedule: Schedule) -> datetime:
        """When the next crawl should start, given that none is running."""
        return max(self.scheduled_at(schedule), self.unwelcome_until, self._retry_at(schedule))

    def _retry_at(self, schedule: Schedule) -> datetime:
        if self.last and self.last.status == "blocked":
            return schedule.after((self.last.finished_at or self.last.started_at) + RETRIES[-1])
        attempt, run = self.vain_attempt, self.attempted_run
        if attempt is None:
            return AT_ONCE
        ended_at = attempt.ended_at or (run.started_at if run else attempt.started_at + START_UP)
        status = attempt.exit_status
        cut_short = run.was_cut_short if run else status is None or status < 0 or status == TRY_LATER
        retry = attempt.streak - RESUMED_AT_ONCE * cut_short
        if retry <= 0:
            return ended_at
        return ended_at + RETRIES[retry - 1] if retry <= len(RETRIES) else schedule.after(ended_at + RETRIES[-1])
