import csv
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from openpyxl import Workbook, load_workbook

from shopcrawl.base.errors import InputError
from shopcrawl.shop.formats.exporting import FORMATS, write_products
from shopcrawl.shop.formats.product import Attribute, ShopProduct
from shopcrawl.shop.formats.texts import clean
from tests.shop.formats.samples import HEUREKA, SHOPTET, WOOCOMMERCE, read, read_content, values


def export(folder, format, products):
    warnings, path = [], folder / f"out.{format}"
    columns = list(dict.fromkeys(attribute.name for product in products for attribute in product.attributes))
    assert write_products(format, path, lambda: iter(products), columns, warnings.append) == len(products)
    return path, warnings


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def with_attributes(product, *attributes):
    names = [attribute.name for attribute in attributes]
    return replace(product, attributes=(*(each for each in product.attributes if each.name not in names), *attributes))


WEIGHT = Attribute("Hmotnost", ("1 350 g",), parameter="weight", numbers=(Decimal(1350),), unit="g")
PIECES = [*"=+-@'\"\\|,; \n\t<>&", "]]>", "_x0041_", "1,5 kg", "Žluť", "🙂", "\x00", "\u2028", "007", "a"]
TEXTS = (st.lists(st.sampled_from(PIECES), max_size=6).map("".join) | st.text(max_size=8)).map(clean).filter(bool)
LINES = TEXTS.map(lambda text: " ".join(text.split()))
NAMES = LINES | st.sampled_from(["Cena", "EAN", "Výrobce", "URL 2", "Hodnota", "Parametr", "parameter: x", "pairCode"])
ATTRIBUTES = st.dictionaries(NAMES, st.lists(TEXTS, min_size=1, max_size=3, unique=True).map(tuple), max_size=4)


@pytest.mark.parametrize("format", [each for each in FORMATS if each not in ("shoptet-csv", "google", "upgates")])
@given(entries=st.dictionaries(LINES, st.tuples(TEXTS, ATTRIBUTES), min_size=1, max_size=3))
def test_every_format_reads_back_the_same(tmp_path_factory, format, entries):
    products = [
        ShopProduct(code, name, "4006381333931", attributes=tuple(Attribute(*each) for each in attributes.items()))
        for code, (name, attributes) in entries.items()
    ]
    back, warnings = read(export(tmp_path_factory.getbasetemp(), format, products)[0])
    assert {product.code: (product.name, values(product)) for product in back} == entries
    assert ({product.gtin for product in back}, warnings) == ({"4006381333931"}, [])


@pytest.mark.parametrize("format", ["csv", "xlsx", "jsonl"])
def test_our_own_formats_keep_the_rest_of_a_product(tmp_path, format):
    fields = {"price": "799", "availability": "skladem", "url": "https://muj.example/a"}
    urls = ("https://a.example/1,2", "https://b.example/")
    product = ShopProduct("A", "x", "036000291452", "Bublona", "007", "A > B", urls, fields=fields)
    assert replace(read(export(tmp_path, format, [product])[0])[0][0], place=None) == product


def test_text_from_pages_is_no_formula(tmp_path):
    texts = ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", "\r=1", "\x00=1"]
    products = [
        ShopProduct(text + str(n), text, attributes=(Attribute("=A1", (text,)),)) for n, text in enumerate(texts)
    ]
    for format, separator in (("csv", ";"), ("shoptet-csv", ";"), ("woocommerce", ",")):
        content = export(tmp_path, format, products)[0].read_text()
        assert content.startswith("\ufeff")
        cells = [cell for row in csv.reader(content.splitlines(), delimiter=separator) for cell in row if cell]
        assert not [cell for cell in cells if cell[0] in "=+-@\t\r"]
    sheet = load_workbook(export(tmp_path, "xlsx", products)[0]).active
    assert {(cell.data_type, cell.number_format) for row in sheet for cell in row if cell.value} == {("s", "@")}


@pytest.mark.parametrize("format", ["heureka", "zbozi", "shoptet"])
def test_text_from_pages_is_no_markup(tmp_path, format):
    product = ShopProduct("A", "</SHOPITEM>\x0b&\ud800\uffffx", attributes=(Attribute("<b>", ("a\x00b",)),))
    texts = set(etree.parse(export(tmp_path, format, [product])[0]).getroot().itertext())
    assert {"</SHOPITEM> &  x", "<b>", "a b"} <= texts


@pytest.mark.parametrize("format", FORMATS)
def test_a_failure_leaves_the_old_file(tmp_path, format):
    def products():
        yield ShopProduct("A")
        raise InputError("the database is gone")

    path = tmp_path / "out"
    path.write_text("old")
    with pytest.raises(InputError, match="is gone"):
        write_products(format, path, products, [], print)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_an_output_keeps_its_mode_and_link_and_a_bad_one_is_named(tmp_path):
    served = tmp_path / "served.csv"
    served.touch(0o640)
    (tmp_path / "out.csv").symlink_to(served)
    export(tmp_path, "csv", [ShopProduct("A")])
    assert (served.stat().st_mode & 0o777, read(served)[0][0].code) == (0o640, "A")
    with pytest.raises(InputError, match="cannot be written: No such file"):
        export(tmp_path / "nowhere", "csv", [])


def test_woocommerce_gets_back_all_attributes_and_no_cell_that_erases(tmp_path):
    kettle, shirt, small = read_content(tmp_path, WOOCOMMERCE)[0]
    # The numbers may be those of another attribute that the catalog also reads as the weight.
    kettle = with_attributes(kettle, replace(kettle.attributes[0], numbers=WEIGHT.numbers, unit="g"))
    color = Attribute("Barva", ("černá",))
    changed_axis = replace(small.attributes[1], values=("malé",))
    products = [kettle, with_attributes(shirt, WEIGHT, color), with_attributes(small, color, changed_axis)]
    path, warnings = export(tmp_path, "woocommerce", products)
    rows = [list(row.values()) for row in rows_of(path)]
    assert list(rows_of(path)[0])[:7] == ["ID", "Type", "SKU", "Name", "Parent", "Weight (kg)", "Attribute 1 name"]
    assert [row[:6] for row in rows] == [
        ["", "simple", "K-1", "Konvice", "", "1.25"],
        ["", "variable", "T", "Triko", "", "1.35"],
        ["12", "variation", "", "Triko - S", "T", "0.2"],
    ]
    assert [row[6:] for row in rows] == [
        ["Objem", "1\\,7 l", "1", "1", "", "Interní", "-5", "0", "0", ""],
        ["Velikost", "S, M", "1", "1", "M", "Barva", "černá", "1", "1", ""],
        ["Velikost", "S", "", "1", "", "", "", "", "", ""],
    ]
    assert warnings == ["a variation takes no attributes beside its axes, so these are not delivered: Barva of id:12"]


def test_woocommerce_columns_that_are_unknown_for_a_product_are_left_out(tmp_path):
    kettle = read_content(tmp_path, WOOCOMMERCE)[0][0]
    path, warnings = export(tmp_path, "woocommerce", [kettle, ShopProduct("X", attributes=(WEIGHT,))])
    assert list(rows_of(path)[0])[:2] == ["SKU", "Attribute 1 name"]
    assert [warning.rpartition(": ")[2] for warning in warnings] == ["X", "Weight (kg)"]


def test_heureka_gets_back_the_offer_and_says_what_is_missing(tmp_path):
    (kettle,), _ = read_content(tmp_path, HEUREKA)
    path, warnings = export(tmp_path, "heureka", [kettle])
    assert (replace(read(path)[0][0], place=kettle.place), warnings) == (kettle, [])

    path, warnings = export(
        tmp_path, "heureka", [ShopProduct("A/1", "x", "036000291452", fields={"price": "1 299 Kč"})]
    )
    assert [etree.parse(path).findtext(f"*/{tag}") for tag in ("EAN", "PRICE_VAT")] == ["0036000291452", "1299"]
    assert "only codes" in warnings[0] and "requires URL, IMGURL" in warnings[1]


def test_a_price_with_three_digits_after_its_comma_goes_out_only_from_a_numeric_cell(tmp_path):
    book = Workbook()
    for row in [("Kód", "Cena"), ("text", "1,299"), ("number", 99.825)]:
        book.active.append(row)
    book.save(tmp_path / "products.xlsx")

    path, warnings = export(tmp_path, "heureka", read(tmp_path / "products.xlsx")[0])

    assert [item.findtext("PRICE_VAT") for item in etree.parse(path).getroot()] == [None, "99.83"]
    assert "the price is not one clear number, so it is left out: text" in warnings


def test_shoptet_variants_stay_together_and_share_only_what_they_agree_on(tmp_path):
    kettle, small, medium = read_content(tmp_path, SHOPTET)[0]
    color, linen = Attribute("Barva", ("černá",)), replace(small.attributes[1], values=("len",))
    products = [with_attributes(small, color, WEIGHT, linen), kettle, with_attributes(medium, color)]
    path, warnings = export(tmp_path, "shoptet", products)
    back = read(path)[0]
    assert back[0].attributes == kettle.attributes
    assert values(back[1]) == {"Velikost": ("S",), "Materiál": ("bavlna",), "Barva": ("černá",)}
    tree = etree.parse(path)
    assert tree.xpath("//VARIANTS/VARIANT/CODE/text() | //DESCRIPTION/text()") == ["bio", "T/S", "T/M"]
    assert warnings[-1].endswith("Hmotnost of T/S, Materiál of T/S")
