"""Variants reach every platform with their axes, whichever file they were imported from."""

import csv

import pytest
from lxml import etree

from tests.shop.formats.test_google import detail, rss
from tests.shop.test_filters import CATALOG, parameters, written
from tests.shop.test_several_values import page

SHEET = (
    "Kód;Název;Kód rodiče;Varianta: Velikost;Podstavec;Hmotnost;Marže v Kč",
    "V;Vega;;;kovový;;70",
    "V-S;Vega S;V;S;;100 g;70",
    "V-M;Vega M;V;M;;200 g;70",
    "L;Lyra;;;;300 g;70",
)
VARIANT = "<VARIANT><CODE>{}</CODE><PARAMETERS><PARAMETER><NAME>Barva</NAME><VALUE>{}</VALUE></PARAMETER></PARAMETERS></VARIANT>"  # noqa: E501
SHOPTET = (
    f"<SHOP><SHOPITEM><NAME>Vega</NAME><VARIANTS>{VARIANT.format('V/1', 'Černá')}{VARIANT.format('V/2', 'Zlatá')}"
    "</VARIANTS></SHOPITEM></SHOP>"
)


@pytest.fixture
def shop(staff):
    staff.write("data/catalog.yaml", CATALOG)
    return staff


def found(staff, path):
    return etree.parse(staff.root / "out").xpath(path)


def test_a_sheets_variants_stand_under_one_shoptet_item(shop):
    shop.imports(*SHEET)
    assert any("Hmotnost of V-S" in each for each in written(shop, "shoptet"))
    assert found(shop, "//SHOPITEM/NAME/text()") == ["Lyra", "Vega"]
    assert found(shop, "//VARIANT/CODE/text()") == ["V-S", "V-M"]
    assert parameters(shop, "PARAMETER") == {"Velikost": ["S", "M"]}
    assert parameters(shop, "TEXT_PROPERTY") == {"Hmotnost": ["300 g"], "Podstavec": ["kovový"]}


def test_a_variants_name_does_not_become_the_products(shop):
    shop.imports(SHEET[0], *SHEET[2:])
    written(shop, "shoptet")
    assert found(shop, "//SHOPITEM[VARIANTS]/NAME") == [] != found(shop, "//VARIANT")


def test_a_sheets_variants_reach_upgates_woocommerce_and_heureka(shop):
    shop.imports(*SHEET)
    written(shop, "upgates")
    assert found(shop, "//PRODUCT[CODE='V']//VARIANT//VALUE/text()") == ["S", "M"]
    written(shop, "heureka")
    assert found(shop, "//SHOPITEM[ITEMGROUP_ID='V']/ITEM_ID/text()") == ["V-S", "V-M"]
    written(shop, "woocommerce")
    titles = ("SKU", "Parent", "Attribute 1 value(s)", "Attribute 2 value(s)")
    rows = [[row[title] for title in titles] for row in csv.DictReader(shop.read("out").splitlines())]
    assert rows[1:] == [["V", "", "S, M", "kovový"], ["V-S", "V", "S", ""], ["V-M", "V", "M", ""]]


def test_variants_that_no_axis_tells_apart_stay_products(shop):
    shop.imports("code;parent code;variant: Velikost", "A;V;S", "B;V;S")
    assert any("do not tell the variants apart" in each for each in written(shop, "shoptet"))
    assert found(shop, "//SHOPITEM/CODE/text()") == ["A", "B"]


def test_shoptets_variants_are_one_group_for_heureka_and_have_no_parent_for_upgates(shop):
    shop.write("own.xml", SHOPTET)
    shop.run("import", "own.xml")
    written(shop, "heureka")
    first, second = found(shop, "//ITEMGROUP_ID/text()")
    assert first == second and first.isalnum()
    assert any("needs their parent's code" in each for each in written(shop, "upgates"))


def test_a_filtered_export_does_not_give_one_variants_value_to_all(shop):
    shop.imports(*SHEET)
    written(shop, "shoptet", "--where", "weight<150")
    assert found(shop, "//CODE/text()") == ["V-S", "V-M"]
    assert parameters(shop, "TEXT_PROPERTY") == {"Podstavec": ["kovový"]}
    written(shop, "heureka", "--where", "weight<150")
    assert found(shop, "//ITEM_ID/text()") == ["V-S"]


def test_found_values_are_spelled_as_the_axes_are(shop):
    shop.write("own.xml", SHOPTET.replace("Zlatá", "Černá", 1))
    shop.run("import", "own.xml")
    shop.imports("code;name;source urls", "A;Vega;https://a.example/1", "B;Vega;https://a.example/2")
    shop.crawl({"a.example/1": page(Barva="black", Pivot="ano"), "a.example/2": page(Barva="šedá", Pivot="ano")})
    assert not any("several ways" in each for each in written(shop, "shoptet"))
    assert parameters(shop, "INFORMATION_PARAMETER")["Barva"] == ["Černá", "Šedá"]


def test_a_batterys_weight_in_a_google_feed_settles_nothing(shop):
    shop.write("own.xml", rss(f"<g:id>V</g:id><title>Vrtačka</title>{detail('Baterie', 'Hmotnost', '400 g')}"))
    shop.run("import", "own.xml")
    assert shop.settled() == {}
    written(shop, "google")
    assert found(shop, "//*[local-name()='product_detail']/*/text()") == ["Baterie", "Hmotnost", "400 g"]
