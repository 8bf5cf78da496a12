"""Events get closing hours, series and corrections; a site gets answers; and a view shows each event once."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy import JSON, Column, Date, Double, MetaData, Table

from shopcrawl.store.columns import HOUR, ID, TABLE_OPTIONS, LongText, Moment, name

revision = "0025"
down_revision = "0024"

SIGHTINGS, EVENTS = "shopcrawl_event_sightings", "shopcrawl_event_records"

answers = Table(
    "shopcrawl_event_answers",
    MetaData(),
    Column("id", ID, primary_key=True),
    Column("domain", name(255), nullable=False),
    Column("city", LongText),
    Column("url", LongText),
    Column("decided_by", LongText, nullable=False),
    Column("decided_at", Moment, nullable=False),
    Column("withdrawn_by", LongText),
    Column("withdrawn_at", Moment),
    **TABLE_OPTIONS,
)

VIEW = """
CREATE VIEW shopcrawl_agenda AS
SELECT uid, domain, url, name, type, start_date, end_date, start_time, city, venue, price, currency, text,
    relevance, status, method, note, seen_at, end_time, doors, repeats, repeats_until
FROM shopcrawl_event_records e
WHERE status NOT IN ('suggested', 'rejected') AND NOT EXISTS (
    SELECT 1 FROM shopcrawl_event_records t
    WHERE t.twin_key = e.twin_key AND t.domain <> e.domain AND t.precedence < e.precedence
        AND (e.start_time IS NULL OR t.start_time = e.start_time)
        AND (e.venue_key IS NULL OR t.venue_key = e.venue_key)
)
"""


def upgrade() -> None:
    answers.create(op.get_bind(), checkfirst=True)
    _add_columns(SIGHTINGS, *_shared(), Column("placed_relevance", Double), Column("placed_note", LongText))
    twins = Column("twin_key", name(32)), Column("precedence", name(64))
    _add_columns(EVENTS, *_shared(), *twins, Column("repeats_until", Date), Column("found", JSON(none_as_null=True)))
    _add_columns("shopcrawl_event_decisions", Column("changes", JSON(none_as_null=True)))
    for table, column in ((SIGHTINGS, "venue_key"), (EVENTS, "twin_key")):
        if (index := f"ix_{table}_{column}") not in {each["name"] for each in _inspector().get_indexes(table)}:
            op.create_index(index, table, [column])
    op.execute("DROP VIEW IF EXISTS shopcrawl_agenda")
    op.execute(VIEW)


def _shared() -> list[Column[Any]]:
    return [Column("end_time", HOUR), Column("doors", HOUR), Column("repeats", LongText), Column("venue_key", name(32))]


def _add_columns(table: str, *columns: Column[Any]) -> None:
    # MariaDB cannot roll a schema change back, so an interrupted attempt may have added some.
    for column in columns:
        if column.name not in {each["name"] for each in _inspector().get_columns(table)}:
            op.add_column(table, column)


def _inspector() -> sa.Inspector:
    return sa.inspect(op.get_bind())
