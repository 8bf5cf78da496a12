"""Runs without a crawler: readings go straight to a run, whose end checks the site."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.findings import Finding, Kind
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.reading import Reading
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.file import SiteFile
from shopcrawl.store.watch.alerts import open_alerts
from tests.runs import Crawl

DOMAIN = "foto.example"


def weights(count=10, unit="g", first=0):
    return {f"p{number}": f"{100 + number} {unit}" for number in range(first, first + count)}


class Nights:
    def __init__(self, store):
        self.store = store
        self.define("g")

    def define(self, unit):
        catalog = Catalog({"parameters": {"weight": {"type": "number", "unit": unit}}})
        file = SiteFile(start_urls=[f"https://{DOMAIN}/"], rules={"weight": {"label": "Hmotnost"}})
        self.site = Site(DOMAIN, file, catalog)
        self.store.sync_catalog(catalog)

    def save(self, pages, key="weight", kind=Kind.PRODUCT):
        """A page has a text, a finding or None. The run is left as a killed one leaves it."""
        with Crawl(self.store, self.site) as crawl:
            crawl.save(self._readings(pages, key, kind))

    def _readings(self, pages, key, kind):
        readings = []
        for path, given in pages.items():
            page = Page(f"<p>{path} {given}", f"https://{DOMAIN}/{path}", language="cs")
            readings.append(Reading(page, page.url, DOMAIN, kind=kind))
            if given:
                finding = Finding(given, 1.0, rule="label") if isinstance(given, str) else given
                readings[-1].values[key] = [self.site.catalog.parameters(None)[key].read(finding, "cs")]
        return readings

    def crawl(self, pages, status="finished", key="weight", kind=Kind.PRODUCT, webhook=None, errors=(), **summary):
        """Returns the alerts that the run's summary prints."""
        with Crawl(self.store, self.site, webhook=webhook) as crawl:
            vars(crawl.summary).update({"complete": status == "finished"} | summary)
            crawl.summary.blocked = "HTTP 403" if status == "blocked" else None
            for error in errors:
                crawl.summary.fail(error.get("url", f"https://{DOMAIN}/"), error["cause"])
            crawl.save(self._readings(pages, key, kind))
            crawl.finish("closespider_pagecount" if status == "incomplete" else summary.get("reason", "finished"))
        assert crawl.summary.status == status
        with self.store.database.reading() as connection:
            return [alert for alert in open_alerts(connection, DOMAIN) if str(alert) in crawl.summary.alerts]

    def held(self):
        return {value.url.rpartition("/")[2] for value in self.store.values(status="review")}


class _Hook(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.server.status == 200:
            self.server.posts.append(body)
        self.send_response(self.server.status)
        self.send_header("Location", "/moved")
        self.end_headers()

    def do_GET(self):
        self.send_response(200)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def webhook():
    with HTTPServer(("127.0.0.1", 0), _Hook) as server:
        server.status, server.posts, server.url = 200, [], f"http://127.0.0.1:{server.server_port}/s3cret"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
