import pytest

from tests.extraction.products.shop_pages import BUY, NAME, URL, json_ld, offer_of, product

PRICE = '<p class="price">890 Kč</p>' + BUY
OTHER = product("190", name=f"Náhradní nože pro {NAME}", sku="NOZE-1", gtin13="2000000000015")


def variant(size, price, stock="InStock"):
    offer = {"price": price, "priceCurrency": "CZK", "availability": stock, "url": f"{URL}?velikost={size}"}
    return {"@type": "Product", "name": f"{NAME} {size}", "sku": f"D3-{size}", "offers": offer}


GROUP = {
    "@type": "ProductGroup",
    "name": NAME,
    "brand": "Drtivka",
    "hasVariant": [variant("S", 790, "OutOfStock"), variant("M", 890), variant("L", 890, "PreOrder")],
}


@pytest.mark.parametrize(
    "things",
    [
        [OTHER, product(sku="D3")],
        [product(sku="D3", isRelatedTo=[OTHER])],
        [{"@type": "ItemList", "itemListElement": [{"item": OTHER}]}, product(sku="D3")],
        [{"@type": "WebPage", "mainEntity": product(sku="D3")}],
        [[{"@type": "Organization", "name": "Kuchyňka"}, product(sku="D3")]],
        [{"@type": "Product", "name": NAME, "aggregateRating": {"ratingValue": 5}}, product(sku="D3")],
    ],
)
def test_the_own_product_among_others(things):
    offer = offer_of(PRICE, head=json_ld(*things))
    assert (offer.name, offer.price, offer.sku, offer.gtin) == (NAME, 890, "D3", None)


@pytest.mark.parametrize("name", ["Kuchyňka", "Konvice Bublava 2", "Mlýnek Drtivka 200", f"Náhradní nože pro {NAME}"])
def test_markup_about_something_else_is_ignored(name):
    offer = offer_of(PRICE, head=json_ld(OTHER | {"name": name}))
    assert (offer.name, offer.price, offer.sku, offer.gtin) == (NAME, 890, None, None)


@pytest.mark.parametrize("name", ["Drtivka 300", "Mlýnek na kávu Drtivka 300 bílý", "", "DRTIVKA 300W mlýnek"])
def test_markup_may_word_the_name_otherwise(name):
    assert offer_of(PRICE, head=json_ld(product(name=name, sku="D3"))).sku == "D3"


def test_microdata_of_a_related_product_is_ignored():
    related = f"""<div class="related"><div itemscope itemtype="https://schema.org/Product"><b itemprop="name">{NAME}
        Mini</b><meta itemprop="sku" content="MINI"><b itemprop="price">590 Kč</b></div></div>"""
    offer = offer_of(PRICE + related)
    assert (offer.price, offer.sku) == (890, None)


@pytest.mark.parametrize(
    ("body", "url"),
    [
        (PRICE, f"{URL}?velikost=L&utm_source=x"),
        ("<select><option>S<option>M<option selected>L</select>" + PRICE, URL),
        (PRICE + "<p>Kód: D3-L</p>", URL),
    ],
)
def test_the_variant_that_is_shown(body, url):
    offer = offer_of(body, head=json_ld(GROUP), url=url)
    assert (offer.sku, offer.price, offer.availability, offer.brand) == ("D3-L", 890, "PreOrder", "Drtivka")


def test_the_price_tells_the_variant():
    assert offer_of('<p class="price">790 Kč</p>', head=json_ld(GROUP)).sku == "D3-S"


def test_no_variant_is_guessed():
    offer = offer_of(PRICE, head=json_ld(GROUP))
    assert (offer.sku, offer.price, offer.availability) == (None, 890, "InStock")


def test_offers_as_variants():
    offers = [{"sku": f"D3-{n}", "price": 890, "url": f"/drtivka-300?variant={n}"} for n in (11, 12)]
    head = json_ld(product(sku="D3", offers=offers))
    assert offer_of(PRICE, head=head, url=f"{URL}?variant=12").sku == "D3-12"
    assert offer_of(PRICE, head=head).sku == "D3"


def test_a_barcode_of_one_variant_is_not_the_barcode_of_all():
    offers = [{"price": 890, "gtin13": "2000000000015"}, {"price": 890}]
    assert offer_of(PRICE, head=json_ld(product(offers=offers))).gtin is None
