"""Ranks a site's sections for a category, and shows what putting one into it would do."""

from dataclasses import dataclass
from typing import NamedTuple

from shopcrawl.base.locales import fold
from shopcrawl.extraction.catalog import BUILT_IN, Catalog
from shopcrawl.extraction.findings import ANSWERED, Finding
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.steps import read_values
from shopcrawl.shop.categories import Categories
from shopcrawl.shop.placing.entries import with_entry
from shopcrawl.shop.placing.sections import Section, Sections
from shopcrawl.store import Store

_EXAMPLES = 6


class Offer(NamedTuple):
    section: Section
    pages: int
    placed: int
    """How many are in the category already."""
    own: int
    """How many are matched to its products."""
    foreign: int
    """How many are matched to products of another branch. They stay there."""


@dataclass(frozen=True)
class Example:
    url: str
    name: str
    trail: tuple[str, ...]
    category: str | None
    """The one that it would be in."""
    values: dict[str, Finding]
    """Of the parameters that it would gain."""


def offers_for(sections: Sections, catalog: Catalog, category: str) -> list[Offer]:
    """First those that hold mostly its products or bear its name, and then the largest."""
    named, within = Categories(catalog).named, set(catalog.subtree(category))
    branch, name = within.union(catalog.categories[category].lineage), fold(catalog.categories[category].name)
    offers = []
    for section, pages in sections.pages.items():
        matched = [named(page.shop_category) for page in pages]
        placed, own = sum(page.category in within for page in pages), sum(key in within for key in matched)
        offers.append(Offer(section, len(pages), placed, own, sum(key not in branch for key in matched)))
    return sorted(
        offers,
        key=lambda each: (
            name not in fold(each.section.text),
            min(0, each.foreign - each.own),
            each.pages * bool(each.own),
        ),
    )


def examples_of(store: Store, site: Site, sections: Sections, section: Section, category: str) -> list[Example]:
    """Some of its pages, read as they would be."""
    changed = Site(site.domain, with_entry(site.file, section.match(category)), site.catalog, files=site.files)
    pages, named = sections.pages[section], Categories(site.catalog).named
    chosen = {each.url: each for each in pages[:: len(pages) // (_EXAMPLES + 1) + 1]}
    examples = []
    for stored in store.stored_pages(site.domain, chosen):
        page = chosen[stored.url]
        reading = read_values(changed, changed.page(stored.html, page.url), named(page.shop_category))
        own = site.catalog.categories[category].own
        had = site.catalog.parameters(page.category).keys() - own.keys() | BUILT_IN.keys()
        gained = {
            key: found[0] for key, found in reading.values.items() if key not in had and found[0].relevance >= ANSWERED
        }
        examples.append(
            Example(page.url, reading.page.name, sections.trails.get(page.url, ()), reading.category, gained)
        )
    return examples
