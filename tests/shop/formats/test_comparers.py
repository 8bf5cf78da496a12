"""Heureka and Zboží.cz: an offer comes back as it was imported, and is checked against their specifications."""

from dataclasses import replace

import pytest
from lxml import etree

from shopcrawl.base.errors import InputError
from tests.shop.formats.samples import HEUREKA, read_content
from tests.shop.formats.test_export import export

NAMESPACE = "http://www.zbozi.cz/ns/offer/1.0"
MORE = """<PRODUCT>Konvice + dárek</PRODUCT><ITEM_TYPE>bazar</ITEM_TYPE><HEUREKA_CPC>5,8</HEUREKA_CPC>
<ISBN>123456789X</ISBN><GIFT ID="a&quot;&lt;1">Šálek &amp; lžička</GIFT><DESCRIPTION>Vaří.</DESCRIPTION>
<IMGURL_ALTERNATIVE>https://muj.example/2.jpg</IMGURL_ALTERNATIVE><CATEGORYTEXT>Akce</CATEGORYTEXT>
<IMGURL_ALTERNATIVE>https://muj.example/3.jpg</IMGURL_ALTERNATIVE>
<BRAND>Bublona</BRAND><MANUFACTURER>Závod</MANUFACTURER>
<EXTENDED_WARRANTY><VAL>36</VAL><DESC>Tři roky</DESC></EXTENDED_WARRANTY>"""


def feed(more="", old="", new=""):
    return HEUREKA.replace("</SHOPITEM>", f"{more}</SHOPITEM>").replace(old, new)


def elements(item):
    children = (each for each in item.iterchildren("{*}*") if etree.QName(each).localname != "PARAM")
    return sorted(
        [(etree.QName(each).localname, (each.text or "").strip(), each.items()) for each in child.iter()]
        for child in children
    )


def through(folder, content, format="heureka"):
    """The exported item, and the warnings of the import and the export."""
    products, said = read_content(folder, content)
    path, warnings = export(folder, format, products)
    return etree.parse(path).getroot()[0], said + warnings


def test_a_heureka_offer_loses_nothing(tmp_path):
    item, warnings = through(tmp_path, feed(MORE))
    assert (elements(item), warnings) == (elements(etree.fromstring(feed(MORE).encode()).find("SHOPITEM")), [])


def test_a_zbozi_offer_loses_nothing(tmp_path):
    more = "<DESCRIPTION>Vaří.</DESCRIPTION><MAX_CPC>3</MAX_CPC><EXTRA_MESSAGE>free_gift</EXTRA_MESSAGE>"
    content = feed(more, "<SHOP>", f'<SHOP xmlns="{NAMESPACE}">').replace("Heureka.cz | ", "")
    content = content.replace(">0</DELIVERY_DATE", ">-1</DELIVERY_DATE").replace("4006381333931", "96385074")
    item, warnings = through(tmp_path, content, "zbozi")
    assert item.tag == f"{{{NAMESPACE}}}SHOPITEM"
    assert (elements(item), warnings) == (elements(etree.fromstring(content.encode()).find("{*}SHOPITEM")), [])
    assert [each.text for each in item.iter("{*}VAL")] == ["1,7 l", "černá", "bílá"]


def test_an_offer_for_the_other_comparer_gets_its_carriers_and_not_foreign_elements(tmp_path):
    item, warnings = through(tmp_path, feed(MORE, "PPL", "BALIKOVNA_DEPOTAPI"), "zbozi")
    assert item.findtext("{*}DELIVERY/{*}DELIVERY_ID") == "CESKA_POSTA_BALIKOVNA"
    assert item.find("{*}HEUREKA_CPC") is None and item.findtext("{*}ISBN") == "123456789X"
    assert "Zboží.cz has no HEUREKA_CPC, so it is left out: K-1" in warnings
    assert "the category is Heureka's, and Zboží.cz has its own: K-1" in warnings


def test_an_unknown_element_is_named_and_never_published(tmp_path):
    more = "<PURCHASE_PRICE>412</PURCHASE_PRICE><EMPTY/><DESCRIPTION>a <b>b</b></DESCRIPTION>"
    item, warnings = through(tmp_path, feed(more, "</DELIVERY>", "<NOTE>x</NOTE></DELIVERY>"))
    assert b"412" not in etree.tostring(item)
    assert warnings == [
        "not imported, and so in no export: DELIVERY/NOTE, PURCHASE_PRICE",
        "imported as plain text, without the tags inside: DESCRIPTION",
    ]


WAY = "<DELIVERY><DELIVERY_ID>PPL</DELIVERY_ID><DELIVERY_PRICE>99</DELIVERY_PRICE></DELIVERY>"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (WAY, "", "Heureka requires DELIVERY,"),
        (WAY, "<DELIVERY/>", None),
        (WAY, WAY * 2, "each carrier once"),
        ("<DELIVERY_PRICE>99</DELIVERY_PRICE>", "", "needs a DELIVERY_ID, and a DELIVERY_PRICE"),
        ("<DELIVERY_ID>PPL</DELIVERY_ID>", "", "needs a DELIVERY_ID"),
        (">99<", ">99 Kč<", "a plain number"),
        (">PPL<", ">pošta<", "knows the carrier pošta"),
        (">0<", ">skladem<", "a number of days or a date"),
        (">0<", ">2027-02-01<", None),
        ("Konvice &", "x" * 200, "200 characters in PRODUCTNAME"),
        ("https://muj.example/k-1.jpg", "k 1.jpg", "IMGURL must be a whole web address"),
        ("4006381333931", "14006381333938", "one of 14 is left out"),
        ("<EAN>", "<CURRENCY>PLN</CURRENCY><EAN>", "the price is in PLN"),
    ],
)
def test_what_heureka_would_refuse_is_said(tmp_path, old, new, cause):
    _, warnings = through(tmp_path, feed("", old, new))
    assert [cause in each for each in warnings] == ([True] if cause else [])


@pytest.mark.parametrize(
    ("header", "cell", "written"), [("DELIVERY_DATE", "0", "0"), ("Dodací doba", "1.2.2027", "2027-02-01")]
)
def test_a_column_fills_the_delivery_date(tmp_path, header, cell, written):
    item, _ = through(tmp_path, f"Kód;{header}\nA;{cell}\n")
    assert (item.findtext("DELIVERY_DATE"), item.find("PARAM")) == (written, None)


def test_kept_elements_from_a_json_file_are_no_markup(tmp_path):
    (kettle,), _ = read_content(tmp_path, HEUREKA)
    damaged = replace(kettle, fields={"heureka.rest": '[{"tag": "GIFT", "attributes": {"a><b": ""}}]'})
    with pytest.raises(InputError, match="of K-1 is damaged"):
        export(tmp_path, "heureka", [damaged])
