"""What a label means: a meaning of the vocabulary, and the qualifiers that narrow it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from shopcrawl.base.locales import words
from shopcrawl.extraction.vocabulary.phrases import Phrases, Words, neutral_file, phrases_in

_MOST_WORDS = 10
_MOST_QUALIFIERS = 4


@dataclass(frozen=True)
class Meaning:
    """An entry of meanings.toml, which explains the fields."""

    key: str
    group: str
    type: str
    unit: str | None
    choices: str | None
    implies: frozenset[str]
    of: tuple[str, ...]

    def labels(self, language: str) -> list[str]:
        """Its name first; none in a language that lacks it."""
        return phrases_in(words(language, "meanings").get("labels", {}).get(self.key, ""))


class Sense(NamedTuple):
    """`Gewicht (mit Standfuß)` is weight, narrowed by `with` and `stand`."""

    meaning: str
    qualifiers: frozenset[str] = frozenset()


Senses = frozenset[Sense]


@cache
def meanings() -> dict[str, Meaning]:
    file = neutral_file("meanings")
    return {
        key: Meaning(
            key,
            group,
            entry["type"],
            entry.get("unit"),
            entry.get("choices"),
            frozenset((*entry.get("implies", ()), *file["implied"].get(entry["type"], ()), *entry.get("of", ())[1:])),
            tuple(entry.get("of", ())),
        )
        for group, entries in file["groups"].items()
        for key, entry in entries.items()
    }


@lru_cache(maxsize=16_384)
def senses_of(phrase: Words) -> Senses:
    """All that the words may mean, read with as few qualifiers as can be. One unknown word leaves no sense."""
    readings = {(phrase, frozenset[str]())} if len(phrase) <= _MOST_WORDS else set()
    for _ in range(_MOST_QUALIFIERS + 1):
        if found := [Sense(key, taken) for rest, taken in readings for key in _labels().keys_of(rest)]:
            return qualified(found, frozenset())
        readings = {
            (left, taken | {key}) for rest, taken in readings for key, left in _qualifiers().taken_from(rest) if left
        }
    return frozenset()


def qualifiers_of(phrase: Words) -> frozenset[str]:
    """Those of a phrase that has nothing else, as `ohne Standfuß`."""
    readings = {(phrase, frozenset[str]())} if len(phrase) <= _MOST_WORDS else set()
    for _ in range(_MOST_QUALIFIERS):
        readings = {(left, taken | {key}) for rest, taken in readings for key, left in _qualifiers().taken_from(rest)}
        if whole := [taken for rest, taken in readings if not rest]:
            return frozenset[str]().union(*whole)
    return frozenset()


def qualified(senses: Iterable[Sense], more: frozenset[str]) -> Senses:
    """With further qualifiers. A part picks the meanings that it belongs to: a display's resolution is no video's."""
    given = [Sense(each.meaning, each.qualifiers | more) for each in senses]
    # A set cannot tell `with a stand, without a cable` from the opposite.
    found = [_shortest(each) for each in given if not {"with", "without"} <= each.qualifiers]
    parts = words("en", "meanings")["parts"].keys()
    return frozenset([each for each in found if parts.isdisjoint(each.qualifiers)] or found)


def sense_name(sense: Sense, language: str) -> str:
    """`Hmotnost s podstavcem` where the language has a wording for the qualifiers, else `Šířka (dveře)`."""
    file, meaning = words(language, "meanings"), meanings()[sense.meaning]
    name, keys = (meaning.labels(language) or meaning.labels("en"))[0], sorted(sense.qualifiers)
    if wording := file.get("wording", {}).get(" ".join(keys)):
        return f"{name} {wording}"
    entries = file.get("qualifiers", {}) | file.get("parts", {})
    named = [phrases_in(entry)[0] for key, entry in entries.items() if key in keys]
    if keys == ["count"] and sum(map(str.isupper, name)) > 1:  # A code needs no case: Počet HDMI.
        return f"{named[0].capitalize()} {name}"
    return f"{name} ({' '.join(named)})" if named else name


def is_generic(sense: Sense) -> bool:
    """Whether a part may have it as well as the whole, as a weight or a colour."""
    return meanings()[sense.meaning].group == "general" or sense.meaning in _narrower()


def _shortest(sense: Sense) -> Sense:
    key, qualifiers = sense
    for together, same in neutral_file("meanings")["same"].items():
        if qualifiers.issuperset(together.split()):
            qualifiers = qualifiers.difference(together.split()).union(same)
    # Without its battery, a thing is not what it is with one, even where the battery is implied.
    if qualifiers & {"with", "without"}:
        return Sense(key, qualifiers - {"typical"})
    narrower = (each for each in _narrower().get(key, ()) if qualifiers.issuperset(each.of[1:]))
    meaning = next(narrower, meanings()[key])
    return Sense(meaning.key, qualifiers - meaning.implies)


@cache
def _narrower() -> dict[str, list[Meaning]]:
    found: dict[str, list[Meaning]] = {}
    for meaning in (each for each in meanings().values() if each.of):
        found.setdefault(meaning.of[0], []).append(meaning)
    return found


@cache
def _labels() -> Phrases:
    return Phrases("meanings", "labels")


@cache
def _qualifiers() -> Phrases:
    return Phrases("meanings", "qualifiers", "parts")
