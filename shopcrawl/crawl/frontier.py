"""Which addresses a crawl visits, and in what order."""

import heapq
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count
from urllib.parse import urlsplit

from scrapy.linkextractors import IGNORED_EXTENSIONS

from shopcrawl.base.messages import message
from shopcrawl.crawl.combinations import Combinations
from shopcrawl.crawl.endless import family_of, filters_in, is_action, is_variation, shape_of, unsorted
from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.datasheets import names_pdf
from shopcrawl.store.crawls.journal import Entry, Link

MOST_BARREN = 30
"""After so many variations of a page in a row that bring nothing new, the rest are left out."""
MOST_BARREN_OF_PRODUCT = 6
"""Lower, because a shop has many products, each with its tabs and pages of reviews."""
LONGEST_URL = 2083
DONE_FOR = timedelta(hours=12)
"""A crawl that carries on later than this visits the done pages too, after the others."""
_NOT_PAGES = tuple(f".{extension}" for extension in IGNORED_EXTENSIONS)
START, PRODUCT, LIKE_PRODUCT, LISTED, NEXT_PAGE, OTHER, AGAIN = 6, 5, 4, 3, 1, 0, -10
"""Priorities; the highest goes first. Filtered views lie between the last two, the least filtered first."""
DATASHEET = -11
"""After all pages, so that a slow host of PDFs delays none. It also marks the link as a PDF's."""
_NOTHING_NEW = message("frontier.nothing_new", "filters, page numbers or dates that bring nothing new")

Family = tuple[str, bool]
"""The variations of one page: its address, and whether they filter it. Filters and page numbers are counted apart."""


class Frontier:
    """The queue of links to visit. A link is much smaller than a request, and is saved with the next batch of pages."""

    def __init__(self, site: Site, skip: Callable[[str], None], most_depth: int = 0) -> None:
        self._site, self._skip, self._most_depth = site, skip, most_depth
        self._waiting: list[tuple[int, int, Link]] = []
        self._order = count()
        self._unsaved: list[Link] = []
        # Hashes of addresses.
        self._reached: set[int] = set()
        self._refused: set[int] = set()
        self._contents: set[int] = set()
        self._product_shapes: set[Hashable] = set()
        self._barren: Counter[Family] = Counter()
        self._spent: set[Family] = set()
        self._combinations = Combinations()

    def __len__(self) -> int:
        return len(self._waiting)

    def has_reached(self, url: str) -> bool:
        return hash(url) in self._reached

    def add(self, links: Iterable[Link]) -> None:
        for link in links:
            if self._reach(link):
                self._push(link, link.priority)

    def goes_below(self, link: Link) -> bool:
        """Whether the depth limit lets the links of its page be followed."""
        return not 0 < self._most_depth <= link.depth

    def retry_as_pdf(self, link: Link) -> None:
        self._push(replace(link, priority=DATASHEET), link.priority)

    def retry_as_page(self, link: Link) -> bool:
        """For a link that said datasheet and has led to HTML. Returns whether the crawl visits such a page."""
        if is_visited := self._plain(link.url) == link.url:
            self._push(replace(link, priority=OTHER), OTHER)
        return is_visited

    def resume(self, entries: Iterable[Entry]) -> int:
        """Takes up an unfinished crawl's frontier, and returns how many of its pages are done with."""
        done, recent = 0, datetime.now(UTC) - DONE_FOR
        for entry in (each for each in entries if not self.has_reached(each.link.url)):
            self._reached.add(hash(entry.link.url))
            self._combinations.note(entry.link.url)
            if entry.done and entry.tried_at and entry.tried_at > recent:
                done += 1
            else:
                self._push(entry.link, AGAIN if entry.tried_at else entry.link.priority)
        return done

    def take(self) -> Link | None:
        while self._waiting:
            link = heapq.heappop(self._waiting)[-1]
            if _family(link) in self._spent:
                self._skip(_NOTHING_NEW)
            elif not (link.variation and self._combinations.sets_aside(link)):
                return link
        return None

    def count_left_out(self) -> None:
        """Called once, when nothing is left that could bring back the links that were set aside."""
        for _ in range(self._combinations.left_out()):
            self._skip(_NOTHING_NEW)

    def unsaved(self) -> list[Link]:
        """The links found since the last call."""
        links, self._unsaved = self._unsaved, []
        return links

    def from_sitemap(self, urls: Iterable[str]) -> None:
        self.add(Link(url, self._priority(url, LISTED), 1) for url in self._admit(urls))

    def from_page(self, link: Link, url: str, kind: Kind, contents: Iterable[Hashable], urls: Iterable[str]) -> None:
        """`link` has led to the page at `url`. `contents` names its product or events, and `urls` are its links."""
        self._reach(Link(url, link.priority, link.depth))
        if kind is Kind.PRODUCT:
            self._product_shapes.add(shape_of(url))
        admitted = self._admit(urls) if self.goes_below(link) else []
        found = [self._link(each, url, kind, link.depth + 1) for each in admitted]
        # What looks like a combination of filters may be a product, so it keeps a list's page numbers going.
        has_new_path = any(each.variation and self._combinations.is_new(each.url) for each in found)
        self.add(found)
        new = set(map(hash, contents)) - self._contents
        self._contents |= new
        if family := _family(link):
            fruitful = bool(new) or not all(each.variation for each in found)
            self._count_variation(family, kind, fruitful=fruitful or has_new_path)
            # Only lists are judged: a product's second address says nothing about filters.
            if fruitful or kind is not Kind.PRODUCT:
                for each in self._combinations.visited(link.url, fruitful=fruitful):
                    self._push(each, each.priority)

    def _count_variation(self, family: Family, kind: Kind, *, fruitful: bool) -> None:
        self._barren[family] = 0 if fruitful else self._barren[family] + 1
        if self._barren[family] >= (MOST_BARREN_OF_PRODUCT if kind is Kind.PRODUCT else MOST_BARREN):
            self._spent.add(family)
        else:
            self._spent.discard(family)

    def _reach(self, link: Link) -> bool:
        if self.has_reached(link.url):
            return False
        self._reached.add(hash(link.url))
        self._combinations.note(link.url)
        self._unsaved.append(link)
        return True

    def _push(self, link: Link, priority: int) -> None:
        heapq.heappush(self._waiting, (-priority, next(self._order), link))

    def _admit(self, urls: Iterable[str]) -> list[str]:
        admitted = []
        for url in [url for url in urls if hash(url) not in self._reached and hash(url) not in self._refused]:
            plain = self._plain(url)
            if plain == url:
                admitted.append(url)
            else:
                self._refused.add(hash(url))
                admitted += self._admit([plain]) if plain else []
        return admitted

    def _plain(self, url: str) -> str | None:
        """The address to visit for a link, if any."""
        if not self._site.follows(url) or urlsplit(url).path.lower().endswith(_NOT_PAGES):
            return None
        if len(url) > LONGEST_URL:
            self._skip(message("frontier.too_long", "addresses of over {most} characters", most=LONGEST_URL))
            return None
        if self._site.is_product(url):
            return url
        if names_pdf(url):
            return None
        if is_action(url):
            self._skip(message("frontier.actions", "carts, logins and the like"))
            return None
        return unsorted(url)

    def _link(self, url: str, source: str, kind: Kind, depth: int) -> Link:
        if self._site.is_product(url):
            return Link(url, PRODUCT, depth)
        if is_variation(url, source):
            return Link(url, self._priority(url, -min(filters_in(url), 9) or NEXT_PAGE), depth, variation=True)
        if combination := self._combinations.find(url):
            return Link(url, -min(len(combination.words) - len(combination.base), 9), depth, variation=True)
        return Link(url, self._priority(url, LISTED if kind is Kind.LISTING else OTHER), depth)

    def _priority(self, url: str, otherwise: int) -> int:
        if self._site.is_product(url):
            return PRODUCT
        return (
            max(LIKE_PRODUCT, otherwise) if otherwise >= OTHER and shape_of(url) in self._product_shapes else otherwise
        )


def _family(link: Link) -> Family | None:
    return (family_of(link.url), bool(filters_in(link.url))) if link.variation else None
