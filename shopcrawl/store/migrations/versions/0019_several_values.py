"""Parameters with several values, and a view with a row for each value."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"

PARAMETERS = "shopcrawl_parameters"
VIEW = """
CREATE VIEW shopcrawl_filter_values AS
WITH RECURSIVE cut (product_id, parameter, place, rest) AS (
    SELECT product_id, parameter, 1, value FROM shopcrawl_product_values
    WHERE parameter IN (SELECT parameter FROM shopcrawl_parameters WHERE multiple AND NOT retired)
    UNION ALL
    SELECT product_id, parameter, place + 1, SUBSTR(rest, {find}(rest, ' | ') + 3) FROM cut
    WHERE {find}(rest, ' | ') > 0
)
SELECT p.code, p.name, p.category, v.parameter, COALESCE(c.place, 1) AS place, v.number, v.number2, v.number3, v.unit,
    CASE WHEN {find}(c.rest, ' | ') > 0 THEN SUBSTR(c.rest, 1, {find}(c.rest, ' | ') - 1)
        ELSE COALESCE(c.rest, v.value) END AS value,
    v.origin
FROM shopcrawl_product_values v JOIN shopcrawl_products p ON p.id = v.product_id
LEFT JOIN cut c ON c.product_id = v.product_id AND c.parameter = v.parameter
WHERE v.number IS NOT NULL OR v.value IS NOT NULL
"""


def upgrade() -> None:
    connection = op.get_bind()
    # MariaDB cannot roll a schema change back, so an interrupted attempt may have added it.
    if "multiple" not in {column["name"] for column in sa.inspect(connection).get_columns(PARAMETERS)}:
        op.add_column(PARAMETERS, sa.Column("multiple", sa.Boolean, nullable=False, server_default=sa.false()))
    op.execute("DROP VIEW IF EXISTS shopcrawl_filter_values")
    op.execute(VIEW.format(find="STRPOS" if connection.dialect.name == "postgresql" else "INSTR"))
