"""A rule is taught on a plain page, and then meets the same shop's less plain ones."""

from decimal import Decimal

import pytest

from shopcrawl import Page, Parameter, learn_rule
from shopcrawl.extraction.catalog import BUILT_IN
from shopcrawl.extraction.rules import Rule, RuleSpec

WEIGHT = Parameter(name="Hmotnost", type="number", unit="g")
PRICE, SKU = BUILT_IN["price"], BUILT_IN["sku"]
OFFER = '<p class="price">{}</p><button>Do košíku</button>'
STORY = '<div class="story"><p>{}</p></div>'
ROWS = "<table><tr><th>Barva<td>bílá<tr><th>Hmotnost<td>{}</table>"


def page(body):
    return Page(f'<html lang="cs"><title>Mixér Vír</title><h1>Mixér Vír</h1>{body}', "https://shop.example/p")


def best(form, example, other, parameter, taught=None):
    rule = learn_rule(page(form.format(taught or example)), example, parameter=parameter)
    return next(iter(rule.apply(page(form.format(other)))), None)


@pytest.mark.parametrize("other", ["od 499 Kč", "499 až 899 Kč", "Skladem 5 299 Kč", "499 Kč bez DPH", "99 Kč měsíčně"])
def test_the_prices_element_may_hold_another_kind_of_amount(other):
    assert best(OFFER, "890 Kč", other, PRICE).status == "review"


def test_raised_cents_are_cents():
    found = best(OFFER, "890 Kč", "1 299<sup>90</sup> Kč", PRICE)

    assert (found.numbers, found.status) == ((Decimal("1299.90"),), "accepted")


@pytest.mark.parametrize("caption", ["Sleva 16 %", "Tip týdne"])
def test_a_caption_beside_a_price_is_not_its_label(caption):
    body = '<div><div class="title">{}</div><div class="amount">{}</div></div>'
    rule = learn_rule(page(body.format(caption, "890 Kč")), "890 Kč", parameter=PRICE)

    assert rule.apply(page(body.format("Novinka", "990 Kč")))[0].text == "990 Kč"


def test_a_code_of_digits_teaches_any_code():
    form = "<p><span>Kód: <b>{}</b></span> <span>Kategorie: <a>Mixéry</a></span></p>"

    assert best(form, "104522", "BU 17/N", SKU).text == "BU 17/N"


def test_utility_classes_name_an_element_that_has_no_others():
    form = '<div><div class="text-xs">{}</div><div class="text-sm">Novinka</div></div>'

    assert best(form, "VAR-600", "PK1500X", SKU).text == "PK1500X"


def test_a_short_name_after_a_word_is_the_rest_of_its_element():
    found = best('<p class="author">napsal {}</p>', "Ota Č", "Eva Nová", None)

    assert (found.text, found.status) == ("Eva Nová", "accepted")


def test_a_taught_stock_phrase_is_not_cut_out_of_its_denial():
    found = best("<div>Novinka</div><div>{}</div>", "Skladem", "Není skladem", BUILT_IN["availability"])

    assert found.value == "OutOfStock"


@pytest.mark.parametrize(
    "other", ["Podstava váží 250 g.", "Předchozí model vážil 14 kg.", "Váží o 80 g méně.", "Větší pánev váží 2 kg."]
)
def test_a_sentence_about_another_thing_is_not_accepted(other):
    assert best(STORY, "1,2 kg", other, WEIGHT, "Přístroj váží 1,2 kg.").status != "accepted"


def test_a_part_that_was_taught_is_no_reason_for_doubt():
    assert best(STORY, "1,2 kg", "Podstava váží 250 g.", WEIGHT, "Podstava váží 1,2 kg.").status == "accepted"


def test_a_limit_waits_for_review_unless_one_was_taught():
    assert best(ROWS, "1,2 kg", "do 120 kg", WEIGHT).status == "review"
    assert best(ROWS, "do 5 kg", "do 120 kg", WEIGHT).status == "accepted"


@pytest.mark.parametrize("heading", ["Balení", "Dárek zdarma"])
def test_a_heading_needs_no_tag_to_set_its_rows_apart(heading):
    form = '<div><div class="a">{}</div><div class="b"><div>Hmotnost</div><div>2 kg</div></div></div>'

    assert best(form, "2 kg", heading, WEIGHT, "Tělo").status != "accepted"


def test_another_products_value_is_refused_with_the_reason():
    tiles = "".join(f'<div class="t"><a href="/{n}"><img>Mlýnek {n}</a><p>{n}90 Kč</p></div>' for n in range(1, 5))

    with pytest.raises(ValueError, match="among other products"):
        learn_rule(page(f'<div class="related">{tiles}</div>'), "390 Kč")


def test_a_picture_found_by_a_selector_gets_its_whole_address():
    rule = Rule(RuleSpec(css="img::attr(src)"), BUILT_IN["image"])

    assert rule.apply(page('<img src="/a.jpg">'))[0].text == "https://shop.example/a.jpg"
