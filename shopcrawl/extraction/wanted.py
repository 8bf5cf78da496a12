"""Which events a crawl or a query asks for."""

from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Protocol, Self

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.extraction.values.dates import parse_day
from shopcrawl.extraction.values.dates.rules import falls_within
from shopcrawl.extraction.values.places import same_city

one_city = lru_cache(maxsize=10_000)(same_city)


def checked_city(text: str) -> str:
    if not any(map(str.isalpha, text)):
        raise InputError(message("event.not_a_city", "'{text}' is not the name of a city", text=text))
    return text


class Occasion(Protocol):
    """An event, as found on a page or as stored."""

    @property
    def start(self) -> date: ...
    @property
    def end(self) -> date | None: ...
    @property
    def repeats(self) -> str | None: ...
    @property
    def city(self) -> str | None: ...


@dataclass(frozen=True)
class Wanted:
    """A city and a span of days; None leaves that part open."""

    city: str | None = None
    first: date | None = None
    last: date | None = None

    @classmethod
    def typed(cls, city: str | None, first: str | None, last: str | None) -> Self:
        """From what a person typed, which is checked."""
        since, until = (None if text is None else parse_day(text) for text in (first, last))
        if since and until and since > until:
            raise InputError(
                message(
                    "event.days_swapped", "the first day, {first}, is after the last, {last}", first=since, last=until
                )
            )
        return cls(None if city is None else checked_city(city), since, until)

    def matches(self, event: Occasion) -> bool:
        """An event of several days matches each of them, and a series the days on which it takes place."""
        on_time = falls_within(event.start, event.end, event.repeats, self.first or date.min, self.last or date.max)
        return on_time and (not self.city or (event.city is not None and one_city(event.city, self.city)))


EVERYTHING = Wanted()
