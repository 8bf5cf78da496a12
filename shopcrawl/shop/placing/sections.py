"""The parts of a site that can be put into a category: a step of its breadcrumbs, or a folder of its addresses."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal
from urllib.parse import unquote, urlsplit

from shopcrawl.base.locales import fold
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.entries import as_entry
from shopcrawl.extraction.sites.file import CategoryMatch
from shopcrawl.extraction.sites.trail import category_steps
from shopcrawl.store import Store
from shopcrawl.store.shop.placing import ProductPage, product_pages

Way = Literal["breadcrumb", "address", "all"]
MOST_READ = 2_000
_MOST_FOLDERS = 4
_ANY = "."
_ORIGIN = "^https?://[^/]+"


@dataclass(frozen=True)
class Section:
    way: Way
    text: str = ""
    """The step, or the folder with its slashes."""

    def match(self, category: str) -> CategoryMatch:
        if self.way == "breadcrumb":
            return CategoryMatch(category=category, breadcrumb=self.text)
        pattern = _ORIGIN + re.escape(self.text).replace("\\-", "-") if self.way == "address" else _ANY
        return CategoryMatch(category=category, url=pattern)

    def is_like(self, other: "Section") -> bool:
        return (self.way, fold(self.text).strip("/ ")) == (other.way, fold(other.text).strip("/ "))

    @classmethod
    def of(cls, match: CategoryMatch) -> "Section | None":
        """None for an entry that someone has written by hand, and no form could."""
        folder = re.sub(r"\\(.)", r"\1", (match.url or "").removeprefix(_ORIGIN))
        candidates = cls("breadcrumb", match.breadcrumb or _ANY), cls("all"), cls("address", folder)
        return next((each for each in candidates if each.match(match.category) == match), None)


@dataclass(frozen=True)
class Sections:
    pages: dict[Section, list[ProductPage]]
    trails: dict[str, tuple[str, ...]]
    """By address, of the pages that were read for them."""
    total: int

    def paths_to(self, section: Section) -> list[str]:
        """What stands before a step, the commonest first. `Accessories` may be those of several things."""
        trails = (self.trails.get(page.url, ()) for page in self.pages[section] if section.way == "breadcrumb")
        counts = Counter(trail[: list(map(fold, trail)).index(fold(section.text))] for trail in trails)
        return [" › ".join(path) for path, _ in counts.most_common() if path]


def sections_of(store: Store, site: Site) -> Sections:
    """Folders are counted on all product pages. Breadcrumbs need a parse, so a large site gives an even sample."""
    with store.database.reading() as connection:
        stored = product_pages(connection, site.domain)
    trails = dict(_trails(store, site, [each.url for each in stored[:: len(stored) // (MOST_READ + 1) + 1]]))
    found: dict[Section, list[ProductPage]] = defaultdict(list)
    spelled: dict[str, str] = {}
    for page in stored:
        for step in dict.fromkeys(spelled.setdefault(fold(each), each) for each in trails.get(page.url, ())):
            found[Section("breadcrumb", step)].append(page)
        for folder in _folders(page.url):
            found[Section("address", folder)].append(page)
    # A folder of one page is that product's own, and one of all pages is the whole site.
    kept = {each: own for each, own in found.items() if each.way == "breadcrumb" or 1 < len(own) < len(stored)}
    ranked = dict(sorted(kept.items(), key=lambda pair: -len(pair[1])))
    return Sections(ranked | ({Section("all"): stored} if stored else {}), trails, len(stored))


def _trails(store: Store, site: Site, urls: list[str]) -> Iterator[tuple[str, tuple[str, ...]]]:
    for stored in store.stored_pages(site.domain, urls):
        page = site.page(stored.html, stored.url)
        steps = category_steps(as_entry(page, site.file.language) if site.file.feed else page)
        page.release()
        yield stored.url, tuple(filter(None, steps))


def _folders(url: str) -> list[str]:
    names = unquote(urlsplit(url).path).rstrip("/").split("/")[:-1]
    return ["/".join(names[:depth]) + "/" for depth in range(2, min(len(names), _MOST_FOLDERS + 1) + 1)]
