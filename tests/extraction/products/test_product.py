import csv
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shopcrawl.extraction.findings import TRUSTED
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products import Product, classify, extract_product
from tests.extraction.products.shop_pages import NAME, URL, json_ld, offer_of, product, shop_page

ROOT = Path(__file__).parents[3]
ANSWERS = list(csv.DictReader((ROOT / "tests/samples/answers.csv").read_text("utf-8").splitlines()))


def test_every_field():
    body = """<p class="price">890 Kč</p><p>Skladem</p><p>Kód: D3</p>
        <h2>Parametry</h2><table><tr><th>Značka<td>Drtivka<tr><th>EAN<td>2000000000015</table>"""
    specs = (("Značka", "Drtivka"), ("EAN", "2000000000015"))
    expected = Product(NAME, Decimal(890), "CZK", "D3", "2000000000015", "Drtivka", "InStock", specs)
    assert extract_product(shop_page(body)) == expected


@pytest.mark.parametrize("body", [b"", b"\x00\xff", "<h1></h1>", "<div>" * 1_500])
def test_it_always_returns(body):
    assert extract_product(Page(body, URL)) == Product()
    assert classify(Page(body, URL)) == "other"


KEYS = st.sampled_from(
    [
        "@type",
        "@id",
        "name",
        "offers",
        "price",
        "priceSpecification",
        "hasVariant",
        "isVariantOf",
        "brand",
        "url",
        "image",
    ]
)
PLAIN = st.sampled_from([None, True, 1e300, -1, "", "Product", "#a", NAME, "1.290", "http://[", "9" * 40])
VALUES = st.recursive(PLAIN, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4))
PIECES = [
    "<p class=price>",
    "<s>",
    "<sup>",
    "</p>",
    "<b>",
    "</b>",
    "<li><a href=/a>",
    "1",
    "29",
    " ",
    "Kč",
    "Kód:",
    "Skladem",
]


@given(st.dictionaries(KEYS, VALUES, max_size=5), st.lists(st.sampled_from(PIECES), max_size=25))
def test_any_markup_on_any_page_gives_a_positive_price_or_none(fields, pieces):
    page = shop_page("".join(pieces), head=json_ld(product() | fields))
    price = extract_product(page).price
    assert price is None or price > 0
    assert classify(page) in ("product", "listing", "other")


def test_a_finding_in_doubt_says_why():
    findings = offer_of("<p>asi 890 Kč</p>", head=json_ld(product("990", sku="D3", brand="Kuchyňka"))).findings
    doubted = [found[0] for found in findings.values() if found[0].relevance < TRUSTED]
    assert len(doubted) == 2
    assert all(each.note for each in doubted)


@pytest.mark.parametrize("site", sorted({row["url"].split("/")[2] for row in ANSWERS}))
def test_sample_shops(site):
    for path in (ROOT / "data/sites" / site).rglob("*.html"):
        url = f"https://{path.relative_to(ROOT / 'data/sites').as_posix()}"
        page = Page(path.read_bytes(), url)
        answers = {row["parameter"]: row for row in ANSWERS if row["url"] == url}
        assert (classify(page) == "product") == bool(answers), url
        if answers:
            found = extract_product(page)
            assert (found.name, found.price) == (answers["name"]["value"], Decimal(answers["price"]["number"])), url
            assert found.gtin == answers.get("gtin", {}).get("value"), url
            assert found.availability, url
