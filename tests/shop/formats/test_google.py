"""Google Merchant: the shop's main feed in, and a supplemental one out."""

from dataclasses import replace

import pytest
from lxml import etree

from shopcrawl.base.errors import InputError
from shopcrawl.shop.formats.product import Attribute, ShopProduct
from tests.shop.formats.samples import read, read_content, values
from tests.shop.formats.test_export import export

G = {"g": "http://base.google.com/ns/1.0"}


def detail(section, name, value):
    parts = {"section_name": section, "attribute_name": name, "attribute_value": value}
    return (
        f"<g:product_detail>{''.join(f'<g:{tag}>{text}</g:{tag}>' for tag, text in parts.items())}</g:product_detail>"
    )


def rss(item):
    return f'<rss xmlns:g="{G["g"]}" version="2.0"><channel><title>Můj</title><item>{item}</item></channel></rss>'


ITEM = (
    "<g:id>K-1</g:id><title>Konvice</title><link>https://muj.example/k-1</link><g:price>799.50 CZK</g:price>"
    "<g:gtin>4006381333931</g:gtin><g:condition>new</g:condition><g:color>černá</g:color>"
    "<g:product_weight>1.250 kg</g:product_weight>"
    + detail("Obecné", "Objem", "1,7 l")
    + detail("Balení", "Výška", "30 cm")
    + detail("Kabel", "Délka", "1 m")
    + detail("Tělo", "Délka", "20 cm")
)
VALUES = {
    "Barva": ("černá",),
    "Hmotnost (kg)": ("1,25",),
    "Objem": ("1,7 l",),
    "Balení: Výška": ("30 cm",),
    "Kabel: Délka": ("1 m",),
    "Tělo: Délka": ("20 cm",),
}
ATOM_ITEM = ITEM.replace("<link>https://muj.example/k-1</link>", '<link href="https://muj.example/k-1"/>')
FORMS = {
    "rss": rss(ITEM),
    "atom": f'<feed xmlns:g="{G["g"]}"><entry><id>urn:a</id>{ATOM_ITEM}</entry></feed>',
    "text": "id\ttitle\tlink\tprice\tgtin\tcondition\tcolor\tproduct weight\tproduct_detail\n"
    "K-1\tKonvice\thttps://muj.example/k-1\t799.50 CZK\t4006381333931\tnew\tčerná\t1.250 kg\t"
    'Obecné:Objem:"1,7 l", Balení:Výška:30 cm,Kabel:Délka:1 m,Tělo:Délka:20 cm\n',
}


@pytest.mark.parametrize("form", FORMS)
def test_the_main_feed_is_imported(tmp_path, form):
    (kettle,), warnings = read_content(tmp_path, FORMS[form])
    assert (kettle.code, kettle.name, kettle.gtin, kettle.urls) == ("K-1", "Konvice", "4006381333931", ())
    assert [kettle.fields[key] for key in ("price", "currency", "url")] == ["799.50", "CZK", "https://muj.example/k-1"]
    assert values(kettle) == VALUES and all(each.from_platform for each in kettle.attributes)
    assert warnings[0] == "not imported, and so in no export: CONDITION"
    assert "Google leaves these to your shop: TITLE" in warnings[1]


@pytest.mark.parametrize(
    ("period", "price"),
    [("", "699"), ("2020-01-01T13:00-0800/2999-01-01T13:00-0800", "699"), ("2020-01-01/2020-02-01", "799.50")],
)
def test_a_sale_price_counts_while_it_holds(tmp_path, period, price):
    sale = f"<g:sale_price>699 CZK</g:sale_price><g:sale_price_effective_date>{period}</g:sale_price_effective_date>"
    assert read_content(tmp_path, rss(ITEM + sale))[0][0].fields["price"] == price


def test_details_that_a_bare_comma_has_cut_are_not_guessed(tmp_path):
    (kettle,), warnings = read_content(tmp_path, "id\tproduct_detail\nK-1\tObecné:Objem:1,7 l\n")
    assert (values(kettle), warnings) == ({}, ["not imported, and so in no export: PRODUCT_DETAIL"])


def test_an_item_with_no_id_is_refused(tmp_path):
    with pytest.raises(InputError, match="no code in 'g:id'"):
        read_content(tmp_path, rss("<title>x</title>"))


def test_the_supplemental_feed_has_the_id_and_parameters_in_their_places(tmp_path):
    (kettle,), _ = read_content(tmp_path, rss(ITEM))
    new = Attribute("<Porty>", ("USB & C", "HDMI"))
    path, warnings = export(tmp_path, "google", [replace(kettle, attributes=(*kettle.attributes, new))])
    (item,) = etree.parse(path).xpath("/rss[@version='2.0']/channel/item")
    own = {etree.QName(each).localname: each.text for each in item if not len(each)}
    assert (own, warnings) == ({"id": "K-1", "color": "černá", "product_weight": "1.25 kg"}, [])
    assert [each.xpath("g:*/text()", namespaces=G) for each in item.findall("g:product_detail", G)] == [
        ["Obecné", "Objem", "1,7 l"],
        ["Balení", "Výška", "30 cm"],
        ["Kabel", "Délka", "1 m"],
        ["Tělo", "Délka", "20 cm"],
        ["<Porty>", "USB & C"],
        ["<Porty>", "HDMI"],
    ]
    assert values(read(path)[0][0]) == VALUES | {new.name: new.values}


def test_googles_limits_are_kept_and_said(tmp_path):
    attributes = (Attribute("n" * 141, ("a",)), Attribute("a", ("v" * 1001, *map(str, range(101)))))
    path, warnings = export(tmp_path, "google", [ShopProduct("A", attributes=attributes), ShopProduct("B" * 51)])
    assert [len(item) for item in etree.parse(path).iter("item")] == [101]
    codes = ("id in your main feed", "names of up to 140", "100 details", "codes of up to 50")
    assert [code in each for code, each in zip(codes, warnings, strict=True)] == [True] * 4


@pytest.mark.parametrize(("title", "name"), [("Vrtačka s baterií", "Baterie: Hmotnost"), ("Baterie 18 V", "Hmotnost")])
def test_a_parts_weight_is_not_the_products(tmp_path, title, name):
    details = detail("Baterie", "Hmotnost", "400 g") + detail("Baterie", "Doba nabíjení", "1 h")
    (product,), _ = read_content(tmp_path, rss(f"<g:id>V</g:id><title>{title}</title>{details}"))
    assert values(product) == {name: ("400 g",), "Doba nabíjení": ("1 h",)}
