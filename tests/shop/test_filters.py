"""Filters and printed values, from the page to the shop's files and back."""

import csv

import pytest
from lxml import etree

from tests.shop.test_several_values import page

CATALOG = """
parameters:
  diagonal: {name: Úhlopříčka, type: number, unit: in, filter: true, names: {heureka: Velikost displeje}}
  weight: {name: Hmotnost, type: number, unit: g}
  colour: {name: Barva, type: choice, choices: {černá: [black], šedá: []}}
  pivot: {name: Pivot, type: boolean}
  stand: {name: Podstavec}
"""


def stock(staff, pages, *own, columns="Úhlopříčka"):
    staff.write("data/catalog.yaml", CATALOG)
    found = (f"P{n};Vega;https://a.example/{n}" for n in range(len(pages)))
    staff.imports(f"code;name;source urls;{columns}", *found, *(f"O{n};Lyra;;{each}" for n, each in enumerate(own)))
    staff.crawl({f"a.example/{n}": each for n, each in enumerate(pages)})


def written(staff, format, *more):
    """Returns the warnings."""
    return staff.json("export", *(("--format", format) if format else ()), *more, "--output", "out")["warnings"]


def parameters(staff, tag, name="NAME"):
    found = {}
    for each in etree.parse(staff.root / "out").iter(tag):
        found.setdefault(each.findtext(name), []).extend(each.xpath("VALUE/text() | VAL/text()"))
    return found


def test_monitors_arrive_under_two_sizes(staff_anywhere):
    sizes = ['27"', "68,6 cm", "27,01 palce", '23,8"', "60,5 cm", '23,82"']
    stock(staff_anywhere, [page(Úhlopříčka=each, Hmotnost="1,2 lb", Barva="black", Pivot="ano") for each in sizes])
    written(staff_anywhere, "shoptet")
    assert parameters(staff_anywhere, "INFORMATION_PARAMETER") == {
        "Úhlopříčka": ["27 palců"] * 3 + ["23,8 palce"] * 3,
        "Barva": ["černá"] * 6,
        "Pivot": ["ano"] * 6,
    }
    assert parameters(staff_anywhere, "TEXT_PROPERTY") == {"Hmotnost": ["544 g"] * 6}


@pytest.mark.parametrize("format", ["csv", "jsonl", "shoptet", "shoptet-csv", "woocommerce", "heureka"])
def test_an_export_knows_its_rounded_values_again(staff, format):
    rows = [page(Úhlopříčka="69 cm", Hmotnost="1,2 lb"), page(Úhlopříčka="80 cm", Pivot="ne")]
    stock(staff, rows, '27";Ano', columns="Úhlopříčka;Pivot")
    written(staff, format)
    assert staff.json("import", "out")["echoes"] == 4
    assert [origin for _, origin in staff.settled("diagonal").values()].count("shop") == 1
    assert staff.exported("Pivot") == {"P0": "", "P1": "Ne", "O0": "Ano"}
    assert staff.waiting() == []


def test_an_edited_cell_is_the_shops_own_and_an_unrounded_one_is_not(staff):
    stock(staff, [page(Hmotnost="1,2 lb")] * 2)
    written(staff, "csv")
    staff.write("out", staff.read("out").replace("544 g", "545 g", 1).replace("544 g", "544,310844 g"))
    staff.run("import", "out")
    assert staff.settled() == {"P0": (545, "shop"), "P1": (544.310844, "single")}


def test_a_platform_has_its_own_name_for_all_products_but_no_private_column(staff):
    stock(staff, [page(Úhlopříčka="68,6 cm")], '24"')
    written(staff, "heureka")
    assert parameters(staff, "PARAM", "PARAM_NAME") == {"Velikost displeje": ['27"', '24"']}
    assert staff.exported("Úhlopříčka") == {"P0": '27"', "O0": '24"'}
    staff.run("columns", "--private", "Úhlopříčka")
    written(staff, "heureka")
    assert parameters(staff, "PARAM") == {}


def test_what_the_shop_filters_by_is_a_filter_for_new_values_too(staff):
    stock(staff, [page(Hmotnost="540 g")])
    staff.imports("code;pairCode;filteringProperty:Hmotnost", "O;;1,2 kg")
    written(staff, "shoptet-csv")
    rows = csv.DictReader(staff.read("out").splitlines(), delimiter=";")
    assert [row["filteringProperty:Hmotnost"] for row in rows] == ["0,54 kg", "1,2 kg"]


def test_a_feed_gets_a_filter_beside_its_own_text_property_and_only_once(staff):
    stock(staff, [page(Barva="šedá")])
    own = "<TEXT_PROPERTIES><TEXT_PROPERTY><NAME>Barva</NAME><VALUE>černá</VALUE></TEXT_PROPERTY></TEXT_PROPERTIES>"
    staff.write("out", f"<SHOP><SHOPITEM><CODE>P0</CODE></SHOPITEM><SHOPITEM><CODE>O</CODE>{own}</SHOPITEM></SHOP>")
    staff.run("import", "out")
    for _ in range(2):
        assert written(staff, None, "--into", "out") == []
        assert parameters(staff, "INFORMATION_PARAMETER") == {"Barva": ["šedá", "černá"]}
        assert parameters(staff, "TEXT_PROPERTY") == {"Barva": ["černá"]}


def test_foreign_text_and_a_split_filter_are_named(staff):
    texts = [("de", "Tischklemme"), ("de", "VESA ErgoStand"), ("cs", "výškově stavitelný"), ("cs", "Black")]
    pages = [page(Podstavec=text).replace("lang=cs", f"lang={language}") for language, text in texts]
    stock(staff, pages, '27"', "27 palců")
    foreign, split = written(staff, "csv")
    assert "foreign" in foreign and foreign.endswith(": Podstavec: Tischklemme of P0, Podstavec: Black of P3")
    assert split.endswith('Úhlopříčka (27" | 27 palců)')


def test_a_push_names_foreign_text(staff, local_table):
    stock(staff, [page(Podstavec="Tischklemme").replace("lang=cs", "lang=de")])
    local_table.sql("CREATE TABLE goods (sku TEXT PRIMARY KEY, foot TEXT)")
    staff.write("data/push.yaml", "table: goods\nkey: sku\ncolumns: {stand: foot}")
    (warning,) = staff.json("push", local_table.url, "--add")["warnings"]
    assert warning.endswith("foot: Tischklemme of P0")


def test_a_push_prints_text_cells_alike_and_keeps_the_digits_of_numbers(staff, local_table):
    stock(staff, [page(Úhlopříčka="68,6 cm", Hmotnost="1,2 lb")] * 2, '24"')
    local_table.sql(
        "CREATE TABLE goods (sku TEXT PRIMARY KEY, size TEXT, grams REAL)",
        "INSERT INTO goods VALUES ('P0', NULL, NULL), ('P1', '68,6 cm', NULL)",
    )
    mapping = "table: goods\nkey: sku\ncolumns: {diagonal: size, weight: {column: grams, unit: g}}"
    staff.write("data/push.yaml", mapping)
    assert staff.json("push", local_table.url)["conflicts"] == []
    assert local_table.sql("SELECT size, grams FROM goods") == [('27"', 544.310844), ("68,6 cm", 544.310844)]
