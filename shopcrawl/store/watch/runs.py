"""Past runs, without the files that they recorded."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from shopcrawl.base.messages import Message
from shopcrawl.store.models import runs

_CHUNK = 50


class PageErrors(NamedTuple):
    """The pages of a run that failed for one cause."""

    cause: Message
    pages: int
    url: str | None
    """An example."""


def errors_in(summary: Mapping[str, Any]) -> list[PageErrors]:
    """The most frequent first."""
    return [
        PageErrors(Message.restore(each["cause"], each.get("reason")), each.get("count", 1), each.get("url"))
        for each in summary.get("errors", ())
    ]


@dataclass(frozen=True)
class PastRun:
    id: int
    domain: str
    status: str
    started_at: datetime
    finished_at: datetime | None
    summary: Mapping[str, Any]
    """Until the run has ended, it only has the errors so far, and whether the run is partial."""

    @property
    def failure(self) -> Message | None:
        english = self.summary.get("failure")
        return Message.restore(english, self.summary.get("failure_reason")) if english else None

    @property
    def errors(self) -> list[PageErrors]:
        return errors_in(self.summary)

    @property
    def skipped(self) -> dict[Message, int]:
        """How many addresses were left out, by cause."""
        reasons, counts = self.summary.get("skipped_reasons", {}), self.summary.get("skipped", {})
        return {Message.restore(cause, reasons.get(cause)): count for cause, count in counts.items()}

    @property
    def warnings(self) -> list[Message]:
        return [Message.restore(each["note"], each["reason"]) for each in self.summary.get("warnings", ())]

    @property
    def is_partial(self) -> bool:
        """Whether it was never meant to cover the site."""
        return bool(self.summary.get("partial")) or not self.is_crawl

    @property
    def is_crawl(self) -> bool:
        return not self.summary.get("reextracted")

    @property
    def was_cut_short(self) -> bool:
        """Whether it was stopped or killed, or is still running. Such a run says nothing about the site's health."""
        return not self.finished_at or (self.status == "incomplete" and self.summary.get("reason") == "shutdown")

    @property
    def reached_the_end(self) -> bool:
        return self.status == "finished" and not self.is_partial


def crawled_domains(connection: sa.Connection) -> list[str]:
    return list(connection.scalars(sa.select(runs.c.domain).distinct()))


def past_runs(connection: sa.Connection, domain: str | None = None, up_to: int | None = None) -> Iterator[PastRun]:
    """Newest first. No cursor stays open, so the caller may stop at any run."""
    query = sa.select(*runs.c["id", "domain", "status", "started_at", "finished_at", "summary"])
    query = query.filter_by(**{"domain": domain} if domain else {}).order_by(runs.c.id.desc()).limit(_CHUNK)
    while rows := connection.execute(query if up_to is None else query.where(runs.c.id <= up_to)).all():
        yield from (
            PastRun(row.id, row.domain, row.status, row.started_at, row.finished_at, row.summary or {}) for row in rows
        )
        up_to = rows[-1].id - 1
