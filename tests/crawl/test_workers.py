"""Other processes read a fast crawl's pages, and nothing but its speed shows it."""

import threading
from contextlib import suppress

import psutil
import pytest

from tests.operating import product, wait_until

PAGES = 130
TWO = ["-s", "SHOPCRAWL_PROCESSES=2", "-s", "CONCURRENT_REQUESTS_PER_DOMAIN=8"]
VALUES = "SELECT url, parameter, number, unit, relevance, status FROM parameter_values ORDER BY url, parameter"
PAGE_FACTS = "SELECT url, kind, category, identity FROM shopcrawl_pages ORDER BY url"


def started_workers(parent):
    """A worker has started once it has the thread that watches its parent."""
    return [child for child in psutil.Process(parent).children() if child.num_threads() > 1]


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.fixture
def gate(operator, shop):
    gate = threading.Event()
    pages = {f"/p{n}": product(f"P{n}", Hmotnost=f"{n + 1},5 kg", Šířka="12 cm") for n in range(PAGES)}
    pages["/p60"] = "<div>" * 1200
    shop.stock({path: lambda html=html: gate.wait(60) and html for path, html in pages.items()} | {"/p0": pages["/p0"]})
    operator.site(shop)
    yield gate
    gate.set()


def crawl_with_worker(operator, *arguments):
    crawl = operator.start_crawl(*TWO, *arguments)
    wait_until(lambda: started_workers(crawl.pid))
    return crawl


def test_workers_store_what_one_process_does(operator, gate):
    with crawl_with_worker(operator, "-L", "INFO") as crawl:
        gate.set()
        log = crawl.communicate()[1]
    shared = operator.sql(VALUES), operator.sql(PAGE_FACTS)
    (operator.root / "data" / "shopcrawl.db").unlink()

    operator.crawl("-s", "SHOPCRAWL_PROCESSES=1")

    assert "shopcrawl/read_by_workers" in log
    assert "nests more than 1000" in log
    assert len(operator.numbers()) == PAGES - 1
    assert shared == (operator.sql(VALUES), operator.sql(PAGE_FACTS))


def test_workers_end_with_a_killed_crawl(operator, gate):
    with crawl_with_worker(operator) as crawl:
        [worker] = started_workers(crawl.pid)
        assert is_alive(worker)
        crawl.kill()

    wait_until(lambda: not is_alive(worker))


def test_a_crawl_outlives_its_worker(operator, gate):
    with crawl_with_worker(operator) as crawl:
        [worker] = started_workers(crawl.pid)
        worker.kill()
        gate.set()
        crawl.communicate()

    assert crawl.returncode == 0
    assert len(operator.numbers()) == PAGES - 1
