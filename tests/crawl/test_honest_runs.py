from tests.operating import Shop, product


def test_summary_and_bad_pages(operator, shop):
    shop.stock(
        {
            "/a": product("A", Hmotnost="1 kg"),
            "/b": product("B", Hmotnost="1.250 kg"),
            "/broken": (500, {}, ""),
            "/deep": "<div>" * 3000 + product("C", Hmotnost="1 kg"),
            "/empty": "",
            "/binary": (200, {}, bytes(range(256))),
            "/file": (200, {"Content-Type": "application/pdf"}, b"%PDF\x00\x01"),
            "/links": '<a href="http://[x">a</a><a href="mailto:a@b.example">b</a><a href="//:99999">c</a>',
        }
    )
    operator.site(shop)

    report = operator.crawl().stderr

    assert "2 products, 2 errors" in report
    assert ["weight", "100%", "2", "1", "1"] in [line.split() for line in report.splitlines()]
    assert f"HTTP 500 ({shop.url}/broken)" in report
    assert "nests more than" in report


def test_nothing_fetched_is_a_failure(operator, shop):
    shop.pages = {"/": (500, {}, "")}
    operator.site(shop)

    assert "no page could be fetched" in operator.crawl(status=1).stderr
    assert operator.sql("SELECT status FROM shopcrawl_runs") == [("failed",)]


def test_a_server_that_is_down_is_a_failure(operator):
    with Shop() as closed:
        operator.site(closed)

    assert "refused" in operator.crawl(status=1).stderr


def test_a_page_that_cannot_be_stored_fails_the_run_but_not_its_batch(operator, shop):
    shop.stock({"/a": product("A", Hmotnost="1 kg")})
    operator.site(shop)
    operator.crawl()
    operator.sql(
        "CREATE TRIGGER refuse BEFORE INSERT ON shopcrawl_values WHEN NEW.number = 13"
        " BEGIN SELECT RAISE(ABORT, 'unlucky'); END"
    )
    shop.stock({"/b": product("B", Hmotnost="13 g"), "/c": product("C", Hmotnost="3 g")})

    report = operator.crawl(status=1).stderr

    assert "1 of 4 pages could not be stored" in report
    assert operator.numbers() == {"/a": 1000, "/c": 3}


def test_a_database_that_cannot_be_opened_stops_the_crawl_before_it_starts(operator, shop):
    operator.site(shop)

    report = operator.crawl("-s", f"SHOPCRAWL_DATABASE_URL=sqlite:///{operator.root}/rules", status=1).stderr

    assert "database" in report
    assert not shop.hits


def test_a_bad_site_file_stops_only_its_own_domain(operator, shop):
    shop.stock({"/a": product("A", Hmotnost="1 kg")})
    operator.site(shop)
    operator.write("rules/bad.example.yaml", "start_urls: [https://bad.example/]\nrules:\n  wieght: {label: Váha}\n")

    assert operator.run("scrapy", "list").stdout.split() == ["127.0.0.1", "bad.example"]
    refusal = operator.crawl(domain="bad.example", status=1).stderr
    assert (
        "rules/bad.example.yaml:3: rules.wieght: the catalog has no such parameter; did you mean 'weight'?" in refusal
    )
    operator.crawl()
    assert operator.numbers() == {"/a": 1000}


def test_unknown_domains_and_arguments_are_refused(operator, shop):
    operator.site(shop)

    assert "did you mean '127.0.0.1'" in operator.crawl(domain="127.0.0.", status=1).stderr
    assert "did you mean 'url'" in operator.crawl("-a", "ulr=x", status=1).stderr
    assert "is not on the site" in operator.crawl("-a", "url=https://other.example/", status=1).stderr


SLOW_START = """\
import asyncio
from scrapy import signals
from shopcrawl.settings import *

class Browser:
    @classmethod
    def from_crawler(cls, crawler):
        crawler.signals.connect(cls.start, signals.engine_started)
        return cls()

    @staticmethod
    async def start():
        await asyncio.sleep(1.5)

EXTENSIONS = EXTENSIONS | {Browser: 0}
"""


def test_a_slow_start_is_not_taken_for_a_shutdown(operator, shop):
    operator.write("slow.py", SLOW_START)
    operator.write("scrapy.cfg", "[settings]\ndefault = slow\n")
    shop.stock({"/a": product("A", Hmotnost="1 kg")})
    operator.site(shop)

    operator.crawl()

    assert operator.numbers() == {"/a": 1000}
