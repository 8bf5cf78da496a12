"""The evidence that links are decided from, and each link's reason. Matching fills them in when it next runs."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy import JSON, Column, Double, ForeignKey, MetaData, Table

from shopcrawl.store.columns import ID, TABLE_OPTIONS, LongText, name

revision = "0020"
down_revision = "0019"

CLUSTERED: dict[str, Any] = {**TABLE_OPTIONS, "sqlite_with_rowid": False}
metadata = MetaData()
pages = Table("shopcrawl_pages", metadata, Column("id", ID, primary_key=True))
products = Table("shopcrawl_products", metadata, Column("id", ID, primary_key=True))


def _key(column: str, to: Table, *, index: bool = False) -> Column[Any]:
    return Column(column, ID, ForeignKey(to.c.id), primary_key=True, autoincrement=False, index=index)


pairings = Table(
    "shopcrawl_pairings",
    metadata,
    _key("product_id", products),
    _key("page_id", pages, index=True),
    Column("method", name(16), nullable=False),
    Column("doubt", LongText),
    Column("score", Double),
    Column("reasons", JSON(none_as_null=True)),
    **TABLE_OPTIONS,
)
ties = Table(
    "shopcrawl_ties",
    metadata,
    _key("page_id", pages),
    Column("other_id", ID, primary_key=True, autoincrement=False, index=True),
    Column("code", LongText, nullable=False),
    **CLUSTERED,
)
product_marks = Table(
    "shopcrawl_product_marks",
    metadata,
    Column("step", name(8), primary_key=True),
    _key("product_id", products, index=True),
    **CLUSTERED,
)


def upgrade() -> None:
    for table in (pairings, ties, product_marks):
        table.create(op.get_bind(), checkfirst=True)
    _add_columns("shopcrawl_matches", Column("why", LongText), Column("probability", Double))
    _add_columns("shopcrawl_page_states", Column("face", JSON(none_as_null=True)), Column("fingerprint", name(32)))


def _add_columns(table: str, *columns: Column[Any]) -> None:
    # MariaDB cannot roll a schema change back, so an interrupted attempt may have added some.
    present = {column["name"] for column in sa.inspect(op.get_bind()).get_columns(table)}
    for column in columns:
        if column.name not in present:
            op.add_column(table, column)
