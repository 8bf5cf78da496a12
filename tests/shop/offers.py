"""Rivals' prices, stored as a crawl stores them."""

from datetime import UTC, datetime, timedelta

from shopcrawl.extraction.findings import Finding, Kind
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.reading import Reading
from shopcrawl.store import Store
from shopcrawl.workspace import Workspace
from tests.runs import Crawl
from tests.shop.goods import ean


def offer(site, number, price, stock="Skladem", *, days_ago=0, html=None):
    """The reading of the page of product `number`. A price is a text or a finding."""
    page = Page(html or f"<p>{number} {price} {stock}</p>", f"https://{site.domain}/{number}", language="cs")
    at = datetime.now(UTC) - timedelta(days=days_ago)
    reading = Reading(page, page.url, domain=site.domain, kind=Kind.PRODUCT, fetched_at=at)
    for key, given in {"name": f"Stan {number}", "gtin": ean(number), "price": price, "availability": stock}.items():
        if given:
            finding = Finding(given, 1.0) if isinstance(given, str) else given
            reading.values[key] = [site.catalog.parameters(None)[key].read(finding, "cs")]
    return reading


def crawl_offers(root, domain, prices, stock="Skladem", *, days_ago=0, gone=(), killed=False):
    """One run. `prices` is by the product's number. Returns the run's alerts."""
    workspace = Workspace(root)
    if domain not in workspace.domains():
        text = "feed: {path: feed.csv}" if domain.endswith(".feed") else f"start_urls: [https://{domain}/]"
        workspace.site_path(domain).write_text(text)
    site = workspace.site(domain)
    with Store(workspace.database_url) as store:
        store.sync_catalog(workspace.catalog)
        with Crawl(store, site, workspace) as crawl:
            crawl.summary.partial = True
            readings = [offer(site, number, price, stock, days_ago=days_ago) for number, price in prices.items()]
            crawl.save(readings, missing={f"https://{domain}/{number}": True for number in gone})
            if not killed:
                crawl.finish()
            return crawl.summary.alerts


def own_products(*prices):
    """The lines of a file to import. The products are P1, P2 and so on."""
    return ["kód;název;ean;cena", *(f"P{n};Stan {n};{ean(n)};{price}" for n, price in enumerate(prices, 1))]
