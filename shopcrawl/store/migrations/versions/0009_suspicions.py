"""A value's suspicion moves from the first line of `reopened` to a column of its own, and gets a code."""

import re
from typing import Any

import sqlalchemy as sa
from alembic import op

from shopcrawl.store.columns import LongText

revision = "0009"
down_revision = "0008"

PREFIX = "Suspect: "
CHUNK = 2000
CAUSES = {
    "suspect.jump": "it was '(?P<text>.*)'",
    "suspect.shifted": r"other pages have (?P<low>\S+) to (?P<high>.+), and typically (?P<median>\S+)",
    "suspect.outside": r"other pages have (?P<low>\S+) to (?P<high>.+)",
    "suspect.levelled": "these pages used to differ, and now all print the same",
}


def upgrade() -> None:
    connection = op.get_bind()
    for name, keys in (("shopcrawl_values", ("page_id", "parameter")), ("shopcrawl_history", ("id",))):
        # MariaDB cannot roll a schema change back, so an interrupted attempt may have added it.
        if "suspicion" not in {column["name"] for column in sa.inspect(connection).get_columns(name)}:
            op.add_column(name, sa.Column("suspicion", LongText))
        _move(connection, name, keys)


def _move(connection: sa.Connection, name: str, keys: tuple[str, ...]) -> None:
    columns: list[sa.ColumnClause[Any]] = [sa.column(each) for each in (*keys, "reopened", "suspicion", "review_note")]
    table = sa.table(name, *columns, sa.column("reasons", sa.JSON))
    query = sa.select(table).where(table.c.reopened.startswith(PREFIX)).order_by(table.c[keys[0]]).limit(CHUNK)
    update = sa.update(table).where(*(table.c[key] == sa.bindparam(f"own_{key}") for key in keys))
    last = 0
    while rows := connection.execute(query.where(table.c[keys[0]] >= last)).mappings().all():
        connection.execute(update, [_split(row) | {f"own_{key}": row[key] for key in keys} for row in rows])
        last = rows[-1][keys[0]]


def _split(row: sa.RowMapping) -> dict[str, Any]:
    line, _, rest = row["reopened"].partition("\n")
    cause, reasons = line.removeprefix(PREFIX).removesuffix("."), dict(row["reasons"] or {})
    for code, pattern in CAUSES.items():
        if found := re.fullmatch(pattern, cause):
            reason = reasons["suspicion"] = {"code": code, "arguments": found.groupdict()}
            if row["review_note"] == line:
                reasons["review_note"] = {"code": "value.suspect", "arguments": {"cause": reason | {"text": cause}}}
            break
    return {"suspicion": cause, "reopened": rest or None, "reasons": reasons}
