"""Makes the page at an address a source of one product, and downloads it if it is not stored."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.crawl.run import Run, Terms
from shopcrawl.crawl.summary import Summary
from shopcrawl.extraction.findings import Kind
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.address import typed_url
from shopcrawl.extraction.reading import Reading
from shopcrawl.extraction.sites.steps import read_page
from shopcrawl.shop.categories import Categories
from shopcrawl.shop.review.choice import Choice
from shopcrawl.shop.review.desk import Desk
from shopcrawl.store import Store
from shopcrawl.store.batch import Batch
from shopcrawl.store.leases import BusyError
from shopcrawl.store.profiles import load_profile
from shopcrawl.store.shop.decisions import Action
from shopcrawl.store.shop.products import Product, product_by_code
from shopcrawl.store.shop.waiting import page_by_url
from shopcrawl.store.snapshots import digest
from shopcrawl.workspace import Workspace


def add_source(
    store: Store,
    workspace: Workspace,
    code: str,
    url: str,
    by: str,
    fetch: Callable[[str], Page],
    *,
    variant: str | None = None,
    may_add_site: bool = True,
) -> None:
    """Nothing is stored, and no site is added, unless the page turns out to be a product's."""
    url, desk = typed_url(url), Desk(store, workspace)
    with store.database.reading() as connection:
        product = product_by_code(connection, code)
    is_new = False
    if not _is_stored(store, url):
        _refuse_new_site(workspace, url, may_add_site=may_add_site)
        page = fetch(url)
        # A redirect may have led to a stored page, or to another site.
        if is_new := not _is_stored(store, url := page.url):
            _refuse_new_site(workspace, url, may_add_site=may_add_site)
            _store(store, workspace, _read(store, workspace, page, product))
    desk.overrule(Choice(Action.ACCEPTED, by, is_new=is_new), code, url, variant=variant)


def _is_stored(store: Store, url: str) -> bool:
    with suppress(InputError), store.database.reading() as connection:
        return bool(page_by_url(connection, url))
    return False


def _refuse_new_site(workspace: Workspace, url: str, *, may_add_site: bool) -> None:
    if not may_add_site and (domain := workspace.domain_of(url)) not in workspace.domains():
        raise InputError(
            message(
                "source.new_site", "{domain} is not among the sites yet, and only a manager can add it", domain=domain
            )
        )


def _read(store: Store, workspace: Workspace, page: Page, product: Product) -> Reading:
    site = workspace.site_of(page.url)
    site.profile = load_profile(store.database, site.domain)
    category = Categories(site.catalog).named(product.shop_category)
    reading = read_page(site, site.page(page.html, page.url), matched=category)
    if reading.kind is not Kind.PRODUCT:
        raise InputError(message("review.no_product_page", "{url} is no product's page", url=page.url))
    if reading.page.is_pdf:
        # Not that of the file, so the next crawl reads it anew.
        reading.freshness = replace(reading.freshness, pdf_digest=digest(page.html))
    return reading


def _store(store: Store, workspace: Workspace, reading: Reading) -> None:
    if reading.domain not in workspace.domains():
        workspace.add_site(reading.url)
    summary = Summary(workspace.site(reading.domain), partial=True)
    try:
        run = Run(store, workspace, summary, Terms())
    except BusyError as error:
        raise InputError(message("source.busy", "the page cannot be added now: {cause}", cause=error)) from error
    try:
        run.save(Batch([reading]))
        summary.reason = "finished"
    finally:
        summary.reason = summary.reason or "an error"
        run.finish()
