"""Deliveries: their editions and addresses, and the schedule's round."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Integer, MetaData, Table

from shopcrawl.store.columns import BLOB, TABLE_OPTIONS, Moment, name

revision = "0022"
down_revision = "0021"

metadata = MetaData()
Table(
    "shopcrawl_editions",
    metadata,
    Column("id", name(32), primary_key=True),
    Column("name", name(64), nullable=False, index=True),
    Column("is_held", Boolean, nullable=False),
    Column("made_at", Moment, nullable=False),
    Column("facts", JSON, nullable=False),
    **TABLE_OPTIONS,
)

Table(
    "shopcrawl_edition_parts",
    metadata,
    Column("edition_id", name(32), primary_key=True),
    Column("kind", name(16), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("content", BLOB, nullable=False),
    **TABLE_OPTIONS,
)

Table(
    "shopcrawl_addresses",
    metadata,
    Column("name", name(64), primary_key=True),
    Column("token", name(64), nullable=False),
    **TABLE_OPTIONS,
)

Table(
    "shopcrawl_rounds",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("number", Integer, nullable=False),
    Column("stage", name(16), nullable=False),
    Column("started_at", Moment),
    Column("moved_at", Moment),
    Column("tries", Integer, nullable=False),
    Column("holder", JSON(none_as_null=True)),
    **TABLE_OPTIONS,
)


def upgrade() -> None:
    metadata.create_all(op.get_bind(), checkfirst=True)
