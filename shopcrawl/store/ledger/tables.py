from sqlalchemy import JSON, Column, ForeignKey, Table

from shopcrawl.store.columns import ID, TABLE_OPTIONS, LongText, Moment, name
from shopcrawl.store.models import metadata
from shopcrawl.store.shop.tables import products

# The fields of `entries.Entry`, which explains them.
ledger = Table(
    "shopcrawl_ledger",
    metadata,
    Column("id", ID, primary_key=True),
    Column("kind", name(16), nullable=False),
    Column("action", name(32), nullable=False),
    Column("made_by", LongText, nullable=False),
    Column("domain", LongText),
    Column("product_id", ID, ForeignKey(products.c.id, ondelete="CASCADE"), index=True),
    Column("url", LongText),
    Column("parameter", name(64)),
    Column("text", LongText),
    Column("ref", ID, index=True),
    Column("state", JSON, nullable=False),
    Column("made_at", Moment, nullable=False),
    Column("undone_by", LongText),
    Column("undone_at", Moment),
    **TABLE_OPTIONS,
)
