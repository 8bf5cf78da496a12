"""Leases and the frontier."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Table

from shopcrawl.store.columns import ID, TABLE_OPTIONS, LongText, Moment, name

revision = "0003"
down_revision = "0002"

metadata = sa.MetaData()
runs = Table("shopcrawl_runs", metadata, Column("id", ID, primary_key=True))

leases = Table(
    "shopcrawl_leases",
    metadata,
    Column("domain", name(255), primary_key=True),
    Column("run_id", ID, ForeignKey(runs.c.id), nullable=False, index=True),
    Column("host", LongText, nullable=False),
    Column("pid", ID, nullable=False),
    Column("born", Double, nullable=False),
    Column("expires_at", Moment, nullable=False),
    **TABLE_OPTIONS,
)

frontier = Table(
    "shopcrawl_frontier",
    metadata,
    Column("domain", name(255), primary_key=True),
    Column("digest", name(32), primary_key=True),
    Column("scope", name(32), nullable=False),
    Column("url", LongText, nullable=False),
    Column("priority", Integer, nullable=False),
    Column("depth", Integer, nullable=False),
    Column("variation", Boolean, nullable=False),
    Column("tried_at", Moment),
    Column("done", Boolean, nullable=False),
    **TABLE_OPTIONS,
)


def upgrade() -> None:
    connection = op.get_bind()
    for table in (leases, frontier):
        table.create(connection, checkfirst=True)
        for index in table.indexes:
            index.create(connection, checkfirst=True)
