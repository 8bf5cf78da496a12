"""The row of an event, from its sightings."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any
from uuid import uuid4

from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.events.doubts import EventDoubt
from shopcrawl.extraction.findings import DOUBTFUL, status_of
from shopcrawl.store.events.grouping import Group, names_fit, times_differ
from shopcrawl.store.events.sighting import Sighting

NO_LONGER_LISTED = message("event.no_longer_listed", "Its pages no longer list this event.")
OWN_PAGE_SILENT = message("event.own_page_silent", "Its own page no longer tells of this event.")
PAGES_DISAGREE = message("event.pages_disagree", "Another page gives this event another date.")
_NOTICES = (EventDoubt.CANCELLED.note, EventDoubt.MOVED.note, EventDoubt.POSTPONED.note)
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
    repeats = _first([each.row() for each in agreeing], "repeats")
    row |= {
        "url": next((each.url for each in current if each.link), best.url),
        "start_date": best.start_date,
        "end_date": None if repeats else _first([each.row() for each in agreeing], "end_date"),
        "repeats": repeats,
        "start_time": _first([each for each in sources if each.get("start_date") == best.start_date], "start_time"),
        "price": priced.get("price"),
        "currency": priced.get("currency"),
        "found_at": old.get("found_at") or min(each.seen_at for each in group),
        "seen_at": max(each.seen_at for each in group),
    }
    timed = [each.row() for each in agreeing if each.start_time in (None, row["start_time"])]
    row |= {key: _first(timed, key) for key in ("end_time", "doors")}
    alike = [each for each in agreeing if names_fit(each, best) and not times_differ(each, best)]
    # A page that is sure of another city does not vouch for this one.
    surest = max((each for each in alike if each is best or each.city == row["city"]), key=lambda each: each.relevance)
    # A list that knows nothing of it does not outweigh the page that calls an event off.
    surest = next((each for each in alike if each.note in _NOTICES), surest)
    relevance = surest.relevance
    if note := _doubt(group, current):
        relevance = min(relevance, DOUBTFUL)
    status = status_of(relevance).value
    return row | {"relevance": relevance, "status": status, "note": note or surest.note}


def _has_moved(sighting: Sighting, stored: Mapping[str, EventRow]) -> bool:
    row = stored[sighting.event_uid or ""]
    return sighting.start_date != row["start_date"] or sighting.start_time not in (None, row["start_time"])


def _first(rows: Sequence[EventRow], key: str) -> Any:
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
    disagree = any(each.last < best.start_date or each.start_date > best.last for each in current)
    return PAGES_DISAGREE if disagree else None
