"""The towns that are known without being asked for."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from shopcrawl.base.locales import LANGUAGES, folded_words, words
from shopcrawl.extraction.values.places.stems import Key, spelling, stems

_FEWEST_FOR_SHORT_NAME = 10
_SHORTEST_INFLECTED = 4


@dataclass(frozen=True, slots=True)
class Town:
    name: str
    thousands: int
    """Thousands of inhabitants; 0 for a district, which has its city's name."""
    country: str
    zone: str


class Gazetteer:
    """Towns by name. Those that share a name are listed from the largest."""

    def __init__(self) -> None:
        self.by_spelling: dict[Key, list[Town]] = {}
        self.by_stems: dict[Key, list[Town]] = {}
        entries = sorted(_entries(), key=lambda entry: -entry[1].thousands)
        for name, town in entries:
            key = spelling(name)
            short = short_name(key) if town.thousands >= _FEWEST_FOR_SHORT_NAME and name == town.name else key
            for each in dict.fromkeys((key, short, spelling(name.partition("(")[0]))):
                self.by_spelling.setdefault(each, []).append(town)
                self.by_stems.setdefault(stems(each), []).append(town)
        self.first_stems = {key[0] for key in self.by_stems}

    def towns(self, key: Key) -> list[Town]:
        """The towns of exactly this name, unless it is an inflected form of a far larger town's."""
        exact, inflected = self.by_spelling.get(key, []), self.by_stems.get(stems(key), [])
        if len(key) == 1 and len(key[0]) < _SHORTEST_INFLECTED:
            return exact
        return exact if exact and inflected[0].thousands < 50 * max(exact[0].thousands, 1) else inflected


@cache
def gazetteer() -> Gazetteer:
    return Gazetteer()


def short_name(key: Key) -> Key:
    """Rožnov for Rožnov pod Radhoštěm."""
    qualifiers = folded_words("places", "qualifiers")
    return next((key[:number] for number in range(1, len(key) - 1) if key[number] in qualifiers), key)


def _entries() -> Iterator[tuple[str, Town]]:
    foreign = [words(language, "places").get("names", {}) for language in LANGUAGES]
    country = zone = ""
    for line in Path(__file__).with_name("gazetteer.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            country, zone = line.strip("[]").split()
        elif not line.startswith("#"):
            district, _, city = line.partition(">")
            if city:
                yield district, Town(city, 0, country, zone)
                continue
            name, thousands, *others = line.split("|")
            town = Town(name, max(int(thousands), 1), country, zone)
            for each in (name, *others, *(other for names in foreign for other in names.get(name, ()))):
                yield each, town
