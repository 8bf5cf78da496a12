"""Lists the snapshots that were stored to be kept for ever, so that crawls do not thin them out unasked."""

import sqlalchemy as sa
from alembic import op

from shopcrawl.store.columns import ID, TABLE_OPTIONS

revision = "0010"
down_revision = "0009"

inherited = sa.Table(
    "shopcrawl_inherited_snapshots",
    sa.MetaData(),
    sa.Column("snapshot_id", ID, primary_key=True, autoincrement=False),
    **TABLE_OPTIONS,
)


def upgrade() -> None:
    connection = op.get_bind()
    # MariaDB cannot roll a schema change back, so an interrupted attempt may have made and filled the table.
    inherited.create(connection, checkfirst=True)
    connection.execute(sa.delete(inherited))
    tables = (sa.table(name, sa.column("snapshot_id")) for name in ("shopcrawl_values", "shopcrawl_history"))
    connection.execute(sa.insert(inherited).from_select(["snapshot_id"], sa.union(*map(sa.select, tables))))
