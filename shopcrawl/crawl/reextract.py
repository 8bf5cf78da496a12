"""A run over stored snapshots, with no download."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import Message, message
from shopcrawl.crawl.basis import Basis
from shopcrawl.crawl.failures import unforeseen
from shopcrawl.crawl.pdf_reading import stored_category
from shopcrawl.crawl.report import Countdown
from shopcrawl.crawl.run import Run, Terms
from shopcrawl.crawl.summary import Summary
from shopcrawl.crawl.workers import Workers, cores
from shopcrawl.extraction.profile.profile import Profile
from shopcrawl.extraction.reading import Reading
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.steps import read_page
from shopcrawl.shop.crawling import KnownProducts
from shopcrawl.store import Store
from shopcrawl.store.batch import Batch
from shopcrawl.store.crawls.known import KnownPage, count_present, present_pages
from shopcrawl.workspace import Workspace

_BATCH_PAGES = 50
_PAGES_A_TASK = 5
_TASKS_AHEAD = 20
"""Enough to keep the workers busy while a batch is saved."""
PAGES_A_WORKER = 200
"""Fewer are read sooner than a process starts."""


class _Lost(NamedTuple):
    url: str
    cause: Message


_Results = list[Reading | _Lost]
_Start = Callable[[Profile, list[KnownPage]], Callable[[], _Results]]
"""Begins to read some pages, and returns the function that waits for their results."""


def reextract_site(
    store: Store, site: Site, workspace: Workspace, stopping: threading.Event | None = None, jobs: int | None = None
) -> Summary:
    """Once `stopping` is set, the run ends with what it has stored. `jobs` limits the processes that read."""
    if not (total := count_present(store.database, site.domain)):
        raise InputError(
            message(
                "run.nothing_stored", "no pages of {domain} are stored; run 'scrapy crawl {domain}'", domain=site.domain
            )
        )
    summary, basis = Summary(site, partial=True, reextracted=True), Basis(site)
    run, countdown = Run(store, workspace, summary, Terms()), Countdown(site.domain, total)
    processes = min(jobs or cores(), total // PAGES_A_WORKER, _TASKS_AHEAD)
    try:
        store.sync_catalog(site.catalog)
        basis.known = KnownProducts.load(store, site)
        with closing(_results(present_pages(store.database, site.domain), site, basis, processes)) as results:
            while batch := list(islice(results, _BATCH_PAGES)):
                run.save(Batch(_readings(batch, summary)))
                countdown.advance(len(batch))
                if stopping and stopping.is_set():
                    summary.reason = "shutdown"
                    break
        summary.reason = summary.reason or "finished"
    except BrokenExecutor:
        if stopping and stopping.is_set():  # A service manager sends its SIGTERM to the workers too.
            summary.reason = "shutdown"
        else:
            summary.fatal = message("run.reader_died", "a process that read pages has died, perhaps for lack of memory")
    finally:
        summary.reason = summary.reason or "an error"
        countdown.end()
        run.finish()
    return summary


def _results(pages: Iterator[KnownPage], site: Site, basis: Basis, processes: int) -> Generator[Reading | _Lost]:
    # A copy, since the run goes on changing the site's profile.
    read = partial(_read_some, site.with_rules({}), basis)
    if processes < 2:
        yield from _in_order(pages, site, lambda *task: partial(read, *task))
        return
    with closing(Workers(processes, read)) as workers:
        yield from _in_order(pages, site, lambda *task: workers.submit(*task).result)


def _in_order(pages: Iterator[KnownPage], site: Site, start: _Start) -> Iterator[Reading | _Lost]:
    """A page is read with the profile of the moment when it was handed out, so any number of cores gives one result."""
    tasks = (start(site.profile, some) for some in iter(lambda: list(islice(pages, _PAGES_A_TASK)), []))
    given = deque(islice(tasks, _TASKS_AHEAD))
    while given:
        results = given.popleft()()
        given.extend(islice(tasks, 1))
        yield from results


def _readings(results: _Results, summary: Summary) -> list[Reading]:
    for result in results:
        if isinstance(result, _Lost):
            summary.lose(*result)
    return [result for result in results if isinstance(result, Reading)]


def _read_some(site: Site, basis: Basis, profile: Profile, pages: list[KnownPage]) -> _Results:
    if profile != site.profile:  # The one in use keeps what it has worked out.
        site.profile = profile
    return [_read(site, basis, page) for page in pages]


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
