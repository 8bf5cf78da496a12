import os
import resource
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress

import pytest
import sqlalchemy as sa

from tests.operating import FAST, product, wait_until

PAGES = 120


@pytest.fixture
def gate(operator, shop):
    """A shop whose pages lead only to the next, and which stalls at the 70th until the gate is set."""
    gate = threading.Event()
    pages = [
        product(f"P{n}", f'<a href="/p{n + 1}">další</a>' * (n + 1 < PAGES), Hmotnost="1 kg") for n in range(PAGES)
    ]
    shop.pages = {f"/p{n}": html for n, html in enumerate(pages)} | {"/": '<a href="/p0">první</a>'}
    shop.pages["/p70"] = lambda: gate.wait(60) and pages[70]
    operator.site(shop)
    yield gate
    gate.set()


def stalled_crawl(operator, shop, *arguments):
    crawl = operator.start_crawl(*arguments)
    wait_until(lambda: shop.hits["/p70"] and len(operator.numbers()) == 70)
    return crawl


def statuses(operator):
    return [status for (status,) in operator.sql("SELECT status FROM shopcrawl_runs ORDER BY id")]


def test_a_second_crawl_waits_its_turn_and_a_killed_one_is_carried_on(operator, shop, gate, database_url):
    operator.env["SHOPCRAWL_DATABASE_URL"] = database_url
    with stalled_crawl(operator, shop) as first:
        assert f"is being crawled by process {first.pid}" in operator.crawl(status=75).stderr
        first.kill()
    gate.set()

    assert "carried on" in operator.crawl().stderr

    assert len(operator.numbers()) == PAGES
    assert [path for path, hits in shop.hits.items() if hits > 1 and path.startswith("/p")] == ["/p70"]
    assert statuses(operator) == ["interrupted", "finished"]
    assert operator.sql("SELECT COUNT(gone_at) FROM shopcrawl_pages") == [(0,)]


def test_a_crawl_that_was_given_up_for_dead_writes_no_more(operator, shop, gate):
    with stalled_crawl(operator, shop) as first:
        first.send_signal(signal.SIGSTOP)
        try:
            operator.sql("UPDATE shopcrawl_leases SET host = 'elsewhere'")
            operator.crawl(status=75)
            operator.sql("UPDATE shopcrawl_leases SET expires_at = '2020-01-01 00:00:00.000000'")
            gate.set()
            operator.crawl()
        finally:
            first.send_signal(signal.SIGCONT)
        assert "another has taken its domain over" in first.communicate()[1]

    assert first.returncode == 1
    assert statuses(operator) == ["interrupted", "finished"]
    assert operator.sql("SELECT run_id FROM shopcrawl_pages WHERE url LIKE '%/p70'") == [(2,)]


def test_a_limit_ends_a_run_as_incomplete_and_the_next_goes_on(operator, shop, gate):
    gate.set()
    operator.crawl("-s", "CLOSESPIDER_PAGECOUNT=30")
    assert 20 < len(operator.numbers()) < 40
    operator.sql("UPDATE shopcrawl_frontier SET tried_at = '2020-01-01 00:00:00.000000' WHERE url LIKE '%/p3'")

    operator.crawl()

    assert statuses(operator) == ["incomplete", "finished"]
    assert (len(operator.numbers()), shop.hits["/p3"], shop.hits["/p4"]) == (PAGES, 2, 1)


def test_a_limit_on_time_ends_a_run_as_incomplete_and_nothing_counts_as_gone(operator, shop, gate):
    gate.set()
    operator.crawl()
    shop.hits.clear()

    operator.crawl("-s", "CLOSESPIDER_TIMEOUT=5", "-s", "DOWNLOAD_DELAY=0.5")

    assert len(shop.hits) < PAGES
    assert statuses(operator) == ["finished", "incomplete"]
    assert len(operator.numbers()) == PAGES


class Line(socket.socket):
    """Passes connections on to a database server while it is up."""

    def __init__(self, port):
        super().__init__()
        self.bind(("127.0.0.1", 0))
        self.listen()
        self.up, self._port, self._ends = True, port, []
        threading.Thread(target=self._serve, daemon=True).start()

    def cut(self):
        self.up = False
        for end in self._ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def _serve(self):
        with suppress(OSError):
            while near := self.accept()[0]:
                if not self.up:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self._port))
                self._ends += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._pass, args=ends, daemon=True).start()

    def _pass(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)


@pytest.mark.parametrize("database_url", ["postgresql", "mariadb"], indirect=True)
@pytest.mark.parametrize("returns", [True, False])
def test_a_database_that_goes_away(operator, shop, gate, database_url, returns):
    operator.env["SHOPCRAWL_DATABASE_URL"] = database_url
    url = sa.make_url(database_url)
    with Line(url.port) as line:
        through = f"SHOPCRAWL_DATABASE_URL={url.set(port=line.getsockname()[1])}"
        patience = f"SHOPCRAWL_DATABASE_PATIENCE={60 if returns else 1}"
        with stalled_crawl(operator, shop, "-s", through, "-s", patience) as crawl:
            line.cut()
            gate.set()
            assert any("trying again" in text for text in crawl.stderr)
            line.up = returns
            report = crawl.stderr.read()

    assert crawl.returncode == (0 if returns else 1), report
    if not returns:
        assert "error: database" in report
        assert "Traceback" not in report
        operator.crawl()
    assert len(operator.numbers()) == PAGES


def test_a_full_disk_stops_the_crawl_and_the_next_completes_it(operator, shop, gate):
    gate.set()
    shop.pages["/p60"] += f"<!-- {os.urandom(1_500_000).hex()} -->"
    command = [sys.executable, "-B", "-m", "scrapy", "crawl", "127.0.0.1", *FAST, "-s", "SHOPCRAWL_DATABASE_PATIENCE=1"]

    full = subprocess.run(
        command,
        cwd=operator.root,
        env=operator.env,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1_500_000, 1_500_000)),
    )

    assert full.returncode == 1
    assert "error: database" in full.stderr
    assert "the same command carries on" in full.stderr
    operator.crawl()
    assert len(operator.numbers()) == PAGES
