"""What the events screen shows."""

from collections import defaultdict
from collections.abc import Collection

import sqlalchemy as sa

from shopcrawl.store.columns import storable_text
from shopcrawl.store.events.queries import Query
from shopcrawl.store.events.sighting import Sighting
from shopcrawl.store.models import event_decisions, events, pages, sightings
from shopcrawl.store.shop.bulk import Row
from shopcrawl.store.studio.listing import has_words

UNTYPED = "other"


def narrowed(connection: sa.Connection, query: Query, words: str, kind: str) -> Query:
    query = query.where(has_words(connection, words, events.c.name, events.c.venue, events.c.city))
    return query.where(sa.func.coalesce(events.c.type, UNTYPED) == storable_text(kind)) if kind else query


def type_counts(connection: sa.Connection, query: Query) -> dict[str, int]:
    """The number of events of each type: the commonest first, and those of no type last."""
    counted = query.with_only_columns(events.c.type, sa.func.count()).order_by(None).group_by(events.c.type)
    rows = sorted(connection.execute(counted), key=lambda row: (row[0] is None, -row[1], row[0]))
    return {kind or UNTYPED: count for kind, count in rows}


def event_domains(connection: sa.Connection) -> list[str]:
    return sorted(connection.scalars(sa.select(events.c.domain).where(events.c.status != "suggested").distinct()))


def sources_of(connection: sa.Connection, uids: Collection[str]) -> dict[str, list[tuple[str, Sighting]]]:
    """The pages that tell of each event, the most believed first."""
    query = sa.select(sightings, pages.c.url.label("page_url")).join(pages).where(sightings.c.event_uid.in_(uids))
    told = [(row["page_url"], Sighting.from_row(row)) for row in connection.execute(query).mappings()]
    found = defaultdict(list)
    for url, sighting in sorted(told, key=lambda pair: pair[1].rank):
        found[sighting.event_uid or ""].append((url, sighting))
    return found


def decisions_on(connection: sa.Connection, uids: Collection[str]) -> dict[str, list[Row]]:
    """The decisions on each event, the latest first."""
    query = sa.select(event_decisions).where(event_decisions.c.event_uid.in_(uids))
    found = defaultdict(list)
    for row in connection.execute(query.order_by(event_decisions.c.id.desc())):
        found[row.event_uid].append(row)
    return found
