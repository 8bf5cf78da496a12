"""The tables of learning as they are today."""

from sqlalchemy import JSON, Column, Integer, Table

from shopcrawl.store.columns import ID, TABLE_OPTIONS, LongText, name
from shopcrawl.store.models import metadata

# What a site's label gives for a parameter; see `lessons.StoredLesson`.
lessons = Table(
    "shopcrawl_lessons",
    metadata,
    Column("id", name(32), primary_key=True),
    Column("domain", name(255), nullable=False, index=True),
    Column("parameter", name(64), nullable=False),
    Column("lesson", JSON, nullable=False),
    Column("place", Integer, nullable=False),
    Column("state", name(16), nullable=False),
    Column("evidence", JSON(none_as_null=True)),
    Column("decided_by", LongText),
    **TABLE_OPTIONS,
)

# Where the lessons have changed, and up to which item the stored values have followed.
due_lessons = Table(
    "shopcrawl_due_lessons",
    metadata,
    Column("domain", name(255), primary_key=True),
    Column("parameter", name(64), primary_key=True),
    Column("done", ID, nullable=False),
    **TABLE_OPTIONS,
)

# The few hundred matched items of each site that learning looks at.
samples = Table(
    "shopcrawl_samples",
    metadata,
    Column("product_id", ID, primary_key=True, autoincrement=False),
    Column("page_id", ID, primary_key=True, autoincrement=False),
    Column("worth", Integer, nullable=False),
    **TABLE_OPTIONS,
)

# What the parameters that a category defines were last learned from.
studies = Table(
    "shopcrawl_studies",
    metadata,
    Column("category", name(64), primary_key=True),
    Column("marks", JSON, nullable=False),
    **TABLE_OPTIONS,
)
