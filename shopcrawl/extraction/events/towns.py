"""The town of each row of a list: its own, or the page's."""

from collections import Counter
from dataclasses import replace

from shopcrawl.base.locales import fold
from shopcrawl.extraction.events.cues import cue
from shopcrawl.extraction.events.cutter import Row
from shopcrawl.extraction.events.fields import Field, Role
from shopcrawl.extraction.events.reader import Reader
from shopcrawl.extraction.values.places import Hint, Place

_FEWEST_FOR_COLUMNS = 5
_NAMING = (Role.NAME, Role.OPEN)


class Towns:
    def __init__(self, reader: Reader, rows: list[Row], fields: list[list[Field]]) -> None:
        self._reader, self._cities, self._short = reader, reader.cities, len(rows) < _FEWEST_FOR_COLUMNS
        self.places = [self._own_place(*pair) for pair in zip(rows, fields, strict=True)]
        towns = [(place, each) for place, each in zip(self.places, fields, strict=True) if place]
        home = self._cities.of_page
        if home and home.sure and len(towns) < 0.8 * len(rows):
            towns = [pair for pair in towns if self._is_located(pair[0]) and not self._is_of_name(*pair)]
        self.is_tour = len({place.name for place, _ in towns}) > 1 and len(towns) >= 0.4 * len(rows)
        """Whether the list's rows name different towns. A row that names none then gets no city from the page."""
        positions = Counter(n for each in fields for n, field in enumerate(each) if field.role == Role.CITY)
        position, count = (positions.most_common(1) or [(0, 0)])[0]
        self.in_column = positions.total() >= 0.8 * len(rows)
        """Whether nearly all rows have a town as a field."""
        self._column = position if self.is_tour and count >= len(rows) / 2 else None

    def own(self, row: Row, fields: list[Field], place: Place | None) -> str | None:
        if place and self._is_likelier(fields, place):
            return place.name
        if unknown := next((f for f in fields if f.role == Role.CITY and (f.stated or self.is_tour)), None):
            return unknown.text
        above = self.above(row)
        return above.name if above else None

    def above(self, row: Row) -> Place | None:
        """The town in the heading of the row's section."""
        places = map(self._cities.best, self._reader.headings_above(row.span.start))
        return next((place for place in places if place and self._cities.heads_section(place)), None)

    def inherited(self, fields: list[Field]) -> str | None:
        """The page's own city, for a row that names none."""
        if self.is_tour or any(cue("online").fullmatch(fold(field.text)) for field in fields):
            return None
        return self._cities.of_page.name if self._cities.of_page else None

    def with_column(self, fields: list[Field], place: Place | None) -> list[Field]:
        """A village that the gazetteer lacks stands where the other rows have their towns."""
        number = self._column
        if place or number is None or number >= len(fields) or any(field.role == Role.CITY for field in fields):
            return fields
        field = fields[number]
        fits = field.role != Role.VENUE and field.text[0].isupper() and len(field.text.split()) <= 4
        return [replace(each, role=Role.CITY, stated=False) if each is field and fits else each for each in fields]

    def _own_place(self, row: Row, fields: list[Field]) -> Place | None:
        if town := max((field for field in fields if field.role == Role.CITY), key=lambda f: f.stated, default=None):
            place = self._cities.best(town.span, Hint.DOUBTFUL)
            return place and replace(place, hint=max(place.hint, Hint.ADDRESS if town.stated else Hint.FIELD))
        place = self._cities.best(row.span, Hint.ADJECTIVE)
        # A description names towns for many reasons.
        described = place and not self._cities.is_in_field(place) and place.hint < Hint.INSIDE
        return None if described else place

    def _is_likelier(self, fields: list[Field], place: Place) -> bool:
        """Whether the row's town beats the page's."""
        home = self._cities.of_page
        if self.is_tour or not home or home.name == place.name:
            return True
        venues = [field for field in fields if field.role == Role.VENUE]
        if venues and home.sure and self._is_of_name(place, fields):
            return False
        closes_venue = any(venue.span.end == place.end for venue in venues)
        return self._is_located(place) and (
            closes_venue or place.well_known or place.hint >= Hint.INSIDE or self._short
        )

    def _is_located(self, place: Place) -> bool:
        """Whether the town is named as the place. In brackets or in a remark, it is the performers' home."""
        cities = self._cities
        aside = cities.is_bracketed(place) or cities.is_in_remark(place)
        return cities.hint(place) >= Hint.FIELD and cities.is_in_field(place) and not aside

    def _is_of_name(self, place: Place, fields: list[Field]) -> bool:
        """Whether the town is part of a title ("Death in Venice"), or follows a guest's name and not the venue's."""
        if any(each.role in _NAMING and each.span.start <= place.start < each.span.end for each in fields):
            return True
        line = self._reader.transcript.line(place.start)
        beside = {each.role for each in fields if line.start <= each.span.start < line.end}
        venue_apart = Role.VENUE not in beside and any(each.role == Role.VENUE for each in fields)
        return venue_apart and place.hint < Hint.ADDRESS and not beside.isdisjoint(_NAMING)
