"""What the readers of lists and of single events share."""

from __future__ import annotations

import datetime as dt
import re
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from shopcrawl.base.locales import fold
from shopcrawl.extraction.events.calendar import Calendar
from shopcrawl.extraction.events.cities import Cities
from shopcrawl.extraction.events.cues import cue
from shopcrawl.extraction.events.doubts import EventDoubt
from shopcrawl.extraction.events.fields import Fields
from shopcrawl.extraction.events.model import Event, Span
from shopcrawl.extraction.events.transcript import Transcript
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.outline import Outline

_TITLE_PARTS = re.compile(r" (?:[-–—|›»·•/]|::) ")
_LONGEST_TEXT = 600


@dataclass(frozen=True, slots=True)
class Found:
    """An event with what a question needs to know about it."""

    event: Event
    span: Span
    """Its part of the page."""
    core: Span
    """Its row, or what stands near its date."""
    doubts: frozenset[EventDoubt]
    sure_year: bool = True
    own_city: bool = False
    """The city is printed with the event, not only somewhere on the page."""
    listed: bool = False
    in_prose: bool = False
    called_off: bool = False
    """It is kept only to overrule markup that still announces it."""


class Reader:
    def __init__(self, page: Page, today: dt.date, wanted: str | None = None, tolerant: bool = False) -> None:
        self.page, self.today, self.wanted, self.tolerant = page, today, wanted, tolerant
        self.transcript = page.once(Transcript)
        self.calendar = Calendar(self.transcript, today)
        self.listed: list[Span] = []
        """The rows of the page's lists, in page order."""

    @cached_property
    def cities(self) -> Cities:
        return Cities(self.transcript, self.wanted, self.listed)

    @cached_property
    def fields(self) -> Fields:
        return Fields(self.transcript, self.cities)

    @cached_property
    def headline(self) -> str | None:
        return self.transcript.of(self.transcript.span(self.page.headline)) if self.page.headline else None

    @cached_property
    def title_parts(self) -> list[str]:
        """The parts of the page's title that name something, as "Home" and "Programme" do not."""
        parts = _TITLE_PARTS.split(self.page.title)
        return [part for part in parts if part and not is_generic(part)]

    @cached_property
    def is_programme(self) -> bool:
        """Whether the page's title, headline or address calls it a programme."""
        path = re.sub(r"[\W_]", " ", self.page.url.split("/", 3)[-1])
        return bool(cue("programme").search(fold(f"{self.page.title} {self.headline or ''} {path}")))

    @cached_property
    def is_about_event(self) -> bool:
        """Whether the page's title or headline has a word for an event or for tickets."""
        return bool(cue("types", "occasions", "tickets").search(fold(f"{self.page.title} {self.headline or ''}")))

    def headings_above(self, offset: int) -> list[Span]:
        """The headings of the sections that hold the offset, nearest first."""
        above = self.page.once(Outline).above(self.transcript.on_page(offset))
        return [self.transcript.span(heading.node) for heading in above]

    def is_listed(self, offset: int) -> bool:
        number = bisect_right(self.listed, offset, key=lambda row: row.start)
        return number > 0 and offset < self.listed[number - 1].end

    def free_lines(self, span: Span) -> list[Span]:
        """The span's lines that are in no list and no menu."""
        transcript = self.transcript
        lines = (line for line in transcript.lines(span) if not self.is_listed(line.start))
        return [line for line in lines if not transcript.is_furniture(transcript.holder(line))]


def is_generic(name: str) -> bool:
    """Whether it has only words that head a part of any site, as "Calendar of events 2027" has."""
    words = fold(name).strip(" .:?0123456789")
    rest = cue("programme", "sections", "when", "news").sub("", words)
    return bool(words and not rest.strip()) or (" " not in words and bool(cue("occasions").fullmatch(words)))


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT].rpartition(" ")[0] + "…"


def flags(tests: Mapping[str, object]) -> dict[str, float]:
    """The features that hold."""
    return {name: 1.0 for name, holds in tests.items() if holds}
