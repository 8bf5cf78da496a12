"""Each item's specification rows. A stored page gets its rows when it is next read."""

from alembic import op
from sqlalchemy import Column, ForeignKey, MetaData, Table

from shopcrawl.store.columns import BLOB, ID, TABLE_OPTIONS, name

revision = "0018"
down_revision = "0017"

metadata = MetaData()
pages = Table("shopcrawl_pages", metadata, Column("id", ID, primary_key=True))
rows = Table(
    "shopcrawl_rows",
    metadata,
    Column("page_id", ID, ForeignKey(pages.c.id), primary_key=True, autoincrement=False),
    Column("digest", name(32), nullable=False),
    Column("body", BLOB, nullable=False),
    **TABLE_OPTIONS,
)


def upgrade() -> None:
    rows.create(op.get_bind(), checkfirst=True)
