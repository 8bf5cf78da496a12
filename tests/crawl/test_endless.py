from urllib.parse import parse_qsl, urlsplit

import pytest

from shopcrawl.crawl.endless import is_action, is_variation, unsorted
from shopcrawl.crawl.frontier import MOST_BARREN, MOST_BARREN_OF_PRODUCT
from tests.operating import product

SHOP = "https://shop.example"


class EndlessShop(dict):
    """45 pages of one product each, under filters, sort orders, session ids and a calendar that never end."""

    def get(self, path, default):
        parts = urlsplit(path)
        query = dict(parse_qsl(parts.query))
        if parts.path.startswith("/p/"):
            return product(parts.path, f'<a href="?kus={int(query.get("kus", 0)) + 1}">+</a>', Hmotnost="1 kg")
        if parts.path.startswith("/kalendar/"):
            year, month = map(int, parts.path.split("/")[2:])
            return f'<a href="/kalendar/{year + month // 12}/{month % 12 + 1}">dále</a>'
        if parts.path != "/":
            return default
        page = int(query.get("page", 1))
        links = [
            f"/p/{min(page, 45)}?PHPSESSID={abs(hash(path))}",
            f"/?page={page + 1}&sort=price",
            "/kosik/",
            "/kalendar/2027/1",
        ]
        links += [f"/?{parts.query}&f{number}=1" for number in range(20) if f"f{number}" not in query]
        return "".join(f'<a href="{link}">x</a>' for link in links)


def test_an_endless_shop_is_crawled_to_its_last_product_and_no_further(operator, shop):
    shop.pages = EndlessShop()
    operator.site(shop)

    report = operator.crawl().stderr

    assert {f"/p/{number}" for number in range(1, 46)} <= set(operator.numbers())
    assert not [path for path in shop.hits if "sort" in path or "SESS" in path or "kosik" in path]
    assert shop.hits.total() < 45 * (MOST_BARREN_OF_PRODUCT + 2) + 5 * MOST_BARREN
    assert "bring nothing new" in report


def test_products_come_before_other_pages(operator, shop):
    shop.stock({f"/clanek/{n}": "<p>Článek" for n in range(40)} | {"/zbozi/1": product("A", Hmotnost="1 kg")})
    shop.stock({f"/rada/{n}": "<p>Rada" for n in range(40)})
    operator.site(shop, "products: /zbozi/\n")

    operator.crawl("-s", "CLOSESPIDER_PAGECOUNT=5")

    assert shop.hits["/zbozi/1"]
    assert operator.sql("SELECT status FROM shopcrawl_runs") == [("incomplete",)]


@pytest.mark.parametrize(
    ("path", "action"),
    [
        ("/ko%C5%A1%C3%ADk/", True),
        ("/p/1?add-to-cart=5", True),
        ("/index.php?route=checkout/cart", True),
        ("/a/b/a/b/a/b", True),
        ("/kosik-na-kolo", False),
        ("/index.php?route=product/product&product_id=5", False),
    ],
)
def test_actions(path, action):
    assert is_action(SHOP + path) == action


@pytest.mark.parametrize(
    ("link", "source", "variation"),
    [
        ("/kola?barva=1&vel=2", "/kola?barva=1", True),
        ("/kola/strana-3/", "/kola/", True),
        ("/kola/f:barva=1/", "/kola/", True),
        ("/akce/2027-04", "/akce/2027-03", True),
        ("/kola/author-spirit", "/kola/", False),
        ("/i.php?route=product&id=5", "/i.php?route=category&path=2", False),
    ],
)
def test_variations(link, source, variation):
    assert is_variation(SHOP + link, SHOP + source) == variation


def test_only_ordering_is_dropped():
    assert unsorted(f"{SHOP}/?view=product&orderby=price&mode=grid&id=5") == f"{SHOP}/?view=product&id=5"
