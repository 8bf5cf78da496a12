"""What is normal for a site. Only sound figures enter it, so a fault never becomes normal by lasting."""

from dataclasses import dataclass, field
from typing import NamedTuple

import sqlalchemy as sa

from shopcrawl.store.database import upsert
from shopcrawl.store.watch.tables import baselines

_REMEMBERED = 30

Group = tuple[str | None, str, str | None]
"""Numbers that can be compared: a category, a parameter and a unit."""


class Count(NamedTuple):
    found: int
    among: int


class Range(NamedTuple):
    low: float
    median: float
    high: float
    run_id: int
    """The run after which it was measured."""


@dataclass
class Baseline:
    counts: dict[str, list[Count]] = field(default_factory=dict)
    """The last sound values of each figure. There are many, so that a slow decline shows too."""
    ranges: dict[Group, Range] = field(default_factory=dict)

    def remember(self, figure: str, count: Count) -> None:
        others = [each for each in self.counts.get(figure, ()) if each != count]
        self.counts[figure] = [*others, count][-_REMEMBERED:]


def load_baseline(connection: sa.Connection, domain: str) -> Baseline:
    row = connection.execute(sa.select(baselines).where(baselines.c.domain == domain)).first()
    if row is None:
        return Baseline()
    counts = {figure: [Count(*each) for each in seen] for figure, seen in row.counts.items()}
    return Baseline(counts, {tuple(group): Range(*numbers) for group, numbers in row.ranges})


def save_baseline(connection: sa.Connection, domain: str, baseline: Baseline) -> None:
    row = {"domain": domain, "counts": baseline.counts, "ranges": list(baseline.ranges.items())}
    upsert(connection, baselines, ["domain"], [row])
