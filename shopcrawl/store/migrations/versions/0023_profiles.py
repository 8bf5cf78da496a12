"""What each product page shows of its site's template, and the profile that is learned from that."""

from alembic import op
from sqlalchemy import Column, MetaData, Table

from shopcrawl.store.columns import BLOB, ID, TABLE_OPTIONS, Moment, name

revision = "0023"
down_revision = "0022"

metadata = MetaData()
Table(
    "shopcrawl_page_signs",
    metadata,
    Column("page_id", ID, primary_key=True, autoincrement=False),
    Column("body", BLOB, nullable=False),
    Column("profile", name(32), nullable=False),
    Column("advice", name(32), nullable=False),
    Column("redesigned_in", ID),
    **TABLE_OPTIONS,
)

Table(
    "shopcrawl_profiles",
    metadata,
    Column("domain", name(255), primary_key=True),
    Column("body", BLOB, nullable=False),
    Column("learned_at", Moment, nullable=False),
    **TABLE_OPTIONS,
)


def upgrade() -> None:
    metadata.create_all(op.get_bind(), checkfirst=True)
