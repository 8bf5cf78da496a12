"""What a push is about to commit. Also has the waiting questions asked again, so that their notes get codes."""

from alembic import op
from sqlalchemy import Column, inspect

from shopcrawl.store.columns import LongText

revision = "0011"
down_revision = "0010"

CELLS = "shopcrawl_pushed_cells"


def upgrade() -> None:
    # MariaDB cannot roll a schema change back, so an interrupted attempt may have added some.
    present = {column["name"] for column in inspect(op.get_bind()).get_columns(CELLS)}
    for name in ("pending", "pending_imported"):
        if name not in present:
            op.add_column(CELLS, Column(name, LongText))
    op.execute(
        "UPDATE shopcrawl_products SET stale = TRUE WHERE id IN (SELECT product_id FROM shopcrawl_product_doubts)"
    )
    op.execute(
        "UPDATE shopcrawl_page_states SET stale = TRUE"
        " WHERE page_id IN (SELECT page_id FROM shopcrawl_matches WHERE doubt IS NOT NULL)"
    )
