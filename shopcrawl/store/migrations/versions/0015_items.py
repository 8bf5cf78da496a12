"""A page's items, their view, and what is kept of PDFs. Each page that is already stored is its own only item."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy import JSON, Boolean, Column, Integer

from shopcrawl.store.columns import ID, LongText, name

revision = "0015"
down_revision = "0014"

PAGES = "shopcrawl_pages"
VALUE = """v.parameter, v.text, v.number, v.number2, v.number3, v.unit, v.value,
    CASE WHEN v.status = 'review' AND v.relevance >= 0.9 THEN 0.7 ELSE v.relevance END AS relevance,
    v.status, v.method,
    CASE WHEN p.gone_at IS NULL THEN COALESCE(v.review_note, v.note) ELSE 'The product has gone.' END AS note,
    v.seen_at"""
SOURCE = """FROM shopcrawl_values v JOIN shopcrawl_pages p ON p.id = v.page_id
WHERE p.joined_to IS NULL AND v.status IN ('accepted', 'review', 'confirmed')"""
VIEWS = {
    "parameter_values": f"SELECT p.domain, p.url, p.category, {VALUE} {SOURCE} AND p.shown",
    "shopcrawl_item_values": (
        "SELECT p.domain, p.url, p.category, p.item_key AS item, p.item_parent AS parent, p.item_options AS options,"
        f" p.shown, {VALUE}, v.pdf_page {SOURCE} AND NOT p.has_items"
    ),
}


def upgrade() -> None:
    _add_columns(
        PAGES,
        Column("item_of", ID),
        Column("item_key", LongText),
        Column("item_parent", LongText),
        Column("item_options", JSON(none_as_null=True)),
        Column("shown", Boolean, nullable=False, server_default=sa.true()),
        Column("has_items", Boolean, nullable=False, server_default=sa.false()),
        Column("twin", name(32)),
        Column("pdf_digest", name(32)),
    )
    for table in ("shopcrawl_values", "shopcrawl_history"):
        _add_columns(table, Column("pdf_page", Integer))
    indexes = {index["name"] for index in sa.inspect(op.get_bind()).get_indexes(PAGES)}
    for column in ("item_of", "twin"):
        if (index := f"ix_{PAGES}_{column}") not in indexes:
            op.create_index(index, PAGES, [column])
    for view, query in VIEWS.items():
        if op.get_bind().dialect.name == "sqlite":
            op.execute(f"DROP VIEW IF EXISTS {view}")
            op.execute(f"CREATE VIEW {view} AS {query}")
        else:
            # Keeps the grants on it, and the shop's own views that are built on it.
            op.execute(f"CREATE OR REPLACE VIEW {view} AS {query}")


def _add_columns(table: str, *columns: Column[Any]) -> None:
    # MariaDB cannot roll a schema change back, so an interrupted attempt may have added some.
    present = {column["name"] for column in sa.inspect(op.get_bind()).get_columns(table)}
    for column in columns:
        if column.name not in present:
            op.add_column(table, column)
