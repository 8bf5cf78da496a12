"""A person confirms, rejects or corrects events, or takes that back. It holds for an event's twins on other sites."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.extraction.findings import Status
from shopcrawl.store.database import Database
from shopcrawl.store.events.corrections import encoded, typed_changes
from shopcrawl.store.events.merging import event_row
from shopcrawl.store.events.queries import Source, StoredEvent, event_by_id
from shopcrawl.store.events.settling import UNDONE, corrections_in, facts_of, latest_decisions, settle, stored_groups
from shopcrawl.store.ledger.entries import Entry, Kind, add_entry
from shopcrawl.store.models import event_decisions, events
from shopcrawl.store.reasons import with_reasons


def decide_events(database: Database, ids: Sequence[str], status: str, by: str) -> list[StoredEvent]:
    """Decides all of the events or none, and returns them as they were before."""
    if status not in (Status.CONFIRMED, Status.REJECTED, UNDONE):
        raise InputError(
            message("event.unknown_decision", "a decision is 'confirmed' or 'rejected', not '{status}'", status=status)
        )
    with database.writing() as connection:
        found = list(dict.fromkeys(event_by_id(connection, each) for each in ids))
        for event in found:
            if status == UNDONE and not _is_decided(connection, event):
                raise InputError(message("event.undecided", "nobody has decided on '{name}'", name=event.name))
        for event in found:
            _decide_event(connection, event, str(status), by, {})
    return found


def correct_event(database: Database, event_id: str, typed: Mapping[str, str], by: str) -> StoredEvent:
    """Confirms the event with the typed fields, and returns it as it was before."""
    with database.writing() as connection:
        event = event_by_id(connection, event_id)
        stored = connection.execute(sa.select(events).where(events.c.uid == event.uid)).mappings().one()
        changes = typed_changes(typed, stored)
        _decide_event(connection, event, Status.CONFIRMED.value, by, changes)
    return event


def _is_decided(connection: sa.Connection, event: StoredEvent) -> bool:
    decisions = latest_decisions(connection, [source.uid for source in event.sources])
    return any(each["status"] != UNDONE for each in decisions.values())


def _decide_event(connection: sa.Connection, event: StoredEvent, status: str, by: str, changes: dict[str, Any]) -> None:
    first, *twins = (_decide(connection, source, status, by, changes) for source in event.sources)
    entry = Entry(Kind.EVENT, "corrected" if changes else status, by, event.domain, url=event.url, text=event.name)
    add_entry(connection, replace(entry, ref=first, state={"twins": twins}))


def _decide(connection: sa.Connection, source: Source, status: str, by: str, changes: dict[str, Any]) -> int:
    uid = source.uid
    site, stored = stored_groups(connection, source.domain, [uid])
    group, old = stored[uid]
    # An earlier decision hides the doubt that the pages raise, so it is worked out anew.
    row = site.applied(event_row(group, old), group, old)
    changes = {} if status == UNDONE else corrections_in(latest_decisions(connection, [uid]).get(uid)) | changes
    both = {"from": encoded({key: row[key] for key in changes}), "to": encoded(changes)} if changes else None
    decision = {"event_uid": uid, "status": status, "facts": facts_of(row | changes), "doubt": row["note"]}
    decision |= {"changes": both, "decided_by": by, "decided_at": datetime.now(UTC)}
    [number] = connection.execute(sa.insert(event_decisions), with_reasons(decision)).inserted_primary_key or [0]
    settle(connection, source.domain, [uid])
    return int(number)
