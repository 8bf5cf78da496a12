"""Reads pages again from their snapshots, such as a linked one that lacks parameters of its product's category."""

import logging
import os
import socket
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache

from shopcrawl.base.errors import InputError
from shopcrawl.extraction.reading import Reading
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.steps import read_page
from shopcrawl.extraction.wanted import EVERYTHING
from shopcrawl.shop.categories import Categories
from shopcrawl.store.batch import Batch
from shopcrawl.store.crawls.known import known_page
from shopcrawl.store.crawls.runs import finish_run, start_run
from shopcrawl.store.database import Database
from shopcrawl.store.leases import BusyError, live_leases, release_lease, renew_lease, take_lease
from shopcrawl.store.profiles import load_profile
from shopcrawl.store.shop import changes, misread
from shopcrawl.store.snapshots import Snapshots
from shopcrawl.workspace import Workspace

logger = logging.getLogger(__name__)
PAGES_A_BATCH = 50
_LEASE_SECONDS = 300


def read_again(database: Database, workspace: Workspace, crawled: str | None = None) -> bool:
    """Returns whether any page was due. `crawled` is the site whose run is ending in this process."""
    catalog = workspace.catalog
    categories = Categories(catalog)

    @cache
    def is_misread(read_in: str | None, shop_category: str | None) -> bool:
        wanted = categories.named(shop_category)
        is_within = read_in in catalog.categories and wanted in catalog.categories[read_in].lineage
        had = catalog.parameters(read_in)
        return not is_within and any(had.get(key) != each for key, each in catalog.parameters(wanted).items())

    if len(catalog.categories) > 1:
        misread.mark_misread(database, is_misread)
    for domain in (domains := misread.due_domains(database)):
        # Another run of the site does this when it ends. A faulty site file is reported by whatever crawls it.
        with suppress(BusyError, InputError, OSError):
            _read_site(database, workspace, workspace.site(domain), categories, is_own=domain == crawled)
    return bool(domains)


def _read_site(database: Database, workspace: Workspace, site: Site, categories: Categories, *, is_own: bool) -> None:
    site.profile = load_profile(database, site.domain)
    with _run(database, workspace, site, is_own=is_own) as (run_id, kinds):
        while due := misread.due_pages(database, site.domain, PAGES_A_BATCH):
            wanted = defaultdict(set)
            for key, shop_category in misread.shop_categories(database, [each.id for each in due]):
                wanted[key].add(categories.named(shop_category))
            # A page of products from different categories keeps its own, as in a crawl.
            clear = (each for each in due if each.present and len(wanted[each.id]) == 1)
            pages = [(each.url, min(wanted[each.id], key=str)) for each in clear]
            readings = reread_pages(database, site, run_id, [each.id for each in due], pages)
            kinds.update(reading.kind.value for reading in readings)
    changes.note_pages(database, site.domain, None)


def reread_pages(
    database: Database, site: Site, run_id: int, ids: Collection[int], pages: Iterable[tuple[str, str | None]]
) -> list[Reading]:
    """Reads each address in its category and stores the result. The pages of `ids` are then settled again."""
    readings = list(filter(None, (_read(database, site, url, category) for url, category in pages)))
    snapshots = Snapshots(reading.page.html for reading in readings)
    with database.writing() as connection:
        renew_lease(connection, run_id, _LEASE_SECONDS)
        Batch(readings).write(connection, run_id, snapshots, EVERYTHING)
        misread.unmark(connection, ids)
    return readings


def _read(database: Database, site: Site, url: str, category: str | None) -> Reading | None:
    if not (stored := known_page(database, url)):
        return None
    try:
        reading = read_page(site, site.page(stored.html, url), stored.freshness.changed_at, category)
    except Exception:  # One bad page must not keep the others' values from the shop.
        logger.warning("%s could not be read again", url, exc_info=True)
        return None
    reading.page.release()
    return replace(reading, fetched_at=stored.seen_at, freshness=stored.freshness)


@contextmanager
def _run(database: Database, workspace: Workspace, site: Site, *, is_own: bool) -> Iterator[tuple[int, Counter[str]]]:
    """Gives a run's id, and a counter for its pages. The run that is ending in this process is used as it is."""
    kinds, held = Counter[str](), live_leases(database).get(site.domain)
    if held and is_own and (held.host, held.pid) == (socket.gethostname(), os.getpid()):
        yield held.run_id, kinds
        return
    summary, status = {"partial": True, "reextracted": True, "pages": kinds}, "failed"
    with database.writing() as connection:
        run_id = start_run(connection, site.domain, *workspace.texts(site), summary)
        take_lease(connection, site.domain, run_id, _LEASE_SECONDS)
    try:
        yield run_id, kinds
        status = "finished"
    finally:
        with database.writing() as connection:
            if release_lease(connection, run_id):
                finish_run(connection, run_id, status, summary)
