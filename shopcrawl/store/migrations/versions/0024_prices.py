"""Prices and stock over time, filled from the values and the history that are stored."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy import Boolean, Column, MetaData, Table

from shopcrawl.store.columns import ID, TABLE_OPTIONS, Moment, Number, name

revision = "0024"
down_revision = "0023"

metadata = MetaData()
points = Table(
    "shopcrawl_price_points",
    metadata,
    Column("page_id", ID, primary_key=True, autoincrement=False),
    Column("since", Moment, primary_key=True),
    Column("price", Number),
    Column("currency", name(8)),
    Column("availability", name(16)),
    **TABLE_OPTIONS,
    sqlite_with_rowid=False,
)
Table(
    "shopcrawl_price_marks",
    metadata,
    Column("page_id", ID, primary_key=True, autoincrement=False),
    Column("since", Moment, nullable=False),
    **TABLE_OPTIONS,
)

VIEW = """VIEW shopcrawl_price_history AS
SELECT s.code, p.domain, p.url, p.item_key AS item, o.price, o.currency, o.availability, o.since AS valid_from,
    (SELECT MIN(n.since) FROM shopcrawl_price_points n WHERE n.page_id = o.page_id AND n.since > o.since)
        AS valid_until,
    p.seen_at
FROM shopcrawl_products s
JOIN shopcrawl_matches m ON m.product_id = s.id
JOIN shopcrawl_pages p ON p.id = m.page_id
JOIN shopcrawl_price_points o ON o.page_id = m.page_id
WHERE m.doubt IS NULL AND (o.price IS NOT NULL OR o.availability IS NOT NULL)"""
CELLS = {"price": {"price": "number", "currency": "unit"}, "availability": {"availability": "value"}}
PAGES_AT_ONCE = 200


def upgrade() -> None:
    connection = op.get_bind()
    metadata.create_all(connection, checkfirst=True)
    if "is_routine" not in {column["name"] for column in sa.inspect(connection).get_columns("shopcrawl_history")}:
        op.add_column("shopcrawl_history", Column("is_routine", Boolean))
    if connection.dialect.name == "sqlite":
        op.execute("DROP VIEW IF EXISTS shopcrawl_price_history")
        op.execute(f"CREATE {VIEW}")
    else:
        op.execute(f"CREATE OR REPLACE {VIEW}")
    if connection.scalar(sa.select(points.c.page_id).limit(1)) is None:
        ids = connection.scalars(sa.text("SELECT id FROM shopcrawl_pages ORDER BY id")).all()
        for start in range(0, len(ids), PAGES_AT_ONCE):
            versions = _versions(connection, ids[start : start + PAGES_AT_ONCE])
            if rows := [point for key, own in versions.items() for point in _points(key, own)]:
                connection.execute(sa.insert(points), rows)


def _versions(connection: sa.Connection, ids: Any) -> dict[int, dict[str, list[Any]]]:
    """By page and parameter, the oldest first."""
    found: dict[int, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    names = ("page_id", "parameter", "unit", "value", "relevance", "status", "presence", "decision", "read_type")
    columns: list[Any] = [*map(sa.column, (*names, "suspicion", "misfit", "reopened")), sa.column("number", Number)]
    columns += [sa.column("found_at", Moment), sa.column("seen_at", Moment)]
    for table, end in (("shopcrawl_history", sa.column("replaced_at", Moment)), ("shopcrawl_values", sa.null())):
        query = sa.select(*columns, end.label("ended_at")).select_from(sa.table(table)).order_by("found_at")
        for row in connection.execute(query.where(sa.column("page_id").in_(ids), sa.column("parameter").in_(CELLS))):
            found[row.page_id][row.parameter].append(row)
    return found


def _points(page_id: int, versions: dict[str, list[Any]]) -> Iterator[dict[str, Any]]:
    changes: dict[datetime, dict[str, Any]] = defaultdict(dict)
    for parameter, rows in versions.items():
        for row, following in zip(rows, [*rows[1:], None], strict=True):
            if _was_sure(row) and not (following and following.read_type == "corrected"):
                changes[row.found_at] |= {cell: getattr(row, column) for cell, column in CELLS[parameter].items()}
                left_at = max(row.seen_at, row.found_at) + timedelta(microseconds=1)
                if end := row.ended_at if row.presence == "present" else left_at:
                    changes[end] |= dict.fromkeys(CELLS[parameter])
    offer = dict.fromkeys(("price", "currency", "availability"))
    for since in sorted(changes):
        if offer | changes[since] != offer:
            offer = offer | changes[since]
            yield {"page_id": page_id, "since": since, **offer}


def _was_sure(row: Any) -> bool:
    """A value that has left its page waits for review, however sure it was until then."""
    if row.presence == "present":
        return row.status in ("accepted", "confirmed")
    is_trusted = row.decision == "confirmed" if row.decision else row.relevance >= 0.9
    return is_trusted and not (row.suspicion or row.misfit or row.reopened)
