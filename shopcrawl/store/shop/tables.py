"""The shop's tables as they are today."""

from typing import Any

from sqlalchemy import JSON, Boolean, Column, Double, ForeignKey, Index, Integer, Table

from shopcrawl.store.columns import ID, TABLE_OPTIONS, LongText, Moment, Number, name
from shopcrawl.store.models import likeness_columns, metadata, pages
from shopcrawl.store.reasons import reasons_column

# Rows are kept in the order of their key, so that those of one product are read together.
_CLUSTERED: dict[str, Any] = {**TABLE_OPTIONS, "sqlite_with_rowid": False}

# The shop's products as imported. Settling fills in `category`, `peers` and `stale`.
products = Table(
    "shopcrawl_products",
    metadata,
    Column("id", ID, primary_key=True),
    Column("code", name(255), nullable=False, unique=True, index=True),
    Column("name", LongText),
    Column("gtin", LongText),
    Column("brand", LongText),
    Column("mpn", LongText),
    Column("shop_category", LongText),
    Column("urls", JSON, nullable=False),
    Column("attributes", JSON, nullable=False),
    Column("fields", JSON, nullable=False),
    Column("category", name(64), index=True),
    Column("peers", name(32), index=True),
    Column("stale", Boolean, nullable=False),
    Index("ix_shopcrawl_products_stale", "stale", "id"),
    **TABLE_OPTIONS,
)


def _product(**options: Any) -> Column[Any]:
    return Column("product_id", ID, ForeignKey(products.c.id), autoincrement=False, **options)


def _page(**options: Any) -> Column[Any]:
    return Column("page_id", ID, ForeignKey(pages.c.id), autoincrement=False, **options)


# A page and a product that share a key may be the same thing.
product_keys = Table(
    "shopcrawl_product_keys",
    metadata,
    Column("digest", name(32), primary_key=True),
    _product(primary_key=True, index=True),
    **_CLUSTERED,
)

page_keys = Table(
    "shopcrawl_page_keys",
    metadata,
    Column("digest", name(32), primary_key=True),
    _page(primary_key=True, index=True),
    **_CLUSTERED,
)

# Other addresses that lead to a page.
aliases = Table(
    "shopcrawl_page_aliases",
    metadata,
    Column("digest", name(32), primary_key=True),
    Column("url", LongText, nullable=False),
    _page(nullable=False, index=True),
    Column("redirect", Boolean, nullable=False),
    **TABLE_OPTIONS,
)

# A page as matching last noticed it: see `pairings.write_faces`. Its snapshot is read again when `snapshot` is 'due'.
# `mpn` is what an earlier release found in the snapshot.
page_states = Table(
    "shopcrawl_page_states",
    metadata,
    _page(primary_key=True),
    Column("run_id", ID, nullable=False),
    Column("seen_at", Moment, nullable=False),
    Column("joined_to", name(32)),
    Column("gone", Boolean, nullable=False),
    Column("mpn", LongText),
    Column("snapshot", name(8), nullable=False, index=True),
    Column("stale", Boolean, nullable=False),
    Column("face", JSON(none_as_null=True)),
    Column("fingerprint", name(32)),
    Index("ix_shopcrawl_page_states_stale", "stale", "page_id"),
    **TABLE_OPTIONS,
)

# Each site file, and the catalog under the empty domain, as settling last saw them.
sources = Table(
    "shopcrawl_sources",
    metadata,
    Column("domain", name(255), primary_key=True),
    Column("digest", name(32)),
    Column("is_primary", Boolean, nullable=False),
    Column("run_id", ID),
    **TABLE_OPTIONS,
)

# Which page is of which product. A match with a `doubt` is only proposed, and waits for review.
matches = Table(
    "shopcrawl_matches",
    metadata,
    _product(primary_key=True),
    _page(primary_key=True, index=True),
    Column("method", name(16), nullable=False),
    Column("doubt", LongText),
    reasons_column(),
    Column("why", LongText),
    Column("probability", Double),
    **TABLE_OPTIONS,
)

# What speaks for a page being of a product, before the rivals of either are heard. A row is a `Match`.
pairings = Table(
    "shopcrawl_pairings",
    metadata,
    _product(primary_key=True),
    _page(primary_key=True, index=True),
    Column("method", name(16), nullable=False),
    Column("doubt", LongText),
    Column("score", Double),
    reasons_column(),
    **TABLE_OPTIONS,
)

# Two pages that share a barcode or a manufacturer's code; each pair stands both ways.
ties = Table(
    "shopcrawl_ties",
    metadata,
    _page(primary_key=True),
    Column("other_id", ID, primary_key=True, autoincrement=False, index=True),
    Column("code", LongText, nullable=False),
    **_CLUSTERED,
)

# The products that a step of matching has yet to do; see `marks.Step`.
product_marks = Table(
    "shopcrawl_product_marks",
    metadata,
    Column("step", name(8), primary_key=True),
    _product(primary_key=True, index=True),
    **_CLUSTERED,
)


def _meaning() -> list[Column[Any]]:
    return [
        Column("text", LongText, nullable=False),
        Column("number", Number),
        Column("number2", Number),
        Column("number3", Number),
        Column("unit", name(64)),
        Column("value", LongText),
        Column("page_id", ID),
        Column("origin", name(16), nullable=False),
        Column("settled_at", Moment, nullable=False),
    ]


settled = Table(
    "shopcrawl_product_values",
    metadata,
    _product(primary_key=True),
    Column("parameter", name(64), primary_key=True),
    *_meaning(),
    # With the unit, a filter reads no row of this table.
    Index("ix_shopcrawl_product_values_number", "parameter", "number", "unit"),
    **_CLUSTERED,
)

IS_CLEAR = settled.c.number.is_not(None) | settled.c.value.is_not(None)
"""A text that could not be read as its parameter's type fills no filter."""

former = Table(
    "shopcrawl_product_history",
    metadata,
    Column("id", ID, primary_key=True),
    _product(nullable=False, index=True),
    Column("parameter", name(64), nullable=False),
    *_meaning(),
    Column("replaced_at", Moment, nullable=False),
    Column("cause", LongText),
    reasons_column(),
    **TABLE_OPTIONS,
)

# The questions about products' values that wait for review; a row is a `ValueQuestion`.
doubts = Table(
    "shopcrawl_product_doubts",
    metadata,
    _product(primary_key=True),
    Column("parameter", name(64), primary_key=True),
    Column("kind", name(16), nullable=False),
    Column("note", LongText, nullable=False),
    Column("options", JSON, nullable=False),
    reasons_column(),
    Column("number", Number),
    Column("unit", name(64)),
    # Filled in after settling, by `shop.review.standing`.
    Column("sites", LongText),
    *likeness_columns(),
    Index("ix_shopcrawl_product_doubts_cause", "cause"),
    **TABLE_OPTIONS,
)

# Never deleted. The subject is 'value' (product and parameter), 'match' (product and page), 'page' or 'push'.
decisions = Table(
    "shopcrawl_decisions",
    metadata,
    Column("id", ID, primary_key=True),
    Column("subject", name(16), nullable=False),
    _product(index=True),
    _page(index=True),
    Column("parameter", name(64)),
    Column("action", name(16), nullable=False),
    Column("text", LongText),
    Column("evidence", JSON, nullable=False),
    Column("decided_by", LongText, nullable=False),
    Column("decided_at", Moment, nullable=False),
    Column("answer_id", ID, index=True),
    **TABLE_OPTIONS,
)

# Numbers outside these are outliers among the products with the same `peers`.
fences = Table(
    "shopcrawl_fences",
    metadata,
    Column("peers", name(32), primary_key=True),
    Column("parameter", name(64), primary_key=True),
    Column("unit", name(64), primary_key=True),
    Column("low", Double, nullable=False),
    Column("high", Double, nullable=False),
    **TABLE_OPTIONS,
)

stale_peers = Table("shopcrawl_stale_peers", metadata, Column("peers", name(32), primary_key=True), **TABLE_OPTIONS)

# Which sources agree on a product's values; see `ballots.Ballot`. A new one has not been learned from yet.
ballots = Table(
    "shopcrawl_ballots",
    metadata,
    _product(primary_key=True),
    Column("ballot", JSON, nullable=False),
    Column("dissent", JSON(none_as_null=True)),
    Column("is_split", Boolean, nullable=False),
    Column("is_new", Boolean, nullable=False, index=True),
    **TABLE_OPTIONS,
)

records = Table(
    "shopcrawl_source_records",
    metadata,
    Column("domain", name(255), primary_key=True),
    Column("parameter", name(64), primary_key=True),
    Column("checked", Integer, nullable=False),
    Column("accuracy", Double, nullable=False),
    **TABLE_OPTIONS,
)

copies = Table(
    "shopcrawl_source_copies",
    metadata,
    Column("domain", name(255), primary_key=True),
    Column("other", name(255), primary_key=True),
    Column("shared", Integer, nullable=False),
    Column("verbatim", Double, nullable=False),
    **TABLE_OPTIONS,
)

# What pushes remember of each cell of the shop's own table; `PushedCell` explains the columns.
cells = Table(
    "shopcrawl_pushed_cells",
    metadata,
    _product(primary_key=True),
    Column("parameter", name(64), primary_key=True),
    Column("target", name(32), primary_key=True),
    Column("place", LongText, nullable=False),
    Column("pushed", LongText),
    Column("imported", LongText),
    Column("holds", LongText),
    Column("wanted", LongText),
    Column("verdict", name(16), index=True),
    Column("pending", LongText),
    Column("pending_imported", LongText),
    **TABLE_OPTIONS,
)

# Whether the platforms' feeds may hold an imported column; see `visibility.Choice`.
column_choices = Table(
    "shopcrawl_column_choices",
    metadata,
    Column("name", name(255), primary_key=True),
    Column("choice", name(16), nullable=False),
    **TABLE_OPTIONS,
)

# One row for each file that was exported; see `exports.Export` and `exports.Counts`.
exports = Table(
    "shopcrawl_exports",
    metadata,
    Column("id", ID, primary_key=True),
    Column("kind", name(16), nullable=False),
    Column("target", LongText, nullable=False),
    Column("made_at", Moment, nullable=False),
    Column("counts", JSON(none_as_null=True)),
    **TABLE_OPTIONS,
)
