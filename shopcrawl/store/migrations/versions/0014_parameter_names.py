"""The names that each parameter has had. The table is filled when the catalog is next used."""

from alembic import op
from sqlalchemy import JSON, Column, MetaData, Table

from shopcrawl.store.columns import TABLE_OPTIONS, name

revision = "0014"
down_revision = "0013"

names = Table(
    "shopcrawl_parameter_names",
    MetaData(),
    Column("parameter", name(64), primary_key=True),
    Column("names", JSON, nullable=False),
    **TABLE_OPTIONS,
)


def upgrade() -> None:
    names.create(op.get_bind(), checkfirst=True)
