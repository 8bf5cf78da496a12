"""What a parameter's rules yield on other stored pages."""

from dataclasses import dataclass

from shopcrawl.extraction.findings import ANSWERED, Finding, Kind
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.rules.ranking import value_key
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.steps import read_values
from shopcrawl.shop.learning.report import learned_for
from shopcrawl.store.snapshots import digest
from shopcrawl.studio.teach.desk import Desk
from shopcrawl.studio.teach.fields import converted, is_denied, with_taught
from shopcrawl.studio.teach.stored import other_urls, sample_urls
from shopcrawl.studio.words import Words

PAGES = 8
_OTHER_PAGES = {Kind.LISTING: 2, Kind.OTHER: 1, Kind.EVENT: 1}


@dataclass(frozen=True)
class Trial:
    url: str
    digest: str
    title: str
    kind: Kind
    finding: Finding | None
    converted: str
    before: Finding | None
    """What the saved rules give, where that is another value."""
    is_denied: bool


def trials(desk: Desk, site: Site, shown: Page, key: str, t: Words) -> list[Trial]:
    """On products of the categories in which the rules that `shown` uses would run, and on pages of no product."""
    catalog, category = site.catalog, site.category_of(shown)
    used = site.rules_for(category).get(key)
    homes = catalog.definitions(key, used[0][0].category if used else None)
    categories = None if None in homes else list(filter(None, homes))
    urls = sample_urls(desk.store, desk.domain, categories, shown.url, PAGES)
    urls += other_urls(desk.store, desk.domain, _OTHER_PAGES, shown.url)
    with_learned, found = learned_for(desk.store, site), []
    for stored in desk.store.stored_pages(desk.domain, list(dict.fromkeys(urls))):
        page = site.page(stored.html, stored.url)
        reading, before = with_learned(read_values(site, page)), None
        if reading.kind is Kind.PRODUCT:
            before = _answer(with_learned(read_values(desk.site, page)).values.get(key))
        else:
            # Such a page seldom has a category, and the rule would not run on it at all.
            reading.category = category
            with_taught(site, reading, [key])
        if parameter := catalog.parameters(reading.category).get(key):
            after = _answer(reading.values.get(key))
            changed = before if before and not (after and value_key(after) == value_key(before)) else None
            title = (page.visible.of(page.headline) if page.headline else page.title) or page.url
            value = after, converted(after, parameter, t) if after else "", changed
            found.append(Trial(page.url, digest(stored.html), title, reading.kind, *value, is_denied(site, page, key)))
    return found


def _answer(findings: list[Finding] | None) -> Finding | None:
    return findings[0] if findings and findings[0].relevance >= ANSWERED else None
