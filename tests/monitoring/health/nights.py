"""Runs without a crawler: pages go straight to the store, and the check follows."""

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
from shopcrawl.monitoring.health import check_run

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
        run, readings = self.store.start_run(DOMAIN, "", ""), []
        for path, given in pages.items():
            page = Page(f"<p>{path} {given}", f"https://{DOMAIN}/{path}", language="cs")
            readings.append(Reading(page, page.url, DOMAIN, kind=kind))
            if given:
                finding = Finding(given, 1.0, rule="label") if isinstance(given, str) else given
                readings[-1].values[key] = [self.site.catalog.parameters(None)[key].read(finding, "cs")]
        self.store.save(run, readings)
        return run

    def crawl(self, pages, status="finished", key="weight", kind=Kind.PRODUCT, webhook=None, **summary):
        run = self.save(pages, key, kind)
        self.store.finish_run(run, status, {"complete": status == "finished"} | summary)
        return check_run(self.store, self.site, run, webhook)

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
