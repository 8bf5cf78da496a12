"""What one page says about one event."""

import datetime as dt
import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from decimal import Decimal
from functools import cached_property
from typing import Any, Self

from shopcrawl.base.locales import fold
from shopcrawl.base.messages import Message
from shopcrawl.extraction.clock import local_time
from shopcrawl.extraction.events import Event
from shopcrawl.extraction.findings import ANSWERED
from shopcrawl.extraction.reading import Reading
from shopcrawl.store.columns import storable_number, storable_text
from shopcrawl.store.reasons import note_in
from shopcrawl.store.snapshots import digest

_WORD = re.compile(r"\w+")
_CUT_WORD = re.compile(r"(?<=\s)\w+(?:…|\.\.\.)$")


def words_of(name: str | None) -> frozenset[str]:
    """The folded words of a name, without a last one that a list has cut short."""
    return frozenset(_WORD.findall(fold(_CUT_WORD.sub("", name or ""))))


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

    @classmethod
    def from_row(cls, row: Mapping[Any, Any]) -> Self:
        cells: dict[str, Any] = {name: row[name] for name in _FIELDS} | {"note": note_in(row, "note")}
        return cls(**cells)

    @classmethod
    def of(cls, event: Event, reading: Reading, page_id: int) -> Self:
        own = _is_subject(event, alone=len(reading.events) == 1)
        home = reading.url if own else event.url
        price = None if event.price is None else storable_number(event.price)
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
    def rank(self) -> tuple[Any, ...]:
        """A sort key that puts the most believed sighting first, whatever the order in which pages arrive."""
        standing = self.missed_at is not None, self.relevance < ANSWERED, not self.own, -self.relevance
        return *standing, -len(self.name), self.url, self.start_date, self.start_time or dt.time(), self.text

    def is_upcoming(self, moment: dt.datetime) -> bool:
        """Programmes drop an event on its last day, so then it counts only before a known hour."""
        now, last = local_time(moment, self.city), self.end_date or self.start_date
        return (last, self.start_time or dt.time()) > (now.date(), now.time())


_FIELDS = [field.name for field in fields(Sighting)]


def _is_subject(event: Event, alone: bool) -> bool:
    """Whether the page is about this event. Such a page may link elsewhere too, as to its ticket office."""
    name, headline = words_of(event.name), words_of(event.headline)
    if event.url:
        return alone and name == headline
    return name <= headline | words_of(event.title) or (alone and bool(headline) and headline <= name)
