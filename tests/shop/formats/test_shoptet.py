"""Shoptet's files, held to what its schemas of August 2026 say."""

import csv
from dataclasses import replace

from lxml import etree

from shopcrawl.shop.formats.exporting import shoptet
from shopcrawl.shop.formats.product import Attribute, ShopProduct
from tests.shop.formats.samples import SHOPTET, read, read_content, values
from tests.shop.formats.test_export import export, with_attributes

DETAILS = {"CODE", "EAN", "LOGISTIC"}
CHILDREN = {
    "SHOP": {"SHOPITEM"},
    "SHOPITEM": {"NAME", "MANUFACTURER", "WARRANTY", "VISIBILITY", "TEXT_PROPERTIES", "INFORMATION_PARAMETERS"}
    | {"VARIANTS", *DETAILS},
    "TEXT_PROPERTIES": {"TEXT_PROPERTY"},
    "TEXT_PROPERTY": {"NAME", "VALUE", "DESCRIPTION"},
    "INFORMATION_PARAMETERS": {"INFORMATION_PARAMETER"},
    "INFORMATION_PARAMETER": {"NAME", "VALUE"},
    "VARIANTS": {"VARIANT"},
    "VARIANT": {"PARAMETERS", *DETAILS},
    "PARAMETERS": {"PARAMETER"},
    "PARAMETER": {"NAME", "VALUE"},
    "LOGISTIC": {"WEIGHT"},
}
VISIBLE = {"shoptet.visibility": "visible"}


def valid(path):
    tree = etree.parse(path)
    for node in tree.iter():
        assert {child.tag for child in node} <= CHILDREN.get(node.tag, set())
    assert not tree.xpath("//TEXT_PROPERTY[count(VALUE) != 1] | //SHOPITEM[VARIANTS and (CODE or LOGISTIC)]")
    return tree


def offer(folder, elements):
    (product,), warnings = read_content(folder, f"<SHOP><SHOPITEM><CODE>A</CODE>{elements}</SHOPITEM></SHOP>")
    return product.fields, [each for each in warnings if each.code != "import.one_way"]


def test_the_weight_is_inside_logistic_and_a_hidden_product_stays_hidden(tmp_path):
    feed = SHOPTET.replace("<NAME>Triko</NAME>", "<NAME>Triko</NAME><VISIBILITY>hidden</VISIBILITY>")
    path, warnings = export(tmp_path, "shoptet", read_content(tmp_path, feed)[0])
    assert valid(path).xpath("//LOGISTIC/WEIGHT/text() | //VISIBILITY/text()") == ["1.25", "hidden"]
    assert len(warnings) == 1 and "no VISIBILITY" in warnings[0] and warnings[0].endswith(": K-1")


def test_the_catalog_decides_what_is_a_filter(tmp_path):
    attributes = (
        Attribute("Barva", ("černá",), filter=True),
        Attribute("Konektory", ("USB", "HDMI"), {"slot": "filter"}, filter=False),
        Attribute("Materiál", ("len",), {"description": "bio"}, filter=True),
    )
    tree = valid(export(tmp_path, "shoptet", [ShopProduct("A", attributes=attributes)])[0])
    assert tree.xpath("//INFORMATION_PARAMETER/VALUE/text()") == ["černá", "len"]
    assert tree.xpath("//TEXT_PROPERTY/VALUE/text() | //DESCRIPTION/text()") == ["USB, HDMI", "len", "bio"]


def test_what_would_make_shoptet_refuse_the_file_is_left_out_and_named(tmp_path, monkeypatch):
    monkeypatch.setattr(shoptet, "MAX_ITEMS", 1)
    long = ShopProduct("B", "n" * 251, brand="b" * 201, attributes=(Attribute("p" * 251, ("1",)),), fields=VISIBLE)
    products = [ShopProduct("A" * 65), long, ShopProduct("C" * 64, "n" * 250, fields=VISIBLE)]
    path, warnings = export(tmp_path, "shoptet", products)
    assert [[child.tag for child in item] for item in valid(path).getroot()] == [
        ["VISIBILITY", "CODE"],
        ["NAME", "VISIBILITY", "CODE"],
    ]
    for warning, part in zip(warnings, ("up to 64", "only 250", "only 200", "automatic import"), strict=True):
        assert part in warning


def test_the_csv_has_a_column_for_each_axis_and_filter_and_reads_back(tmp_path):
    kettle, small, medium = read_content(tmp_path, SHOPTET)[0]
    more = Attribute("Teplota", ("-5 °C", "1; 2"), filter=True), Attribute("Objem", ("1,7 l",))
    path, warnings = export(tmp_path, "shoptet-csv", [with_attributes(kettle, *more), small, medium])
    header, *rows = csv.reader(path.read_text("utf-8-sig").splitlines(), delimiter=";")
    assert header[:4] == ["code", "pairCode", "name", "variant:Velikost"]
    assert header[4:] == ["filteringProperty:Barva", "filteringProperty:Teplota", "textProperty"]
    assert rows == [
        ["K-1", "", "Konvice", "", "černá", " -5 °C;1, 2", "Objem;1,7 l"],
        ["T/S", "1", "Triko", "S", "", "", "Materiál;bavlna"],
        ["T/M", "1", "Triko", "M", "", "", "Materiál;bavlna"],
    ]
    assert [warning.rpartition(": ")[2] for warning in warnings] == ["Teplota of K-1", "weight"]
    back = read(path)[0]
    assert values(back[0]) == {"Barva": ("černá",), "Teplota": ("-5 °C", "1, 2"), "Objem": ("1,7 l",)}
    assert valid(export(tmp_path, "shoptet", back)[0]).xpath("//VARIANT//VALUE/text()") == ["S", "M"]


def test_the_csv_writes_a_weight_with_a_comma(tmp_path):
    kettle = replace(read_content(tmp_path, SHOPTET)[0][0], gtin="4006381333931")
    text = export(tmp_path, "shoptet-csv", [kettle])[0].read_text("utf-8-sig")
    assert text.splitlines()[1] == "K-1;;Konvice;4006381333931;2 roky;1,25;černá"


def test_the_import_keeps_images_the_price_and_availability(tmp_path):
    texts = "<AVAILABILITY_IN_STOCK>Ihned</AVAILABILITY_IN_STOCK>"
    texts += "<AVAILABILITY_OUT_OF_STOCK>Do týdne</AVAILABILITY_OUT_OF_STOCK>"
    images = "<IMAGES><IMAGE>https://a.example/1</IMAGE><IMAGE>https://a.example/2</IMAGE></IMAGES>"
    assert offer(tmp_path, f"{images}{texts}<PRICE>100.10</PRICE><VAT>21</VAT><STOCK><AMOUNT>0</AMOUNT></STOCK>") == (
        {"price": "121.12", "availability": "Do týdne", "image": "https://a.example/1, https://a.example/2"},
        [],
    )
    stock = "<STOCK><WAREHOUSES><WAREHOUSE><VALUE>2</VALUE></WAREHOUSE></WAREHOUSES></STOCK>"
    assert offer(tmp_path, f"{stock}<PRICE>1</PRICE><PRICE_VAT>5</PRICE_VAT><VAT>21</VAT>") == (
        {"price": "5", "availability": "Skladem"},
        ["not imported, and so in no export: PRICE"],
    )
    fields, (warning,) = offer(tmp_path, "<PRICE>100</PRICE>")
    assert fields == {"price": "100", "shoptet.net_price": "100"} and "no VAT" in warning


def test_the_import_of_a_csv_keeps_them_too(tmp_path):
    header = (
        "code;pairCode;price;includingVat;percentVat;stock;availabilityInStock;defaultImage;image;productVisibility"
    )
    (product,), warnings = read_content(tmp_path, f"{header}\nA;;100,00;0;12;3;Ihned;a.jpg;b.jpg;visible")
    assert (product.fields, warnings) == ({"price": "112", "availability": "Ihned", "image": "a.jpg", **VISIBLE}, [])
