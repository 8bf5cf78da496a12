"""The postal addresses on a site's pages, which give its venues their towns."""

from alembic import op
from sqlalchemy import Boolean, Column, ForeignKey, MetaData, Table

from shopcrawl.store.columns import ID, TABLE_OPTIONS, LongText, name

revision = "0028"
down_revision = "0027"

metadata = MetaData()
Table("shopcrawl_pages", metadata, Column("id", ID, primary_key=True))
addresses = Table(
    "shopcrawl_event_addresses",
    metadata,
    Column("id", ID, primary_key=True),
    Column("page_id", ID, ForeignKey("shopcrawl_pages.id"), nullable=False, index=True),
    Column("domain", name(255), nullable=False, index=True),
    Column("venue_key", name(32)),
    Column("city", LongText, nullable=False),
    Column("is_home", Boolean, nullable=False),
    **TABLE_OPTIONS,
)


def upgrade() -> None:
    addresses.create(op.get_bind(), checkfirst=True)
