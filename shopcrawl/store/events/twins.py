"""One event on several sites. Each site keeps its own record, and lists show the one that takes precedence."""

from collections.abc import Mapping
from datetime import UTC
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.locales import fold
from shopcrawl.extraction.events.cues import cue
from shopcrawl.extraction.events.doubts import EventDoubt
from shopcrawl.extraction.findings import Status
from shopcrawl.store.events.sighting import venue_key, words_of
from shopcrawl.store.models import events
from shopcrawl.store.snapshots import digest

twin = events.alias("twin")
_LACK_OF_PROOF = {doubt.note.code for doubt in (EventDoubt.EVENT, EventDoubt.DAY, EventDoubt.CITY, EventDoubt.NAME)}


def twin_columns(row: Mapping[str, Any]) -> dict[str, Any]:
    """What the comparison in SQL needs to know of a record."""
    venue = venue_key(row["venue"])
    flags = row["status"] == Status.REVIEW, row["start_time"] is None, venue is None
    order = f"{''.join(str(int(flag)) for flag in flags)}{row['found_at'].astimezone(UTC):%Y%m%d%H%M%S}{row['uid']}"
    return {"twin_key": _key(row) if _may_join(row) else None, "venue_key": venue, "precedence": order}


def _may_join(row: Mapping[str, Any]) -> bool:
    """One site's word that an event is off must not vanish behind another. A film plays in several cinemas at once."""
    warns = row["status"] == Status.REVIEW and row["note"] and row["note"].code not in _LACK_OF_PROOF
    return row["city"] and row["status"] != Status.SUGGESTED and not warns and (row["venue"] or row["type"] != "film")


def _key(row: Mapping[str, Any]) -> str:
    """Sites add a kind, a town or a year to a name: "Concert: Spring Jazz 2027"."""
    added = words_of(f"{row['city']} {row['start_date'].year}")
    name = words_of(cue("types").sub(" ", fold(row["name"]))) - added or words_of(row["name"]) or {row["name"]}
    facts = row["start_date"], row["end_date"], row["repeats"], fold(row["city"]), row["status"] == Status.REJECTED
    return digest(repr((*facts, sorted(name))))


def _hides(one: sa.FromClause, other: sa.FromClause) -> sa.ColumnElement[bool]:
    """As in the view `shopcrawl_agenda`. The record that is shown says all that the other does of hour and venue."""
    agree = (other.c[key].is_(None) | (one.c[key] == other.c[key]) for key in ("start_time", "venue_key"))
    return sa.and_(one.c.precedence < other.c.precedence, *agree)


_ALIKE = (twin.c.twin_key == events.c.twin_key) & (twin.c.domain != events.c.domain)
IS_TWIN = _ALIKE & (_hides(twin, events) | _hides(events, twin))
IS_FOREMOST = ~sa.exists().where(_ALIKE, _hides(twin, events)).correlate(events)
