"""Yield over time: a bar for each run. The template draws it as SVG."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from shopcrawl.store.watch.runs import PastRun

WIDTH, HEIGHT = 720, 230
LEFT, TOP, BOTTOM = 52, 12, 204
_WIDEST_SLOT = 64
_LABEL_WIDTH = 60


@dataclass(frozen=True)
class Bar:
    run: PastRun
    x: float
    accepted: int
    review: int
    possible: int
    is_labelled: bool

    @property
    def is_whole(self) -> bool:
        """A run that has seen only a part of the site is lower for that reason alone."""
        return self.run.reached_the_end and not self.run.summary.get("resumed")


class Chart:
    width, height, left, bottom = WIDTH, HEIGHT, LEFT, BOTTOM

    def __init__(self, runs: Sequence[PastRun], parameter: str | None) -> None:
        """`runs` come newest first. With no `parameter`, the bars add up all parameters."""
        shown = [run for run in reversed(runs) if "fill" in run.summary and not run.is_partial]
        self.slot = min(_WIDEST_SLOT, (WIDTH - LEFT - 10) / (len(shown) or 1))
        apart = math.ceil(_LABEL_WIDTH / self.slot)
        self.bars = [
            Bar(run, LEFT + number * self.slot, *_counts(run, parameter), (len(shown) - 1 - number) % apart == 0)
            for number, run in enumerate(shown)
        ]
        self.ticks = _ticks(max((max(bar.possible, bar.accepted + bar.review) for bar in self.bars), default=0))

    @property
    def parameters(self) -> list[str]:
        return list(dict.fromkeys(key for bar in reversed(self.bars) for key in bar.run.summary["fill"]))

    @property
    def latest(self) -> PastRun:
        """The newest run that covered the whole site; if none did, the newest run."""
        return ([bar for bar in self.bars if bar.is_whole] or self.bars)[-1].run

    def y(self, count: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * count / self.ticks[-1], 1)


def _counts(run: PastRun, parameter: str | None) -> tuple[int, int, int]:
    rows = [counts for key, counts in run.summary["fill"].items() if parameter in (None, key)]
    accepted, review, possible = (sum(row[name] for row in rows) for name in ("accepted", "review", "products"))
    return accepted, review, possible


def _ticks(highest: int) -> range:
    """Round numbers, five steps at the most."""
    steps = (digit * 10**power for power in range(len(str(highest))) for digit in (1, 2, 5))
    step = next(step for step in steps if 5 * step >= highest)
    return range(0, max(highest, 1) + step, step)
