from decimal import Decimal

import pytest

from shopcrawl.extraction.findings import ANSWERED, TRUSTED
from shopcrawl.extraction.products.roles import is_struck
from tests.extraction.products.shop_pages import BUY, NAME, json_ld, offer_of, product, shop_page, tiles

PRICE = '<p class="price">890 Kč</p>'
DECOYS = [
    '<p class="price"><s>1 190 Kč</s></p>',
    '<p class="price"><del>1 190</del> Kč</p>',
    '<p class="price" style="text-decoration: line-through">1 190 Kč</p>',
    '<p class="old-price">1 190 Kč</p>',
    '<p class="price line-through">1 190 Kč</p>',
    '<p class="price">Původní cena: 1 190 Kč</p>',
    '<p class="price">Běžná cena 1 190 Kč</p>',
    "<p>Doporučená cena výrobce: <b>1 190 Kč</b></p>",
    "<p>Nejnižší cena za posledních 30 dní: 790 Kč</p>",
    '<p class="price">Ušetříte 300 Kč</p>',
    '<p class="price">-300 Kč</p>',
    '<p class="price">735,54 Kč bez DPH</p>',
    '<p class="price">736 Kč <small>(bez DPH)</small></p>',
    '<dl><dt>Cena bez DPH</dt><dd class="price">735,54 Kč</dd></dl>',
    '<div><div>Bez DPH</div><div class="price">735,54 Kč</div></div>',
    '<div><div class="price">735,54 Kč</div><div>bez DPH</div></div>',
    '<p class="price-without-vat">735,54 Kč</p>',
    '<p>DPH 21 %: <b class="price">154,46 Kč</b></p>',
    '<p class="price">790 Kč s kódem JARO</p>',
    '<p>S kódem <b>JARO10</b> nyní jen <b class="price">790 Kč</b></p>',
    '<p>Cena pro členy klubu: <b class="price">790 Kč</b></p>',
    '<div><span class="price">790 Kč</span><span>s věrnostní kartou</span></div>',
    '<p class="price">Od 5 ks 790 Kč</p>',
    '<p class="price">790 Kč při odběru 10 ks</p>',
    '<p class="price">Rozbaleno od 690 Kč</p>',
    '<p class="price">89 Kč/měs.</p>',
    '<p class="price">10 × 89 Kč</p>',
    '<p>Na splátky <b class="price">89 Kč</b></p>',
    '<p class="price">178 Kč / 100 g</p>',
    '<p class="price">1 780 Kč za 1 kg</p>',
    '<p class="price">Cena za kg: 1 780 Kč</p>',
    '<p class="price">1 l = 1 780 Kč</p>',
    '<p class="price">(89 Kč/ks)</p>',
    '<p>Doprava od <b class="price">79 Kč</b></p>',
    '<p>Doprava zdarma od <b class="price">1 500 Kč</b></p>',
    '<p>Nakupte ještě za <b class="price">610 Kč</b> a máte dopravu zdarma</p>',
    '<p>Cena včetně recyklačního příspěvku <b class="price">12 Kč</b></p>',
    '<p>Dárek v hodnotě <b class="price">299 Kč</b></p>',
    '<label><input type="checkbox"> Náhradní nože <b class="price">190 Kč</b></label>',
    '<p class="price" hidden>1 290 Kč</p>',
    '<p class="price d-none">1 290 Kč</p>',
    '<p class="price">0 Kč</p>',
    tiles(),
]


@pytest.mark.parametrize("decoy", DECOYS)
@pytest.mark.parametrize("layout", ["{decoy}{price}", "{price}{decoy}"])
def test_other_amounts_are_not_the_price(decoy, layout):
    offer = offer_of(layout.format(decoy=decoy, price=PRICE) + BUY)
    assert (offer.price, offer.currency) == (890, "CZK")
    assert offer.findings["price"][0].relevance >= TRUSTED


@pytest.mark.parametrize(
    ("lang", "line", "amount"),
    [
        ("cs", "890 Kč s DPH 735,54 Kč bez DPH", "890"),
        ("cs", "bez DPH 735,54 Kč s DPH 890 Kč", "890"),
        ("cs", "735,54 Kč bez DPH 890 Kč", "890"),
        ("cs", "890 Kč (bez DPH 735,54 Kč)", "890"),
        ("cs", "735,54 Kč (890 Kč s DPH)", "890"),
        ("cs", "Původně 1 190 Kč, nyní 890 Kč", "890"),
        ("cs", "890 Kč místo 1 190 Kč", "890"),
        ("cs", "890 Kč Ušetříte 300 Kč", "890"),
        ("cs", "Sleva 25 % 890 Kč", "890"),
        ("cs", "890 Kč sleva 25 %", "890"),
        ("cs", "Cena po slevě: 890 Kč", "890"),
        ("cs", "Doprava zdarma 890 Kč", "890"),
        ("cs", "890 Kč + doprava 79 Kč", "890"),
        ("cs", "890 Kč / ks", "890"),
        ("cs", "890 Kč (178 Kč/100 g)", "890"),
        ("cs", "178 Kč/kg 890 Kč", "890"),
        ("cs", "Běžná cena 890 Kč, s kartou 790 Kč", "890"),
        ("cs", "S kartou 790 Kč, bez karty 890 Kč", "890"),
        ("cs", "790 Kč s kartou 890 Kč bez karty", "890"),
        ("cs", "890 Kč nebo 89 Kč měsíčně", "890"),
        ("cs", "890 Kč / 35,60 €", "890"),
        ("cs", "<span>1 190 Kč</span> <span>890 Kč</span>", "890"),
        ("cs", "<span>1 290</span><span>90</span> Kč", "1290.90"),
        ("cs", "<span>1</span><span>290</span> Kč", "1290"),
        ("cs", "jen za kus 89<sup>90</sup> Kč", "89.90"),
        ("cs", "<div>89</div><div>90</div><div>Kč</div>", "89.90"),
        ("cs", "<span>890 Kč</span><span>včetně DPH</span>", "890"),
        ("cs", "<span>Skladem 5</span> <span>299 Kč</span>", "299"),
        ("cs", "1.290,- Kč", "1290"),
        ("cs", "1 290", "1290"),
        ("sk", "Pôvodná cena 49,90 € Akciová cena 39,90 €", "39.90"),
        ("de", "UVP 1.499,00 € 1.299,00 € inkl. MwSt. zzgl. Versand", "1299"),
        ("de", "3,49 € (1 kg = 6,98 €)", "3.49"),
        ("pl", "100,00 zł netto 123,00 zł brutto", "123"),
        ("en", "Was $1,499.00 Now $1,299.00", "1299"),
        ("en", "<span>$24</span><span>20% off</span>", "24"),
        ("en", "$20 off $129.99", "129.99"),
        ("en", "£50.00 ex VAT £60.00 inc VAT", "60"),
        ("en", "Regular price $24.00", "24"),
        ("en", "$80.00 or 4 payments of $20.00", "80"),
    ],
)
def test_amounts_on_one_line(lang, line, amount):
    assert offer_of(f'<div class="price">{line}</div>{BUY}', lang=lang).price == Decimal(amount)


@pytest.mark.parametrize(
    "body",
    [
        '<p class="price">Cena na dotaz</p>' + tiles(),
        '<p class="price">735,54 Kč bez DPH</p>',
        '<p class="price"><s>1 190 Kč</s></p><p>Prodej skončil</p>',
        "<p>Vyprodáno</p><h2>Podobné produkty</h2><p>Mlýnek Drtivka 200 <b class='price'>690 Kč</b></p>",
        "<p>Příkon 1 200 W, záruka 24 měsíců</p>",
    ],
)
def test_no_price_stays_unknown(body):
    assert offer_of(body).price is None


def test_labels_over_a_row_of_amounts():
    table = "<table><tr><th>Cena bez DPH<th>Cena s DPH<tr><td>735,54 Kč<td>890 Kč</table>"
    assert offer_of(table + BUY).price == 890


def test_goods_sold_by_measure_have_that_price_for_review():
    offer = offer_of('<p class="price">459 Kč/m²</p>' + BUY)
    assert offer.price == 459
    assert offer.findings["price"][0].relevance < TRUSTED


@pytest.mark.parametrize(
    "body",
    [
        '<p class="price">od 890 Kč</p>',
        '<p class="price">890 Kč – 1 290 Kč</p>',
        '<p class="price">890 Kč</p><p>Velký</p><p class="price">1 290 Kč</p>',
    ],
)
def test_one_of_several_prices_waits_for_review(body):
    best = offer_of(body + BUY).findings["price"][0]
    assert best.numbers == (890,)
    assert ANSWERED <= best.relevance < TRUSTED
    assert best.note


@pytest.mark.parametrize(
    ("claimed", "printed", "amount"),
    [
        ("1290", "1 290 Kč", "1290"),
        (1290.0, "1 290,-", "1290"),
        ("1.290", "1 290 Kč", "1290"),
        ("1290.000", "1 290 Kč", "1290"),
        ("1,290.50", "1 290,50 Kč", "1290.50"),
        ("1 290,50 Kč", "1 290,50 Kč", "1290.50"),
        ("1289.8600", "1 290 Kč", "1290"),
    ],
)
def test_the_page_confirms_the_markup(claimed, printed, amount):
    best = offer_of(f"<p>{printed}</p>", head=json_ld(product(claimed))).findings["price"][0]
    assert (best.numbers, best.unit, best.method, best.text) == ((Decimal(amount),), "CZK", "markup", printed)
    assert best.relevance >= TRUSTED


@pytest.mark.parametrize(
    ("claimed", "extra"),
    [
        ("1190", "<del>1 190 Kč</del>"),
        ("735.54", "<p>735,54 Kč bez DPH</p>"),
        ("735.54", ""),
        ("790", "<p>790 Kč pro členy</p>"),
        ("0", ""),
    ],
)
def test_the_page_explains_what_the_markup_claims(claimed, extra):
    assert offer_of(PRICE + extra + BUY, head=json_ld(product(claimed))).price == 890


@pytest.mark.parametrize("claimed", ["990", "89000"])
def test_markup_that_contradicts_the_page_waits_for_review(claimed):
    best, other = offer_of(PRICE + BUY, head=json_ld(product(claimed))).findings["price"][:2]
    assert (best.numbers, other.numbers) == ((890,), (Decimal(claimed),))
    assert ANSWERED <= best.relevance < TRUSTED
    assert claimed in best.note


@pytest.mark.parametrize(
    "head",
    [
        json_ld(product("890")),
        json_ld(
            product(None, offer={"priceSpecification": [{"price": 1190, "priceType": "ListPrice"}, {"price": 890}]})
        ),
        json_ld(
            product(None, offer={"priceSpecification": [{"price": 790, "validForMemberTier": {}}, {"price": 890}]})
        ),
        json_ld(product(None, offer={"@type": "AggregateOffer", "lowPrice": 890, "highPrice": 890})),
        json_ld(
            product(offers=[{"price": 500, "itemCondition": "UsedCondition"}, {"price": 890, "priceCurrency": "CZK"}])
        ),
        '<meta property="product:price:amount" content="1190"><meta property="product:sale_price:amount" content="890">'
        '<meta property="product:price:currency" content="czk">',
    ],
)
def test_markup_alone_waits_for_review(head):
    offer = offer_of("<div id='app'></div>", head=head)
    assert (offer.price, offer.currency) == (890, "CZK")
    assert offer.findings["price"][0].relevance < TRUSTED


def test_a_shared_sign_takes_its_currency_from_the_markup_or_has_none():
    body = '<p class="price">$24.00</p>'
    assert offer_of(body, lang="en").currency is None
    assert offer_of(body, lang="en", head=json_ld(product(24, offer={"priceCurrency": "CAD"}))).currency == "CAD"


def test_the_currency_is_the_printed_one():
    offer = offer_of('<p class="price">35,60 €</p>' + BUY, head=json_ld(product("890")))
    assert (offer.price, offer.currency) == (Decimal("35.60"), "EUR")


def test_a_price_above_the_name():
    assert offer_of(BUY + tiles(), heading=f"{PRICE}<h1>{NAME}</h1>").price == 890


def test_is_struck():
    page = shop_page('<s><b>1</b></s><span class="price price-old"><b>2</b></span><ins><b>3</b></ins>')
    assert [is_struck(node) for node in page.visible.tagged("b")] == [True, True, False]
