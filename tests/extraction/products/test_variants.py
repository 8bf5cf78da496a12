"""Variants from each kind of source, and what only looks like them."""

import html
import json
import random

import pytest

from shopcrawl import Page, classify, extract_product, extract_products
from shopcrawl.extraction.findings import Finding
from shopcrawl.extraction.products.variants import doubted_if_unread, notes
from shopcrawl.extraction.products.variants.embedded import MOST_CHARS, MOST_OBJECTS
from shopcrawl.extraction.products.variants.model import MOST_VARIANTS
from tests.extraction.products.shop_pages import BUY, NAME, URL, json_ld, product, shop_page

PRICE = f'<p class="price">890 Kč</p>{BUY}'
EANS = ("2000000000015", "2000000000022")
BOTH = [((("Barva", "černá"),), "D-CER", 890), ((("Barva", "bílá"),), "D-BIL", 990)]
COLORS = [("černá", "D-CER", 890), ("bílá", "D-BIL", 990)]


def script(data, before="", after=""):
    return f"<script>{before}{json.dumps(data)}{after}</script>"


def offer(price, **fields):
    return {"@type": "Offer", "price": price, "priceCurrency": "CZK", **fields}


def members(**fields):
    return [
        {"@type": "Product", "name": NAME, "color": c, "sku": s, "offers": offer(p), **fields} for c, s, p in COLORS
    ]


def shopify(title=NAME, handle="drtivka-300", first=1001):
    variants = [
        {"id": first + n, "option1": c, "sku": s, "price": p * 100, "barcode": EANS[n], "available": not n}
        for n, (c, s, p) in enumerate(COLORS)
    ]
    return {"title": title, "handle": handle, "options": ["Barva"], "variants": variants}


def state(scale=1, **fields):
    variants = [{"code": s, "price": {"value": p * scale}, "attributes": {"Barva": c}} for c, s, p in COLORS]
    return {"name": NAME, "variants": variants, **fields}


def select(name, texts):
    options = "".join(f'<option value="{value}">{text}</option>' for value, text in texts.items())
    return f'<label for="c">Barva:</label><select id="c" name="{name}"><option value="">Zvolte{options}</select>'


def woocommerce():
    data = [{"attributes": {"attribute_pa_barva": s.lower()}, "sku": s, "display_price": p} for _, s, p in COLORS]
    picker = select("attribute_pa_barva", {s.lower(): c for c, s, _ in COLORS})
    return f'<form data-product_variations="{html.escape(json.dumps(data))}">{picker}</form>'


def magento():
    options = [{"id": s, "label": c, "products": [str(p)]} for c, s, p in COLORS]
    config = {
        "attributes": {"93": {"code": "color", "label": "Barva", "options": options}},
        "optionPrices": {p: {"basePrice": {"amount": p / 1.21}, "finalPrice": {"amount": p}} for _, _, p in COLORS},
        "sku": {p: s for _, s, p in COLORS},
    }
    return script({"#product_addtocart_form": {"configurable": {"spConfig": config}}})


def shoptet():
    data = {f"4-{p}": {"id": p, "code": s, "priceUnformatted": p, "isNotSoldOut": True} for _, s, p in COLORS}
    picker = select("parameterValueId[4]", {p: c for c, _, p in COLORS})
    return picker + script(data, "shoptet.variantsSplit.necessaryVariantData = ", ";")


def table(head, rows):
    return f"<table><tr><th>{'<th>'.join(head)}" + "".join(f"<tr><td>{'<td>'.join(row)}" for row in rows) + "</table>"


def read(body, **page):
    return extract_products(shop_page(PRICE + body, **page))


STREAM = "5:" + json.dumps(["$", "div", {"product": state()}])
SOURCES = {
    "group": json_ld({"@type": "ProductGroup", "name": NAME, "hasVariant": members()}),
    "pointing": json_ld({"@type": "ProductGroup", "@id": "#g", "name": NAME}, *members(isVariantOf={"@id": "#g"})),
    "offers": json_ld(product(offers=[offer(p, name=f"{NAME} - {c}", sku=s) for c, s, p in COLORS]))
    + select("x", {1: "černá", 2: "bílá"}),
    "shopify": script(shopify("Konvice", "konvice", 7001), "var tip = ") + script(shopify(), "var p = ", ";"),
    "attribute": f'<div data-product="{html.escape(json.dumps(shopify()))}"></div>',
    "woocommerce": woocommerce(),
    "magento": magento(),
    "shoptet": shoptet(),
    "shoptet with one picker": """<div class="p-code"><span class="choose-variant no-display 1">D-CER</span>
        <span class="choose-variant no-display 2">D-BIL</span></div><select name="priceId">
        <option value="" data-index="0">Zvolte variantu
        <option value="71" data-index="1">Barva: černá - Skladem (>5 ks) (890 Kč)
        <option value="72" data-index="2">Barva: bílá - Vyprodáno (990 Kč)</select>""",
    "shoptet with a table": "<table>"
    + "".join(
        f"""<tr data-testid="productVariant"><td data-testid="productVariantName">Barva: {c}
        <td class="variant-code">Kód: {s}<td data-testid="productVariantPrice">{p} Kč"""
        for c, s, p in COLORS
    )
    + "</table>",
    "offers with codes only": json_ld(product(offers=[offer(p, sku=s) for _, s, p in COLORS]))
    + select("x", {s: c for c, s, _ in COLORS}),
    "loose list": script(state()["variants"], "var variants = "),
    "fields beside attributes": script(
        {
            "name": NAME,
            "skus": [
                {
                    "sku": s,
                    "colors": [{"title": "color", "value": c}],
                    "offer": {"price": p},
                    "attributes": {"Typ": "ruční"},
                }
                for c, s, p in COLORS
            ],
        }
    ),
    "a field that repeats an option": script(
        {"name": NAME, "variants": [each | {"color": f"#{n}"} for n, each in enumerate(state()["variants"])]}
    ),
    "a sale that is over": script(
        {
            "name": NAME,
            "variants": [
                {
                    "sku": s,
                    "attributes": {"Barva": c},
                    "price": {"value": p * 100, "decimalValue": f"{p}.00"},
                    "salePrice": {"value": 50000},
                    "onSale": False,
                }
                for c, s, p in COLORS
            ],
        }
    ),
    "magento's graphql": script(
        {
            "name": NAME,
            "variants": [
                {
                    "attributes": [{"code": "color", "label": c, "value_index": p}],
                    "product": {"sku": s, "price_range": {"minimum_price": {"final_price": {"value": p}}}},
                }
                for c, s, p in COLORS
            ],
        }
    ),
    "not quite JSON": script(shopify(), "var product = ").replace("}]}", '},], "id": 007, "tags": tags}'),
    "order list": select("x", {1: "černá", 2: "bílá"})
    + "<table>"
    + "".join(
        f"""<tr class="variant-item" id="Variant-{p}"><td><span class="variant-item__name">{c}</span>
        <span class="variant-item__sku">{s}</span><td><input value="0">
        <td class="variant-item__price"><s>1 200 Kč</s> {p} Kč/ks<td>0 Kč"""
        for c, s, p in COLORS
    )
    + "</table>",
    "next": script({"props": {"related": [state()], "pageProps": {"product": state(100)}}}),
    "next in pieces": "".join(script([1, part], "self.__next_f.push(", ")") for part in (STREAM[:70], STREAM[70:])),
    "quoted": script(json.dumps({"product": state()}), "window.__STATE__ = JSON.parse(", ")"),
    "literal": f"""<script>window.__STATE__ = {{product: {{name: '{NAME}', variants: [
        {{sku: 'D-CER', color: 'černá', price: 890, ok: !0}},
        {{sku: 'D-BIL', color: 'bílá', price: 990}},]}}}}</script>""",
    "nuxt 2": f"""<script>window.__NUXT__=(function(a,b){{return {{data:[{{product:{{name:b,variants:[
        {{sku:"D-CER",color:"černá",price:a}},{{sku:"D-BIL",color:"bílá",price:990}}]}}}}]}}}}(890,"{NAME}"));</script>""",
    "nuxt 3": script(
        json.loads(f"""[["Reactive",1],{{"product":2}},{{"name":3,"variants":4,"self":2}},"{NAME}",[5,9],
        {{"sku":6,"color":7,"price":8}},"D-CER","černá",890,{{"sku":10,"color":11,"price":12}},"D-BIL","bílá",990]""")
    ),
    "table": table(
        ["Kód", "Barva", "Cena bez DPH", "Cena"],
        [[s, c, "700 Kč", f"<del>1 200 Kč</del> {p} Kč"] for c, s, p in COLORS],
    ),
    "buttons": "<div>Barva:<ul>"
    + "".join(f'<li data-sku="{s}">{c} <b>{p} Kč</b>' for c, s, p in COLORS)
    + "</ul></div>",
    "picker": select("variant", {s: f"{c} (kód: {s}) – {p} Kč" for c, s, p in COLORS}),
}


@pytest.mark.parametrize("source", SOURCES)
def test_each_source_gives_the_variants(source):
    found = read(SOURCES[source])
    assert [(each.options, each.sku, each.price) for each in found] == BOTH
    assert found[1].name == f"{NAME}, bílá"
    assert found[1].currency == "CZK"
    assert found[1].relevance["price"] >= 0.9


@pytest.mark.parametrize(
    "body",
    [
        json_ld(product(offers=[offer(p, sku=s, seller={"name": s}) for _, s, p in COLORS])),
        json_ld(product(offers=[offer(890, sku="A"), offer(790, sku="B", eligibleQuantity={"minValue": 10})])),
        json_ld(product(offers=[offer(890, sku="A"), offer(36, sku="B", priceCurrency="EUR")])),
        json_ld(product(offers=[offer(890, sku="A"), offer(500, sku="B", itemCondition="UsedCondition")])),
        json_ld(product(sku="D-300"), product(sku="77123")),
        script(shopify("Konvice", "konvice")),
        script({"product": {"name": NAME, "relatedVariants": state()["variants"]}, "bundle": state()}),
        select("variant", {1: "1 ks – 890 Kč", 2: "od 10 ks – 790 Kč"}),
        '<select name="doprava"><option value="1">Typ A – 89 Kč<option value="2">Typ B – 129 Kč</select>',
        select("variant", {1: "černá (+50 Kč)", 2: "bílá (+90 Kč)"}),
        table(["Kód", "Název", "Cena"], [["F-1", "Filtr", "90 Kč"], ["K-2", f"Kartáček pro {NAME}", "50 Kč"]]),
        table(["Hmotnost", "Doba", "Cena"], [["do 5 kg", "1 den", "90 Kč"], ["do 9 kg", "2 dny", "150 Kč"]]),
    ],
)
def test_sellers_tiers_extras_and_other_products_are_no_variants(body):
    assert [(each.options, each.price) for each in read(body)] == [((), 890)]


def test_magento_1_adds_each_option_to_the_base_price():
    options = [{"id": s, "label": c, "price": str(p - 990), "products": [s]} for c, s, p in COLORS]
    config = {"attributes": {"92": {"label": "Barva", "options": options}}, "basePrice": "990"}
    assert [each.price for each in read(script(config, "var spConfig = new Product.Config(", ");"))] == [890, 990]


def test_names_that_form_a_grid_give_several_options():
    names = ["černá, S", "černá, M", "bílá, S"]
    found = read(json_ld(product(offers=[offer(890, name=f"{NAME} - {name}") for name in names])))
    assert found[2].options == (("Varianta 1", "bílá"), ("Varianta 2", "S"))


def test_sources_are_joined_and_a_conflict_is_a_doubt():
    variants = [{"id": 1001 + n, "public_title": c, "price": p * 100} for n, (c, _, p) in enumerate(COLORS)]
    analytics = script({"product": {"variants": variants}, "page": {}}, "var meta = ")
    offers = [offer(890, url="?variant=1001", gtin13=EANS[0]), offer(950, url="?variant=1002", availability="SoldOut")]
    black, white = read(analytics + json_ld(product(offers=offers)))
    assert (black.options, black.gtin, white.gtin) == ((("Varianta", "černá"),), EANS[0], None)
    assert (white.price, white.availability) == (990, "OutOfStock")
    assert white.relevance["price"] < 0.9 <= black.relevance["price"]


@pytest.mark.parametrize(
    ("body", "page", "color"),
    [
        ("", {}, None),
        ("<p>Kód: D-CER</p>", {"url": f"{URL}?variant=1002"}, "bílá"),
        ("", {"url": f"{URL}?variant=1002"}, "bílá"),
        ('<input type="hidden" name="id" value="1002">', {}, "bílá"),
        ('<select name="b"><option>černá<option selected>bílá</select>', {}, "bílá"),
        ("<p>Kód: D-BIL</p>", {}, "bílá"),
        ("<p hidden>Kód: D-BIL</p>", {}, None),
        ("<p>D-CER nebo D-BIL</p>", {}, None),
    ],
)
def test_only_evidence_says_which_variant_is_shown(body, page, color):
    shown = extract_product(shop_page(PRICE.replace("890", "990") + body + script(shopify()), **page))
    assert (dict(shown.options).get("Barva"), shown.gtin) == (color, color and EANS[1])


def test_a_control_that_the_printed_price_contradicts_is_no_evidence():
    shown = extract_product(shop_page(PRICE + '<input type="hidden" name="id" value="1002">' + script(shopify())))
    assert (shown.options, shown.price, shown.sku) == ((), 890, None)
    assert shown.relevance["price"] < 0.9


def test_text_about_one_variant_is_not_given_to_the_one_in_the_address():
    rows = f"""<p>Kód: D-CER</p><h2>Parametry</h2>
    <table><tr><th>EAN<td>{EANS[0]}<tr><th>Odstín<td>uhel<tr><th>Příkon<td>9 W</table>"""
    shown = extract_product(shop_page(PRICE + rows + script(state()), url=f"{URL}?v=D-BIL"))
    assert (shown.sku, shown.price, shown.gtin) == ("D-BIL", 990, None)
    assert shown.specs == (("Příkon", "9 W"),)


def test_a_name_that_spells_the_shown_variant_is_respelled():
    found = read(script(shopify()), heading="<h1>Drtivka 300 černá</h1>", title="Drtivka 300 černá")
    assert [each.name for each in found] == ["Drtivka 300 černá", "Drtivka 300 bílá"]


def test_prices_that_the_page_does_not_confirm_are_in_doubt():
    def white(shown):
        found = extract_products(shop_page(shown + BUY + script(state())))[1]
        return found.price and float(found.price), found.relevance.get("price", 0) >= 0.9

    assert white('<p class="price">1 076,90 Kč</p><p>890 Kč bez DPH</p>') == (1197.9, False)
    assert white('<p class="price">1 076,90 Kč</p>') == (1197.9, False)
    assert white('<p class="price"><del>890 Kč</del> 590 Kč</p>') == (None, False)
    assert white("") == (990, False)
    assert white('<p class="price">od 890 Kč</p>') == (990, True)


def test_a_page_whose_offer_is_only_in_its_data_is_a_product_page():
    data = {"name": NAME, "slug": "drtivka-300", "sku": "D-300", "ean": EANS[0], "price": 890.5, "currency": "CZK"}
    page = Page(f'<html lang="cs"><title>Kuchyňka</title><div id="app"></div>{script({"product": data})}', URL)
    (found,) = extract_products(page)
    assert (found.name, found.sku, found.gtin, float(found.price), found.options) == (NAME, "D-300", EANS[0], 890.5, ())
    listing = Page(f"<html><h1>Mlýnky</h1>{script({'products': [data]})}", "https://obchod.example/mlynky")
    assert classify(listing) != "product"
    assert extract_products(listing) == []


def test_data_past_the_limits_is_left_unread():
    def sizes(count):
        return script(
            {"name": NAME, "variants": [{"size": str(n), "sku": f"S{n}", "price": 890} for n in range(count)]}
        )

    assert len(read(sizes(MOST_VARIANTS))) == MOST_VARIANTS
    assert len(read(sizes(MOST_VARIANTS + 1))) == 1
    for depth, count in ((60, 2), (50_000, 1)):
        assert len(read(script(state(), '{"a":' * depth, "}" * depth))) == count


@pytest.mark.parametrize(
    "body",
    [
        script({"name": NAME, "variants": [{"sku": f"S{n}", "price": 890} for n in range(MOST_VARIANTS + 1)]}),
        script({"filler": "x" * MOST_CHARS, "product": state()}),
        script({"filler": [{"a": 1}] * MOST_OBJECTS, "product": state()}),
        '<form data-product_variations="false"></form>',
    ],
    ids=["variants", "characters", "objects", "fetched later"],
)
def test_unread_variants_cast_doubt_on_what_may_differ(body):
    rows = "<h2>Parametry</h2><table><tr><th>Barva<td>černá<tr><th>Záruka<td>24 měsíců</table>"
    plain, page = shop_page(PRICE + rows), shop_page(PRICE + rows + body)
    assert extract_product(page).relevance["price"] < 0.9 <= extract_product(plain).relevance["price"]
    values = {
        "name": [Finding(NAME, 0.95, "page")],
        "color": [Finding("černá", 0.95, "page", label="Barva")],
        "warranty": [Finding("24 měsíců", 0.95, "page", label="Záruka")],
    }
    doubted = doubted_if_unread(page, values)
    assert doubted == values | {"color": [values["color"][0].at_most(0.7, notes.UNREAD)]}


def test_a_label_that_differs_between_variants_is_part_of_the_value():
    found = read(select("priceId", {1: "Kniha: vázaná (890 Kč)", 2: "E-kniha: PDF (490 Kč)"}))
    assert [value for each in found for _, value in each.options] == ["Kniha: vázaná", "E-kniha: PDF"]


def test_a_picker_tells_a_slash_in_a_value_from_one_between_options():
    variants = [{"id": n, "public_title": f"S / M / {c}", "price": p * 100} for n, (c, _, p) in enumerate(COLORS)]
    sizes = '<label for="v">Velikost</label><select id="v"><option>S / M</select>'
    found = read(script({"product": {"variants": variants}}) + sizes + select("x", {1: "černá", 2: "bílá"}))
    assert found[1].options == (("Velikost", "S / M"), ("Barva", "bílá"))


def test_a_swatch_that_prints_its_value_twice_gives_it_once():
    swatches = "".join(
        f'<label><input type="radio" name="barva" value="{c}" data-sku="{s}"><i>{c}</i><b>{c}</b></label>'
        for c, s, _ in COLORS
    )
    assert [each.options[0][1] for each in read(swatches)] == ["černá", "bílá"]


def test_shopifys_order_form_lists_variants_without_prices():
    found = read(f'<form action="/cart/add">{select("id", {1001: "černá", 1002: "bílá - Vyprodáno"})}</form>')
    assert [each.options for each in found] == [options for options, _, _ in BOTH]
    assert found[1].availability == "OutOfStock"


def test_woocommerces_variant_for_any_choice_is_dropped_when_none_is_left():
    spare = html.escape(', {"attributes": {"attribute_pa_barva": ""}, "sku": "D", "display_price": 1}]')
    assert [each.sku for each in read(woocommerce().replace(']">', f'{spare}">'))] == ["D-CER", "D-BIL"]


def test_the_markups_name_finds_the_data_where_the_heading_says_more():
    found = read(json_ld(product(offers=offer(890))) + script(state()), heading=f"<h1>{NAME} Podrobnosti</h1>")
    assert [each.sku for each in found] == ["D-CER", "D-BIL"]


def test_names_that_repeat_add_to_the_options():
    variants = [{"name": f"{NAME} {n}", "color": c, "sku": s + n, "price": p} for c, s, p in COLORS for n in "SML"]
    assert read(script({"name": NAME, "variants": variants}))[3].options == (("Barva", "bílá"), ("Varianta", "S"))


def test_each_colour_may_hold_its_sizes():
    colors = [
        {"name": c, "sizes": [{"id": n, "name": n, "sku": f"{s}-{n}", "price": p} for n in "SM"]} for c, s, p in COLORS
    ]
    found = read(script({"name": NAME, "detail": {"colors": colors}}))
    assert [each.sku for each in found] == ["D-CER-S", "D-CER-M", "D-BIL-S", "D-BIL-M"]
    assert (found[2].options, found[2].price) == ((("Barva", "bílá"), ("Velikost", "S")), 990)


def test_a_list_of_sizes_names_them_by_their_labels():
    sizes = [{"label": size, "gtins": [{"gtin": ean}]} for size, ean in zip("SM", EANS, strict=True)]
    found = read(script({"pdpUrl": {"url": URL}, "price": 890, "sizes": sizes}))
    assert [(each.options, each.gtin) for each in found] == [
        ((("Velikost", s),), e) for s, e in zip("SM", EANS, strict=True)
    ]


def test_damaged_data_never_raises():
    rng = random.Random(14)
    odd = ["null", "[]", "{}", "true", '"x"', "1e999", "-1", "[[1]]", '[{"a":[]}]', '"\\ud800"', "9" * 40, '"//["']
    for _ in range(300):
        parts = rng.choice(list(SOURCES.values())).split(": ")
        for place in rng.sample(range(len(parts)), min(2, len(parts))):
            parts[place] = f'{rng.choice(odd)}, "z": {parts[place]}'
        assert all(each.name.encode() for each in read(": ".join(parts)))
