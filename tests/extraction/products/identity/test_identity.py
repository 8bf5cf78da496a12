import pytest

from shopcrawl.base.locales import LANGUAGES, words
from shopcrawl.extraction.findings import TRUSTED
from shopcrawl.extraction.products.identity.gtin import gtin_candidates
from shopcrawl.extraction.products.identity.sku import sku_candidates
from tests.extraction.products.shop_pages import NAME, json_ld, offer_of, product, shop_page

EAN, OTHER_EAN = "2000000000015", "2000000000022"
VALUES = {"sku": ["D3", "4711", "MLY-300/B", "00123456789012"], "gtin": [EAN, "20000004"], "brand": ["Hamrex", "3M"]}
PROSE = "<p>Umele kávu, mák i koření během několika sekund.</p>"


@pytest.mark.parametrize("key", VALUES)
@pytest.mark.parametrize("lines_before", [0, 60])
def test_a_labelled_row_on_a_plain_page_is_sure_in_every_language(key, lines_before):
    for language in LANGUAGES:
        for label in words(language, "parameters")[key]:
            for value in VALUES[key]:
                (found,) = offer_of(f"{PROSE * lines_before}<p>{label}: {value}</p>", lang=language).findings[key]
                assert (found.text, found.status, found.note) == (value, "accepted", None), found


@pytest.mark.parametrize(
    ("key", "value", "body", "url"),
    [
        ("sku", "88123", '<form><input type="hidden" name="product_id" value="88123"></form><p>88123</p>', "/m-p88123"),
        ("sku", "MD300", '<button data-sku="MD300">Koupit</button><p>bílý (MD300)</p>', "/mlynek/MD300.html"),
        ("sku", "Drtivka MD-300", "<p>SKU: Drtivka MD-300</p>", "/m"),
        ("gtin", EAN, f"<script>track({{'ean': '{EAN}'}})</script>", "/m"),
        ("gtin", EAN, f'<meta itemprop="gtin13" content="{EAN}">', "/m"),
        ("brand", "Drtivka", '<a href="/znacka/drtivka">Drtivka</a>', "/m"),
        ("brand", "Drtivka", '<a href="/brand/7"><img src="/7.png" alt="Drtivka"></a>', "/m"),
    ],
)
def test_values_with_no_label_or_product_markup(key, value, body, url):
    assert getattr(offer_of(body, url=f"https://obchod.example{url}"), key) == value


def test_a_number_of_the_name_is_no_code():
    heading = "<h1>Mlýnek Drtivka 3000</h1>"
    assert offer_of(PROSE, heading=heading, url="https://obchod.example/mlynek-drtivka-3000").sku is None


@pytest.mark.parametrize(
    ("key", "body", "markup", "code"),
    [
        ("sku", "<p>Kód: D3</p><p>Katalogové číslo: 5120</p>", {}, "sku.several"),
        ("sku", "<p>Kód: D3</p>", {"sku": "9917"}, "sku.sources_differ"),
        ("sku", "<p>Sleva 10 %, kód: JARO10</p>", {}, "sku.coupon"),
        ("sku", "<p>Kód: AB 12 cd</p>", {}, "sku.goes_on"),
        ("gtin", f"<p>EAN: {EAN}</p><p>EAN: {OTHER_EAN}</p>", {}, "barcode.several"),
        ("gtin", f"<p>{EAN}</p>", {}, "barcode.unlabelled"),
        ("brand", "", {"brand": "Kuchyňka"}, "brand.is_shop"),
        ("brand", "<h2>Displej</h2><p>Výrobce: Svitan</p>", {}, "brand.under_part"),
        ("brand", "<p>Výrobce: Hamrex, Krátká 2, Zlín</p>", {}, "brand.address"),
    ],
)
def test_a_doubt_names_its_cause(key, body, markup, code):
    best = offer_of(body, head=json_ld(product(**markup))).findings[key][0]
    assert best.relevance < TRUSTED
    assert best.note.code == code


@pytest.mark.parametrize("title", [NAME, f"{NAME} | Kuchyňka", f"Kuchyňka: {NAME} levně", ""])
def test_a_plain_heading_is_sure(title):
    assert offer_of(PROSE, title=title).findings["name"][0].status == "accepted"


def test_a_heading_that_the_title_contradicts_is_not_sure():
    assert offer_of(PROSE, heading="<h1>Vítejte u nás</h1>").findings["name"][0].relevance < TRUSTED


def test_a_candidates_place_is_the_same_on_a_sites_pages():
    pages = [shop_page(f'<p class="code p-{n}">Kód: D{n}</p>', head=json_ld(product(gtin13=EAN))) for n in (3, 4)]
    assert {each.place for page in pages for each in sku_candidates(page)} == {"label:body>div.content>p.code"}
    assert [each.place for each in gtin_candidates(pages[0])] == ["markup:json-ld"]
