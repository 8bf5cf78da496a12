"""What people have decided. Of several decisions on one thing, the latest counts."""

from collections.abc import Collection
from dataclasses import dataclass, field, fields
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from shopcrawl.store.ledger.entries import Entry, Kind, add_entry
from shopcrawl.store.models import pages
from shopcrawl.store.shop.marks import touch_products
from shopcrawl.store.shop.tables import decisions

WITHDRAWN = "withdrawn"
"""The subject of a decision that has been undone. Nothing reads those."""
RETURNED = "returned"
"""The action of giving a value back to its sources, and the subject of the decisions that this has set aside."""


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


def record(connection: sa.Connection, decision: Decision, **state: Any) -> None:
    """`state` is for its entry in the ledger. One that follows from an answer has none of its own."""
    row = {key: cell for key, cell in vars(decision).items() if key != "id"}
    [number] = connection.execute(sa.insert(decisions), row).inserted_primary_key or [0]
    if not decision.answer_id:
        page = connection.execute(sa.select(*pages.c["domain", "url"]).where(pages.c.id == decision.page_id)).first()
        domain, url = page or (None, None)
        about = (domain, decision.product_id, url, decision.parameter, decision.text)
        add_entry(connection, Entry(decision.subject, decision.action, decision.decided_by, *about, number, state))


def return_to_sources(connection: sa.Connection, product_id: int, key: str, by: str) -> bool:
    """Sets aside all decisions on the value. Returns whether there were any."""
    if not (ids := [each.id for each in of_products(connection, [product_id], Kind.VALUE) if each.parameter == key]):
        return False
    connection.execute(sa.update(decisions).where(decisions.c.id.in_(ids)).values(subject=RETURNED))
    add_entry(connection, Entry(Kind.VALUE, RETURNED, by, product_id=product_id, parameter=key, state={"ids": ids}))
    touch_products(connection, [product_id])
    return True


def amend(connection: sa.Connection, decision: Decision) -> None:
    """Stores a changed `evidence`; the rest of a decision never changes."""
    connection.execute(sa.update(decisions).where(decisions.c.id == decision.id).values(evidence=decision.evidence))


def of_products(connection: sa.Connection, ids: Collection[int], *subjects: str) -> list[Decision]:
    return load_decisions(connection, decisions.c.product_id.in_(ids) & decisions.c.subject.in_(subjects))


def of_pages(connection: sa.Connection, ids: Collection[int], *subjects: str) -> list[Decision]:
    return load_decisions(connection, decisions.c.page_id.in_(ids) & decisions.c.subject.in_(subjects))


def load_decisions(connection: sa.Connection, condition: sa.ColumnElement[bool]) -> list[Decision]:
    query = sa.select(*(decisions.c[each.name] for each in fields(Decision))).where(condition)
    return [Decision(*row) for row in connection.execute(query.order_by(decisions.c.id))]
