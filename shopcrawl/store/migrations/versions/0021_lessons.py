"""What is learned of the sites' labels, and from which items."""

from alembic import op
from sqlalchemy import JSON, Column, Integer, MetaData, Table

from shopcrawl.store.columns import ID, TABLE_OPTIONS, LongText, name

revision = "0021"
down_revision = "0020"

metadata = MetaData()
Table(
    "shopcrawl_lessons",
    metadata,
    Column("id", name(32), primary_key=True),
    Column("domain", name(255), nullable=False, index=True),
    Column("parameter", name(64), nullable=False),
    Column("lesson", JSON, nullable=False),
    Column("place", Integer, nullable=False),
    Column("state", name(16), nullable=False),
    Column("evidence", JSON(none_as_null=True)),
    Column("decided_by", LongText),
    **TABLE_OPTIONS,
)

Table(
    "shopcrawl_due_lessons",
    metadata,
    Column("domain", name(255), primary_key=True),
    Column("parameter", name(64), primary_key=True),
    Column("done", ID, nullable=False),
    **TABLE_OPTIONS,
)

Table(
    "shopcrawl_samples",
    metadata,
    Column("product_id", ID, primary_key=True, autoincrement=False),
    Column("page_id", ID, primary_key=True, autoincrement=False),
    Column("worth", Integer, nullable=False),
    **TABLE_OPTIONS,
)

Table(
    "shopcrawl_studies",
    metadata,
    Column("category", name(64), primary_key=True),
    Column("marks", JSON, nullable=False),
    **TABLE_OPTIONS,
)


def upgrade() -> None:
    metadata.create_all(op.get_bind(), checkfirst=True)
