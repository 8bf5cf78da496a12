"""The hour, venue, price and address of an event in a list."""

from dataclasses import replace

from shopcrawl.base.locales import fold
from shopcrawl.extraction.events.cues import cue, type_of
from shopcrawl.extraction.events.cutter import Row
from shopcrawl.extraction.events.entries import Entry
from shopcrawl.extraction.events.facts import read_cost, read_start
from shopcrawl.extraction.events.fields import LONGEST_FIELD, Field, Role
from shopcrawl.extraction.events.model import Event, Span
from shopcrawl.extraction.events.naming import Name
from shopcrawl.extraction.page.address import host_of, registrable_domain
from shopcrawl.extraction.page.links import resolved

_OPENING = 200


class RowFacts:
    def __init__(self, entry: Entry, name: Name) -> None:
        self.reader, self.transcript, self.entry, self.name = entry.reader, entry.reader.transcript, entry, name
        self.span = entry.row.span
        self.badges = list(self.transcript.lines((self.span.start, min(self.span.end, self.span.start + _OPENING))))
        """The lines that may call it off."""

    def filled(self, event: Event) -> Event:
        row, lines = self.entry.row, self.entry.lines
        start = None if event.time else read_start(self.transcript, lines, row.date_span)
        cost = read_cost(self.transcript, lines)
        return replace(
            event,
            type=type_of(event.name) or self._type_of_list(row),
            time=start.time if start else event.time,
            venue=self._venue(event),
            price=cost.amount if cost else None,
            currency=cost.currency if cost else None,
            text=self._text(row, lines, event.name, event.city),
            url=self._url(self.name.field, row),
        )

    def _venue(self, event: Event) -> str | None:
        """In a tour, which has its name from the page, a row's one text beside the town is the venue."""
        fields = [each for each in self.entry.fields if each.role != Role.CITY and each.text != event.city]
        toured = not self.name.field and len(fields) == 1 and len(self.entry.fields) > 1
        venues = [field.text for field in fields if field.role == Role.VENUE or toured]
        # "Theatre" beside the theatre's name is the event's category.
        return min(venues, key=lambda text: bool(cue("genres").fullmatch(fold(text))), default=None)

    def _type_of_list(self, row: Row) -> str | None:
        """The event's type, from a tag in the row."""
        tags = (self.transcript.of(line) for line in self.transcript.lines(row.span) if line.size < 20)
        return type_of(*(tag for tag in tags if cue("types").fullmatch(fold(tag))))

    def _text(self, row: Row, lines: list[Span], name: str, city: str | None) -> str:
        transcript = self.transcript
        if not row.span.start <= row.date_span.start < row.span.end:
            lines = [row.date_span, *lines]
        kept = [line for line in lines if line.size <= LONGEST_FIELD or line.start <= row.date_span.start < line.end]
        text = " ".join(transcript.of(line) for line in kept if not cue("buttons").fullmatch(transcript.folded, *line))
        printed = city is None or any(place.name == city for place in self.reader.cities.within(row.span))
        parts = [name] * (name not in text) + [text] + ([city] if city and not (printed or city in text) else [])
        return " | ".join(parts)

    def _url(self, name: Field | None, row: Row) -> str | None:
        """The name's link, or the row's only link within the site."""
        page = self.reader.page
        links = [name.link] if name and name.link else [node for node in row.node.subtree() if node.tag == "a"]
        site = registrable_domain(host_of(page.url)) if links else ""
        urls = {url for url in resolved(page, (link.get("href") for link in links)) if host_of(url).endswith(site)}
        urls.discard(page.url)
        return urls.pop() if len(urls) == 1 else None
