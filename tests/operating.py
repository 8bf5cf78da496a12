"""Fixtures for doing an operator's job: a shop on loopback, and a workspace in which real commands run."""

import json
import os
import shutil
import subprocess
import sys
import threading
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import sqlalchemy as sa

from shopcrawl.store.database import Database
from shopcrawl.workspace import Workspace
from tests import launcher

CHECKOUT = Path(__file__).parent.parent
PROGRAMS = Path(sys.executable).parent
FAST = ["-s", "DOWNLOAD_DELAY=0", "-s", "AUTOTHROTTLE_ENABLED=0"]
CATALOG = """\
parameters:
  weight: {name: Hmotnost, type: number, unit: g}
  width: {name: Šířka, type: number, unit: mm}
categories:
  cameras:
    name: Fotoaparáty
    parameters:
      resolution: {name: Rozlišení, type: number, unit: Mpx}
    categories:
      compacts: {name: Kompakty}
"""


def product(name, extra="", **rows):
    """A product page with a table. An underscore in a label is a space."""
    table = "".join(f"<tr><th>{label.replace('_', ' ')}</th><td>{value}</td></tr>" for label, value in rows.items())
    return f'<html lang="cs"><title>{name}</title><h1>{name}</h1><table>{table}</table>{extra}'


def wait_until(test, seconds=60):
    deadline = time.monotonic() + seconds
    while not test():
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.02)


class Shop(ThreadingHTTPServer):
    """`pages` maps a path to HTML, to (status, headers, body), to a list of these to give in turn, or to a function."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pages, self.hits, self.agents, self.tunnels = {}, Counter(), set(), []
        self.log = []

    def stock(self, pages):
        """Adds pages, and a home page that links to all that there are."""
        self.pages |= pages
        self.pages["/"] = "".join(f'<a href="{path}">odkaz</a>' for path in self.pages if path != "/robots.txt")

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        pass


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.hits[self.path] += 1
        self.server.agents.add(self.headers["User-Agent"])
        reply = self.server.pages.get(self.path, (404, {}, "Nenalezeno"))
        reply = reply() if callable(reply) else reply
        if isinstance(reply, list):
            reply = reply.pop(0) if len(reply) > 1 else reply[0]
        status, headers, body = reply if isinstance(reply, tuple) else (200, {}, reply)
        body = body if isinstance(body, bytes) else body.encode()
        for asked, given in (("If-None-Match", "ETag"), ("If-Modified-Since", "Last-Modified")):
            if given in headers and self.headers[asked] == headers[given]:
                status, body = 304, b""
        self.server.log.append((self.path, status, time.monotonic()))
        self.send_response(status)
        for name, value in (
            {"Content-Type": "text/html; charset=utf-8", "Content-Length": len(body)} | headers
        ).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def do_CONNECT(self):
        """Named as a proxy, the shop notes where a request was meant to go, and refuses it."""
        self.server.tunnels.append(self.path)
        self.send_error(403)

    def log_message(self, *_):
        pass


class Operator:
    def __init__(self, root, programs=PROGRAMS):
        self.root, self.programs = root, programs
        self.env = {key: value for key, value in os.environ.items() if not key.lower().endswith("_proxy")}
        self.env.pop("SHOPCRAWL_DATABASE_URL", None)

    def run(self, program, *arguments, status=0):
        command = [self.programs / program, *map(str, arguments)]
        if self._can_fork(program):
            done = launcher.run(command, self.root, self.env)
        else:
            options = {"stdin": subprocess.DEVNULL, "capture_output": True, "timeout": launcher.LONGEST_SECONDS}
            done = subprocess.run(command, cwd=self.root, env=self.env, text=True, **options)
        assert done.returncode == status, done.stdout + done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def _can_fork(self, program):
        """Not where a test changes what Python reads as it starts."""
        starts_alike = all(self.env.get(name) == os.environ.get(name) for name in ("PYTHONPATH", "TZ"))
        return hasattr(os, "fork") and starts_alike and self.programs == PROGRAMS and program in ("shopcrawl", "scrapy")

    def start_crawl(self, *arguments):
        command = [self.programs / "scrapy", "crawl", "127.0.0.1", *FAST, *arguments]
        return subprocess.Popen(command, cwd=self.root, env=self.env, stderr=subprocess.PIPE, text=True)

    def shopcrawl(self, *arguments, status=0):
        return self.run("shopcrawl", *arguments, status=status)

    def json(self, *arguments, status=0):
        return json.loads(self.shopcrawl(*arguments, "--json", status=status).stdout)

    def crawl(self, *arguments, domain="127.0.0.1", status=0):
        return self.run("scrapy", "crawl", domain, *FAST, *arguments, status=status)

    def write(self, name, text):
        (self.root / name).write_text(text, "utf-8")

    def read(self, name):
        return (self.root / name).read_text("utf-8")

    def site(self, shop, rest="rules:\n  weight: {label: Hmotnost}\n"):
        self.write("rules/127.0.0.1.yaml", f"start_urls: [{shop.url}/]\npace: {{delay: 0}}\n{rest}")

    def use_samples(self):
        shutil.copytree(CHECKOUT / "data" / "sites", self.root / "data" / "sites")
        shutil.copy(CHECKOUT / "data" / "catalog.yaml", self.root / "data")
        for folder in (self.root / "data" / "sites").iterdir():
            shutil.copy(CHECKOUT / "rules" / f"{folder.name}.yaml", self.root / "rules")

    @property
    def database_url(self):
        return self.env.get("SHOPCRAWL_DATABASE_URL") or Workspace(self.root).default_database_url

    def sql(self, query):
        database = Database(self.database_url)
        with database.writing() as connection:
            result = connection.execute(sa.text(query))
            rows = [tuple(row) for row in result] if result.returns_rows else []
        database.close()
        return rows

    def numbers(self, parameter="weight", status="accepted"):
        """From the view, by path."""
        query = f"SELECT url, number FROM parameter_values WHERE parameter = '{parameter}' AND status = '{status}'"
        return {"/" + url.split("/", 3)[3]: float(number) for url, number in self.sql(query)}


@pytest.fixture
def shop():
    with Shop() as server:
        yield server


@pytest.fixture
def operator(tmp_path):
    Workspace(tmp_path).create()
    (tmp_path / "data" / "catalog.yaml").write_text(CATALOG, "utf-8")
    return Operator(tmp_path)
