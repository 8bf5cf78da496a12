"""Values that are out of line. Most were held when they were stored; some show only in the mass."""

from collections.abc import Iterator
from statistics import median
from textwrap import shorten

import sqlalchemy as sa

from shopcrawl.store.value import write_values
from shopcrawl.store.watch.alerts import Alert, Trouble
from shopcrawl.store.watch.baselines import Baseline
from shopcrawl.store.watch.figures import Figures
from shopcrawl.store.watch.suspects import JUMP, unusual

SHIFT = 100
FEWEST_SHIFTED = 3
FEWEST_LEVELLED = 5
_LEVELLED = "these pages used to differ, and now all print the same"


def hold_shifted(connection: sa.Connection, figures: Figures, baseline: Baseline) -> None:
    """Where the range is wide, each new page's wrong number may fit in it, but their median does not."""
    for group, numbers in figures.newcomers(baseline.ranges).items():
        usual = baseline.ranges[group]
        shift = median(numbers) / usual.median
        if len(numbers) < FEWEST_SHIFTED or 1 / SHIFT < shift < SHIFT:
            continue
        for chunk in figures.first_values(group, usual.run_id):
            for value in chunk:
                ratio = float(value.number or 0) / usual.median
                if ratio >= JUMP if shift > 1 else 0 < ratio <= 1 / JUMP:
                    value.suspect(f"{unusual(usual, value.unit)}, and typically {usual.median:.10g}")
            write_values(connection, chunk)


def hold_levelled(connection: sa.Connection, figures: Figures, after_run: int) -> None:
    """A rule that has slipped onto the shop's name or its delivery charge gives every product the same value."""
    for parameter, text in figures.levelled(after_run, FEWEST_LEVELLED, _LEVELLED):
        for chunk in figures.new_values(parameter, text, after_run):
            for value in chunk:
                value.suspect(value.suspicion or _LEVELLED)
            write_values(connection, chunk)


def suspect_alerts(domain: str, figures: Figures) -> Iterator[Alert]:
    for key, suspects in figures.suspects().items():
        count, value = suspects.count, suspects.example
        waiting = (
            "a suspect value waits for review:" if count == 1 else f"{count} suspect values wait for review, such as"
        )
        yield Alert(
            domain,
            Trouble.SUSPECT,
            f"{waiting} '{shorten(value.text, 80)}', while {value.suspicion}",
            key,
            suspects.url,
        )


def release(connection: sa.Connection, figures: Figures, parameter: str) -> None:
    for chunk in figures.suspect_values(parameter):
        for value in chunk:
            value.suspect(None)
        write_values(connection, chunk)
