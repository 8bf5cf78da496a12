"""What settling knows of its sources. Products are settled again, so that their sources are compared."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy import JSON, Boolean, Column, Double, ForeignKey, Integer, Table

from shopcrawl.store.columns import ID, TABLE_OPTIONS, name

revision = "0016"
down_revision = "0015"

metadata = sa.MetaData()
products = Table("shopcrawl_products", metadata, Column("id", ID, primary_key=True), Column("stale", Boolean))
TABLES = (
    Table(
        "shopcrawl_ballots",
        metadata,
        Column("product_id", ID, ForeignKey(products.c.id), primary_key=True, autoincrement=False),
        Column("ballot", JSON, nullable=False),
        Column("dissent", JSON(none_as_null=True)),
        Column("is_split", Boolean, nullable=False),
        Column("is_new", Boolean, nullable=False, index=True),
        **TABLE_OPTIONS,
    ),
    Table(
        "shopcrawl_source_records",
        metadata,
        Column("domain", name(255), primary_key=True),
        Column("parameter", name(64), primary_key=True),
        Column("checked", Integer, nullable=False),
        Column("accuracy", Double, nullable=False),
        **TABLE_OPTIONS,
    ),
    Table(
        "shopcrawl_source_copies",
        metadata,
        Column("domain", name(255), primary_key=True),
        Column("other", name(255), primary_key=True),
        Column("shared", Integer, nullable=False),
        Column("verbatim", Double, nullable=False),
        **TABLE_OPTIONS,
    ),
)


def upgrade() -> None:
    # MariaDB cannot roll a schema change back, so an interrupted attempt may have left some of these.
    for table in TABLES:
        table.create(op.get_bind(), checkfirst=True)
        for index in table.indexes:
            index.create(op.get_bind(), checkfirst=True)
    op.execute(sa.update(products).values(stale=True))
