"""A run over stored snapshots, with no download."""

from dataclasses import replace
from itertools import islice

from shopcrawl.errors import InputError
from shopcrawl.reading import Reading
from shopcrawl.runs.summary import Summary
from shopcrawl.sites import Site
from shopcrawl.sites.steps import read_page
from shopcrawl.store import Store, StoredPage

_BATCH_PAGES = 50


def reextract_site(store: Store, site: Site, files: tuple[str, str]) -> Summary:
    """`files` are the texts of the site file and the catalog."""
    if next(store.stored_pages(site.domain), None) is None:
        raise InputError(f"no pages of {site.domain} are stored; run 'scrapy crawl {site.domain}'")
    summary = Summary(site)
    store.sync_catalog(site.catalog)
    run = store.start_run(site.domain, *files)
    try:
        pages = store.stored_pages(site.domain)
        while batch := list(islice(pages, _BATCH_PAGES)):
            readings = [reading for stored in batch if (reading := _read(site, stored, summary))]
            store.save(run, readings)
            for reading in readings:
                summary.count(reading)
        summary.reason = "finished"
    finally:
        summary.reason = summary.reason or "interrupted"
        store.finish_run(run, summary.status, summary.plain() | {"reextracted": True})
    return summary


def _read(site: Site, stored: StoredPage, summary: Summary) -> Reading | None:
    try:
        reading = read_page(site, site.page(stored.html, stored.url), stored.fetched_at)
    except Exception as error:  # One bad page ends no run.
        summary.lose(stored.url, f"{type(error).__name__}: {error}"[:200])
        return None
    reading.page.release()
    return replace(reading, etag=stored.etag, last_modified=stored.last_modified)
