"""The units that the widget's fields are tied to."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy import Column, MetaData, Table

from shopcrawl.store.columns import TABLE_OPTIONS, name

revision = "0026"
down_revision = "0025"

metadata = MetaData()
Table(
    "shopcrawl_widget_units",
    metadata,
    Column("category", name(64), primary_key=True),
    Column("parameter", name(64), primary_key=True),
    Column("unit", name(64), nullable=False),
    **TABLE_OPTIONS,
)

# Where there is a token, a form may be using the widget already.
TIE = """INSERT INTO shopcrawl_widget_units (category, parameter, unit)
SELECT category, parameter, unit FROM shopcrawl_parameters
WHERE unit IS NOT NULL AND NOT retired AND EXISTS (SELECT 1 FROM shopcrawl_keys WHERE kind = 'token')"""


def upgrade() -> None:
    connection = op.get_bind()
    metadata.create_all(connection, checkfirst=True)
    if not connection.scalar(sa.text("SELECT COUNT(*) FROM shopcrawl_widget_units")):
        op.execute(TIE)
