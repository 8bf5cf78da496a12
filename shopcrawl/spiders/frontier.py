"""Which addresses a crawl visits, and in what order."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from urllib.parse import urlsplit

from scrapy.linkextractors import IGNORED_EXTENSIONS

from shopcrawl.reading import Kind
from shopcrawl.sites import Site
from shopcrawl.spiders.endless import family_of, filters_in, is_action, is_variation, shape_of, unsorted

MOST_BARREN = 30
"""After so many variations of a page in a row that bring nothing new, the rest are left out."""
MOST_BARREN_OF_PRODUCT = 6
"""Lower, because a shop has many products, each with its tabs and pages of reviews."""
_NOT_PAGES = tuple(f".{extension}" for extension in IGNORED_EXTENSIONS)
PRODUCT, LIKE_PRODUCT, LISTED, NEXT_PAGE, OTHER = 5, 4, 3, 1, 0

Family = tuple[str, bool]
"""A page, and whether its filtered views are meant; they must not use up what its page numbers are allowed."""


@dataclass(frozen=True)
class Link:
    url: str
    priority: int = OTHER
    family: Family | None = None
    """Set for a variation of the page that links to it."""


class Frontier:
    def __init__(self, site: Site, skip: Callable[[str], None]) -> None:
        self._site, self._skip = site, skip
        # Far cheaper than a Request and a fingerprint for each of a page's hundreds of repeated links.
        self._seen: set[str] = set()
        self._contents: set[int] = set()
        self._product_shapes: set[Hashable] = set()
        self._barren: Counter[Family] = Counter()
        self._spent: set[Family] = set()

    def unseen(self, urls: Iterable[str]) -> list[str]:
        fresh = [url for url in dict.fromkeys(urls) if url not in self._seen]
        self._seen.update(fresh)
        return fresh

    def from_sitemap(self, urls: Iterable[str]) -> list[Link]:
        return [Link(url, self._priority(url, LISTED)) for url in self._admit(urls)]

    def from_page(
        self, url: str, kind: Kind, contents: Iterable[Hashable], urls: Iterable[str], family: Family | None
    ) -> list[Link]:
        """The links worth a request. `contents` names the page's product or events; `family` is its own link's."""
        self._seen.add(url)
        if kind is Kind.PRODUCT:
            self._product_shapes.add(shape_of(url))
        found = [self._link(each, url, kind) for each in self._admit(urls)]
        new = set(map(hash, contents)) - self._contents
        self._contents |= new
        if family:
            fruitful = new or any(link.family is None for link in found)
            self._barren[family] = 0 if fruitful else self._barren[family] + 1
            if self._barren[family] >= (MOST_BARREN_OF_PRODUCT if kind is Kind.PRODUCT else MOST_BARREN):
                self._spent.add(family)
            else:
                self._spent.discard(family)
        return found

    def is_spent(self, family: Family | None) -> bool:
        return family in self._spent

    def _admit(self, urls: Iterable[str]) -> list[str]:
        admitted = []
        for url in self.unseen(urls):
            if not self._site.follows(url) or urlsplit(url).path.lower().endswith(_NOT_PAGES):
                continue
            if self._site.is_product(url):
                admitted.append(url)
            elif is_action(url):
                self._skip("carts, logins and the like")
            else:
                admitted += [url] if (plain := unsorted(url)) == url else self._admit([plain])
        return admitted

    def _link(self, url: str, source: str, kind: Kind) -> Link:
        if self._site.is_product(url) or not is_variation(url, source):
            return Link(url, self._priority(url, LISTED if kind is Kind.LISTING else OTHER))
        filters = filters_in(url)
        return Link(url, self._priority(url, -min(filters, 9) or NEXT_PAGE), (family_of(url), bool(filters)))

    def _priority(self, url: str, otherwise: int) -> int:
        if self._site.is_product(url):
            return PRODUCT
        return (
            max(LIKE_PRODUCT, otherwise) if otherwise >= OTHER and shape_of(url) in self._product_shapes else otherwise
        )
