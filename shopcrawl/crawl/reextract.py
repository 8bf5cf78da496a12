"""A run over stored snapshots, with no download."""

from collections import deque
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import Message, message
from shopcrawl.crawl.basis import Basis
from shopcrawl.crawl.failures import unforeseen
from shopcrawl.crawl.pdf_reading import stored_category
from shopcrawl.crawl.run import Run, Terms
from shopcrawl.crawl.summary import Summary
from shopcrawl.crawl.workers import Workers, cores
from shopcrawl.extraction.reading import Reading
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.steps import read_page
from shopcrawl.shop.crawling import KnownProducts
from shopcrawl.store import Store
from shopcrawl.store.batch import Batch
from shopcrawl.store.crawls.known import KnownPage, present_pages
from shopcrawl.workspace import Workspace

_BATCH_PAGES = 50
_FEWEST_FOR_WORKERS = 100


class _Lost(NamedTuple):
    url: str
    cause: Message


def reextract_site(store: Store, site: Site, workspace: Workspace) -> Summary:
    if next(present_pages(store.database, site.domain), None) is None:
        raise InputError(
            message(
                "run.nothing_stored", "no pages of {domain} are stored; run 'scrapy crawl {domain}'", domain=site.domain
            )
        )
    summary, basis = Summary(site, partial=True, reextracted=True), Basis(site)
    run = Run(store, workspace, summary, Terms())
    try:
        store.sync_catalog(site.catalog)
        basis.known = KnownProducts.load(store, site)
        with closing(_results(present_pages(store.database, site.domain), site, basis)) as results:
            while batch := list(islice(results, _BATCH_PAGES)):
                run.save(Batch(_readings(batch, summary)))
        summary.reason = "finished"
    finally:
        summary.reason = summary.reason or "an error"
        run.finish()
    return summary


def _results(pages: Iterator[KnownPage], site: Site, basis: Basis) -> Generator[Reading | _Lost, None, None]:
    """Reads the pages in order. A small site is read here, since starting other processes would take longer."""
    read, first = partial(_read, site, basis), list(islice(pages, _FEWEST_FOR_WORKERS))
    if len(first) < _FEWEST_FOR_WORKERS or cores() < 2:
        yield from map(read, chain(first, pages))
        return
    with closing(Workers(cores(), read)) as workers:
        given = deque(map(workers.submit, first))
        first.clear()
        while given:
            yield given.popleft().result()
            given.extend(map(workers.submit, islice(pages, 1)))


def _readings(results: list[Reading | _Lost], summary: Summary) -> list[Reading]:
    for result in results:
        if isinstance(result, _Lost):
            summary.lose(*result)
    return [result for result in results if isinstance(result, Reading)]


def _read(site: Site, basis: Basis, stored: KnownPage) -> Reading | _Lost:
    try:
        page = site.page(stored.html, stored.url)
        matched = basis.matched_category(page)
        reading = read_page(site, page, stored.freshness.changed_at, matched or stored_category(site, stored))
    except Exception as error:  # One bad page ends no run.
        return _Lost(stored.url, unforeseen(error))
    reading.page.release()
    freshness = replace(stored.freshness, basis=basis.of_page(matched))
    return replace(reading, fetched_at=stored.seen_at, freshness=freshness)
