"""Past runs, without the files that they recorded."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from shopcrawl.store.models import runs

_CHUNK = 50


@dataclass(frozen=True)
class Run:
    id: int
    domain: str
    status: str
    started_at: datetime
    finished_at: datetime | None
    summary: Mapping[str, Any]
    """Empty until the run has ended."""

    @property
    def is_partial(self) -> bool:
        """Whether it was never meant to cover the site."""
        return bool(self.summary.get("partial")) or not self.is_crawl

    @property
    def is_crawl(self) -> bool:
        return not self.summary.get("reextracted")

    @property
    def was_cut_short(self) -> bool:
        """By a signal, which says nothing of the site. That includes one that is still running."""
        return not self.finished_at or (self.status == "incomplete" and self.summary.get("reason") == "shutdown")

    @property
    def reached_the_end(self) -> bool:
        return self.status == "finished" and not self.is_partial


def crawled_domains(connection: sa.Connection) -> list[str]:
    return list(connection.scalars(sa.select(runs.c.domain).distinct()))


def past_runs(connection: sa.Connection, domain: str | None = None, up_to: int | None = None) -> Iterator[Run]:
    """Newest first. No cursor stays open, so the caller may stop at any run."""
    query = sa.select(*runs.c["id", "domain", "status", "started_at", "finished_at", "summary"])
    query = query.filter_by(**{"domain": domain} if domain else {}).order_by(runs.c.id.desc()).limit(_CHUNK)
    while rows := connection.execute(query if up_to is None else query.where(runs.c.id <= up_to)).all():
        yield from (
            Run(row.id, row.domain, row.status, row.started_at, row.finished_at, row.summary or {}) for row in rows
        )
        up_to = rows[-1].id - 1
