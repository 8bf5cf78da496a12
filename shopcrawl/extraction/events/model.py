import datetime as dt
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import Literal, NamedTuple

from shopcrawl.base.messages import Message
from shopcrawl.extraction.values.dates.rules import falls_within


@dataclass(frozen=True, kw_only=True)
class Event:
    name: str
    type: str | None = None
    """A key of [types] in the locales' events.toml."""
    start: dt.date
    end: dt.date | None = None
    """The last day of an event that takes several."""
    time: dt.time | None = None
    """When it begins, by the local clock."""
    end_time: dt.time | None = None
    doors: dt.time | None = None
    """When people are let in."""
    repeats: str | None = None
    """The RRULE of a series, whose first day is `start`. Skipped days are on a second line, as its EXDATE."""
    city: str | None = None
    venue: str | None = None
    price: Decimal | None = None
    """The first one printed; zero for free entry."""
    currency: str | None = None
    text: str = ""
    """The shortest text from the page that tells what, where, when and for how much."""
    title: str | None = None
    headline: str | None = None
    """The page's h1, as `title` is the page's title."""
    url: str | None = None
    """The event's own page, where a list links to it."""
    method: Literal["markup", "page"] = "page"
    relevance: float = 0.0
    note: Message | None = None
    """Why it is not accepted."""
    once_placed: tuple[float, Message | None] | None = field(default=None, repr=False, compare=False)
    """Where the page does not prove the city: the relevance and the note that hold once its site does."""

    def covers(self, day: dt.date) -> bool:
        return falls_within(self.start, self.end, self.repeats, day, day)


class Refusal(StrEnum):
    """Why a page has no event for a question. The value is the sentence for a person."""

    NO_DATE = "the page has no event on that date"
    NO_CITY = "the page has no event in that city"
    DIFFERENT_EVENTS = "the date and the city belong to different events of a list"

    @property
    def reason(self) -> str:
        """For programs: no_date, no_city or different_events."""
        return self.name.lower()


class Span(NamedTuple):
    start: int
    end: int

    @property
    def size(self) -> int:
        return self.end - self.start
