"""A page's variants as items: what they share, and what never crosses to a sibling."""

import json
import pickle
from datetime import UTC, datetime

import pytest

from shopcrawl.extraction.reports import plain_items
from shopcrawl.extraction.sites.ahead import read_ahead
from shopcrawl.extraction.sites.steps import read_page
from shopcrawl.workspace import Workspace

URL = "https://shop.example/batoh"
CATALOG = """
parameters:
  color: {name: Barva}
  material: {name: Materiál}
  weight: {name: Hmotnost, type: number, unit: g}
  volume: {name: Objem, type: number, unit: l}
"""
VARIANTS = [
    ("B-1", "černá", "20 l", 890, "2000000000015"),
    ("B-2", "červená", "20 l", 890, None),
    ("B-3", "černá", "30 l", 990, "2000000000039"),
]


def backpack(code="B-1", variants=VARIANTS):
    members = [
        {
            "@type": "Product",
            "sku": sku,
            "color": color,
            "additionalProperty": {"name": "Objem", "value": volume},
            "gtin13": gtin,
            "offers": {"price": price, "priceCurrency": "CZK"},
        }
        for sku, color, volume, price, gtin in variants
    ]
    group = {"@type": "ProductGroup", "name": "Batoh Tulák", "hasVariant": members}
    return f"""<html lang="cs"><title>Batoh Tulák</title><script type="application/ld+json">{json.dumps(group)}</script>
    <h1>Batoh Tulák</h1><p class="price">890 Kč</p><p>Kód: {code}</p><button>Do košíku</button><h2>Parametry</h2>
    <table><tr><th>Barva<td>černá<tr><th>Hmotnost<td>0,8 kg<tr><th>Materiál<td>nylon</table>"""


@pytest.fixture
def site(operator):
    operator.write("rules/shop.example.yaml", "start_urls: [https://shop.example/]\n")
    operator.write("data/catalog.yaml", CATALOG)
    return Workspace(operator.root).site("shop.example")


def accepted(values):
    best = {key: found[0] for key, found in values.items() if found[0].relevance >= 0.9}
    return {key: each.numbers[0] if each.numbers else each.text for key, each in best.items()}


def test_shared_values_reach_each_variant_and_others_do_not_cross(site):
    reading = read_page(site, site.page(backpack(), URL))
    shown, red, large = (accepted(item.values) for item in reading.items)
    assert [item.shown for item in reading.items] == [True, False, False]
    assert reading.values == reading.items[0].values
    assert (shown["weight"], shown["gtin"]) == (800, "2000000000015")
    shared = {"material": "nylon"}
    assert red == shared | {
        "name": "Batoh Tulák, červená, 20 l",
        "sku": "B-2",
        "price": 890,
        "color": "červená",
        "volume": 20,
        "weight": 800,
    }
    assert large == shared | {
        "name": "Batoh Tulák, černá, 30 l",
        "sku": "B-3",
        "price": 990,
        "color": "černá",
        "volume": 30,
        "gtin": "2000000000039",
    }


def test_with_no_variant_shown_the_page_keeps_only_what_all_share(site):
    reading = read_page(site, site.page(backpack("B-100"), URL))
    assert not any(item.shown or "weight" in accepted(item.values) for item in reading.items)
    assert accepted(reading.values).keys() <= {"name", "sku", "material"}
    assert reading.values["weight"][0].note.code == "variant.none_shown"


def test_a_taught_rule_does_not_make_the_red_variant_black(operator, site):
    operator.write("rules/shop.example.yaml", "start_urls: [https://shop.example/]\nrules:\n  color: {label: Barva}\n")
    taught = Workspace(operator.root).site(site.domain)
    assert accepted(read_page(taught, taught.page(backpack("B-2"), URL)).values)["color"] == "červená"


def test_keys_outlast_a_new_order_and_new_codes(site):
    changed = [(f"X{sku}", *rest) for sku, *rest in reversed(VARIANTS)]
    before, after = (read_page(site, site.page(backpack(variants=each), URL)).items for each in (VARIANTS, changed))
    assert {item.key: item.options for item in before} == {item.key: item.options for item in after}


def test_items_that_were_read_ahead_need_no_second_parse(site):
    ahead = pickle.loads(pickle.dumps(read_ahead(site, None, backpack(), URL, datetime.now(UTC))))
    page = site.page(backpack(), URL)
    ahead.hand_to(page, site)
    items = read_page(site, page, ahead.fetched_at).items
    assert items == read_page(site, site.page(backpack(), URL)).items
    assert "root" not in vars(page)
    assert plain_items(items)[1]["options"] == [["Barva", "červená"], ["Objem", "20 l"]]
