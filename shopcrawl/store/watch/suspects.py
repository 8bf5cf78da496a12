"""Numbers too far from the earlier ones to be believed. They wait for review from the moment that they are stored."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.reading import Reading
from shopcrawl.store.conversion import refit
from shopcrawl.store.models import history
from shopcrawl.store.value import Value
from shopcrawl.store.watch.baselines import Baseline, Range, load_baseline

JUMP = 10
"""The factor from a page's earlier value that is suspect: a lost decimal comma, or cm for mm, makes this much."""
OUTSIDE = 50
"""The factor beyond the lowest or highest value of other pages that is suspect. Products differ, so it is large."""
_MOST_LOOKED_BACK = 50


class SuspectFinder:
    """Checks the new values of one batch. `replaced` is the history that the batch has not written yet."""

    def __init__(self, connection: sa.Connection, replaced: Sequence[dict[str, Any]]) -> None:
        self._connection, self._replaced = connection, replaced
        self._baselines: dict[str, Baseline] = {}

    def check(self, new: Value, old: Value | None, reading: Reading, parameter: Parameter | None) -> None:
        """Sets the suspicion of `new`. A mere suggestion is checked too, since a later crawl may find it surely."""
        if new.number is None:
            return
        if old and (sound := self._last_sound(old, parameter)):
            new.suspicion = _jump(sound, new)
        elif old and old.suspicion and not _jump(old, new):
            new.suspicion = old.suspicion
        elif usual := self._range(reading, new):
            far = new.number > usual.high * OUTSIDE or 0 < new.number < usual.low / OUTSIDE
            new.suspicion = _outside(usual, new.unit) if far else None

    def _last_sound(self, old: Value, parameter: Parameter | None) -> Value | None:
        if old.is_sound:
            return old
        sound = next((value for value in self._earlier(old) if value.is_sound), None)
        # History is not converted when the catalog changes.
        if sound and parameter and parameter.unit and sound.unit != parameter.unit:
            refit(sound, parameter)
        return sound if sound and sound.is_sound else None

    def _earlier(self, value: Value) -> Iterator[Value]:
        key = {"page_id": value.page_id, "parameter": value.parameter}
        yield from (Value.from_row(row) for row in reversed(self._replaced) if key.items() <= row.items())
        query = sa.select(history).filter_by(**key).order_by(history.c.id.desc()).limit(_MOST_LOOKED_BACK)
        yield from map(Value.from_row, self._connection.execute(query).mappings().all())

    def _range(self, reading: Reading, value: Value) -> Range | None:
        if reading.domain not in self._baselines:
            self._baselines[reading.domain] = load_baseline(self._connection, reading.domain)
        return self._baselines[reading.domain].ranges.get((reading.category, value.parameter, value.unit))


def _outside(usual: Range, unit: str | None) -> Message:
    return message(
        "suspect.outside", "other pages have {low} to {high}", low=amount(usual.low), high=amount(usual.high, unit)
    )


def amount(number: float, unit: str | None = None) -> Message:
    """A number with its unit, for a note. Each language writes it with its own decimal mark."""
    rounded = Decimal(f"{number:.10g}")
    if unit:
        return message("suspect.amount", "{number} {unit}", number=rounded, unit=unit)
    return message("suspect.number", "{number}", number=rounded)


def _jump(old: Value, new: Value) -> Message | None:
    """Why `new` is too far from `old`, if it is. Units can differ only as currencies: the rest are converted."""
    # The sides may have changed places.
    pairs = zip(sorted(old.numbers, reverse=True), sorted(new.numbers, reverse=True), strict=False)
    jumped = any(_is_far(then, now) for then, now in pairs if then)
    if jumped or (old.unit and new.unit and old.unit != new.unit):
        return message("suspect.jump", "it was '{text}'", text=" ".join(old.text.split()))
    return None


def _is_far(then: Decimal, now: Decimal) -> bool:
    return not abs(then) / JUMP < abs(now) < abs(then) * JUMP
