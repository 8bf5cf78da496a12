"""The tables of what holds for a whole site: a person's answers, and the addresses on its pages."""

from sqlalchemy import Boolean, Column, ForeignKey, Table

from shopcrawl.store.columns import ID, TABLE_OPTIONS, LongText, Moment, name
from shopcrawl.store.models import metadata, pages

# With a `city`, all the site's events are there. With a `url`, that page lists news.
event_answers = Table(
    "shopcrawl_event_answers",
    metadata,
    Column("id", ID, primary_key=True),
    Column("domain", name(255), nullable=False),
    Column("city", LongText),
    Column("url", LongText),
    Column("decided_by", LongText, nullable=False),
    Column("decided_at", Moment, nullable=False),
    Column("withdrawn_by", LongText),
    Column("withdrawn_at", Moment),
    **TABLE_OPTIONS,
)

addresses = Table(
    "shopcrawl_event_addresses",
    metadata,
    Column("id", ID, primary_key=True),
    Column("page_id", ID, ForeignKey(pages.c.id), nullable=False, index=True),
    Column("domain", name(255), nullable=False, index=True),
    Column("venue_key", name(32)),
    Column("city", LongText, nullable=False),
    Column("is_home", Boolean, nullable=False),
    **TABLE_OPTIONS,
)
