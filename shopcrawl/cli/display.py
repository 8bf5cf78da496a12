"""Values as the tables show them."""

from collections.abc import Sequence
from decimal import Decimal


def converted(numbers: Sequence[Decimal], unit: str | None, value: str | None) -> str:
    shown = " | ".join(f"{round(number, 4).normalize():f}" for number in numbers)
    return value or f"{shown} {unit or ''}".strip() if value or numbers else ""
