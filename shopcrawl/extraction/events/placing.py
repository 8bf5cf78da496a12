"""Proof of an event's city. Pages name towns for many reasons: a guest's home, a title, the seller's seat."""

import re
from collections.abc import Sequence
from functools import cached_property

from shopcrawl.base.locales import fold
from shopcrawl.extraction.events.cities import Cities
from shopcrawl.extraction.events.cues import cue, lead
from shopcrawl.extraction.events.fields import Field, Role
from shopcrawl.extraction.events.model import Event, Span
from shopcrawl.extraction.events.transcript import Transcript
from shopcrawl.extraction.page.address import host_of
from shopcrawl.extraction.values.places import Hint, Place, find_places

_LABEL_END = re.compile(r"(?<=[^\W\d])[:?]\s")
_GAP = 60
"""A street and a postcode may stand between a venue and its town."""


class Placing:
    def __init__(self, transcript: Transcript, cities: Cities) -> None:
        self._transcript, self._cities = transcript, cities

    def is_proven(self, event: Event, fields: Sequence[Field], lines: Sequence[Span], in_column: bool = False) -> bool:
        """`fields` and `lines` are the event's own. `in_column` says that its neighbours have a town's cell too."""
        if not event.city:
            return False
        places = [place for line in lines for place in self._cities.within(line)]
        labelled = {field.text for field in fields if field.role == Role.CITY and field.stated}
        if labelled == {event.city}:
            return True
        placed = [place for place in places if self._stands_as_place(place, fields, in_column)]
        if {place.name for place in placed} == {event.city}:
            stated = any(field.stated and field.role != Role.NAME for field in _holding(placed, fields))
            rivals = self._towns_of_page(event)
            return stated or not rivals or event.city in rivals
        others = {place.name for place in places if self._cities.hint(place) >= Hint.NAMED} - {event.city}
        return not (others or labelled) and event.city == self._home and self._is_at_home(event.venue)

    def _stands_as_place(self, place: Place, fields: Sequence[Field], in_column: bool) -> bool:
        """Whether the town is in a venue's name or address, or in a cell of its own."""
        field = next(iter(_holding([place], fields)), None)
        if not field or place.hint == Hint.ADJECTIVE or self._is_otherwise_labelled(place):
            return False
        if field.role == Role.VENUE:
            return self._cities.hint(place) >= Hint.FIELD and not self._cities.is_bracketed(place)
        if field.role != Role.CITY:
            return False
        venues = (each.span for each in fields if each.role == Role.VENUE)
        by_venue = any(venue.start - _GAP <= place.end and place.start <= venue.end + _GAP for venue in venues)
        return field.stated or by_venue or in_column or place.hint == Hint.ADDRESS

    def _is_otherwise_labelled(self, place: Place) -> bool:
        """Whether a label says that the town is not the place, as in "Advance sale: …" or "Guest: …"."""
        transcript = self._transcript
        ends = list(_LABEL_END.finditer(transcript.text, max(transcript.line(place.start).start - 2, 0), place.start))
        return bool(ends) and not transcript.says(
            lead("where", "city", "when"), (ends[-1].start() - _GAP, ends[-1].end())
        )

    def _towns_of_page(self, event: Event) -> set[str]:
        """The towns that the page gives as its own. A row that names another may be naming a guest's home."""
        titled = {place.name for place in self._cities.in_title if place.hint >= Hint.NAMED}
        named = {place.name for place in find_places(event.name, self._transcript.page.language)} if titled else set()
        return (titled - named) | ({self._home} if self._home else set())

    @cached_property
    def _home(self) -> str | None:
        """The town of a site that is a venue's or a town's. An address alone may be an agency's seat."""
        cities, page = self._cities, self._transcript.page
        if not (cities.of_page and cities.of_page.sure):
            return None
        town = cities.of_page.name
        titled = any(place.name == town for place in cities.in_title)
        addressed = any(place.name == town and cities.hint(place) == Hint.ADDRESS for place in cities.places)
        hosted = re.sub(r"\W", "", fold(town)) in re.sub(r"\W", "", host_of(page.url))
        housed = bool(cue("venues").search(fold(page.title)))
        listing = titled and bool(cue("programme").search(fold(page.title)))
        return town if titled + addressed + hosted + housed + listing >= 2 else None

    def _is_at_home(self, venue: str | None) -> bool:
        """Whether the venue is in the site's own town: none is named, or it is a room or the site itself."""
        if not venue:
            return True
        folded = fold(venue)
        return "," not in venue and bool(cue("rooms").search(folded) or folded in fold(self._transcript.page.title))


def _holding(places: Sequence[Place], fields: Sequence[Field]) -> list[Field]:
    return [field for field in fields if any(field.span.start <= place.start < field.span.end for place in places)]
