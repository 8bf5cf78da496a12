import re

import pytest

from shopcrawl.base.errors import InputError
from tests.shop.formats.samples import HEUREKA, SHOPTET, read_content, values

ZBOZI = "http://www.zbozi.cz/ns/offer/1.0"
FORMS = {
    "heureka": HEUREKA.encode(),
    "namespace": HEUREKA.replace("<SHOP>", f'<SHOP xmlns="{ZBOZI}">').encode(),
    "prefix": re.sub(r"<(/?)(?=[A-Z])", r"<\1z:", HEUREKA).replace("<z:SHOP>", f'<z:SHOP xmlns:z="{ZBOZI}">').encode(),
    "windows-1250": HEUREKA.replace("utf-8", "windows-1250").encode("cp1250"),
    "utf-16": HEUREKA.replace("utf-8", "utf-16").encode("utf-16"),
    "blank line first": ("\n" + HEUREKA).encode("utf-8-sig"),
    "supplier's names": HEUREKA.replace("PARAM_NAME", "NAME").encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_an_offer_feed(tmp_path, form):
    (product,), warnings = read_content(tmp_path, FORMS[form])
    assert (product.code, product.name, product.gtin) == ("K-1", "Konvice & šálek", "4006381333931")
    assert values(product) == {"Objem": ("1,7 l",), "Barva": ("černá", "bílá")}
    assert (product.urls, product.fields["url"], warnings) == ((), "https://muj.example/k-1", [])


def test_each_variant_of_a_shoptet_feed_is_a_product(tmp_path):
    (kettle, small, medium), _ = read_content(tmp_path, SHOPTET)
    assert (kettle.code, kettle.category) == ("K-1", "Kuchyně > Konvice")
    assert values(kettle) == {"Barva": ("černá",), "Hmotnost (kg)": ("1,25",), "Záruka": ("2 roky",)}
    assert (small.code, medium.code, medium.name) == ("T/S", "T/M", "Triko")
    assert values(medium) == {"Velikost": ("M",), "Materiál": ("bavlna",)}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('<!DOCTYPE SHOP [<!ENTITY a "b">]><SHOP>&a;</SHOP>', "remove the DOCTYPE"),
        ('<!DOCTYPE SHOP SYSTEM "shop.dtd"><SHOP/>', "remove the DOCTYPE"),
        ("<html><body>404</body></html>", "the root is <html>"),
        ("<SHOP/>", "no products"),
        (HEUREKA[:-20], "ends too early"),
        (HEUREKA.replace("bílá", "a & b"), ":18: not valid XML: look for a bare &"),
        (HEUREKA.encode("cp1250"), ":3: .* an encoding other than the declared one"),
        (HEUREKA.replace("utf-8", "klingon"), "the encoding 'klingon'"),
        (HEUREKA.replace("K-1</", "</"), "line 4: this SHOPITEM has no code"),
        ("<SHOP><SHOPITEM>" + "<a>" * 200, "nested more than"),
        ("<SHOP><SHOPITEM><a>" + "x" * 10_100_000, "within 10 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unusable_feed_is_refused_with_the_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read_content(tmp_path, content)


def test_what_a_shoptet_feed_will_not_get_back_is_named(tmp_path):
    _, warnings = read_content(tmp_path, SHOPTET.replace("<VARIANT>", '<VARIANT id="7">'))
    assert warnings == [
        "not imported, and so in no export: CATEGORIES/CATEGORY, RELATED_PRODUCTS, VARIANT/@id",
        "imported, but the export for Shoptet leaves these to your shop: CATEGORIES",
    ]
