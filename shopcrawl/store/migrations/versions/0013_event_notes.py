"""A sighting keeps its own note, and the notes of events and of decisions on them get their codes."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy import JSON, Column

from shopcrawl.store.columns import LongText

revision = "0013"
down_revision = "0012"

SIGHTINGS, EVENTS, DECISIONS = "shopcrawl_event_sightings", "shopcrawl_event_records", "shopcrawl_event_decisions"
# Until this revision, a sighting's relevance stood for its gravest doubt.
BY_RELEVANCE = (
    (0.55, "event.unproven", "Too little on the page shows that this is an event."),
    (0.6, "event.unsure_day", "Its day or year is not certain."),
    (0.65, "event.unsure_city", "No city is given as its place, or another town competes."),
    (0.7, "event.postponed", "It is postponed, and no other day is named."),
    (0.8, "event.unsure_name", "Its name is not a heading or a field of its own."),
)
CODES = {english: code for _, code, english in BY_RELEVANCE} | {
    "Its pages no longer list this event.": "event.no_longer_listed",
    "Its own page no longer tells of this event.": "event.own_page_silent",
    "Another page gives this event another date.": "event.pages_disagree",
    "Its name, time or place has changed since a person decided on it.": "event.changed_since_decision",
    "It is listed again since a person rejected it.": "event.listed_again",
}


def upgrade() -> None:
    inspector = sa.inspect(op.get_bind())
    for table, column in ((SIGHTINGS, Column("note", LongText)), (DECISIONS, Column("reasons", JSON))):
        # MariaDB cannot roll a schema change back, so an interrupted attempt may have added it.
        if column.name not in {each["name"] for each in inspector.get_columns(table)}:
            op.add_column(table, column)
    sightings = sa.table(SIGHTINGS, sa.column("relevance"), sa.column("note"))
    for relevance, _, english in BY_RELEVANCE:
        doubted = sightings.c.note.is_(None) & (sightings.c.relevance < relevance + 0.005)
        op.execute(sa.update(sightings).where(doubted).values(note=english))
    for table, name in ((SIGHTINGS, "note"), (EVENTS, "note"), (DECISIONS, "doubt")):
        notes = sa.table(table, sa.column(name), sa.column("reasons", JSON))
        for english, code in CODES.items():
            reasons = {name: {"code": code, "arguments": {}}}
            op.execute(sa.update(notes).where(notes.c[name] == english).values(reasons=reasons))
