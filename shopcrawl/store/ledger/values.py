"""A page's value as JSON data, for an entry that has to restore it."""

from datetime import datetime
from decimal import Decimal
from typing import Any

from shopcrawl.store.value import Value

_NUMBERS, _MOMENTS = ("number", "number2", "number3"), ("found_at", "seen_at", "decided_at")


def packed(value: Value) -> dict[str, Any]:
    return {name: str(cell) if isinstance(cell, Decimal | datetime) else cell for name, cell in value.row().items()}


def unpacked(data: dict[str, Any]) -> Value:
    numbers = {name: Decimal(data[name]) for name in _NUMBERS if data[name] is not None}
    return Value.from_row(
        data | numbers | {name: datetime.fromisoformat(data[name]) for name in _MOMENTS if data[name]}
    )
