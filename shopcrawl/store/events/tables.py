"""The table of answers for a whole site."""

from sqlalchemy import Column, Table

from shopcrawl.store.columns import ID, TABLE_OPTIONS, LongText, Moment, name
from shopcrawl.store.models import metadata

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
