"""Bounds filters that are written into the path, as in /kettles/colour-red/brand-acme/.

Such an address looks like a deep category, so no word decides. An address is a *combination* if it joins two known
ones: /kettles/colour-red/ and /kettles/brand-acme/. It waits, and is set aside only while both its list's combinations
and those that end as it does keep bringing nothing new. A real category brings products, or has an ending of its own.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from shopcrawl.crawl.endless import family_of
from shopcrawl.store.crawls.journal import Link

MOST_BARREN_OF_LIST = 30
MOST_BARREN_OF_ENDING = 2
_MOST_WORDS = 100
_WORD = re.compile(r"[^\W_]+")
_EXTENSION = re.compile(r"\.(?:html?|php|aspx?)$")

Words = tuple[str, ...]
"""The host and the words of a path, so that colour-red,blue joins colour-red and colour-blue too."""


class Combination(NamedTuple):
    words: Words
    base: Words
    """The list that is being narrowed."""
    ending: Words
    """The last of the filters."""


@dataclass
class _List:
    words: set[str] = field(default_factory=set)
    endings: set[Words] = field(default_factory=set)
    barren: int = 0
    """Combinations in a row that have brought nothing new."""
    barren_by_ending: Counter[Words] = field(default_factory=Counter)
    set_aside: list[Link] = field(default_factory=list)


class Combinations:
    def __init__(self) -> None:
        # Hashes of paths.
        self._known: set[int] = set()
        self._visited: set[int] = set()
        self._lists: defaultdict[Words, _List] = defaultdict(_List)

    def note(self, url: str) -> None:
        self._known.add(hash(_words(url)))

    def is_new(self, url: str) -> bool:
        """Whether no address has had this path yet."""
        return hash(_words(url)) not in self._known

    def find(self, url: str) -> Combination | None:
        words = _words(url)
        if len(words) > _MOST_WORDS:
            return None
        found = self._of_known_filters(words) or self._joining_two(words)
        if found:
            self._lists[found.base].words.update(words[len(found.base) :])
            self._lists[found.base].endings.add(found.ending)
        return found

    def sets_aside(self, link: Link) -> bool:
        """Keeps the link back if the evidence is against it."""
        if not (found := self._unvisited(link.url)):
            return False
        listing = self._lists[found.base]
        if listing.barren < MOST_BARREN_OF_LIST or listing.barren_by_ending[found.ending] < MOST_BARREN_OF_ENDING:
            return False
        listing.set_aside.append(link)
        return True

    def visited(self, url: str, *, fruitful: bool) -> list[Link]:
        """Returns the links that deserve a visit after all, now that one of their kind has brought something."""
        if not (found := self._unvisited(url)):
            return []
        self._visited.add(hash(found.words))
        listing = self._lists[found.base]
        if not fruitful:
            listing.barren += 1
            listing.barren_by_ending[found.ending] += 1
            return []
        listing.barren = listing.barren_by_ending[found.ending] = 0
        links, listing.set_aside = listing.set_aside, []
        return links

    def left_out(self) -> int:
        return sum(len(listing.set_aside) for listing in self._lists.values())

    def _unvisited(self, url: str) -> Combination | None:
        """The further pages of a visited combination are bounded as any page numbers are."""
        found = self.find(url)
        return found if found and hash(found.words) not in self._visited else None

    def _joining_two(self, words: Words) -> Combination | None:
        """Its beginning is a known address, and so is what remains when the middle is left out."""
        joints = [
            (start, end)
            for end in range(2, len(words))
            if hash(words[:end]) in self._known
            for start in range(1, end)
            if hash(words[:start] + words[end:]) in self._known
        ]
        if not joints:
            return None
        starts, ends = zip(*joints, strict=True)
        return Combination(words, words[: min(starts)], words[max(ends) :])

    def _of_known_filters(self, words: Words) -> Combination | None:
        """Deep in the filters, the two addresses that one joins may never have been linked."""
        for start in range(1, len(words) - 1):
            listing = self._lists.get(words[:start])
            if listing and listing.words.issuperset(words[start:]):
                endings = (words[end:] for end in range(len(words) - 1, start, -1))
                if ending := next((each for each in endings if each in listing.endings), None):
                    return Combination(words, words[:start], ending)
        return None


@lru_cache(maxsize=4096)
def _words(url: str) -> Words:
    host, _, path = family_of(url).partition("/")
    return host, *_WORD.findall(_EXTENSION.sub("", path))
