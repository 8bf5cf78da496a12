"""A page's variants as items: what they share, and what never crosses to a sibling."""

import json
import pickle
from datetime import UTC, datetime

import pytest

from shopcrawl import Page, extract_products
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
    assert accepted(reading.values).keys() <= {"name", "sku", "material", "availability"}
    assert not any("availability" in item.values for item in reading.items)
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


ROWS = {
    "Příkon": "900 W",
    "Výdrž": "30 min",
    "Napětí": "18 V",
    "Rychlosti": "2",
    "Wi-Fi": "ano",
    "Délka záruky": "2 roky",
}


@pytest.mark.parametrize(
    ("properties", "shared"),
    [
        ({"Velikost": ("M", "XL")}, list(ROWS)),
        ({"Paměť": ("64 GB", "128 GB")}, list(ROWS)),
        ({"Kapacita": ("2 Ah", "4 Ah")}, ["Napětí", "Wi-Fi", "Délka záruky"]),
        ({"Akumulátor": ("s ním", "bez něj")}, ["Délka záruky"]),
        ({"Barva": ("černá", "bílá")}, list(ROWS)),
        ({"Barva": ("černá", "bílá"), "Typ": ("Hobby", "Profi")}, ["Délka záruky"]),
    ],
)
def test_a_sibling_gets_no_figure_that_its_option_may_change(properties, shared):
    members = [
        {
            "@type": "Product",
            "sku": f"VR-10{number}",
            "additionalProperty": [{"name": name, "value": values[number]} for name, values in properties.items()],
        }
        for number in range(2)
    ]
    group = {"@type": "ProductGroup", "name": "Vrtačka Brix", "hasVariant": members}
    rows = "".join(f"<tr><th>{label}<td>{value}" for label, value in ROWS.items())
    html = f"""<html lang="cs"><script type="application/ld+json">{json.dumps(group)}</script><h1>Vrtačka Brix</h1>
    <p class="price">890 Kč</p><p>Kód: VR-100</p><button>Do košíku</button><h2>Parametry</h2><table>{rows}</table>"""
    shown, sibling = ([label for label, _ in each.specs if label in ROWS] for each in extract_products(Page(html, URL)))
    assert (shown, sibling) == (list(ROWS), shared)


def test_the_makers_code_is_read_from_a_line_by_the_name_only(operator):
    operator.write("rules/shop.example.yaml", "start_urls: [https://shop.example/]\n")
    operator.write("data/catalog.yaml", "parameters: {mpn: {name: Kód výrobce}}")
    site = Workspace(operator.root).site("shop.example")

    def code(body):
        html = f'<html lang="cs"><h1>Pila Brix</h1><p class="price">890 Kč</p><button>Do košíku</button>{body}'
        return accepted(read_page(site, site.page(html, URL)).values).get("mpn")

    assert code("<p>Kód výrobce: OP-190</p>") == "OP-190"
    assert code("<p>Kód výrobce: OP-190, op-200</p>") is None
    assert code("<h2>Hodí se k ní lišta</h2><p>Kód výrobce: VL-14</p>") is None
