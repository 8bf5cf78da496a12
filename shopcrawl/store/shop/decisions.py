"""What people have decided. Of several decisions on one thing, the latest counts."""

from collections.abc import Collection
from dataclasses import dataclass, field, fields
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from shopcrawl.store.shop.tables import decisions


class Action(StrEnum):
    ACCEPTED = "accepted"
    CORRECTED = "corrected"
    REJECTED = "rejected"


@dataclass
class Decision:
    subject: str
    action: str
    decided_by: str
    product_id: int | None = None
    page_id: int | None = None
    parameter: str | None = None
    text: str | None = None
    evidence: dict[str, Any] = field(default_factory=dict)
    """What the person had before them: an `Evidence` for a value, and the codes and model numbers for a match."""
    decided_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    id: int | None = None
    answer_id: int | None = None
    """The answer to many values that it follows from."""


def record(connection: sa.Connection, decision: Decision) -> None:
    connection.execute(sa.insert(decisions), {key: cell for key, cell in vars(decision).items() if key != "id"})


def amend(connection: sa.Connection, decision: Decision) -> None:
    """Stores a changed `evidence`; the rest of a decision never changes."""
    connection.execute(sa.update(decisions).where(decisions.c.id == decision.id).values(evidence=decision.evidence))


def of_products(connection: sa.Connection, ids: Collection[int], *subjects: str) -> list[Decision]:
    return _load(connection, decisions.c.product_id.in_(ids) & decisions.c.subject.in_(subjects))


def of_pages(connection: sa.Connection, ids: Collection[int], *subjects: str) -> list[Decision]:
    return _load(connection, decisions.c.page_id.in_(ids) & decisions.c.subject.in_(subjects))


def _load(connection: sa.Connection, condition: sa.ColumnElement[bool]) -> list[Decision]:
    query = sa.select(*(decisions.c[each.name] for each in fields(Decision))).where(condition)
    return [Decision(*row) for row in connection.execute(query.order_by(decisions.c.id))]
