"""Which towns a page names, and the one that the page as a whole is about."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from shopcrawl.base.locales import fold, folded_words
from shopcrawl.extraction.events.cues import cue, label, lead
from shopcrawl.extraction.events.model import Span
from shopcrawl.extraction.events.transcript import Transcript
from shopcrawl.extraction.page.address import host_of
from shopcrawl.extraction.page.markup import Markup, text_of
from shopcrawl.extraction.values.places import Hint, Place, find_places, same_city
from shopcrawl.extraction.values.places.finder import home_countries
from shopcrawl.extraction.values.places.names import city_name, town_named

_MENU_TOWNS = 3
_MENU_STEP = 24
_SHORT_LINE = 80
_HEADER = 400
_SURE_VOTES = 3
_SMALL_THOUSANDS, _LARGE_THOUSANDS, _FAMOUS_THOUSANDS = 3, 15, 500
_PART_ENDS = re.compile(r"\Z|[,:]| ?\|| [-–—|:•·]")
_CAPITALISED = r"[A-ZÁÄČĎÉÍĽŁŇÓÖŘŚŠŤÚÜÝŹŻŽ][^\W\d_]+"
_PROPER_NAME = re.compile(rf" ({_CAPITALISED}(?: (?:[a-z]{{1,3}} )?{_CAPITALISED}){{0,2}})(?={_PART_ENDS.pattern})")
_ROOM_NUMBER = re.compile(r" (?:\d\d?|[A-Z]\d?)(?![\w.:])")


class City(NamedTuple):
    name: str
    sure: bool


class Cities:
    def __init__(self, transcript: Transcript, wanted: str | None, rows: list[Span]) -> None:
        self._transcript, self._wanted = transcript, wanted
        self.places = [
            each
            for each in find_places(transcript.text, transcript.page.language, wanted)
            if not (self._is_room(each) or self._is_namesake(each))
        ]
        self._starts = [place.start for place in self.places]
        self._listed = {place for row in rows for place in self.within(row)}
        """They count little in the guess at the page's own city."""
        self._first_row = rows[0].start if rows else len(transcript.text)

    def heads_section(self, place: Place) -> bool:
        """Whether a town in a heading holds for the rows below. One in a row's own heading or in a menu does not."""
        holder = self._transcript.holder((place.start, place.end))
        linked = any(node.tag == "a" and node.get("href")[:1] not in ("", "#") for node in holder.lineage())
        return not (place in self._listed or linked or self._transcript.is_furniture(holder))

    def within(self, span: Span) -> list[Place]:
        return self.places[bisect_left(self._starts, span.start) : bisect_left(self._starts, span.end)]

    def best(self, span: Span, weakest: Hint = Hint.NAMED) -> Place | None:
        """The span's likeliest town; the first of equals. One in a field of its own beats one in a description."""
        places = [place for place in self.within(span) if self.hint(place) >= weakest]
        return max(
            places,
            key=lambda each: (self.is_in_field(each), not self.is_bracketed(each), self.hint(each), bool(each.hint)),
            default=None,
        )

    def is_bracketed(self, place: Place) -> bool:
        return self._transcript.text[place.start - 1 : place.start] == "("

    def is_in_remark(self, place: Place) -> bool:
        """Whether the town is in a sentence about something else than the place, such as a performer or a plot."""
        transcript, line = self._transcript, self._transcript.line(place.start)
        sentence = place.hint == Hint.INSIDE and transcript.text[line.end - 1] in ".!…"
        return sentence and not transcript.says(cue("happens", "where"), transcript.sentence((place.start, place.end)))

    def hint(self, place: Place) -> Hint:
        """How plainly the town is named as a place, counting a label or a venue's name on its line."""
        transcript = self._transcript
        line = transcript.line(place.start)
        if place.hint == Hint.ADJECTIVE or cue("venues").fullmatch(transcript.folded, place.start, place.end):
            return place.hint
        above = transcript.line(max(line.start - 1, 0))
        if self.is_in_field(place) and any(
            label("where", "city").match(transcript.folded, *each) for each in (line, above)
        ):
            return Hint.ADDRESS if place.hint else Hint.FIELD
        closes = transcript.text[place.end : place.end + 1] in ("", "\n", ",", "(") and self.is_in_field(place)
        venue = cue("venues") if closes else lead("venues")
        if transcript.says(venue, (max(line.start, place.start - 40), place.start)):
            return max(place.hint, Hint.FIELD)
        return place.hint

    def is_in_field(self, place: Place) -> bool:
        return self._transcript.line(place.start).size <= 2 * _SHORT_LINE

    @cached_property
    def in_title(self) -> list[Place]:
        page = self._transcript.page
        places, folded = find_places(page.title, page.language, self._wanted), fold(page.title)
        places = [
            each if each.hint else replace(each, hint=Hint.NAMED) for each in places if self._is_meant(each, folded)
        ]
        # A club may be called after a tree that is a village too. Its town is the one that closes the title.
        closing = [each for each in places if each.well_known or _PART_ENDS.match(folded, each.end)]
        places, own = closing or places, self.municipality
        return [own, *(each for each in places if not own.start <= each.start < own.end)] if own else places

    def _is_meant(self, place: Place, title: str) -> bool:
        """A small town's name in a title may be any word, unless the site's host or address has it too."""
        if place.hint:
            return True
        if cue("venues").fullmatch(title, place.start, place.end):
            return False
        if self.is_in_host(place.name) or any(
            each.name == place.name and each.hint >= Hint.FIELD for each in self.places
        ):
            return True
        # "Divadlo Most" is in the town, though the word also means a bridge. "Kino Lípa" need not be in a village.
        town = town_named(place.name)
        if town and fold(place.name) not in folded_words("places", "everyday") and _PART_ENDS.match(title, place.end):
            return town.thousands >= _SMALL_THOUSANDS
        return bool(town and town.thousands >= _LARGE_THOUSANDS and lead("venues").search(title, 0, place.start))

    def is_in_host(self, name: str) -> bool:
        plain = re.sub(r"\W", "", fold(name))
        return len(plain) > 3 and plain in re.sub(r"\W", "", host_of(self._transcript.page.url))

    @cached_property
    def municipality(self) -> Place | None:
        """The town or village whose own site this is, by its title. The gazetteer need not have it."""
        page = self._transcript.page
        for word in cue("municipal").finditer(fold(page.title)):
            if name := _PROPER_NAME.match(page.title, word.end()):
                return Place(*name.span(1), city_name(name[1]), Hint.FIELD, well_known=False)
        return None

    @cached_property
    def of_page(self) -> City | None:
        """The city of the whole page. A venue's site prints it once, in its header, title or address."""
        votes: defaultdict[str, float] = defaultdict(float)
        for place in self.in_title:
            votes[place.name] = 5 if place.hint > Hint.ADJECTIVE else 2
        for name in self.declared:
            votes[name] += 2
        seen: Counter[tuple[str, float]] = Counter()
        for place in self.outside_menus:
            weight = self._weight(place)
            seen[place.name, weight] += 1
            votes[place.name] += weight / seen[place.name, weight]
        for name in votes:
            votes[name] += 3 * self.is_in_host(name)
        (name, most), (_, second) = [*sorted(votes.items(), key=lambda vote: -vote[1]), ("", 0), ("", 0)][:2]
        # A mere adjective is too little to store, but enough to answer whoever asks for that very city.
        asked = most > second and self._wanted is not None and same_city(name, self._wanted)
        asked = asked and all(place.name != name for place in self._listed)
        return City(name, most >= _SURE_VOTES and most >= 2 * second) if most >= 1 or asked else None

    def _is_namesake(self, place: Place) -> bool:
        """A far town's name among other words is more often a person's, or a word such as "Hall" in a venue's."""
        is_word = cue("venues").fullmatch(self._transcript.folded, place.start, place.end) and place.hint < Hint.INSIDE
        town = town_named(place.name) if place.hint == Hint.NAMED or is_word else None
        abroad = town and town.country not in home_countries(self._transcript.page.language)
        return bool(town and abroad and town.thousands < _FAMOUS_THOUSANDS and place.name != self._wanted)

    def _is_room(self, place: Place) -> bool:
        """Hall and Halle are towns too, but "Hall 5" is not."""
        transcript = self._transcript
        numbered = _ROOM_NUMBER.match(transcript.text, place.end)
        return bool(numbered and cue("venues").fullmatch(transcript.folded, place.start, place.end))

    @cached_property
    def declared(self) -> list[str]:
        """The towns in the site's description of itself."""
        page = self._transcript.page
        markup = page.once(Markup)
        texts = [markup.meta.get(key, "") for key in ("og:site_name", "description", "og:locality", "geo.placename")]
        if not any("startDate" in thing for thing in markup.things()):
            texts += [text_of(address.get("addressLocality")) for address in markup.things("PostalAddress")]
        places = find_places("\n".join(texts), page.language, self._wanted)
        names = list(dict.fromkeys(place.name for place in places if place.hint))
        return names if len(names) < _MENU_TOWNS else []

    def _weight(self, place: Place) -> float:
        transcript, hint = self._transcript, self.hint(place)
        if hint <= Hint.ADJECTIVE:
            return 0.6 * hint
        if place in self._listed:
            return 0.5
        line, headline = transcript.line(place.start), transcript.page.headline
        if headline and line.start <= transcript.span(headline).start < line.end:
            return 5
        if line.size > _SHORT_LINE or self.is_in_remark(place):
            return 1 + (hint == Hint.ADDRESS)
        if transcript.says(cue("organiser"), (line.start - _SHORT_LINE, line.end)):
            return 1
        return 3 if hint == Hint.ADDRESS or line.start < min(_HEADER, self._first_row) else 1.5

    @cached_property
    def outside_menus(self) -> list[Place]:
        """The page's towns, without runs of several: those are a menu to choose from."""
        runs: list[list[Place]] = []
        for place in self.places:
            if runs and place.start - runs[-1][-1].end <= _MENU_STEP:
                runs[-1].append(place)
            else:
                runs.append([place])
        return [place for run in runs if len({each.name for each in run}) < _MENU_TOWNS for place in run]
