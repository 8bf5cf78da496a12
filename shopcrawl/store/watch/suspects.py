"""Numbers too far from the earlier ones to be believed. They wait for review from the moment that they are stored."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

import sqlalchemy as sa

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.reading import Reading
from shopcrawl.store.conversion import refit
from shopcrawl.store.models import history
from shopcrawl.store.value import Value
from shopcrawl.store.watch.baselines import Baseline, Range, load_baseline

JUMP = 10
"""Against the page's own earlier value. A lost decimal comma, or centimetres for millimetres, makes this much."""
OUTSIDE = 50
"""Against the lowest and the highest value of other pages, which differ for good reasons."""
_MOST_LOOKED_BACK = 50


class Judge:
    """For one batch. `replaced` is the history that the batch has not written yet."""

    def __init__(self, connection: sa.Connection, replaced: Sequence[dict[str, Any]]) -> None:
        self._connection, self._replaced = connection, replaced
        self._baselines: dict[str, Baseline] = {}

    def judge(self, new: Value, old: Value | None, reading: Reading, parameter: Parameter | None) -> None:
        """Also a mere suggestion, which a later crawl may find surely."""
        if new.number is None:
            return
        if old and (sound := self._last_sound(old, parameter)):
            new.suspect(_jump(sound, new))
        elif old and old.suspicion and not _jump(old, new):
            new.suspect(old.suspicion)
        elif usual := self._range(reading, new):
            far = new.number > usual.high * OUTSIDE or 0 < new.number < usual.low / OUTSIDE
            new.suspect(unusual(usual, new.unit) if far else None)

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


def unusual(usual: Range, unit: str | None) -> str:
    return f"other pages have {usual.low:.10g} to {usual.high:.10g} {unit or ''}".strip()


def _jump(old: Value, new: Value) -> str | None:
    """Another unit is another currency: everything else is converted to the parameter's."""
    # The sides may have changed places.
    pairs = zip(sorted(old.numbers, reverse=True), sorted(new.numbers, reverse=True), strict=False)
    jumped = any(_is_far(then, now) for then, now in pairs if then)
    return f"it was '{old.text}'" if jumped or (old.unit and new.unit and old.unit != new.unit) else None


def _is_far(then: Decimal, now: Decimal) -> bool:
    return not abs(then) / JUMP < abs(now) < abs(then) * JUMP
