"""An event's record: what its pages say, then what its site says, then what a person has decided."""

import datetime as dt
from collections.abc import Iterable
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.messages import Message, joined, message
from shopcrawl.extraction.findings import DOUBTFUL, Status
from shopcrawl.extraction.values.dates.rules import last_day
from shopcrawl.store.columns import storable_text
from shopcrawl.store.database import upsert
from shopcrawl.store.events.chunks import chunks, rows_with
from shopcrawl.store.events.corrections import CORRECTABLE, decoded, encoded
from shopcrawl.store.events.grouping import Group, by_key
from shopcrawl.store.events.merging import NO_LONGER_LISTED, OWN_PAGE_SILENT, EventRow, event_row
from shopcrawl.store.events.sighting import Sighting
from shopcrawl.store.events.site import Site
from shopcrawl.store.events.twins import twin_columns
from shopcrawl.store.models import event_decisions, events, sightings
from shopcrawl.store.reasons import note_in, with_reasons
from shopcrawl.store.snapshots import digest

UNDONE = "undone"
"""The status of a decision that takes the earlier ones back."""
CHANGED = message("event.changed_since_decision", "Its name, time or place has changed since a person decided on it.")
LISTED_AGAIN = message("event.listed_again", "It is listed again since a person rejected it.")


def as_found(stored: EventRow) -> dict[str, Any]:
    """A stored record as its own pages gave it."""
    return {**stored, **decoded(stored["found"] or {})}


def record(uid: str, group: Group, old: EventRow, site: Site, decision: EventRow | None) -> dict[str, Any]:
    """`old` is the stored record as it was found, if there is one."""
    found = event_row(group, old)
    row: dict[str, Any] = site.applied(found, group, old) | {"uid": uid}
    if decision and decision["status"] != UNDONE:
        row = _decided(row, found, decision)
    until = last_day(row["start_date"], None, row["repeats"])
    row["repeats_until"] = until if row["repeats"] and until != dt.date.max else None
    row["found"] = encoded({key: found[key] for key in CORRECTABLE if found[key] != row[key]}) or None
    return row | twin_columns(row)


def settle(connection: sa.Connection, domain: str, uids: Iterable[str]) -> None:
    """Works out stored events anew, after a decision or an answer, or once their venue has a town."""
    for chunk in chunks(uids):
        site, stored = stored_groups(connection, domain, chunk)
        decisions = latest_decisions(connection, chunk)
        rows = [record(uid, *each, site, decisions.get(uid)) | {"domain": domain} for uid, each in stored.items()]
        upsert(connection, events, ["uid"], list(map(with_reasons, rows)))


def stored_groups(
    connection: sa.Connection, domain: str, uids: list[str]
) -> tuple[Site, dict[str, tuple[Group, EventRow]]]:
    told = list(map(Sighting.from_row, rows_with(connection, sa.select(sightings), sightings.c.event_uid, uids)))
    groups = by_key(sorted(told, key=lambda each: each.rank), lambda each: each.event_uid)
    rows = rows_with(connection, sa.select(events), events.c.uid, uids)
    stored: dict[str, tuple[Group, EventRow]] = {row["uid"]: (groups[row["uid"]], as_found(row)) for row in rows}
    return Site(connection, domain, told), stored


def latest_decisions(connection: sa.Connection, uids: list[str]) -> dict[str, sa.RowMapping]:
    query = sa.select(event_decisions).order_by(event_decisions.c.id)
    return {row["event_uid"]: row for row in rows_with(connection, query, event_decisions.c.event_uid, uids)}


def corrections_in(decision: EventRow | None) -> dict[str, Any]:
    return decoded(decision["changes"]["to"]) if decision and decision["changes"] else {}


def facts_of(row: EventRow) -> str:
    """A digest of what a decision is about. A price may move without undoing one."""
    facts = [row[key] for key in ("name", "start_date", "end_date", "start_time", "city", "venue")]
    facts += filter(None, [row["repeats"]])
    return digest("\n".join(storable_text(str(each or "")) for each in facts))


def _decided(row: dict[str, Any], found: EventRow, decision: EventRow) -> dict[str, Any]:
    """The decision stands while the pages say nothing that the person has not seen. A correction stays even then."""
    corrected = row | corrections_in(decision)
    if corrected["repeats"] and corrected["end_date"]:
        corrected["repeats" if "end_date" in corrections_in(decision) else "end_date"] = None
    if note := joined((CHANGED, row["note"])) if _has_changed(row, found, decision) else _news(row, decision):
        return corrected | {"status": Status.REVIEW.value, "note": note, "relevance": min(row["relevance"], DOUBTFUL)}
    return corrected | {"status": decision["status"], "note": None}


def _has_changed(row: dict[str, Any], found: EventRow, decision: EventRow) -> bool:
    corrections = corrections_in(decision)
    before = decoded(decision["changes"]["from"]) if corrections else {}
    if any(row[key] not in (before[key], value) for key, value in corrections.items()):
        return True
    # A town that the site has since supplied is no change to an event that had none, or that nobody wants.
    harmless = found["city"] is None or decision["status"] == Status.REJECTED
    return decision["facts"] not in {facts_of({**each, **corrections}) for each in (row, found if harmless else row)}


def _news(row: EventRow, decision: EventRow) -> Message | None:
    """Why the decision needs another look, though the facts are the same."""
    then, now = (note.code if note else None for note in (note_in(decision, "doubt"), row["note"]))
    if decision["status"] == Status.CONFIRMED:
        return row["note"] if now != then else None
    withdrawn = (NO_LONGER_LISTED.code, OWN_PAGE_SILENT.code)
    return LISTED_AGAIN if then in withdrawn and now not in withdrawn else None
