"""A person confirms or rejects events."""

from collections.abc import Sequence
from datetime import UTC, datetime

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.extraction.findings import Status
from shopcrawl.store.database import Database
from shopcrawl.store.events.merging import decided, event_row, facts_of
from shopcrawl.store.events.queries import StoredEvent, event_by_id
from shopcrawl.store.events.sighting import Sighting
from shopcrawl.store.models import event_decisions, events, sightings
from shopcrawl.store.reasons import with_reasons


def decide_events(database: Database, ids: Sequence[str], status: str, by: str) -> list[StoredEvent]:
    """Decides all of the events or none, and returns them as they were before."""
    if status not in (Status.CONFIRMED, Status.REJECTED):
        raise InputError(
            message("event.unknown_decision", "a decision is 'confirmed' or 'rejected', not '{status}'", status=status)
        )
    with database.writing() as connection:
        found = list(dict.fromkeys(event_by_id(connection, each) for each in ids))
        for event in found:
            _decide(connection, event.uid, Status(status).value, by)
    return found


def _decide(connection: sa.Connection, uid: str, status: str, by: str) -> None:
    stored = connection.execute(sa.select(events).where(events.c.uid == uid)).mappings().one()
    told = connection.execute(sa.select(sightings).where(sightings.c.event_uid == uid)).mappings()
    # An earlier decision hides the doubt that the pages raise, so it is worked out anew.
    row = event_row(sorted(map(Sighting.from_row, told), key=lambda each: each.rank), stored)
    decision = with_reasons({"event_uid": uid, "status": status, "facts": facts_of(row), "doubt": row["note"]})
    connection.execute(sa.insert(event_decisions), decision | {"decided_by": by, "decided_at": datetime.now(UTC)})
    row = decided(row, decision)
    outcome = {key: row[key] for key in ("status", "note", "relevance")}
    connection.execute(sa.update(events).where(events.c.uid == uid).values(with_reasons(outcome)))
