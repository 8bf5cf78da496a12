"""A run over stored snapshots, with no download."""

from dataclasses import replace
from itertools import islice

from shopcrawl.errors import InputError
from shopcrawl.reading import Reading
from shopcrawl.runs.basis import Basis
from shopcrawl.runs.run import Run, Terms
from shopcrawl.runs.summary import Summary
from shopcrawl.shop.crawling import KnownProducts
from shopcrawl.sites import Site
from shopcrawl.sites.steps import read_page
from shopcrawl.store import Store
from shopcrawl.store.batch import Batch
from shopcrawl.store.crawls.known import KnownPage, present_pages
from shopcrawl.workspace import Workspace

_BATCH_PAGES = 50


def reextract_site(store: Store, site: Site, workspace: Workspace) -> Summary:
    if next(present_pages(store.database, site.domain), None) is None:
        raise InputError(f"no pages of {site.domain} are stored; run 'scrapy crawl {site.domain}'")
    summary, basis = Summary(site, partial=True, reextracted=True), Basis(site)
    run = Run(store, workspace, summary, Terms())
    try:
        store.sync_catalog(site.catalog)
        basis.known = KnownProducts.load(store, site)
        pages = present_pages(store.database, site.domain)
        while batch := list(islice(pages, _BATCH_PAGES)):
            run.save(Batch([reading for stored in batch if (reading := _read(site, stored, basis, summary))]))
        summary.reason = "finished"
    finally:
        summary.reason = summary.reason or "an error"
        run.finish()
    return summary


def _read(site: Site, stored: KnownPage, basis: Basis, summary: Summary) -> Reading | None:
    try:
        page = site.page(stored.html, stored.url)
        matched = basis.matched_category(page)
        reading = read_page(site, page, stored.freshness.changed_at, matched)
    except Exception as error:  # One bad page ends no run.
        summary.lose(stored.url, f"{type(error).__name__}: {error}"[:200])
        return None
    reading.page.release()
    freshness = replace(stored.freshness, basis=basis.of_page(matched))
    return replace(reading, fetched_at=stored.seen_at, freshness=freshness)
