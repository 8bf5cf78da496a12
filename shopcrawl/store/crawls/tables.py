from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Table

from shopcrawl.store.columns import ID, TABLE_OPTIONS, LongText, Moment, name
from shopcrawl.store.models import metadata, runs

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
