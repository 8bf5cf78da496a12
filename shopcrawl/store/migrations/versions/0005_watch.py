"""Alerts, what is normal for each site, and the scheduler's attempts."""

from alembic import op
from sqlalchemy import JSON, Column, Integer, MetaData, Table

from shopcrawl.store.columns import ID, TABLE_OPTIONS, LongText, Moment, name

revision = "0005"
down_revision = "0004"

metadata = MetaData()

alerts = Table(
    "shopcrawl_alerts",
    metadata,
    Column("id", ID, primary_key=True),
    Column("domain", name(255), nullable=False, index=True),
    Column("kind", name(16), nullable=False),
    Column("parameter", name(64)),
    Column("message", LongText, nullable=False),
    Column("url", LongText),
    Column("raised_at", Moment, nullable=False),
    Column("sent_at", Moment),
    Column("closed_at", Moment),
    **TABLE_OPTIONS,
)

baselines = Table(
    "shopcrawl_baselines",
    metadata,
    Column("domain", name(255), primary_key=True),
    Column("counts", JSON, nullable=False),
    Column("ranges", JSON, nullable=False),
    **TABLE_OPTIONS,
)

attempts = Table(
    "shopcrawl_attempts",
    metadata,
    Column("domain", name(255), primary_key=True),
    Column("number", Integer, nullable=False),
    Column("streak", Integer, nullable=False),
    Column("started_at", Moment, nullable=False),
    Column("ended_at", Moment),
    Column("exit_status", Integer),
    **TABLE_OPTIONS,
)


def upgrade() -> None:
    connection = op.get_bind()
    # MariaDB cannot roll a schema change back, so an interrupted attempt may have left some of these.
    for table in (alerts, baselines, attempts):
        table.create(connection, checkfirst=True)
        for index in table.indexes:
            index.create(connection, checkfirst=True)
