"""Lists, ratios and values within rows, from the page to the shop."""

import os

import pytest

from tests.shop.conftest import Table

CATALOG = """
parameters:
  ports:
    name: Konektory
    type: choice
    multiple: true
    choices: {HDMI: [], DisplayPort: [DP], VGA: [], USB: [], USB-C: []}
  hdmi: {name: Počet HDMI, type: number}
  contrast: {name: Kontrast, type: ratio}
  width: {name: Šířka, type: number, unit: cm}
  standing: {name: Hmotnost s podstavcem, type: number, unit: kg}
  colour: {name: Barva, type: choice, choices: {černá: [], šedá: []}}
"""


def page(**rows):
    cells = "".join(f"<tr><th>{label}<td>{value}" for label, value in (rows | {"Záruka": "2 roky"}).items())
    offer = "<p class=price>4 990 Kč</p><button>Do košíku</button>"
    return f"<html lang=cs><h1>Monitor Vega</h1>{offer}<h2>Parametry</h2><table>{cells}</table>"


def stock(staff):
    staff.write("data/catalog.yaml", CATALOG)
    staff.imports(
        "code;name;source urls;Konektory",
        "A;Vega;https://a.example/1 https://b.example/1;",
        "B;Lyra;;USB-C, vga",
    )
    rows = {"Rozměry (V x Š x H)": "45 x 61 x 20 cm", "Hmotnost": "5 kg (s podstavcem), 4 kg (bez podstavce)"}
    staff.crawl({"a.example/1": page(Konektory="2x HDMI, 1x DP, 4x USB", Kontrast="3 000:1", **rows)})
    staff.crawl({"b.example/1": page(Konektory="USB / DisplayPort / HDMI", Kontrast="3000 : 1")})
    return staff


@pytest.fixture
def shop(staff):
    return stock(staff)


def found(staff, condition):
    return sorted({row["code"] for row in staff.json("values", "--of", "shop", "--where", condition)})


def test_sources_agree_whatever_the_order_and_values_within_rows_arrive(shop):
    assert shop.settled("ports") == {"A": ("HDMI | DisplayPort | USB", "agreement"), "B": ("VGA | USB-C", "shop")}
    assert shop.settled("contrast") == {"A": ("3000:1", "agreement")}
    assert [shop.settled(key)["A"][0] for key in ("hdmi", "width", "standing")] == [2, 61, 5]
    assert shop.waiting() == []


def test_a_search_and_the_view_for_filters_see_each_value(staff_anywhere):
    shop = stock(staff_anywhere)
    conditions = ("ports=USB", "ports=usb-c", "ports=DP, HDMI", "ports=HDMI, VGA", "ports!=HDMI", "contrast>1000:1")
    assert [found(shop, each) for each in conditions] == [["A"], ["B"], ["A"], [], ["B"], ["A"]]
    database = Table(os.environ["SHOPCRAWL_DATABASE_URL"])
    query = "SELECT code, place, value FROM shopcrawl_filter_values WHERE parameter = '{}' ORDER BY code, place"
    assert database.sql(query.format("ports")) == [
        *(("A", 1, "HDMI"), ("A", 2, "DisplayPort"), ("A", 3, "USB")),
        *(("B", 1, "VGA"), ("B", 2, "USB-C")),
    ]
    assert database.sql(query.format("contrast")) == [("A", 1, "3000:1")]
    assert database.sql("SELECT COUNT(*) FROM shopcrawl_settled_values WHERE parameter = 'ports'") == [(2,)]


def test_an_export_has_each_value_and_comes_back_as_no_value_of_the_shop(shop):
    shop.run("export", "--format", "heureka", "--output", "feed.xml")
    assert "<PARAM_NAME>Konektory</PARAM_NAME><VAL>DisplayPort</VAL>" in shop.read("feed.xml")
    assert shop.exported("Konektory") == {"A": "HDMI | DisplayPort | USB", "B": "USB-C, vga"}
    for file in ("out.csv", "feed.xml"):
        shop.run("import", file)
        assert shop.settled("ports")["A"][1] == "agreement"


def test_a_push_writes_a_list_as_text_and_a_ratio_as_its_number(shop, local_table):
    local_table.sql("CREATE TABLE goods (sku TEXT PRIMARY KEY, ports TEXT, contrast INTEGER)")
    local_table.sql("INSERT INTO goods VALUES ('A', NULL, NULL), ('B', 'VGA; USB-C', NULL)")
    shop.write("data/push.yaml", "table: goods\nkey: sku\ncolumns: {ports: ports, contrast: contrast}")
    for _ in range(2):
        assert shop.json("push", local_table.url)["conflicts"] == []
    assert local_table.sql("SELECT * FROM goods") == [("A", "HDMI, DisplayPort, USB", 3000), ("B", "VGA; USB-C", None)]


def test_a_stored_value_follows_when_its_parameter_gets_several_values(staff):
    staff.write("data/catalog.yaml", "parameters:\n  ports: {name: Konektory}")
    staff.imports("code;name;source urls", "A;Vega;https://a.example/1")
    staff.crawl({"a.example/1": page(Konektory="VGA, HDMI", Kontrast="1000:1")})
    assert staff.settled("ports") == {"A": ("VGA, HDMI", "single")}
    staff.write("data/catalog.yaml", CATALOG)
    assert staff.settled("ports") == {"A": ("HDMI | VGA", "single")}


def test_an_unknown_choice_waits_until_the_catalog_has_its_spelling(shop):
    shop.crawl({"a.example/1": page(Barva="Vesmírný prach", Kontrast="3000:1")})
    [value] = shop.json("values", "--of", "pages", "--parameter", "colour")
    assert (value["status"], value["value"]) == ("review", None)
    assert value["reason"]["code"] == "value.unknown_choice"
    shop.write("data/catalog.yaml", CATALOG.replace("šedá: []", "šedá: [vesmírný prach]"))
    assert shop.settled("colour") == {"A": ("šedá", "single")}


def test_only_a_text_or_a_choice_has_several_values(staff):
    staff.write("data/catalog.yaml", "parameters:\n  weight: {type: number, multiple: true}\n")
    assert "only a text or a choice" in staff.refusal("values")
