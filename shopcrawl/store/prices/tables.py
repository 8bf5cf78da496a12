"""The tables of the price watch."""

from sqlalchemy import Column, Table

from shopcrawl.store.columns import ID, TABLE_OPTIONS, Moment, Number, name
from shopcrawl.store.models import metadata

# What an item has surely offered from `since` until its next row. NULL is a gap: gone, not printed, or in doubt.
# There are millions, so they have no index but their key, and those of one item lie together.
points = Table(
    "shopcrawl_price_points",
    metadata,
    Column("page_id", ID, primary_key=True, autoincrement=False),
    Column("since", Moment, primary_key=True),
    Column("price", Number),
    Column("currency", name(8)),
    Column("availability", name(16)),
    **TABLE_OPTIONS,
    sqlite_with_rowid=False,
)

# The point from which an item's next drop is measured.
marks = Table(
    "shopcrawl_price_marks",
    metadata,
    Column("page_id", ID, primary_key=True, autoincrement=False),
    Column("since", Moment, nullable=False),
    **TABLE_OPTIONS,
)
