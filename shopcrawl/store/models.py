"""The tables as they are today. All are prefixed, because the database may be the shop's own."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy import JSON, Boolean, Column, Date, Double, ForeignKey, Index, Integer, Table, false

from shopcrawl.store.columns import BLOB, HOUR, ID, TABLE_OPTIONS, LongText, Moment, Number, name
from shopcrawl.store.reasons import reasons_column

metadata = sa.MetaData()

ROOT = ""
"""The root category, where it is part of a primary key."""

categories = Table(
    "shopcrawl_categories",
    metadata,
    Column("category", name(64), primary_key=True),
    Column("parent", name(64)),
    Column("name", LongText, nullable=False),
    Column("retired", Boolean, nullable=False),
    **TABLE_OPTIONS,
)

# One row for each category that defines a parameter; its subcategories inherit the row.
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
    Column("multiple", Boolean, nullable=False, server_default=false()),
    **TABLE_OPTIONS,
)

# Every name that a parameter has had and that is still one of its labels.
parameter_names = Table(
    "shopcrawl_parameter_names",
    metadata,
    Column("parameter", name(64), primary_key=True),
    Column("names", JSON, nullable=False),
    **TABLE_OPTIONS,
)

# Site files and catalogs as runs used them, each text once.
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

# Snapshots from before there was a retention. Crawls keep them; only `shopcrawl compact` thins them out.
inherited_snapshots = Table(
    "shopcrawl_inherited_snapshots",
    metadata,
    Column("snapshot_id", ID, primary_key=True, autoincrement=False),
    **TABLE_OPTIONS,
)

# A row for each page, and one for each item of a page that has several: see `store.items`.
# An address is too long for a key, so `digest` stands for it, also in the columns that name other pages.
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
    Column("pdf_digest", name(32)),
    Column("identity", name(32), index=True),
    Column("canonical", name(32)),
    Column("redirected_to", name(32)),
    Column("joined_to", name(32)),
    # For an item, the id of its page. It has that page's address and state, but `gone_at` is its own.
    Column("item_of", ID, index=True),
    Column("item_key", LongText),
    Column("item_parent", LongText),
    Column("item_options", JSON(none_as_null=True)),
    # One row of each page is shown: that of the item that it opens with, or else its own.
    Column("shown", Boolean, nullable=False, server_default=sa.true()),
    Column("has_items", Boolean, nullable=False, server_default=sa.false()),
    # Equal for the rows of one variant, or of one set of variants, at several addresses of a site.
    Column("twin", name(32), index=True),
    Index("ix_shopcrawl_pages_domain", "domain", "id"),
    Index("ix_shopcrawl_pages_url", "url", postgresql_using="hash", mysql_length=191),
    **TABLE_OPTIONS,
)
IS_PAGE = pages.c.item_key.is_(None)
"""Not by `item_of`, whose index would draw SQLite away from that of the domain."""
IS_SHOWN = pages.c.shown == sa.true()
"""The one row of each page that has the values which it shows when it is opened."""
NOT_PDF = pages.c.pdf_digest.is_(None)
_PRESENT = pages.c.redirected_to.is_(None) & pages.c.gone_at.is_(None)
PRESENT_PAGE = IS_PAGE & _PRESENT
"""Pages whose address still serves them: it neither redirects nor has gone."""
PRESENT_SHOWN = IS_SHOWN & _PRESENT


def likeness_columns() -> list[Column[Any]]:
    """The fields of `store.causes.Likeness`, for a row that waits for review."""
    return [Column("cause", name(32)), Column("form", name(32)), Column("takeable", name(16))]


def _value_columns() -> list[Column[Any]]:
    """The fields of `store.value.Value`, which explains them."""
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
        reasons_column(),
        Column("suspicion", LongText),
        Column("pdf_page", Integer),
        Column("answer_id", ID),
        Column("unanswered", JSON(none_as_null=True)),
        *likeness_columns(),
    ]


def _sparse_index(column: str) -> Index:
    """For a column of `values` that few rows fill."""
    filled = sa.text(f"{column} IS NOT NULL")
    return Index(f"ix_shopcrawl_values_{column}", column, "page_id", sqlite_where=filled, postgresql_where=filled)


values = Table(
    "shopcrawl_values",
    metadata,
    *_value_columns(),
    sa.PrimaryKeyConstraint("page_id", "parameter"),
    Index("ix_shopcrawl_values_number", "parameter", "number"),
    _sparse_index("cause"),
    _sparse_index("answer_id"),
    **TABLE_OPTIONS,
)

history = Table(
    "shopcrawl_history",
    metadata,
    Column("id", ID, primary_key=True),
    *_value_columns(),
    Column("replaced_at", Moment, nullable=False),
    # A sure price or stock, which the next such row displaces: see `store.prices.points`.
    Column("is_routine", Boolean),
    Index("ix_shopcrawl_history_value", "page_id", "parameter"),
    **TABLE_OPTIONS,
)

# The fields of `store.answers.Answer`, which explains them.
answers = Table(
    "shopcrawl_answers",
    metadata,
    Column("id", ID, primary_key=True),
    Column("kind", name(16), nullable=False),
    Column("sites", LongText, nullable=False),
    Column("parameter", name(64)),
    Column("cause", name(32), nullable=False),
    Column("forms", JSON, nullable=False),
    Column("note", LongText),
    reasons_column(),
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


def _event_columns() -> list[Column[Any]]:
    return [
        Column("url", LongText, nullable=False),
        Column("name", LongText, nullable=False),
        Column("type", name(32)),
        Column("start_date", Date, nullable=False, index=True),
        Column("end_date", Date),
        Column("start_time", HOUR),
        Column("city", LongText),
        Column("venue", LongText),
        Column("price", Number),
        Column("currency", name(8)),
        Column("text", LongText, nullable=False),
        Column("method", name(32), nullable=False),
        Column("relevance", Double, nullable=False),
        Column("seen_at", Moment, nullable=False),
        Column("end_time", HOUR),
        Column("doors", HOUR),
        Column("repeats", LongText),
    ]


# `found` has what the pages said in the columns that a person or the site has changed. `store.events.twins` explains
# the two keys and `precedence`.
events = Table(
    "shopcrawl_event_records",
    metadata,
    Column("uid", name(32), primary_key=True),
    Column("domain", name(255), nullable=False, index=True),
    *_event_columns(),
    Column("status", name(16), nullable=False),
    Column("note", LongText),
    Column("found_at", Moment, nullable=False),
    Column("repeats_until", Date),
    Column("found", JSON(none_as_null=True)),
    Column("venue_key", name(32)),
    Column("twin_key", name(32), index=True),
    Column("precedence", name(64)),
    reasons_column(),
    **TABLE_OPTIONS,
)

# The fields of `store.events.sighting.Sighting`, which explains them.
sightings = Table(
    "shopcrawl_event_sightings",
    metadata,
    Column("id", ID, primary_key=True),
    Column("event_uid", name(32), ForeignKey(events.c.uid), nullable=False, index=True),
    Column("page_id", ID, ForeignKey(pages.c.id), nullable=False, index=True),
    Column("link", name(32), index=True),
    Column("own", Boolean, nullable=False),
    *_event_columns(),
    Column("missed_at", Moment),
    Column("venue_key", name(32), index=True),
    Column("placed_relevance", Double),
    Column("placed_note", LongText),
    Column("note", LongText),
    reasons_column(),
    **TABLE_OPTIONS,
)

# An event's latest decision is the valid one. `facts` is a digest of what the person saw, `doubt` its note then.
# `changes` has the corrected columns, `from` what the pages said `to` what the person did.
event_decisions = Table(
    "shopcrawl_event_decisions",
    metadata,
    Column("id", ID, primary_key=True),
    Column("event_uid", name(32), nullable=False, index=True),
    Column("status", name(16), nullable=False),
    Column("facts", name(32), nullable=False),
    Column("doubt", LongText),
    Column("changes", JSON(none_as_null=True)),
    Column("decided_by", LongText, nullable=False),
    Column("decided_at", Moment, nullable=False),
    reasons_column(),
    **TABLE_OPTIONS,
)

# The migrations hold the views' queries.
parameter_values = sa.table(
    "parameter_values",
    *(sa.column(key, pages.c[key].type) for key in ("domain", "url", "category")),
    *(
        sa.column(key, values.c[key].type)
        for key in ("parameter", "text", "number", "number2", "number3", "unit", "value")
    ),
    *(sa.column(key, values.c[key].type) for key in ("relevance", "status", "method", "note", "seen_at")),
)

event_view = sa.table(
    "shopcrawl_events",
    *(sa.column(key, events.c[key].type) for key in ("uid", "domain", "url", "name", "type")),
    *(sa.column(key, events.c[key].type) for key in ("start_date", "end_date", "start_time", "city", "venue")),
    *(sa.column(key, events.c[key].type) for key in ("price", "currency", "text", "relevance", "status", "method")),
    *(sa.column(key, events.c[key].type) for key in ("note", "seen_at")),
)
