"""Towns in a text, each with how sure its surroundings make it."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

from shopcrawl.base.locales import LANGUAGES, fold, folded_words, words
from shopcrawl.extraction.values.places.gazetteer import Town, gazetteer, short_name
from shopcrawl.extraction.values.places.names import city_name, name_key, same_city
from shopcrawl.extraction.values.places.stems import WORD, Key, adjective_stems, stem, stems
from shopcrawl.extraction.values.vocabulary import LETTER

_NEXT_WORD = re.compile(rf"(?: ?[-–/(] ?|\. ?| )({LETTER}+)")
_WORD_BEFORE = re.compile(rf"({LETTER}+)\.? \Z")
_POSTCODE = re.compile(r"(?:^|[\n,] ?|\d |[A-Z]-)(?:\d{3} ?\d\d|\d\d-\d{3}|(?P<short>\d{4})),? \Z")
_HOUSE = re.compile(rf"{LETTER}{{3}}\.? (?!(?:19|20)\d\d,)\d{{1,4}}(?:/\d+)?[a-z]?, \Z")
_OPENS_FIELD = re.compile(r"(?:^|[\n,|·•/(:;@]|\s[-–—]|\d\.?)\s?\Z")
_CLOSES_FIELD = re.compile(r"\s?(?:$|[\n,|·•/();:]|[-–—]|\d|\.(?:\s|$))")
_MOST_WORDS = 6
_WELL_KNOWN = 15
_WELL_KNOWN_ABROAD = 150


class Hint(IntEnum):
    """How a text names a town, from the weakest way."""

    DOUBTFUL = 0
    """A small town's name or an everyday word among other words, or a district."""
    ADJECTIVE = 1
    NAMED = 2
    FIELD = 3
    """Alone between separators."""
    INSIDE = 4
    """After "in"."""
    ADDRESS = 5


@dataclass(frozen=True, slots=True)
class Place:
    start: int
    end: int
    name: str
    hint: Hint
    well_known: bool


def find_places(text: str, lang: str | None = None, wanted: str | None = None) -> list[Place]:
    """`wanted` is found even if the gazetteer lacks it. Towns that something only comes from are left out."""
    reader = _Reader(text, lang, wanted)
    places: list[Place] = []
    free = 0
    for word in WORD.finditer(text):
        if word.start() >= free and word[0][0].isupper() and (place := reader.place_at(word)):
            free = place.end
            # In Brno-Líšeň the second name is a part of the first.
            part = places and text[places[-1].end : place.start] in ("-", "–")
            if not part and reader.word_before(place.start) not in folded_words("places", "outside"):
                places.append(place)
    return places


class _Reader:
    def __init__(self, text: str, lang: str | None, wanted: str | None) -> None:
        self.text, self.known, self.wanted = text, gazetteer(), wanted or ""
        self.home = home_countries(lang)
        self.inflects = lang not in LANGUAGES or bool(words(lang, "places").get("endings"))
        key = name_key(self.wanted)
        self.wanted_keys = {stems(key), stems(short_name(key))} - {()}
        self.wanted_first = stem(key[0]) if key else None

    def place_at(self, word: re.Match[str]) -> Place | None:
        folded = fold(word[0])
        if stem(folded) in self.known.first_stems or stem(folded) == self.wanted_first:
            key, ends = self._words_from(word)
            for count in range(len(key), 0, -1):
                if self._is_cut_short(key, count, ends):
                    continue
                if place := self._named(key[:count], word.start(), ends[count - 1]):
                    return place
        return self._adjective(folded, *word.span()) or self._after_postcode(word)

    def word_before(self, start: int) -> str:
        before = _WORD_BEFORE.search(self.text, max(0, start - 16), start)
        return fold(before[1]) if before else ""

    def _words_from(self, word: re.Match[str]) -> tuple[Key, list[int]]:
        key, ends = [fold(word[0])], [word.end()]
        while len(key) < _MOST_WORDS and (following := _NEXT_WORD.match(self.text, ends[-1])):
            key.append(fold(following[1]))
            ends.append(following.end())
        return tuple(key), ends

    def _is_cut_short(self, key: Key, count: int, ends: list[int]) -> bool:
        """A name ends in a capitalised word."""
        return not self.text[ends[count - 1] - len(key[count - 1])].isupper()

    def _named(self, key: Key, start: int, end: int) -> Place | None:
        towns = self.known.towns(key)
        town = next((each for each in towns if each.country in self.home and each.thousands >= 5), None)
        town = town or next(iter(towns), None)
        asked = stems(key) in self.wanted_keys and (not town or same_city(self.text[start:end], self.wanted))
        if (
            not (town or asked)
            or self._names_street(end)
            or (not asked and key[0] in _calendar_words() and len(key) == 1)
        ):
            return None
        exact = not town or town in self.known.by_spelling.get(key, ())
        famous = bool(town and self._is_well_known(town))
        hint = self._hint(start, end)
        everyday = stems(key) in _everyday()
        if hint < Hint.INSIDE and not (famous and not everyday and (exact or self._may_inflect(start))):
            local = asked or (town and town.country in self.home and town.thousands > 5 * everyday)
            if not exact and not asked:
                return None
            if not (hint == Hint.FIELD and (local or famous)) and (everyday or not asked):
                hint = Hint.DOUBTFUL
        elif town and not (asked or famous or hint == Hint.ADDRESS or self._is_likely(town, exact, start)):
            return None
        name = city_name(self.wanted) if asked or not town else town.name
        return Place(start, end, name, hint, (famous or asked) and not everyday)

    def _may_inflect(self, start: int) -> bool:
        """Whether a word before this place may inflect a name. Elsewhere a similar stem is another word."""
        before = _WORD_BEFORE.search(self.text, max(0, start - 16), start)
        return self.inflects and before is not None and (before[1].islower() or len(before[1]) <= 2)

    def _is_likely(self, town: Town, exact: bool, start: int) -> bool:
        """After "v" a small town's name is inflected, and after "in" it is not."""
        inflects = self.word_before(start) in _inflecting()
        return town.country in self.home and (exact != inflects or (exact and town.thousands >= 5))

    def _is_well_known(self, town: Town) -> bool:
        return town.thousands >= (_WELL_KNOWN if town.country in self.home else _WELL_KNOWN_ABROAD)

    def _hint(self, start: int, end: int) -> Hint:
        postcode = _POSTCODE.search(self.text, max(0, start - 12), start)
        if postcode and not (postcode["short"] or "").startswith(("19", "20")):
            return Hint.ADDRESS
        if _HOUSE.search(self.text, max(0, start - 16), start) and _CLOSES_FIELD.match(self.text, end):
            return Hint.ADDRESS
        if self.word_before(start) in folded_words("places", "inside"):
            return Hint.INSIDE
        opens = _OPENS_FIELD.search(self.text, max(0, start - 4), start)
        return Hint.FIELD if opens and _CLOSES_FIELD.match(self.text, end) else Hint.NAMED

    def _names_street(self, end: int) -> bool:
        following = _NEXT_WORD.match(self.text, end)
        return bool(following and following[0][0] in " -" and fold(following[1]) in folded_words("places", "streets"))

    def _adjective(self, folded: str, start: int, end: int) -> Place | None:
        for key in ((each,) for each in adjective_stems(folded)):
            town = next(filter(self._is_well_known, self.known.by_stems.get(key, ())), None)
            if not (town or key in self.wanted_keys) or len(key[0]) < 3 or key in _everyday():
                continue
            following = _NEXT_WORD.match(self.text, end)
            if following and following[0][0] == " " and not self._names_street(end):
                return Place(start, end, town.name if town else city_name(self.wanted), Hint.ADJECTIVE, True)
        return None

    def _after_postcode(self, word: re.Match[str]) -> Place | None:
        """An address names a town even if the gazetteer does not."""
        postcode = _POSTCODE.search(self.text, max(0, word.start() - 12), word.start())
        if not postcode or postcode["short"] or len(word[0]) < 4 or not word[0].istitle():
            return None
        closes = self.text[word.end() : word.end() + 1] in ("", "\n", ",")
        return Place(*word.span(), word[0], Hint.ADDRESS, False) if closes else None


@cache
def home_countries(lang: str | None) -> frozenset[str]:
    languages = [lang] if lang in LANGUAGES and lang else LANGUAGES
    return frozenset(country for each in languages for country in words(each, "places").get("countries", ()))


@cache
def _inflecting() -> frozenset[str]:
    """The words for "in" after which a name changes."""
    files = (words(language, "places") for language in LANGUAGES)
    return frozenset(fold(word) for file in files if "endings" in file for word in file["inside"])


@cache
def _calendar_words() -> frozenset[str]:
    """Some villages are called after a weekday or a month."""
    entries = folded_words("dates", "weekdays") | folded_words("dates", "months")
    return frozenset(form for entry in entries for form in entry.split())


@cache
def _everyday() -> frozenset[Key]:
    return frozenset(stems(tuple(name.split())) for name in folded_words("places", "everyday"))
