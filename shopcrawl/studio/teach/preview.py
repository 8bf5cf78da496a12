"""What a parameter's rules yield on other stored pages."""

from dataclasses import dataclass

from shopcrawl.extraction.findings import ANSWERED, Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.rules.ranking import value_key
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.steps import read_values
from shopcrawl.studio.teach.desk import Desk
from shopcrawl.studio.teach.fields import converted
from shopcrawl.studio.teach.stored import sample_urls
from shopcrawl.studio.words import Words

PAGES = 8


@dataclass(frozen=True)
class Trial:
    url: str
    title: str
    finding: Finding | None
    converted: str
    before: Finding | None
    """What the saved rules give, where that is another value."""


def trials(desk: Desk, site: Site, shown: Page, key: str, t: Words) -> list[Trial]:
    """On pages of the categories in which the rules that `shown` uses would run."""
    catalog, used = site.catalog, site.rules_for(site.category_of(shown)).get(key)
    homes = catalog.definitions(key, used[0][0].category if used else None)
    categories = None if None in homes else list(filter(None, homes))
    found = []
    for stored in desk.store.stored_pages(
        desk.domain, sample_urls(desk.store, desk.domain, categories, shown.url, PAGES)
    ):
        page = site.page(stored.html, stored.url)
        if parameter := catalog.parameters(site.category_of(page)).get(key):
            after, before = (_answer(each, page, key) for each in (site, desk.site))
            changed = before and not (after and value_key(after) == value_key(before))
            title = (page.visible.of(page.headline) if page.headline else page.title) or page.url
            as_converted = converted(after, parameter, t) if after else ""
            found.append(Trial(page.url, title, after, as_converted, before if changed else None))
    return found


def _answer(site: Site, page: Page, key: str) -> Finding | None:
    """As a crawl would store it."""
    findings = read_values(site, page).values.get(key)
    return findings[0] if findings and findings[0].relevance >= ANSWERED else None
