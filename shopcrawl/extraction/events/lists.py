"""The events of a list: a programme, a tour, or the dates of one production."""

from collections.abc import Iterator
from dataclasses import replace

from shopcrawl.base.locales import fold
from shopcrawl.extraction.events.cues import cue, type_of
from shopcrawl.extraction.events.cutter import Row
from shopcrawl.extraction.events.doubts import unproven
from shopcrawl.extraction.events.facts import further_starts, read_cost, read_start
from shopcrawl.extraction.events.fields import LONGEST_FIELD, Field, Role
from shopcrawl.extraction.events.model import Event, Span
from shopcrawl.extraction.events.reader import Found, Reader, is_generic
from shopcrawl.extraction.events.standing import with_standing
from shopcrawl.extraction.events.towns import Towns
from shopcrawl.extraction.page.address import host_of, registrable_domain
from shopcrawl.extraction.page.links import resolved
from shopcrawl.extraction.values.places import Place

_FEWEST_FOR_COLUMNS = 5
_OPENING = 200


class Listing:
    def __init__(self, reader: Reader, rows: list[Row]) -> None:
        self.reader, self.transcript, self.rows = reader, reader.transcript, rows
        fields = _with_venue_column([reader.fields.read(row.span, row.date_span) for row in rows])
        self.towns = Towns(reader, rows, fields)
        self.fields = _with_tour_venues(fields) if self.towns.is_tour and reader.title_parts else fields

    def events(self) -> Iterator[Found]:
        for row, fields, place in zip(self.rows, self.fields, self.towns.places, strict=True):
            opening = Span(row.span.start, min(row.span.end, row.span.start + _OPENING))
            if not self.transcript.says(cue("closed"), opening):
                lines = list(self.transcript.lines(opening))
                yield from (with_standing(found, self.transcript, lines) for found in self._of_row(row, fields, place))

    def _of_row(self, row: Row, fields: list[Field], place: Place | None) -> Iterator[Found]:
        reader, transcript = self.reader, self.transcript
        fields = self.towns.with_column(fields, place)
        if not fields and (row.dates[0].mention.loose or not (row.shared or row.dates[0].mention.time)):
            return
        own_city = self.towns.own(row, fields, place)
        named = _name(fields)
        name, sure = (named.text, self._is_sure(named, fields, row)) if named else self._common_name(row, fields)
        venue = next((field.text for field in fields if field.role == Role.VENUE), None)
        city = own_city or self.towns.inherited(fields)
        lines = list(transcript.lines(row.span))
        start = None if row.dates[0].mention.time else read_start(transcript, lines, row.date_span)
        cost = read_cost(transcript, lines)
        for dated in row.dates if name else ():
            event = reader.event(dated, name, self._text(row, lines, name, city), city)
            event = replace(
                event,
                type=type_of(name) or self._type_of_list(row),
                time=event.time or (start.time if start else None),
                venue=venue,
                price=cost.amount if cost else None,
                currency=cost.currency if cost else None,
                url=self._url(named, row),
            )
            placed = self._is_placed(event, row, fields, lines)
            doubts = unproven(event=False, day=dated.is_certain, city=placed, name=sure)
            found = Found(event, row.span, row.span, doubts, dated.sure_year, own_city is not None, listed=True)
            for time in (
                event.time,
                *further_starts(transcript, row.span, event.time if len(row.dates) == 1 else None),
            ):
                yield replace(found, event=replace(event, time=time))

    def _is_placed(self, event: Event, row: Row, fields: list[Field], lines: list[Span]) -> bool:
        """Whether the row proves its city. A section heading that is only a town counts as a cell of each row."""
        above = self.towns.above(row)
        heading = above and self.transcript.line(above.start)
        if above and heading and heading == (above.start, above.end):
            cell = Field(heading, above.name, Role.CITY, stated=False, link=None)
            return self.reader.placing.is_proven(event, [*fields, cell], [*lines, heading], in_column=True)
        return self.reader.placing.is_proven(event, fields, lines, self.towns.in_column)

    def _is_sure(self, name: Field, fields: list[Field], row: Row) -> bool:
        others = [field.role for field in fields if field is not name and field.role != Role.CITY]
        # In a tour, a row's only text is as often the venue as the name.
        alone = Role.OPEN not in others and (not self.towns.is_tour or Role.VENUE in others)
        terse = row.span.size <= LONGEST_FIELD and name.text[0].isupper()
        plain = not cue("venues").search(fold(name.text)) or type_of(name.text) is not None
        return plain and (name.stated or (alone and terse) or (name.link is not None and not self.towns.is_tour))

    def _common_name(self, row: Row, fields: list[Field]) -> tuple[str, bool]:
        """Rows that name nothing are dates of what the page is about."""
        reader = self.reader
        if row.shared and not is_generic(self.transcript.of(row.shared)):
            named = _name(reader.fields.read(row.shared, row.date_span))
            if named:
                headline = reader.page.headline
                return named.text, headline is not None and self.transcript.span(headline) == row.shared
        return next(iter([*reader.title_parts, *(field.text for field in fields)]), ""), False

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


def _name(fields: list[Field]) -> Field | None:
    names = [field for field in fields if field.role in (Role.NAME, Role.OPEN) and not is_generic(field.text)]
    # A lone word for a type is a tag beside the name.
    return max(
        names,
        key=lambda field: (field.role == Role.NAME, not cue("types").fullmatch(fold(field.text)), bool(field.link)),
        default=None,
    )


def _with_tour_venues(rows: list[list[Field]]) -> list[list[Field]]:
    """Where rows have one text beside their town, and some of those are venues, the others are venues too."""
    texts = [[field for field in fields if field.role != Role.CITY] for fields in rows]
    alone = [fields[0] for fields in texts if len(fields) == 1]
    venues = sum(field.role == Role.VENUE for field in alone)
    named = sum(field.role == Role.NAME or type_of(field.text) is not None for field in alone)
    if len(alone) < 0.8 * len(rows) or venues < len(rows) / 5 or named >= venues:
        return rows
    open_ones = {field for field in alone if field.role == Role.OPEN and not type_of(field.text)}
    return [[replace(each, role=Role.VENUE) if each in open_ones else each for each in fields] for fields in rows]


def _with_venue_column(rows: list[list[Field]]) -> list[list[Field]]:
    """In rows of "name - place", the places are those that repeat."""
    halves = [fields[0].text.rpartition(" - ") if len(fields) == 1 else ("", "", "") for fields in rows]
    split = [(name, venue) for name, dash, venue in halves if dash]
    enough = len(split) >= max(_FEWEST_FOR_COLUMNS, len(rows) / 3)
    if not enough or 2 * len({venue for _, venue in split}) > len({name for name, _ in split}):
        return rows
    return [
        [replace(fields[0], text=name), replace(fields[0], text=venue, role=Role.VENUE)] if dash else fields
        for fields, (name, dash, venue) in zip(rows, halves, strict=True)
    ]
