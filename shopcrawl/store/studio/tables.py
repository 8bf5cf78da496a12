"""The modules of the same names explain the columns."""

from sqlalchemy import Column, ForeignKey, Table

from shopcrawl.store.columns import ID, TABLE_OPTIONS, LongText, Moment, name
from shopcrawl.store.models import metadata

users = Table(
    "shopcrawl_users",
    metadata,
    Column("id", ID, primary_key=True),
    Column("name", name(64), nullable=False),
    Column("folded", name(255), nullable=False, unique=True),
    Column("role", name(16), nullable=False),
    Column("password_hash", name(255)),
    Column("created_at", Moment, nullable=False),
    **TABLE_OPTIONS,
)

keys = Table(
    "shopcrawl_keys",
    metadata,
    Column("digest", name(64), primary_key=True),
    Column("kind", name(16), nullable=False),
    Column("user_id", ID, ForeignKey("shopcrawl_users.id", ondelete="CASCADE"), index=True),
    Column("label", name(64), nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("expires_at", Moment),
    **TABLE_OPTIONS,
)

edits = Table(
    "shopcrawl_edits",
    metadata,
    Column("id", ID, primary_key=True),
    Column("subject", name(255), nullable=False, index=True),
    Column("action", name(32), nullable=False),
    Column("detail", LongText, nullable=False),
    Column("made_by", name(64), nullable=False),
    Column("made_at", Moment, nullable=False),
    **TABLE_OPTIONS,
)

widget_units = Table(
    "shopcrawl_widget_units",
    metadata,
    Column("category", name(64), primary_key=True),
    Column("parameter", name(64), primary_key=True),
    Column("unit", name(64), nullable=False),
    **TABLE_OPTIONS,
)
