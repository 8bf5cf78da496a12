"""Events, the pages that tell of them, and their view."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy import Boolean, Column, Date, Double, ForeignKey, Table

from shopcrawl.store.columns import HOUR, ID, TABLE_OPTIONS, LongText, Moment, Number, name

revision = "0002"
down_revision = "0001"

metadata = sa.MetaData()
pages = Table("shopcrawl_pages", metadata, Column("id", ID, primary_key=True))


def _event_columns() -> list[Column[Any]]:
    return [
        Column("url", LongText, nullable=False),
        Column("name", LongText, nullable=False),
        Column("type", name(32)),
        Column("start_date", Date, nullable=False, index=True),
        Column("end_date", Date),
        Column("start_time", HOUR),
        Column("city", LongText),
        Column("venue", LongText),
        Column("price", Number),
        Column("currency", name(8)),
        Column("text", LongText, nullable=False),
        Column("method", name(32), nullable=False),
        Column("relevance", Double, nullable=False),
        Column("seen_at", Moment, nullable=False),
    ]


events = Table(
    "shopcrawl_event_records",
    metadata,
    Column("uid", name(32), primary_key=True),
    Column("domain", name(255), nullable=False, index=True),
    *_event_columns(),
    Column("status", name(16), nullable=False),
    Column("note", LongText),
    Column("found_at", Moment, nullable=False),
    **TABLE_OPTIONS,
)

sightings = Table(
    "shopcrawl_event_sightings",
    metadata,
    Column("id", ID, primary_key=True),
    Column("event_uid", name(32), ForeignKey(events.c.uid), nullable=False, index=True),
    Column("page_id", ID, ForeignKey(pages.c.id), nullable=False, index=True),
    Column("link", name(32), index=True),
    Column("own", Boolean, nullable=False),
    *_event_columns(),
    Column("missed_at", Moment),
    **TABLE_OPTIONS,
)

VIEW = """
CREATE VIEW shopcrawl_events AS
SELECT uid, domain, url, name, type, start_date, end_date, start_time, city, venue, price, currency, text,
    relevance, status, method, note, seen_at
FROM shopcrawl_event_records WHERE status <> 'suggested'
"""


def upgrade() -> None:
    connection = op.get_bind()
    # MariaDB cannot roll a schema change back, so an interrupted attempt may have left some of these.
    for table in (events, sightings):
        table.create(connection, checkfirst=True)
        for index in table.indexes:
            index.create(connection, checkfirst=True)
    op.execute("DROP VIEW IF EXISTS shopcrawl_events")
    op.execute(VIEW)
