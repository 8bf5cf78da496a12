"""The one place where a judged entry becomes an `Event`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from shopcrawl.extraction.events.cues import cue
from shopcrawl.extraction.events.doubts import EventDoubt
from shopcrawl.extraction.events.entries import Entry
from shopcrawl.extraction.events.facts import further_starts
from shopcrawl.extraction.events.lists import RowFacts
from shopcrawl.extraction.events.model import Event
from shopcrawl.extraction.events.naming import Name
from shopcrawl.extraction.events.reader import Found, shortened
from shopcrawl.extraction.events.single import SingleFacts
from shopcrawl.extraction.events.standing import with_standing


@dataclass(frozen=True)
class Verdict:
    entry: Entry
    chance: float
    """That it is an event, and has this name."""
    name: Name
    city: str | None
    own_city: bool
    doubts: frozenset[EventDoubt]


def built(verdict: Verdict) -> Iterator[Found]:
    """An event for each day and each showing of the entry."""
    entry, name = verdict.entry, verdict.name
    reader, transcript = entry.reader, entry.reader.transcript
    listed = entry.kind == "row" or (entry.kind == "card" and not name.is_of_page)
    facts = RowFacts(entry, name) if listed else SingleFacts(entry, name)
    if listed and any(transcript.says(cue("closed"), line) for line in facts.badges):
        return
    for dated in entry.row.dates:
        mention = dated.mention
        event = Event(
            name=name.text,
            start=mention.start,
            end=mention.end,
            time=mention.time,
            city=verdict.city,
            title=reader.page.title or None,
            headline=reader.headline,
        )
        event = facts.filled(event)
        event = replace(event, text=shortened(event.text))
        doubts = verdict.doubts | (frozenset() if dated.is_certain else {EventDoubt.DAY})
        found = Found(
            event, facts.span, entry.span, doubts, dated.sure_year, verdict.own_city, listed, entry.kind == "prose"
        )
        found = with_standing(found, transcript, facts.badges)
        yield found
        if listed and len(entry.row.dates) == 1:
            for time in further_starts(transcript, entry.span, event.time):
                yield replace(found, event=replace(found.event, time=time))
