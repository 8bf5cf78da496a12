"""Texts that look like a plain value and are not, read with no rule."""

import json

import pytest

from shopcrawl import Parameter
from shopcrawl.base.messages import Message
from shopcrawl.base.translation import translate
from shopcrawl.extraction.products.labels import match_rows
from tests.extraction.products.shop_pages import BUY, offer_of, shop_page

PARAMETERS = {
    "weight": Parameter(name="Hmotnost", type="number", unit="g"),
    "load": Parameter(name="Nosnost", type="number", unit="kg"),
    "power": Parameter(name="Příkon", type="number", unit="W"),
    "speed": Parameter(name="Rychlost sítě", type="number", unit="Mbit/s"),
    "size": Parameter(name="Rozměry", type="dimensions", unit="cm"),
    "year": Parameter(name="Rok vydání", type="number"),
    "focus": Parameter(name="Ohnisková vzdálenost", type="number", unit="mm"),
    "class": Parameter(name="Třída", type="choice", choices=["A", "A+", "A++"]),
}
PRICE = '<p class="price">890 Kč</p>'


def found(label, value, section="Parametry"):
    rows = f'<tr><th>Materiál<td>plast<tr><th colspan="2">{section}<tr><th>{label}<td>{value}'
    (findings,) = match_rows(shop_page(f"<h2>Parametry</h2><table>{rows}</table>"), PARAMETERS).values()
    return findings[0]


@pytest.mark.parametrize(
    "row",
    [
        ("Hmotnost", "do 120 kg"),
        ("Hmotnost", "< 1 kg"),
        ("Hmotnost", "o 20 g nižší"),
        ("Hmotnost", "vel. 42 310 g"),
        ("Hmotnost", "6 ks po 100 g"),
        ("Hmotnost", "2 kg", "Dárek zdarma"),
        ("Hmotnost", "2 kg", "Nabíjecí stanice"),
        ("Příkon", "0,5 W v pohotovostním režimu"),
        ("Rychlost sítě", "Wi-Fi 5 867 Mb/s"),
        ("Rozměry", "120-160 x 80 x 75 cm"),
        ("Rok vydání", "2. vydání"),
        ("Třída", "dříve A++"),
    ],
)
def test_a_row_that_may_mean_something_else_waits_for_review(row):
    assert found(*row).status == "review"


@pytest.mark.parametrize(
    ("row", "value"),
    [
        (("Nosnost", "do 120 kg"), 120),
        (("Hmotnost", "cca 1 250 g"), 1250),
        (("Příkon", "9 W (má i pohotovostní režim)"), 9),
        (("Rychlost sítě", "Wi-Fi 3 000 Mb/s"), 3000),
        (("Ohnisková vzdálenost", "35 mm", "Objektiv"), 35),
        (("Třída", "A ++"), "A++"),
        (("Třída", "A plus"), "A+"),
    ],
)
def test_its_plain_twin_is_accepted(row, value):
    finding = found(*row)

    assert (finding.value or finding.numbers[0], finding.status) == (value, "accepted")


@pytest.mark.parametrize(
    ("key", "body"),
    [
        ("price", '<p class="price">Skladem 5 299 Kč</p>'),
        ("price", '<p class="price">499 – 899 Kč</p>'),
        ("price", '<p class="price">499 až 899 Kč</p>'),
        ("price", '<p class="price">1 000 Kč + 21 % DPH</p>'),
        ("price", PRICE + "<small>bez DPH</small>"),
        ("price", PRICE + "<p>Všechny ceny jsou uvedeny bez DPH.</p>"),
        ("price", PRICE + "<p>Cena bude upřesněna</p>"),
        ("price", '<p class="price">Orientační cena 890 Kč</p>'),
        ("price", '<p class="price">299 Kč / den</p>'),
        ("availability", PRICE + '<p class="stock">Obvykle skladem</p>'),
        ("availability", PRICE + '<p class="stock">Skladem příští týden</p>'),
        ("availability", PRICE + '<p class="stock">Skladem 15. 11.</p>'),
        ("sku", PRICE + "<p>Sleva 10 %, kód: JARO10</p>"),
        ("sku", PRICE + "<p>Kód: AB 12 cd</p>"),
        ("brand", PRICE + '<h2>Parametry</h2><table><tr><th colspan="2">Procesor<tr><th>Výrobce<td>Čipex</table>'),
    ],
)
def test_a_doubtful_part_of_the_offer_is_not_accepted(key, body):
    assert all(each.status != "accepted" for each in offer_of(body + BUY).findings.get(key, ()))


def test_a_lone_advert_above_the_name_gives_no_price_or_stock():
    advert = '<div><a href="/konvice">Konvice Bublava</a><p>Naše cena: <b>590 Kč</b></p><p>Skladem</p></div>'
    offer = offer_of("<p>Dostupnost: Prodej ukončen</p>", heading=f"{advert}<h1>Mlýnek Drtivka 300</h1>")

    assert all(each.status != "accepted" for each in offer.findings.get("price", ()))
    assert offer.availability == "OutOfStock"


def test_the_dash_that_closes_a_price_is_no_minus_of_the_next():
    body = '<div><span class="price">12 490,-</span><span class="price-compare">15 990,-</span></div>'

    assert offer_of(body + BUY).price == 12490


def test_a_note_is_czech_down_to_the_kind_of_amount():
    (price,) = offer_of('<p class="price">od 890 Kč</p>').findings["price"]
    assert price.note == "The amount is the lowest of several prices."
    restored = Message.restore(price.note, json.loads(json.dumps(price.note.reason())))
    assert translate(restored, "cs") == "Částka je nejnižší z několika cen."
