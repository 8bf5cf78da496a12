"""The ledger, with an entry for each decision that is stored already."""

from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy import JSON, Column, ForeignKey, MetaData, Table

from shopcrawl.store.columns import ID, TABLE_OPTIONS, LongText, Moment, name

revision = "0027"
down_revision = "0026"

metadata = MetaData()
Table("shopcrawl_products", metadata, Column("id", ID, primary_key=True))
ledger = Table(
    "shopcrawl_ledger",
    metadata,
    Column("id", ID, primary_key=True),
    Column("kind", name(16), nullable=False),
    Column("action", name(32), nullable=False),
    Column("made_by", LongText, nullable=False),
    Column("domain", LongText),
    Column("product_id", ID, ForeignKey("shopcrawl_products.id", ondelete="CASCADE"), index=True),
    Column("url", LongText),
    Column("parameter", name(64)),
    Column("text", LongText),
    Column("ref", ID, index=True),
    Column("state", JSON, nullable=False),
    Column("made_at", Moment, nullable=False),
    Column("undone_by", LongText),
    Column("undone_at", Moment),
    **TABLE_OPTIONS,
)

_MADE = "d.id AS ref, d.decided_by AS made_by, d.decided_at AS made_at"
_WITHDRAWN = "d.withdrawn_by AS undone_by, d.withdrawn_at AS undone_at"
_STORED = (
    f"SELECT d.subject AS kind, d.action, g.domain, d.product_id, g.url, d.parameter, d.text, {_MADE}"
    " FROM shopcrawl_decisions d LEFT JOIN shopcrawl_pages g ON g.id = d.page_id WHERE d.answer_id IS NULL",
    f"SELECT 'answer' AS kind, d.action, d.sites AS domain, d.parameter, d.text, {_MADE}, {_WITHDRAWN},"
    " d.taught FROM shopcrawl_answers d",
    f"SELECT 'event' AS kind, d.status AS action, e.domain, e.url, e.name AS text, {_MADE}"
    " FROM shopcrawl_event_decisions d JOIN shopcrawl_event_records e ON e.uid = d.event_uid",
    "SELECT 'event_answer' AS kind, CASE WHEN d.city IS NULL THEN 'news' ELSE 'city' END AS action, d.domain, d.url,"
    f" d.city AS text, {_MADE}, {_WITHDRAWN} FROM shopcrawl_event_answers d",
    "SELECT 'edit' AS kind, action, subject AS domain, detail AS text, made_by, made_at FROM shopcrawl_edits"
    " WHERE subject <> 'delivery'",
)


def upgrade() -> None:
    connection = op.get_bind()
    ledger.create(connection, checkfirst=True)
    # MariaDB cannot roll a schema change back, so an interrupted attempt may have left some.
    connection.execute(sa.delete(ledger))
    if rows := sorted(_entries(connection), key=lambda each: (each["made_at"], each["ref"] or 0)):
        connection.execute(sa.insert(ledger), rows)


def _entries(connection: sa.Connection) -> Iterator[dict[str, Any]]:
    for query in _STORED:
        for row in (
            connection.execute(sa.text(query).columns(made_at=Moment, undone_at=Moment, taught=JSON)).mappings().all()
        ):
            state = {"is_new": True} if any(not each["spelling"] for each in row.get("taught") or ()) else {}
            yield {each.name: row.get(each.name) for each in ledger.c if not each.primary_key} | {"state": state}
