import pytest

from shopcrawl.crawl.robots import MOST_REDIRECTS, Robots
from shopcrawl.settings import USER_AGENT
from tests.operating import Shop, product

GOODS = {f"/p{n}": product(f"P{n}", Hmotnost="1 kg") for n in range(6)}
EACH_TIME = ("-s", "SHOPCRAWL_ROBOTS_SECONDS=0", "-s", "CONCURRENT_REQUESTS_PER_DOMAIN=1", "-s", "RETRY_TIMES=0")


@pytest.mark.parametrize(
    ("line", "binds"),
    [(f"User-agent: {name}", True) for name in ("shopcrawl", "ShopCrawl", "shopcrawl/0.1", "* # all", "shopcrawl#us")]
    + [(f"User-agent: {name}", False) for name in ("Crawler", "product", "shop", "s", "shopcrawler", "shop*", "us", "")]
    + [("\ufeffuser agent shopcrawl", True), ("useragent : shop", False)],
)
def test_a_group_binds_only_by_the_product_token(line, binds):
    assert Robots(f"{line}\r\nDisallow: /a".encode(), USER_AGENT).allows("https://shop.example/a") != binds


def test_our_groups_are_joined_and_replace_the_general_one():
    text = b"User-agent: *\nDisallow: /\n\nUser-agent: a\nUser-agent: mybot\nDisallow: /a\n"
    text += b"\nUser-agent: MyBot\nCrawl-delay: 2"
    robots = Robots(text, "Mozilla/5.0 (compatible; MyBot/1.0)")
    assert (robots.allows("/a"), robots.allows("/b"), robots.delay) == (False, True, 2)


def test_a_file_behind_five_redirects_to_another_host_is_obeyed(operator, shop):
    with Shop() as other:
        hops = {f"/{n}": (302, {"Location": f"/{n + 1}"}, "") for n in range(1, MOST_REDIRECTS)}
        other.pages = hops | {f"/{MOST_REDIRECTS}": "User-agent: *\nDisallow: /p1"}
        shop.stock(GOODS | {"/robots.txt": (301, {"Location": f"{other.url}/1"}, "")})
        operator.site(shop)
        operator.crawl()
    assert set(operator.numbers()) == set(GOODS) - {"/p1"}
    assert not shop.hits["/p1"]


def test_the_file_is_read_again_and_its_last_copy_holds_through_an_outage(operator, shop):
    shop.stock(GOODS | {"/robots.txt": ["", "User-agent: *\nDisallow: /p4", (503, {}, "")]})
    operator.site(shop)
    operator.crawl(*EACH_TIME)
    assert set(operator.numbers()) == set(GOODS) - {"/p4"}


def test_a_file_that_closes_the_site_in_mid_crawl_is_a_block_and_costs_no_value(operator, shop):
    shop.stock(GOODS)
    operator.site(shop)
    operator.crawl()
    shop.pages["/robots.txt"] = ["", "", "User-agent: *\nDisallow: /"]
    assert "the site blocks us: forbidden by robots.txt" in operator.crawl(*EACH_TIME, status=1).stderr
    assert set(operator.numbers()) == set(GOODS)
