"""People's decisions on events. A rejected event leaves the view."""

from alembic import op
from sqlalchemy import Column, MetaData, Table

from shopcrawl.store.columns import ID, TABLE_OPTIONS, LongText, Moment, name

revision = "0007"
down_revision = "0006"

decisions = Table(
    "shopcrawl_event_decisions",
    MetaData(),
    Column("id", ID, primary_key=True),
    Column("event_uid", name(32), nullable=False, index=True),
    Column("status", name(16), nullable=False),
    Column("facts", name(32), nullable=False),
    Column("doubt", LongText),
    Column("decided_by", LongText, nullable=False),
    Column("decided_at", Moment, nullable=False),
    **TABLE_OPTIONS,
)

VIEW = """
CREATE VIEW shopcrawl_events AS
SELECT uid, domain, url, name, type, start_date, end_date, start_time, city, venue, price, currency, text,
    relevance, status, method, note, seen_at
FROM shopcrawl_event_records WHERE status NOT IN ('suggested', 'rejected')
"""


def upgrade() -> None:
    connection = op.get_bind()
    # MariaDB cannot roll a schema change back, so an interrupted attempt may have left some of these.
    decisions.create(connection, checkfirst=True)
    for index in decisions.indexes:
        index.create(connection, checkfirst=True)
    op.execute("DROP VIEW IF EXISTS shopcrawl_events")
    op.execute(VIEW)
