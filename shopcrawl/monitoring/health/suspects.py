"""Suspect values that show only when a whole run is looked at, and the alerts for all suspect values."""

from collections.abc import Iterator
from statistics import median
from textwrap import shorten

import sqlalchemy as sa

from shopcrawl.base.messages import Message, message, plural
from shopcrawl.store.reasons import storable_reason
from shopcrawl.store.shop.marks import touch_pages
from shopcrawl.store.value import write_values
from shopcrawl.store.watch.alerts import Alert, Trouble
from shopcrawl.store.watch.baselines import Baseline, Range
from shopcrawl.store.watch.figures import Figures
from shopcrawl.store.watch.suspects import JUMP, amount

SHIFT = 100
FEWEST_SHIFTED = 3
FEWEST_LEVELLED = 5
_LEVELLED = message("suspect.levelled", "these pages used to differ, and now all print the same")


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
                    value.suspicion = _shifted(usual, value.unit)
            write_values(connection, chunk)


def _shifted(usual: Range, unit: str | None) -> Message:
    return message(
        "suspect.shifted",
        "other pages have {low} to {high}, and typically {median}",
        low=amount(usual.low),
        high=amount(usual.high, unit),
        median=amount(usual.median),
    )


def hold_levelled(connection: sa.Connection, figures: Figures, after_run: int) -> None:
    """A rule that has slipped onto the shop's name or its delivery charge gives every product the same value."""
    for parameter, text in figures.levelled(after_run, FEWEST_LEVELLED, _LEVELLED):
        for chunk in figures.new_values(parameter, text, after_run):
            for value in chunk:
                value.suspicion = value.suspicion or _LEVELLED
            write_values(connection, chunk)


def suspect_alerts(domain: str, figures: Figures) -> Iterator[Alert]:
    for key, suspects in figures.suspects().items():
        waiting = plural(
            "alert.suspect",
            "a suspect value waits for review: '{text}', while {cause}",
            "{n} suspect values wait for review, such as '{text}', while {cause}",
            n=suspects.count,
            text=shorten(suspects.example.text, 80),
            cause=suspects.example.suspicion,
        )
        yield Alert(domain, Trouble.SUSPECT, waiting, key, suspects.url)


def release(connection: sa.Connection, figures: Figures, parameter: str) -> list[tuple[object, ...]]:
    """Returns each value's item, parameter, suspicion and its code, by which it can be held again."""
    released: list[tuple[object, ...]] = []
    for chunk in figures.suspect_values(parameter):
        for value in chunk:
            released.append((value.page_id, parameter, value.suspicion, storable_reason(value.suspicion)))
            value.suspicion = None
        write_values(connection, chunk)
        touch_pages(connection, [value.page_id for value in chunk])
    return released
