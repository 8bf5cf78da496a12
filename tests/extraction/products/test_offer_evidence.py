"""What the models of price and stock are shown, and the amounts and phrases that mislead."""

import json
from dataclasses import replace
from decimal import Decimal

import pytest

from scripts.training.rivals import Choice, train_rivals
from shopcrawl.extraction.products.price import choose_price, price_candidates
from shopcrawl.extraction.products.stock import stock_candidates
from shopcrawl.extraction.trained import shares
from tests.extraction.products.shop_pages import BUY, NAME, json_ld, offer_of, product, shop_page

PRICE = '<p class="price">890 Kč</p>'


@pytest.mark.parametrize(
    ("lang", "body", "amount", "currency"),
    [
        ("en", '<p class="price">65p</p><p>£1.30 per kg</p>', "0.65", "GBP"),
        ("en", '<p>Spend £30 and get a <b class="price">£5.00</b> voucher</p><p>£7.20</p>', "7.20", "GBP"),
        ("en", '<p class="price">$229.00 Excl. tax</p>', "229", None),
        ("en", '<p class="price">$12<span class="hide">14</span></p>', "12", None),
        ("en", '<p class="price"><i hidden>2450</i><b>A$24.50</b></p>', "24.50", "AUD"),
        ("en", '<div hidden id="S:2"><b data-test="Price">£31.00</b></div>', "31", "GBP"),
        ("de", "<strong>149,90</strong>", "149.90", "CZK"),
        ("sk", '<p class="price">36,00 € (890 Kč)</p>', "36", "EUR"),
    ],
)
def test_amounts_that_mislead(lang, body, amount, currency):
    offer = offer_of(body + BUY, lang=lang)
    assert (offer.price, offer.currency) == (Decimal(amount), currency)


def test_three_decimals_are_read_by_the_language_and_wait_for_review():
    best = offer_of('<p class="price">£2.145</p>' + BUY, lang="en").findings["price"][0]
    assert (best.numbers, best.status) == ((Decimal("2.145"),), "review")


def test_the_higher_of_two_bare_amounts_is_not_accepted_on_the_markups_word():
    body = '<p class="price"><span>1 190 Kč</span> <span>890 Kč</span></p>' + BUY
    found = offer_of(body, head=json_ld(product("1190"))).findings["price"]
    assert found[0].status != "accepted"
    assert {each.numbers[0] for each in found} == {890, 1190}


def test_a_consent_pages_subscription_is_no_offer():
    body = '<button>Přijmout vše</button><h2>Bez reklam</h2><p class="price">59 Kč</p><button>Objednat</button>'
    offer = offer_of(body, heading="<h1>Vaše soukromí</h1>", title="Soukromí")
    assert (offer.price, offer.availability) == (None, None)


def test_the_column_beside_the_name_is_no_other_products_card():
    column = '<div class="col">{}<p><a href="/{}"><img src="/i.png"></a>Více</p></div>'
    body = f"<div>{column.format(f'<h1>{NAME}</h1>', 'znacka')}{column.format(PRICE + BUY, 'klub')}</div>"
    assert offer_of(body, heading="").price == 890


def test_an_enabled_button_with_nothing_against_it_is_in_stock():
    best = offer_of(PRICE + BUY).findings["availability"][0]
    assert (best.text, best.value, best.status) == ("Do košíku", "InStock", "accepted")


@pytest.mark.parametrize("button", ["<button disabled>", '<button aria-disabled="true">', '<button class="disabled">'])
def test_a_disabled_button_alone_is_in_doubt(button):
    best = offer_of(f"{PRICE}{button}Do košíku</button>").findings["availability"][0]
    assert (best.value, best.note.code) == ("OutOfStock", "stock.by_button")


@pytest.mark.parametrize("status", ["Na objednávku", "Předobjednávka", "Vyprodáno"])
def test_a_button_does_not_outweigh_a_plain_phrase(status):
    assert offer_of(f"{PRICE}<p>{status}</p>{BUY}").availability not in ("InStock", None)


def test_a_button_in_an_unknown_language_waits_for_review():
    body = PRICE + '<p>Elfogyott</p><button class="add-to-cart">Kosárba</button>'
    best = offer_of(body, lang="hu").findings["availability"][0]
    assert (best.status, best.note.code) == ("review", "stock.by_button")


def test_the_pages_data_outweighs_a_button():
    data = {"product": {"name": NAME, "sku": "D3", "price": 890, "available": False}}
    offer = offer_of(f"{PRICE}{BUY}<script>window.state = {json.dumps(data)}</script>")
    assert offer.availability == "OutOfStock"


def test_only_the_chosen_size_tells_the_stock():
    sizes = (
        "<label><input type=radio>S <i>Skladem</i></label><label><input type=radio checked>M <i>Vyprodáno</i></label>"
    )
    assert offer_of(PRICE + sizes).availability == "OutOfStock"


def test_candidates_have_places_and_can_be_scored_anew():
    page = shop_page(f'{PRICE}<p>Velký</p><b class="price x-7">1 290 Kč</b><p>Skladem</p>', head=json_ld(product()))
    candidates = price_candidates(page)
    places = ["page:body>div.content>p.price", "page:body>div.content>b.price", "page:body>div.top>p", "markup:schema"]
    assert [each.place for each in candidates] == places
    assert [each.place for each in stock_candidates(page)] == ["phrase:body>div.content>p"]
    raised = [replace(each, score=each.score + 20 * (each.place == places[1])) for each in candidates]
    assert choose_price(page, raised)[0].numbers == (1290,)


def test_training_leaves_sites_out_keeps_signs_and_learns_none():
    choices = [Choice([{"good": 1}, {"bad": 1, "odd": 1}], [True, False], f"s{n}") for n in range(20)]
    choices += [Choice([{"bad": 1}], [False], f"s{n}") for n in range(20)]
    model, without = train_rivals(choices, {"odd": 1}, 0.1)
    assert shares([without["s0"].score({"good": 1})])[0] > 0.9 > 0.1 > model.probability({"bad": 1})
    assert model.weights.get("odd", 0) >= 0
    assert without["s0"] != model
