"""Answers to many values, and the columns by which doubts are grouped. Review fills those in for the stored ones."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy import JSON, Column, Integer, MetaData, Table

from shopcrawl.store.columns import ID, TABLE_OPTIONS, LongText, Moment, name

revision = "0017"
down_revision = "0016"

VALUES, DOUBTS, DECISIONS = "shopcrawl_values", "shopcrawl_product_doubts", "shopcrawl_decisions"

answers = Table(
    "shopcrawl_answers",
    MetaData(),
    Column("id", ID, primary_key=True),
    Column("kind", name(16), nullable=False),
    Column("sites", LongText, nullable=False),
    Column("parameter", name(64)),
    Column("cause", name(32), nullable=False),
    Column("forms", JSON, nullable=False),
    Column("note", LongText),
    Column("reasons", JSON(none_as_null=True)),
    Column("action", name(16), nullable=False),
    Column("picked", Integer, nullable=False),
    Column("text", LongText),
    Column("printed", LongText),
    Column("taught", JSON, nullable=False),
    Column("decided_by", LongText, nullable=False),
    Column("decided_at", Moment, nullable=False),
    Column("withdrawn_by", LongText),
    Column("withdrawn_at", Moment),
    **TABLE_OPTIONS,
)


def upgrade() -> None:
    answers.create(op.get_bind(), checkfirst=True)
    for table in (VALUES, "shopcrawl_history"):
        _add_columns(table, Column("answer_id", ID), Column("unanswered", JSON(none_as_null=True)), *_likeness())
    _add_columns(DOUBTS, Column("sites", LongText), *_likeness())
    _add_columns(DECISIONS, Column("answer_id", ID))
    op.execute(f"UPDATE {VALUES} SET cause = '' WHERE status = 'review'")
    for column in ("cause", "answer_id"):
        filled = sa.text(f"{column} IS NOT NULL")
        _add_index(VALUES, [column, "page_id"], sqlite_where=filled, postgresql_where=filled)
    _add_index(DOUBTS, ["cause"])
    _add_index(DECISIONS, ["answer_id"])


def _likeness() -> list[Column[Any]]:
    return [Column("cause", name(32)), Column("form", name(32)), Column("takeable", name(16))]


def _add_columns(table: str, *columns: Column[Any]) -> None:
    # MariaDB cannot roll a schema change back, so an interrupted attempt may have added some.
    present = {column["name"] for column in sa.inspect(op.get_bind()).get_columns(table)}
    for column in columns:
        if column.name not in present:
            op.add_column(table, column)


def _add_index(table: str, columns: list[str], **options: Any) -> None:
    present = {index["name"] for index in sa.inspect(op.get_bind()).get_indexes(table)}
    if (index := f"ix_{table}_{columns[0]}") not in present:
        op.create_index(index, table, columns, **options)
