"""A city as a person or a page's markup names it."""

import re

from shopcrawl.base.locales import folded_words
from shopcrawl.extraction.page.text import squeeze
from shopcrawl.extraction.values.places.gazetteer import Town, gazetteer, short_name
from shopcrawl.extraction.values.places.stems import Key, spelling, stems

# What follows a city's name: Praha 7, Brno-střed, Wien, Österreich.
_PART = re.compile(r"(?<=[^\d\s])\s?(?:[-–,(/]|\s\d)")


def city_name(text: str) -> str:
    """The town's own name, or the text as given for one that is not in the gazetteer."""
    town = town_named(text)
    return town.name if town else squeeze(text)


def time_zone(city: str) -> str | None:
    town = town_named(city)
    return town.zone if town else None


def same_city(one: str, other: str) -> bool:
    """A short name agrees with each town that it may stand for: Ústí with both Ústí nad Labem and nad Orlicí."""
    towns = town_named(one), town_named(other)
    if towns[0] and towns[1] and towns[0].name == towns[1].name:
        return True
    short, long = sorted((name_key(one), name_key(other)), key=len)
    if len(short) < len(long):
        return bool(short) and stems(short) == stems(short_name(long))
    return bool(short) and not all(towns) and stems(short) == stems(long)


def town_named(text: str) -> Town | None:
    for key in (_words(text), name_key(text)):
        if towns := gazetteer().towns(key):
            return towns[0]
    return None


def name_key(text: str) -> Key:
    """The words of the name alone."""
    whole = _words(text)
    return whole if gazetteer().towns(whole) else _words(_PART.split(text.strip(), 1)[0])


def _words(text: str) -> Key:
    key = spelling(squeeze(text))
    return key[1:] if len(key) > 1 and key[0] in folded_words("places", "inside") else key
