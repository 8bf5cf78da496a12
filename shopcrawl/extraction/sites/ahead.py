"""Reads a page before the crawl's pipelines get to it, perhaps in another process, and hands them the results."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from shopcrawl.extraction.events.addresses import addresses_of
from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.checks import check_page
from shopcrawl.extraction.page.links import breadcrumbs, canonical, links
from shopcrawl.extraction.page.page import Results
from shopcrawl.extraction.products.offer import find_offer
from shopcrawl.extraction.profile.profile import Profile
from shopcrawl.extraction.sites.datasheets import datasheet_links
from shopcrawl.extraction.sites.events import events_of
from shopcrawl.extraction.sites.identity import fingerprint
from shopcrawl.extraction.sites.items import gather_items
from shopcrawl.extraction.sites.kinds import decide_kind
from shopcrawl.extraction.sites.profiled import evidence_of
from shopcrawl.extraction.sites.rows import gather_rows
from shopcrawl.extraction.sites.site import Site
from shopcrawl.extraction.sites.steps import read_page

# The results that a crawl asks a page for.
_ASKED = frozenset(
    {
        check_page,
        links,
        datasheet_links,
        canonical,
        breadcrumbs,
        decide_kind,
        find_offer,
        gather_items,
        gather_rows,
        evidence_of,
        fingerprint,
        events_of,
        addresses_of,
    }
)


@dataclass(frozen=True)
class Ahead:
    fetched_at: datetime
    language: str | None
    results: Results

    def hand_to(self, page: Page, site: Site) -> None:
        """The steps then find their results with the page, and never parse it."""
        page.recall(self.language, _replaced(self.results, Site, site))


def read_ahead(
    site: Site,
    matched: Callable[[Page], str | None] | None,
    html: str,
    url: str,
    fetched_at: datetime,
    profile: Profile | None = None,
) -> Ahead:
    """`profile` is the crawl's latest, of which another process's copy of the site knows nothing."""
    site.profile = profile or site.profile
    page = site.page(html, url)
    page.once(check_page)
    page.once(links)
    if read_page(site, page, fetched_at, matched(page) if matched else None).kind is Kind.PRODUCT:
        page.once(datasheet_links)
    ahead = Ahead(fetched_at, page.language, _replaced(page.results_of(_ASKED), site, Site))
    page.release()
    return ahead


def _replaced(results: Results, old: object, new: object) -> Results:
    """Results are keyed by arguments. Each process has its own `Site`, so the class stands in for it in transit."""
    return {
        (work, tuple(new if each is old else each for each in arguments)): result
        for (work, arguments), result in results.items()
    }
