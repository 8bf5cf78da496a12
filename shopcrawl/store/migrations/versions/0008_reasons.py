"""The code and arguments of each note, beside its English text."""

from alembic import op
from sqlalchemy import JSON, Column, inspect

revision = "0008"
down_revision = "0007"

TABLES = (
    "shopcrawl_values",
    "shopcrawl_history",
    "shopcrawl_event_records",
    "shopcrawl_event_sightings",
    "shopcrawl_matches",
    "shopcrawl_product_doubts",
    "shopcrawl_product_history",
    "shopcrawl_alerts",
)


def upgrade() -> None:
    inspector = inspect(op.get_bind())
    for table in TABLES:
        # MariaDB cannot roll a schema change back, so an interrupted attempt may have added some.
        if "reasons" not in {column["name"] for column in inspector.get_columns(table)}:
            op.add_column(table, Column("reasons", JSON))
