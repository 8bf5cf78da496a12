"""What a site's own pages tell of its towns: by their events, and by their postal addresses."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from shopcrawl.extraction.findings import ANSWERED, Kind
from shopcrawl.store.columns import storable_text
from shopcrawl.store.events.chunks import chunks, rows_with
from shopcrawl.store.events.sighting import venue_key
from shopcrawl.store.events.tables import addresses
from shopcrawl.store.models import events, sightings
from shopcrawl.store.pages import Visit

_PROVEN = sightings.c.placed_relevance.is_(None) & sightings.c.city.is_not(None) & (sightings.c.relevance >= ANSWERED)
_FACTS = ("page_id", "domain", "venue_key", "city", "is_home")


def save_addresses(connection: sa.Connection, visits: Sequence[Visit]) -> set[str]:
    """Returns the sites whose addresses have changed."""
    read = [visit for visit in visits if not (visit.reading and visit.reading.kind is Kind.PRODUCT)]
    stored = rows_with(connection, sa.select(addresses), addresses.c.page_id, {visit.page_id for visit in read})
    old = {tuple(row[key] for key in _FACTS) for row in stored}
    new = {
        (visit.page_id, visit.reading.domain, venue_key(each.name), storable_text(each.city), each.is_home)
        for visit in read
        if visit.reading
        for each in visit.reading.addresses
    }
    changed = {page_id: domain for page_id, domain, *_ in old ^ new}
    for chunk in chunks(changed):
        connection.execute(sa.delete(addresses).where(addresses.c.page_id.in_(chunk)))
    if rows := [dict(zip(_FACTS, each, strict=True)) for each in new if each[0] in changed]:
        connection.execute(sa.insert(addresses), rows)
    return set(changed.values())


def venue_towns(connection: sa.Connection, domain: str, keys: Iterable[str]) -> dict[str, str]:
    """The town of each venue for which the site's pages prove just one."""
    told = sa.select(sightings.c.venue_key, sightings.c.city).join(events).where(events.c.domain == domain, _PROVEN)
    printed = sa.select(addresses.c.venue_key, addresses.c.city).where(addresses.c.domain == domain)
    towns, keys = defaultdict(set), list(keys)
    for query, column in ((told, sightings.c.venue_key), (printed, addresses.c.venue_key)):
        for row in rows_with(connection, query.distinct(), column, keys):
            towns[row["venue_key"]].add(row["city"])
    return {key: cities.pop() for key, cities in towns.items() if len(cities) == 1}


def home_town(connection: sa.Connection, domain: str) -> str | None:
    """The town of a venue's or a town hall's own site, if none of its addresses and events is in another."""
    printed = sa.select(addresses.c.city, addresses.c.is_home).where(addresses.c.domain == domain).distinct()
    rows = connection.execute(printed.limit(3)).all()
    if len({row.city for row in rows}) != 1 or not any(row.is_home for row in rows):
        return None
    away = sa.select(sightings.c.id).join(events).where(events.c.domain == domain, sightings.c.city != rows[0].city)
    return None if connection.scalar(away.where(_PROVEN).limit(1)) else str(rows[0].city)
