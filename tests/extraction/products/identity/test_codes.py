import pytest

from shopcrawl.extraction.findings import TRUSTED
from tests.extraction.products.shop_pages import json_ld, offer_of, product, tiles

EAN = "2000000000015"


@pytest.mark.parametrize(
    ("body", "sku"),
    [
        ("<p>Kód: D3-00/B</p>", "D3-00/B"),
        ("<p>Kód produktu: <b>00123</b> Záruka: 2 roky</p>", "00123"),
        (f"<p>Kód: D3 | EAN: {EAN}</p>", "D3"),
        (f"<p>Kód: 4711 EAN: {EAN}</p>", "4711"),
        ("<p>Katalogové číslo D300</p>", "D300"),
        ("<table><tr><th>Kód zboží<td>DR 300 X<tr><th>Barva<td>bílá</table>", "DR 300 X"),
        ("<dl><dt>Art.-Nr.</dt><dd>77-12</dd></dl>", "77-12"),
        ('<span class="sku">Cikkszám: 5512</span>', "5512"),
        ("<p>Kód: Zvolte variantu</p>", None),
        ("<p>SKU: N/A</p>", None),
        ("<p>Slevový kód: JARO10</p>", None),
        ("<p>Zadejte kód <b>JARO10</b></p>", None),
        ("<p>Kód výrobce: X-1</p>", None),
        ("<table><tr><th>Kód<th>EAN<tr><td>A1<td>1</table>", None),
        (tiles(extra="<p>Kód: B2</p>"), None),
    ],
)
def test_printed_sku(body, sku):
    assert offer_of(body).sku == sku


def test_a_printed_sku_beats_one_that_only_the_markup_has():
    best, other = offer_of("<p>Kód: D3</p>", head=json_ld(product(sku=9917))).findings["sku"]
    assert (best.text, other.text) == ("D3", "9917")
    assert best.relevance < TRUSTED


@pytest.mark.parametrize(
    ("body", "markup", "gtin"),
    [
        (f"<p>EAN: {EAN}</p>", {}, EAN),
        (f"<p>EAN {EAN}</p>", {}, EAN),
        ("<p>ISBN: 978-80-00-00000-8</p>", {}, "9788000000008"),
        ("", {"gtin13": int(EAN)}, EAN),
        ("", {"gtin": f" {EAN} "}, EAN),
        ("<p>EAN: 2000000000016</p>", {}, None),
        ("", {"gtin13": "2000000000016"}, None),
        ("", {"gtin13": "0000000000000"}, None),
        (f"<p>EAN: {EAN}</p>", {"gtin13": "D3"}, EAN),
        (f"<p>Telefon: {EAN}</p>", {}, None),
        (f"<p>EAN kartonu: {EAN}</p>", {}, None),
    ],
)
def test_gtin(body, markup, gtin):
    assert offer_of(body, head=json_ld(product(**markup))).gtin == gtin


def test_two_barcodes_wait_for_review():
    found = offer_of(f"<p>EAN: {EAN}</p>", head=json_ld(product(gtin13="2000000000022"))).findings["gtin"]
    assert [(each.value, each.relevance < TRUSTED) for each in found] == [(EAN, True), ("2000000000022", True)]


@pytest.mark.parametrize(
    ("body", "markup", "brand"),
    [
        ('<p>Značka: <a href="/drtivka">Drtivka</a></p>', {}, "Drtivka"),
        ("<p>Výrobce: Drtivka | Kód: D3</p>", {}, "Drtivka"),
        ("<p>Výrobce: Kovo Lhota s.r.o.</p><p>Značka: Drtivka</p>", {}, "Drtivka"),
        ("", {"brand": {"@type": "Brand", "name": "Mlýn &amp; syn"}}, "Mlýn & syn"),
        ("", {"brand": [{"name": "Drtivka"}]}, "Drtivka"),
        ("<p>Značka: Drtivka</p>", {"brand": "Kuchyňka"}, "Drtivka"),
        ("", {"brand": "https://obchod.example/znacka/1"}, None),
        ("<p>Výrobce: neuvedeno</p>", {}, None),
        ("<p>Výrobce: Čína</p>", {}, None),
        ("<table><tr><th>Výrobce<td>NĚMECKO<tr><th>Barva<td>bílá</table>", {}, None),
        ("<p>Výrobce: ČR / EU</p>", {}, None),
        ("<p>Výrobce: vyrobeno v Číně</p>", {}, None),
        ("<p>Manufacturer: P.R.C.</p>", {"brand": "Made in China"}, None),
        ("<p>Výrobce: Čína</p><p>Značka: Kuchyňka</p>", {}, "Kuchyňka"),
        ("<p>Výrobce: Kuchyňka Česko</p>", {}, "Kuchyňka Česko"),
        ("<p>Výrobce doporučuje ruční mytí.</p>", {}, None),
    ],
)
def test_brand(body, markup, brand):
    assert offer_of(body, head=json_ld(product(**markup))).brand == brand


def test_a_label_in_mid_line_counts_but_a_word_of_a_sentence_or_compound_does_not():
    offer = offer_of("<p>Záruka 2 roky <b>Kód:</b> D300</p><p>Panel: IPS Panel-Hersteller: Svitan</p>")
    assert (offer.sku, offer.brand) == ("D300", None)
    assert offer_of("<p>Free socks with <b>code</b> <b>SOCK5</b></p>", lang="en").sku is None
