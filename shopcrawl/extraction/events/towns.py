"""The towns that may be an entry's, and what the model `event_town` knows about each.

Pages name towns for many reasons: a guest's home, a title, the seller's seat.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from shopcrawl.base.locales import fold
from shopcrawl.extraction.events.columns import in_columns
from shopcrawl.extraction.events.cues import cue, label, lead
from shopcrawl.extraction.events.entries import Entry, Group
from shopcrawl.extraction.events.fields import LONGEST_FIELD, Field, Role
from shopcrawl.extraction.events.model import Span
from shopcrawl.extraction.events.reader import Reader, flags
from shopcrawl.extraction.values.places import Hint, Place
from shopcrawl.extraction.values.places.finder import home_countries
from shopcrawl.extraction.values.places.names import town_named

ONLINE = ""
"""The town of an event that takes place in none."""
_LABEL_END = re.compile(r"(?<=[^\W\d])[:?]\s")
_GAP = 60
_REACH = 3000
_TOUR = 0.6
_MOST_OF_PAGE = 4


def page_towns(reader: Reader) -> dict[str, dict[str, float]]:
    """The towns that the page as a whole may be in."""
    cities, page = reader.cities, reader.page
    places = [place for place in cities.outside_menus if not reader.is_listed(place.start)]
    counts = Counter(place.name for place in places if place.hint)
    addressed = {place.name for place in places if cities.hint(place) == Hint.ADDRESS}
    titled = {place.name for place in cities.in_title}
    hosted, home = set(filter(cities.is_in_host, {*titled, *(place.name for place in cities.places)})), cities.of_page
    housed = bool(cue("venues").search(fold(page.title)))
    towns = {}
    for name in sorted({*dict(counts.most_common(_MOST_OF_PAGE)), *titled, *hosted, *([home.name] if home else [])}):
        tests = {
            "home": home and home.name == name,
            "home_sure": home and home.name == name and home.sure,
            "titled": name in titled,
            "hosted": name in hosted,
            "addressed": name in addressed,
            "address_alone": name in addressed and not (housed or name in titled or name in hosted),
            "venue_site": housed and (name in addressed or name in titled),
            "town_programme": name in titled and reader.is_programme,
            "declared": name in cities.declared,
            "municipal": cities.municipality and cities.municipality.name == name,
            "not_titled": titled and name not in titled,
        }
        towns[name] = flags(tests) | {"mentions": counts[name] / (counts.total() + 1)}
    return towns


class Towns:
    def __init__(self, reader: Reader, group: Group, of_page: dict[str, dict[str, float]]) -> None:
        self._reader, self._transcript, self._cities = reader, reader.transcript, reader.cities
        self._of_page, self._size = of_page, len(group)
        self._countries = home_countries(reader.page.language)
        cells = [in_columns(self._transcript, entry.fields) for entry in group]
        self._column = Counter(key for each in cells for key, field in each if field.role == Role.CITY)
        placed = [{each.name for each in self._cities.within(entry.span) if self._is_located(each)} for entry in group]
        self._in_rows = Counter(name for names in placed for name in names)
        self._tour = sum(map(bool, placed)) / len(group) if len(self._in_rows) > 1 and len(group) > 1 else 0.0
        """The share of rows that name a town of their own, where those differ."""

    def of(self, entry: Entry) -> dict[str, dict[str, float]]:
        towns: dict[str, dict[str, float]] = defaultdict(dict)
        for name, features in (*self._own(entry), *self._around(entry)):
            towns[name] |= {key: max(value, towns[name].get(key, 0.0)) for key, value in features.items()}
        own = {name for name, features in towns.items() if "located" in features}
        labelled = {name for name in own if towns[name].keys() & {"labelled", "stated"}}
        elsewhere = any(self._is_away(field) for field in entry.fields)
        for name, features in self._of_page.items():
            # A row of a tour that names no town is not at the organiser's address.
            if name in towns or name in self._in_rows or self._tour < _TOUR or features.keys() & {"titled", "hosted"}:
                towns[name] |= features
        for name, features in towns.items():
            features["bias"] = 1.0
            if self._size > 1 and name != ONLINE:
                features["of_other_rows"] = (self._in_rows[name] - (name in own)) / self._size
            if "own" not in features and "heads" not in features:
                features |= flags({"borrowed": True, "borrowed_over_own": own, "borrowed_for_venue": elsewhere})
                features["borrowed_in_tour"] = self._tour
                signs = len(
                    features.keys()
                    & {"titled", "hosted", "addressed", "venue_site", "declared", "town_programme", "municipal"}
                )
                features["at_home"] = (
                    "home_sure" in features and signs > 1 and not (own or self._tour or ONLINE in towns)
                )
            features |= flags(
                {
                    "only_located": own == {name} or ("online_field" in features and not own),
                    "other_labelled": labelled and name not in labelled,
                    "unrivalled": len(towns) == 1,
                }
            )
            town = town_named(name) if name else None
            features |= flags({"abroad": town and town.country not in self._countries})
        return towns

    def _own(self, entry: Entry) -> Iterator[tuple[str, dict[str, float]]]:
        transcript, date = self._transcript, entry.dated.span
        places = [place for line in entry.lines for place in self._cities.within(line) if not self._is_word(place)]
        dates = self._reader.calendar.dates_within(transcript.sentence(date))
        beside = [each for each in self._cities.within(transcript.sentence(date)) if each.hint >= Hint.NAMED]
        paired = beside[dates.index(date)] if len(dates) == len(beside) > 1 and date in dates else None
        venues = [each for each in entry.fields if each.role == Role.VENUE]
        for place in places:
            field = next((each for each in entry.fields if each.span.start <= place.start < each.span.end), None)
            features = self._of_place(place) | flags(
                {
                    "own": True,
                    "paired": place is paired,
                    "of_other_date": paired and place is not paired,
                    "on_date_line": transcript.line(place.start) == transcript.line(date.start),
                    "by_venue": field and field.role == Role.CITY and any(_adjoin(each, field) for each in venues),
                    f"in_{field.role.name.lower() if field else 'text'}": True,
                    "stated": field and field.stated and field.role != Role.NAME,
                }
            )
            yield place.name, features | {"in_tour": self._tour}
        for key, field in in_columns(self._transcript, entry.fields):
            share = (self._column[key] - (field.role == Role.CITY)) / max(self._size - 1, 1)
            known = self._cities.within(field.span)
            if known and field.role == Role.CITY:
                yield known[0].name, {"column": share}
            elif not known and (field.role == Role.CITY or (share >= 0.5 and _may_be_village(field))):
                # A village that the gazetteer lacks stands where the other rows have their towns.
                yield (
                    field.text,
                    flags({"own": True, "located": True, "in_city": True, "stated": field.stated, "unknown": True})
                    | {"column": share, "in_tour": self._tour},
                )
        if any(line.size <= LONGEST_FIELD and transcript.says(cue("online"), line) for line in entry.lines):
            alone = any(cue("online").fullmatch(fold(field.text).rpartition(", ")[2]) for field in entry.fields)
            yield ONLINE, flags({"own": True, "online": True, "online_field": alone})

    def _around(self, entry: Entry) -> Iterator[tuple[str, dict[str, float]]]:
        """Towns in the headings over the entry. For an event that is in no list, also those in the text around it."""
        reader, transcript, cities, date = self._reader, self._transcript, self._cities, entry.dated.span
        for heading in reader.headings_above(entry.row.span.start if entry.kind == "row" else date.start):
            if (place := cities.best(heading)) and cities.heads_section(place):
                yield place.name, flags({"heads": True, "heads_alone": heading == (place.start, place.end)})
                break
        if entry.kind == "row" and self._size > 3:
            return
        for place in cities.within(Span(date.start - _REACH, date.end + _REACH)):
            counted = reader.is_listed(place.start) or entry.span.start <= place.start < entry.span.end
            if place.hint and not (counted or transcript.is_furniture(transcript.holder((place.start, place.end)))):
                features = {f"around_{key}": value for key, value in self._of_place(place).items()}
                yield place.name, features | {"nearness": 1 / (1 + math.log1p(abs(place.start - date.start) / 100))}

    def _of_place(self, place: Place) -> dict[str, float]:
        transcript, cities, line = self._transcript, self._cities, self._transcript.line(place.start)
        above = transcript.line(max(line.start - 1, 0))
        tests = {
            f"hint_{cities.hint(place).name.lower()}": True,
            "located": self._is_located(place),
            "labelled": any(label("where", "city").match(transcript.folded, *each) for each in (line, above)),
            "otherwise_labelled": self._is_otherwise_labelled(place),
            "organiser": transcript.says(cue("organiser"), (max(line.start - 40, place.start - 2 * _GAP), place.start)),
            "bracketed": cities.is_bracketed(place),
            "remark": cities.is_in_remark(place),
            "described": not cities.is_in_field(place),
            "well_known": place.well_known,
        }
        return flags(tests)

    def _is_word(self, place: Place) -> bool:
        """Many villages are called by a word that may open a name, as "Silent" opens "Silent night"."""
        following = self._transcript.text[place.end : place.end + 2]
        return not place.hint and place.name not in self._of_page and following[:1] == " " and following.islower()

    def _is_located(self, place: Place) -> bool:
        """Whether the town is named as the place. In brackets or in a remark, it is the performers' home."""
        cities = self._cities
        if cities.hint(place) < Hint.FIELD or cities.is_bracketed(place) or cities.is_in_remark(place):
            return False
        return not self._is_otherwise_labelled(place)

    def _is_otherwise_labelled(self, place: Place) -> bool:
        """Whether a label says that the town is not the place, as in "Advance sale: …" or "Guest: …"."""
        transcript = self._transcript
        start = max(transcript.line(place.start).start - 2, place.start - 2 * _GAP, 0)
        ends = list(_LABEL_END.finditer(transcript.text, start, place.start))
        return bool(ends) and not transcript.says(
            lead("where", "city", "when"), (ends[-1].start() - _GAP, ends[-1].end())
        )

    def _is_away(self, field: Field) -> bool:
        """Whether it is a venue other than a room or the site itself."""
        folded = fold(field.text)
        return field.role == Role.VENUE and not (cue("rooms").search(folded) or folded in fold(self._reader.page.title))


def _adjoin(venue: Field, town: Field) -> bool:
    """A street and a postcode may stand between a venue and its town."""
    return venue.span.start - _GAP <= town.span.end and town.span.start <= venue.span.end + _GAP


def _may_be_village(field: Field) -> bool:
    named = field.text[0].isupper() and len(field.text.split()) <= 4
    return (
        field.role in (Role.OPEN, Role.VENUE)
        and named
        and not cue("venues", "rooms", "online").search(fold(field.text))
    )
