"""What one page says about one event."""

import datetime as dt
import re
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from decimal import Decimal
from functools import cached_property
from typing import Any, Self

from shopcrawl.base.locales import fold, folded_words
from shopcrawl.base.messages import Message
from shopcrawl.extraction.clock import local_time
from shopcrawl.extraction.events import Event
from shopcrawl.extraction.events.cues import cue
from shopcrawl.extraction.events.doubts import EventDoubt
from shopcrawl.extraction.findings import ANSWERED
from shopcrawl.extraction.reading import Reading
from shopcrawl.extraction.values.dates.rules import last_day
from shopcrawl.store.columns import storable_number, storable_text
from shopcrawl.store.reasons import note_in
from shopcrawl.store.snapshots import digest

_WORD = re.compile(r"\w+")
_CUT_WORD = re.compile(r"(?<=\s)\w+(?:…|\.\.\.)$")


def words_of(name: str | None) -> frozenset[str]:
    """The folded words of a name, without a last one that a list has cut short."""
    return frozenset(_WORD.findall(fold(_CUT_WORD.sub("", name or ""))))


def proper_words(venue: str | None) -> frozenset[str]:
    """Those that tell a venue from others of its kind: "Fléda" in "Klub Fléda", and none in "Municipal Library"."""
    return words_of(cue("venues", "rooms").sub(" ", fold(venue or ""))) - folded_words("agenda", "common_in_venues")


def venue_key(venue: str | None) -> str | None:
    """The same for a venue with or without a word such as "club"."""
    words = proper_words(venue) or words_of(venue)
    return digest(" ".join(sorted(words))) if words else None


@dataclass(eq=False)
class Sighting:
    page_id: int
    url: str
    """The event's own page where that is known, else the page that tells of it."""
    link: str | None
    """The digest of the event's own page."""
    own: bool
    """Whether the page that tells of the event is the event's own, and not a list."""
    name: str
    type: str | None
    start_date: dt.date
    end_date: dt.date | None
    start_time: dt.time | None
    city: str | None
    venue: str | None
    price: Decimal | None
    currency: str | None
    text: str
    method: str
    relevance: float
    note: Message | None
    seen_at: dt.datetime
    missed_at: dt.datetime | None = None
    """The start of the first run after `seen_at` that did not find the event on this page."""
    event_uid: str | None = None
    end_time: dt.time | None = None
    doors: dt.time | None = None
    repeats: str | None = None
    venue_key: str | None = None
    placed_relevance: float | None = None
    """Where the page does not prove the city: the relevance once its site does, with `placed_note`."""
    placed_note: Message | None = None

    @classmethod
    def from_row(cls, row: Mapping[Any, Any]) -> Self:
        cells: dict[str, Any] = {name: row[name] for name in _FIELDS} | {
            key: note_in(row, key) for key in ("note", "placed_note")
        }
        return cls(**cells)

    @classmethod
    def of(cls, event: Event, reading: Reading, page_id: int) -> Self:
        own = _is_subject(event, alone=len(reading.events) == 1)
        home = reading.url if own else event.url
        price = None if event.price is None else storable_number(event.price)
        placed_relevance, placed_note = event.once_placed or (None, None)
        return cls(
            page_id=page_id,
            url=home or reading.url,
            link=digest(home) if home else None,
            own=own,
            name=storable_text(event.name),
            type=event.type,
            start_date=event.start,
            end_date=event.end,
            start_time=event.time,
            city=event.city and storable_text(event.city),
            venue=event.venue,
            price=price,
            currency=None if price is None else event.currency,
            text=event.text,
            method=event.method,
            relevance=event.relevance,
            note=event.note,
            seen_at=reading.fetched_at,
            end_time=event.end_time,
            doors=event.doors,
            repeats=event.repeats,
            venue_key=venue_key(event.venue),
            placed_relevance=placed_relevance,
            placed_note=placed_note,
        )

    def row(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _FIELDS}

    @cached_property
    def words(self) -> frozenset[str]:
        return words_of(self.name) or frozenset([self.name])

    @property
    def start(self) -> dt.date:
        return self.start_date

    @property
    def end(self) -> dt.date | None:
        return self.end_date

    @property
    def last(self) -> dt.date:
        return last_day(self.start_date, self.end_date, self.repeats)

    @property
    def is_placed(self) -> bool:
        """Whether its page proves the city. Sightings of early releases tell that only by their note."""
        return bool(self.city) and self.placed_relevance is None and self.note != EventDoubt.CITY.note

    def placed_in(self, city: str) -> Self:
        if self.placed_relevance is None:
            return replace(self, city=city)
        return replace(self, city=city, relevance=self.placed_relevance, note=self.placed_note)

    @property
    def rank(self) -> tuple[Any, ...]:
        """A sort key that puts the most believed sighting first, whatever the order in which pages arrive."""
        standing = self.missed_at is not None, self.relevance < ANSWERED, not self.own, -self.relevance
        return *standing, -len(self.name), self.url, self.start_date, self.start_time or dt.time(), self.text

    def is_upcoming(self, moment: dt.datetime) -> bool:
        """Programmes drop an event on its last day, so then it counts only before a known hour."""
        now, last = local_time(moment, self.city), self.last
        return (last, self.start_time or dt.time()) > (now.date(), now.time())


_FIELDS = [field.name for field in fields(Sighting)]


def _is_subject(event: Event, alone: bool) -> bool:
    """Whether the page is about this event. Such a page may link elsewhere too, as to its ticket office."""
    name, headline = words_of(event.name), words_of(event.headline)
    if event.url:
        return alone and name == headline
    return name <= headline | words_of(event.title) or (alone and bool(headline) and headline <= name)
