"""Runs, the catalog's mirror, pages, snapshots, values, their history, and the view."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy import JSON, Boolean, Column, Double, ForeignKey, Index, Table

from shopcrawl.store.columns import BLOB, ID, TABLE_OPTIONS, LongText, Moment, Number, name
from shopcrawl.store.database import StoreError

revision = "0001"
down_revision = None

metadata = sa.MetaData()

categories = Table(
    "shopcrawl_categories",
    metadata,
    Column("category", name(64), primary_key=True),
    Column("parent", name(64)),
    Column("name", LongText, nullable=False),
    Column("retired", Boolean, nullable=False),
    **TABLE_OPTIONS,
)

parameters = Table(
    "shopcrawl_parameters",
    metadata,
    Column("category", name(64), primary_key=True),
    Column("parameter", name(64), primary_key=True),
    Column("name", LongText, nullable=False),
    Column("type", name(16), nullable=False),
    Column("unit", name(64)),
    Column("choices", JSON, nullable=False),
    Column("retired", Boolean, nullable=False),
    **TABLE_OPTIONS,
)

files = Table(
    "shopcrawl_files",
    metadata,
    Column("digest", name(32), primary_key=True),
    Column("text", LongText, nullable=False),
    **TABLE_OPTIONS,
)

runs = Table(
    "shopcrawl_runs",
    metadata,
    Column("id", ID, primary_key=True),
    Column("domain", name(255), nullable=False, index=True),
    Column("version", name(64), nullable=False),
    Column("site_file", name(32), ForeignKey(files.c.digest), nullable=False, index=True),
    Column("catalog_file", name(32), ForeignKey(files.c.digest), nullable=False, index=True),
    Column("status", name(32), nullable=False),
    Column("summary", JSON),
    Column("started_at", Moment, nullable=False),
    Column("finished_at", Moment),
    **TABLE_OPTIONS,
)

snapshots = Table(
    "shopcrawl_snapshots",
    metadata,
    Column("id", ID, primary_key=True),
    Column("digest", name(32), nullable=False, unique=True, index=True),
    Column("body", BLOB, nullable=False),
    **TABLE_OPTIONS,
)

pages = Table(
    "shopcrawl_pages",
    metadata,
    Column("id", ID, primary_key=True),
    Column("digest", name(32), nullable=False, unique=True, index=True),
    Column("url", LongText, nullable=False),
    Column("domain", name(255), nullable=False),
    Column("kind", name(16), nullable=False),
    Column("category", name(64), index=True),
    Column("language", LongText),
    Column("etag", LongText),
    Column("last_modified", LongText),
    Column("snapshot_id", ID, ForeignKey(snapshots.c.id), nullable=False, index=True),
    Column("run_id", ID, ForeignKey(runs.c.id), nullable=False, index=True),
    Column("first_seen_at", Moment, nullable=False),
    Column("seen_at", Moment, nullable=False),
    Column("changed_at", Moment, nullable=False),
    Column("checked_at", Moment, nullable=False),
    Column("gone_at", Moment),
    Column("sitemap_date", LongText),
    Column("basis", name(32)),
    Column("identity", name(32), index=True),
    Column("canonical", name(32)),
    Column("redirected_to", name(32)),
    Column("joined_to", name(32)),
    Index("ix_shopcrawl_pages_domain", "domain", "id"),
    Index("ix_shopcrawl_pages_url", "url", postgresql_using="hash", mysql_length=191),
    **TABLE_OPTIONS,
)


def _value_columns() -> list[Column[Any]]:
    return [
        Column("page_id", ID, ForeignKey(pages.c.id), nullable=False),
        Column("parameter", name(64), nullable=False),
        Column("text", LongText, nullable=False),
        Column("label", LongText),
        Column("language", LongText),
        Column("read_type", name(16)),
        Column("read_unit", name(64)),
        Column("number", Number),
        Column("number2", Number),
        Column("number3", Number),
        Column("unit", name(64)),
        Column("value", LongText),
        Column("relevance", Double, nullable=False),
        Column("method", name(32), nullable=False),
        Column("rule", LongText),
        Column("note", LongText),
        Column("alternatives", JSON, nullable=False),
        Column("snapshot_id", ID, ForeignKey(snapshots.c.id), nullable=False, index=True),
        Column("run_id", ID, ForeignKey(runs.c.id), nullable=False, index=True),
        Column("found_at", Moment, nullable=False),
        Column("seen_at", Moment, nullable=False),
        Column("presence", name(16), nullable=False),
        Column("decision", name(16)),
        Column("decided_at", Moment),
        Column("reopened", LongText),
        Column("misfit", LongText),
        Column("status", name(16), nullable=False),
        Column("review_note", LongText),
    ]


values = Table(
    "shopcrawl_values",
    metadata,
    *_value_columns(),
    sa.PrimaryKeyConstraint("page_id", "parameter"),
    Index("ix_shopcrawl_values_number", "parameter", "number"),
    **TABLE_OPTIONS,
)

history = Table(
    "shopcrawl_history",
    metadata,
    Column("id", ID, primary_key=True),
    *_value_columns(),
    Column("replaced_at", Moment, nullable=False),
    Index("ix_shopcrawl_history_value", "page_id", "parameter"),
    **TABLE_OPTIONS,
)

# A value that waits for review must not pass `relevance >= 0.9`, however well its rule once matched.
VIEW = """
CREATE VIEW parameter_values AS
SELECT p.domain, p.url, p.category, v.parameter, v.text, v.number, v.number2, v.number3, v.unit, v.value,
    CASE WHEN v.status = 'review' AND v.relevance >= 0.9 THEN 0.7 ELSE v.relevance END AS relevance,
    v.status, v.method,
    CASE WHEN p.gone_at IS NULL THEN COALESCE(v.review_note, v.note) ELSE 'The product has gone.' END AS note, v.seen_at
FROM shopcrawl_values v JOIN shopcrawl_pages p ON p.id = v.page_id
WHERE p.joined_to IS NULL AND v.status IN ('accepted', 'review', 'confirmed')
"""


def upgrade() -> None:
    connection = op.get_bind()
    if sa.inspect(connection).has_table("parameter_values"):
        raise StoreError("the database already has a 'parameter_values'; give shopcrawl a database of its own")
    # MariaDB cannot roll a schema change back, so an interrupted attempt may have left some of these.
    for table in metadata.sorted_tables:
        table.create(connection, checkfirst=True)
        for index in table.indexes:
            index.create(connection, checkfirst=True)
    op.execute(VIEW)
