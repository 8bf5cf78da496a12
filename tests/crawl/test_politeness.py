from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from shopcrawl.crawl.failures import MOST_OUTAGES, MOST_REFUSALS, asked_seconds
from tests.operating import product, wait_until

GOODS = {f"/p{n}": product(f"P{n}", Hmotnost="1 kg") for n in range(100)}
CHALLENGE = "<title>Just a moment...</title><p>Verify you are human"


def last_status(operator):
    return operator.sql("SELECT status FROM shopcrawl_runs ORDER BY id DESC")[0][0]


def test_retry_after_holds_back_the_whole_site(operator, shop):
    shop.stock({"/a": [(429, {"Retry-After": "2"}, ""), product("A", Hmotnost="1 kg")], "/b": GOODS["/p1"]})
    operator.site(shop)

    operator.crawl("-s", "CONCURRENT_REQUESTS_PER_DOMAIN=1")

    at = [status for _, status, _ in shop.log].index(429)
    assert shop.log[at + 1][2] - shop.log[at][2] >= 2
    assert set(operator.numbers()) == {"/a", "/b"}


def test_a_long_retry_after_keeps_later_crawls_away_too(operator, shop):
    shop.pages = {"/": (503, {"Retry-After": "7200"}, "")}
    operator.site(shop)

    assert "asks for no requests until" in operator.crawl(status=1).stderr
    assert "has asked for no requests until" in operator.crawl(status=75).stderr
    assert (shop.hits["/"], last_status(operator)) == (1, "blocked")


def test_a_signal_ends_a_crawl_that_is_pausing(operator, shop):
    shop.stock({"/a": (429, {"Retry-After": "500"}, "")} | GOODS)
    operator.site(shop)

    with operator.start_crawl() as crawl:
        wait_until(lambda: shop.hits["/a"])
        crawl.terminate()
        assert "cut short" in crawl.communicate(timeout=60)[1]

    assert (crawl.returncode, last_status(operator)) == (1, "incomplete")


def test_retry_after_in_seconds_or_as_a_date():
    assert asked_seconds(" 120 ") == 120
    assert 50 < asked_seconds(format_datetime(datetime.now(UTC) + timedelta(minutes=1), usegmt=True)) <= 60
    assert asked_seconds("Fri, 05 Mar 2021 10:00:00 GMT") == 0
    assert [asked_seconds(text) for text in ("", "soon", "-5", "nan")] == [None] * 4


@pytest.mark.parametrize("refusal", [(403, {}, ""), CHALLENGE])
def test_a_site_that_blocks_us_is_reported_and_left_alone(operator, shop, refusal):
    shop.stock(GOODS)
    operator.site(shop)
    operator.crawl()
    shop.pages |= dict.fromkeys(GOODS, refusal)
    shop.hits.clear()

    assert "the site blocks us" in operator.crawl(status=1).stderr

    assert shop.hits.total() < 2 * MOST_REFUSALS
    assert (last_status(operator), len(operator.numbers()), len(shop.agents)) == ("blocked", 100, 1)


def test_a_robots_file_that_forbids_all_is_a_block(operator, shop):
    shop.pages = {"/robots.txt": (200, {}, "User-agent: *\nDisallow: /")}
    operator.site(shop)

    assert "the site blocks us: forbidden by robots.txt" in operator.crawl(status=1).stderr
    assert last_status(operator) == "blocked"


def test_a_site_that_goes_down_ends_the_crawl(operator, shop):
    shop.stock(dict.fromkeys(GOODS, (502, {}, "")))
    operator.site(shop)

    assert "has stopped answering" in operator.crawl(status=1).stderr
    assert len(shop.hits) < MOST_OUTAGES + 15
