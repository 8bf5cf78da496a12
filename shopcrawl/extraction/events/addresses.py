"""The postal addresses by which a site tells where its venues are, for the events on its other pages."""

import re
from itertools import islice
from typing import NamedTuple
from urllib.parse import urlsplit

from shopcrawl.base.locales import fold
from shopcrawl.extraction.events.cues import cue
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.values.places import Hint, find_places

_POSTCODE = re.compile(r"(?<![\d+])(?<!\d )(?:\d{3} ?\d\d|\d\d-\d{3}),? (?=[^\W\d_])")
_PARTS = re.compile(r"\n|, | [|·•–-] |: ")
_REACH = 120
_MOST_ADDRESSES = 100


class Address(NamedTuple):
    name: str
    """What stands before its street. It may be empty."""
    city: str
    is_home: bool
    """Whether the page is that of a venue or a town hall, and this is no organiser's seat."""


def addresses_of(page: Page) -> list[Address]:
    """Only the home page, contact pages and venues' pages are read, so that other pages cost nothing."""
    path = urlsplit(page.url).path
    title = fold(page.title)
    is_own = path in ("", "/") or cue("contact").search(f"{title} {path.lower().replace('-', ' ')}")
    if page.is_pdf or not (is_own or cue("venues").search(title)):
        return []
    text, found = page.visible.text, []
    # Any other page with a venue in its title may be about one of a portal's many.
    is_venue = is_own and cue("venues", "municipal").search(title)
    for postcode in islice(_POSTCODE.finditer(text), _MOST_ADDRESSES):
        after = text[postcode.start() : postcode.end() + _REACH].partition("\n")[0]
        town = next((each for each in find_places(after, page.language)[:1] if each.hint == Hint.ADDRESS), None)
        if town:
            before = [part for part in _PARTS.split(text[max(postcode.start() - _REACH, 0) : postcode.start()]) if part]
            has_street = bool(before) and any(map(str.isdigit, before[-1]))
            name = before[-2] if has_street and before[1:] else ""
            seat = cue("organiser").search(fold(" ".join(before[-3:])))
            found.append(Address(name, town.name, bool(is_venue and not seat)))
    return list(dict.fromkeys(found))
