"""Writes the events of one batch of pages."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from shopcrawl.extraction.wanted import EVERYTHING, Wanted
from shopcrawl.store.database import upsert
from shopcrawl.store.events.addresses import home_town, save_addresses, venue_towns
from shopcrawl.store.events.chunks import chunks, rows_with
from shopcrawl.store.events.grouping import Group, by_key, grouped, namesakes
from shopcrawl.store.events.merging import identified
from shopcrawl.store.events.settling import as_found, record, settle
from shopcrawl.store.events.sighting import Sighting
from shopcrawl.store.events.site import Site
from shopcrawl.store.events.succession import succeed
from shopcrawl.store.models import event_decisions, events, pages, runs, sightings
from shopcrawl.store.pages import Visit
from shopcrawl.store.reasons import with_reasons

MOST_SIGHTINGS = 20
"""How many are kept for one event. A box of coming events stands on every page of a site."""


def save_events(connection: sa.Connection, run_id: int, visits: Sequence[Visit], wanted: Wanted) -> None:
    for domain in save_addresses(connection, visits):
        settle(connection, domain, connection.scalars(_unplaced(domain).distinct()).all())
    ledger = _Ledger(connection)
    stored = by_key(ledger.load(sightings.c.page_id, {visit.page_id for visit in visits}), lambda each: each.page_id)
    if not stored and not any(visit.reading and visit.reading.events for visit in visits):
        return
    run = connection.execute(sa.select(runs.c.domain, runs.c.started_at).where(runs.c.id == run_id)).one()
    for visit in visits:
        reading, old = visit.reading, stored[visit.page_id]
        new = [Sighting.of(event, reading, visit.page_id) for event in reading.events] if reading else []
        now = reading.fetched_at if reading else run.started_at
        # A page that is gone takes all its events with it, whatever the crawl asks for.
        asked = wanted if reading else EVERYTHING
        missed = succeed(list(filter(asked.matches, old)), new, now)
        for each in missed:
            # A snapshot that is read again is older than its run.
            each.missed_at = each.missed_at or min(now, run.started_at)
        stored[visit.page_id] = [*new, *missed, *(each for each in old if not asked.matches(each))]
    ledger.write(run.domain, [each for page in stored.values() for each in page])


def see_events_again(connection: sa.Connection, page_ids: Sequence[int], at: datetime) -> None:
    """Marks the events of unchanged pages as seen. Call it before the pages' own `seen_at` moves on."""
    for chunk in chunks(page_ids):
        # One that was missed after its page was last seen is still on it: a crawl only did not get there.
        last_seen = sa.select(pages.c.seen_at).where(pages.c.id == sightings.c.page_id).scalar_subquery()
        present = sightings.c.missed_at.is_(None) | (sightings.c.missed_at > last_seen)
        seen = sightings.c.page_id.in_(chunk) & present & (sightings.c.seen_at <= at)
        theirs = events.c.uid.in_(sa.select(sightings.c.event_uid).where(seen))
        doubted = sa.select(events.c.domain, events.c.uid).where(theirs, _was_missed())
        to_settle = connection.execute(doubted).all()
        connection.execute(sa.update(events).where(theirs, events.c.seen_at < at).values(seen_at=at))
        connection.execute(sa.update(sightings).where(seen).values(seen_at=at, missed_at=None))
        for domain in {row.domain for row in to_settle}:
            ledger = _Ledger(connection)
            ledger.write(domain, ledger.load(sightings.c.event_uid, [r.uid for r in to_settle if r.domain == domain]))


def _unplaced(domain: str) -> sa.Select[Any]:
    """The site's events whose city some page does not prove."""
    unplaced = sightings.c.placed_relevance.is_not(None) | sightings.c.city.is_(None)
    return sa.select(sightings.c.event_uid).join(events).where(events.c.domain == domain, unplaced)


def _was_missed() -> sa.Exists:
    return sa.exists().where(sightings.c.event_uid == events.c.uid, sightings.c.missed_at.is_not(None))


class _Ledger:
    """Loads sightings, each once, and writes them back with the events that they make."""

    def __init__(self, connection: sa.Connection) -> None:
        self._connection = connection
        self._loaded: dict[int, Sighting] = {}

    def load(self, column: sa.Column[Any], keys: Iterable[Any], domain: str | None = None) -> Group:
        found = self._fetch(column, keys, domain)
        self._loaded |= found
        return list(found.values())

    def write(self, domain: str, changed: Group) -> None:
        """Replaces all the loaded sightings with `changed`, and works their events out anew."""
        changed = [*changed, *self._neighbours(domain, changed)]
        uids = {each.event_uid for each in self._loaded.values()}
        changed += self.load(sightings.c.event_uid, uids)
        stored = {
            row["uid"]: as_found(row) for row in rows_with(self._connection, sa.select(events), events.c.uid, uids)
        }
        groups = identified(grouped(changed), stored)

        decisions = self._decisions(stored, groups)
        site = Site(self._connection, domain, [*changed, *self._loaded.values()])
        rows = [
            record(uid, group, stored.get(uid, {}), site, decisions.get(uid)) | {"domain": domain}
            for uid, group in groups.items()
        ]
        kept = [each.row() | {"event_uid": uid} for uid, group in groups.items() for each in group[:MOST_SIGHTINGS]]
        self._delete(sightings.c.id, self._loaded)
        self._delete(events.c.uid, stored.keys() - groups.keys())
        upsert(self._connection, events, ["uid"], list(map(with_reasons, rows)))
        self._connection.execute(sa.insert(sightings), list(map(with_reasons, kept)))
        self._place(domain, site)

    def _place(self, domain: str, site: Site) -> None:
        """Works out the events whose venue or site has just gained, changed or lost its town."""
        if home_town(self._connection, domain) != site.home:
            settle(self._connection, domain, self._connection.scalars(_unplaced(domain).distinct()).all())
            return
        towns = venue_towns(self._connection, domain, site.venues)
        moved = [key for key in site.venues if towns.get(key) != site.towns.get(key)]
        rows = rows_with(self._connection, _unplaced(domain), sightings.c.venue_key, moved)
        settle(self._connection, domain, {row["event_uid"] for row in rows})

    def _decisions(self, uids: Iterable[str], groups: dict[str, Group]) -> dict[str, sa.RowMapping]:
        """The latest decision on each event. An event that absorbs another takes over its decisions."""
        heirs = {each.event_uid: uid for uid, group in groups.items() for each in group if each.event_uid not in groups}
        columns, latest = event_decisions.c, {}
        for row in sorted(
            rows_with(self._connection, sa.select(event_decisions), columns.event_uid, uids), key=lambda row: row["id"]
        ):
            if heir := heirs.get(row["event_uid"]):
                self._connection.execute(sa.update(event_decisions).where(columns.id == row["id"]), {"event_uid": heir})
            latest[heir or row["event_uid"]] = row
        return latest

    def _neighbours(self, domain: str, changed: Group) -> Group:
        """Stored sightings that may be of the same events."""
        linked = self.load(sightings.c.link, {each.link for each in changed if each.link}, domain)
        known = {_identity(each) for each in self._loaded.values()}
        fresh = [each for each in changed if not each.event_uid or _identity(each) not in known]
        days = self._fetch(sightings.c.start_date, {each.start_date for each in fresh}, domain)
        alike = {other for _, other in namesakes(fresh, days.values())}
        alike |= {other for other, _ in namesakes(days.values(), fresh)}
        found = {key: each for key, each in days.items() if each in alike}
        self._loaded |= found
        return [*linked, *found.values()]

    def _fetch(self, column: sa.Column[Any], keys: Iterable[Any], domain: str | None) -> dict[int, Sighting]:
        query = sa.select(sightings)
        if domain:
            query = query.join(events).where(events.c.domain == domain)
        return {
            row["id"]: Sighting.from_row(row)
            for row in rows_with(self._connection, query, column, keys)
            if self._is_new(row)
        }

    def _is_new(self, row: sa.RowMapping) -> bool:
        return row["id"] not in self._loaded

    def _delete(self, column: sa.Column[Any], keys: Iterable[Any]) -> None:
        for chunk in chunks(keys):
            self._connection.execute(sa.delete(column.table).where(column.in_(chunk)))


def _identity(sighting: Sighting) -> tuple[object, ...]:
    return sighting.event_uid, sighting.words, sighting.start_date, sighting.start_time, sighting.city
