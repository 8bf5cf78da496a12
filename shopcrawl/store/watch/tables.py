"""The tables of alerts, baselines and attempts. The modules of those names explain the columns."""

from sqlalchemy import JSON, Column, Integer, Table

from shopcrawl.store.columns import ID, TABLE_OPTIONS, LongText, Moment, name
from shopcrawl.store.models import metadata
from shopcrawl.store.reasons import reasons_column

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
    reasons_column(),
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
