"""The row of an event, from its sightings."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any
from uuid import uuid4

from shopcrawl.base.messages import Message, joined, message
from shopcrawl.extraction.findings import DOUBTFUL, Status, status_of
from shopcrawl.store.columns import storable_text
from shopcrawl.store.events.grouping import Group, names_fit, times_differ
from shopcrawl.store.events.sighting import Sighting
from shopcrawl.store.reasons import note_in
from shopcrawl.store.snapshots import digest

NO_LONGER_LISTED = message("event.no_longer_listed", "Its pages no longer list this event.")
OWN_PAGE_SILENT = message("event.own_page_silent", "Its own page no longer tells of this event.")
PAGES_DISAGREE = message("event.pages_disagree", "Another page gives this event another date.")
CHANGED = message("event.changed_since_decision", "Its name, time or place has changed since a person decided on it.")
LISTED_AGAIN = message("event.listed_again", "It is listed again since a person rejected it.")
EventRow = Mapping[Any, Any]


def identified(groups: list[Group], stored: Mapping[str, EventRow]) -> dict[str, Group]:
    """Each group under the uid of the oldest stored event that it continues, or under a new one."""
    claims = sorted(
        ((each, group) for group in groups for each in group if each.event_uid),
        key=lambda claim: (claim[0].missed_at is not None, _has_moved(claim[0], stored), claim[0].rank),
    )
    heirs: dict[str | None, Group] = {}
    for each, group in claims:
        heirs.setdefault(each.event_uid, group)
    events: dict[str, Group] = {}
    for group in groups:
        heir = heirs.get(group[0].event_uid, group)
        if group[0].missed_at and heir is not group and not heir[0].missed_at:
            # What a page used to say of an event that has moved is no event of its own.
            heir += group
            group.clear()
    for group in filter(None, groups):
        uids = {each.event_uid for each in group if each.event_uid and heirs[each.event_uid] is group}
        events[min(uids, key=lambda uid: (stored[uid]["found_at"], uid), default=uuid4().hex)] = group
    return events


def event_row(group: Group, old: EventRow) -> dict[str, Any]:
    """The best sighting's facts. Its blanks are filled from the others, and then from what was stored."""
    best = group[0]
    current = [each for each in group if not each.missed_at] or [best]
    agreeing = [each for each in current if each.start_date == best.start_date]
    sources = [*(each.row() for each in group), old]
    priced = next((each for each in sources if each.get("price") is not None), {})
    row = {key: _first(sources, key) for key in ("name", "type", "city", "venue", "text", "method")}
    row |= {
        "url": next((each.url for each in current if each.link), best.url),
        "start_date": best.start_date,
        "end_date": _first([each.row() for each in agreeing], "end_date"),
        "start_time": _first([each for each in sources if each.get("start_date") == best.start_date], "start_time"),
        "price": priced.get("price"),
        "currency": priced.get("currency"),
        "found_at": old.get("found_at") or min(each.seen_at for each in group),
        "seen_at": max(each.seen_at for each in group),
    }
    alike = [each for each in agreeing if names_fit(each, best) and not times_differ(each, best)]
    # A page that is sure of another city does not vouch for this one.
    surest = max((each for each in alike if each is best or each.city == row["city"]), key=lambda each: each.relevance)
    relevance = surest.relevance
    if note := _doubt(group, current):
        relevance = min(relevance, DOUBTFUL)
    status = status_of(relevance).value
    return row | {"relevance": relevance, "status": status, "note": note or surest.note}


def facts_of(row: EventRow) -> str:
    """A digest of what a decision is about. A price may move without undoing one."""
    facts = (row[key] for key in ("name", "start_date", "end_date", "start_time", "city", "venue"))
    return digest("\n".join(storable_text(str(each or "")) for each in facts))


def decided(row: dict[str, Any], decision: EventRow | None) -> dict[str, Any]:
    """The row with a person's decision, for as long as the pages say nothing that the person has not seen."""
    if decision is None:
        return row
    if note := _news(row, decision):
        return row | {"status": Status.REVIEW.value, "note": note, "relevance": min(row["relevance"], DOUBTFUL)}
    return row | {"status": decision["status"], "note": None}


def _news(row: EventRow, decision: EventRow) -> Message | None:
    """Why the decision needs another look; None while it stands."""
    if facts_of(row) != decision["facts"]:
        return joined((CHANGED, row["note"]))
    then, now = (note.code if note else None for note in (note_in(decision, "doubt"), row["note"]))
    if decision["status"] == Status.CONFIRMED:
        return row["note"] if now != then else None
    withdrawn = (NO_LONGER_LISTED.code, OWN_PAGE_SILENT.code)
    return LISTED_AGAIN if then in withdrawn and now not in withdrawn else None


def _has_moved(sighting: Sighting, stored: Mapping[str, EventRow]) -> bool:
    row = stored[sighting.event_uid or ""]
    return sighting.start_date != row["start_date"] or sighting.start_time not in (None, row["start_time"])


def _first(rows: list[EventRow], key: str) -> Any:
    return next((row[key] for row in rows if row.get(key) is not None), None)


def _doubt(group: Group, current: Group) -> Message | None:
    """The doubt that only the sightings together raise. `current` are those that are still on their pages."""
    best = group[0]
    missed_at: datetime | None = max((each.missed_at for each in group if each.missed_at), default=None)
    # The page of a cancelled event is often no longer linked, so it is never read again.
    if missed_at and all(each.missed_at or each.seen_at < missed_at for each in group) and best.is_upcoming(missed_at):
        return NO_LONGER_LISTED
    # A list is often left as it was when an event's page is removed, or says that it is cancelled.
    silent = {each.link for each in group if each.own and each.missed_at}
    listed = all(each.link in silent and not each.own for each in current if each.link) and best.link in silent
    if missed_at and listed and best.is_upcoming(missed_at):
        return OWN_PAGE_SILENT
    days = best.start_date, best.end_date or best.start_date
    disagree = any((each.end_date or each.start_date) < days[0] or each.start_date > days[1] for each in current)
    return PAGES_DISAGREE if disagree else None
