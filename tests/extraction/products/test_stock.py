import pytest

from shopcrawl.extraction.findings import TRUSTED
from tests.extraction.products.shop_pages import BUY, json_ld, offer_of, product, tiles

PRICE = '<p class="price">890 Kč</p>'


def claiming(status):
    return json_ld(product(offer={"availability": f"http://schema.org/{status}"}))


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("<p>Skladem (3 ks)</p>", "InStock"),
        ("<p>Skladem, zítra u vás</p>", "InStock"),
        ("<p>Skladem 5 ks, odesíláme do 24 hodin</p>", "InStock"),
        ("<dl><dt>Dostupnost</dt><dd>Momentálně nedostupné</dd></dl>", "OutOfStock"),
        ("<p>Skladem: 0 ks</p>", "OutOfStock"),
        ("<p>Zboží momentálně <b>není</b> skladem</p>", "OutOfStock"),
        ("<p>Tento produkt již není v nabídce.</p>", "OutOfStock"),
        ("<p>Skladem u dodavatele</p>", "BackOrder"),
        ("<p>Předobjednávka – vychází 12. 3. 2031</p>", "PreOrder"),
        ("<p hidden>Vyprodáno</p><p>Skladem</p>", "InStock"),
        ("<p>Prodejna Brno: není skladem</p><p>Skladem</p>", "InStock"),
        ("<select><option>S – vyprodáno<option>M</select><p>Skladem</p>", "InStock"),
        ("<p>Vyprodáno</p>" + tiles(extra="<p>Skladem</p>"), "OutOfStock"),
        ("<p>Vyprodáno</p><button>Upozornit, až bude skladem</button>", "OutOfStock"),
        (tiles(extra="<p>Skladem</p>"), None),
        (BUY, "InStock"),
        ("<p>Mlýnek je k dispozici ve třech barvách a hodí se do každé kuchyně.</p>", None),
    ],
)
def test_what_the_page_says(body, status):
    assert offer_of(PRICE + body).availability == status


def test_the_page_confirms_the_markup():
    best = offer_of(PRICE + "<p>Skladem</p>", head=claiming("InStock")).findings["availability"][0]
    assert (best.text, best.value, best.method) == ("Skladem", "InStock", "markup")
    assert best.relevance >= TRUSTED


def test_the_page_overrules_the_markup_for_review():
    best, other = offer_of(PRICE + "<p>Vyprodáno</p>", head=claiming("InStock")).findings["availability"]
    assert (best.value, other.value) == ("OutOfStock", "InStock")
    assert best.relevance < TRUSTED


def test_a_sold_out_page_with_a_working_button_waits_for_review():
    assert offer_of(PRICE + "<p>Vyprodáno</p>").findings["availability"][0].relevance >= TRUSTED
    assert offer_of(PRICE + "<p>Vyprodáno</p>" + BUY).findings["availability"][0].relevance < TRUSTED


def test_a_badge_that_a_style_sheet_switches_does_not_overrule_it():
    body = f'{PRICE}<span class="badge">Vyprodáno</span>{BUY}'
    assert offer_of(body, head=claiming("InStock")).availability == "InStock"


def test_sold_out_markup_stands_unless_another_variant_can_be_bought():
    assert offer_of(PRICE + BUY, head=claiming("SoldOut")).availability == "OutOfStock"
    picker = '<ul class="sizes"><li>S<li>M</ul>'
    assert offer_of(PRICE + picker + BUY, head=claiming("SoldOut")).availability == "InStock"
