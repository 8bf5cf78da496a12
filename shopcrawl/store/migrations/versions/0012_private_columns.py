"""Private columns, and the record of exports. The columns that are already stored stay public."""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op
from sqlalchemy import JSON, Column, MetaData, Table

from shopcrawl.store.columns import ID, TABLE_OPTIONS, LongText, Moment, name

revision = "0012"
down_revision = "0011"

metadata = MetaData()
choices = Table(
    "shopcrawl_column_choices",
    metadata,
    Column("name", name(255), primary_key=True),
    Column("choice", name(16), nullable=False),
    **TABLE_OPTIONS,
)
exports = Table(
    "shopcrawl_exports",
    metadata,
    Column("id", ID, primary_key=True),
    Column("kind", name(16), nullable=False),
    Column("target", LongText, nullable=False),
    Column("made_at", Moment, nullable=False),
    Column("counts", JSON),
    **TABLE_OPTIONS,
)
products = sa.table("shopcrawl_products", sa.column("id"), sa.column("attributes", JSON))


def upgrade() -> None:
    connection = op.get_bind()
    # MariaDB cannot roll a schema change back, so an interrupted attempt may have left these.
    for table in (choices, exports):
        table.create(connection, checkfirst=True)
    for table in (choices, exports):
        connection.execute(sa.delete(table))
    names: set[str] = set()
    query, last = sa.select(products).order_by(products.c.id).limit(1000), 0
    while rows := connection.execute(query.where(products.c.id > last)).all():
        names.update(attribute["name"] for row in rows for attribute in row.attributes)
        last = rows[-1].id
    if names:
        connection.execute(sa.insert(choices), [{"name": each, "choice": "inherited"} for each in names])
    # Earlier exports left no record, so the values of today count as exported.
    if last or connection.scalar(sa.text("SELECT id FROM shopcrawl_pages LIMIT 1")):
        kind = "sheet" if last else "pages"
        connection.execute(sa.insert(exports).values(kind=kind, target="", made_at=datetime.now(UTC)))
