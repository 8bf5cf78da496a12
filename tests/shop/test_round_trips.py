"""What an export gives out, and what becomes of it when it is imported again."""

import pytest

from tests.shop.goods import EAN, page

ROWS = {"Hmotnost": "1 lb", "Rozměry": "10,5 x 6 x 2 cm", "Barva": "black", "Materiál": "=kov, <sklo> | plast"}
WOOCOMMERCE = "SKU,Name,Source,Weight (kg),Attribute 1 name,Attribute 1 value(s),Attribute 1 visible"


def origins(staff):
    return {each["parameter"]: each["origin"] for each in staff.json("values", "--of", "shop")}


@pytest.mark.parametrize("format", ["csv", "xlsx", "jsonl", "heureka", "zbozi", "shoptet", "upgates", "woocommerce"])
def test_an_unchanged_export_makes_no_value_the_shops_own(staff, format):
    staff.imports(WOOCOMMERCE, "A,Zorvex Mini 10,https://one.example/a,,,,")
    staff.crawl({"one.example/a": page(**ROWS)})
    before = origins(staff)
    staff.run("export", "--format", format, "--output", "out")

    result = staff.json("import", "out")

    assert before == dict.fromkeys(("weight", "size", "color", "material", "gtin"), "single")
    assert (origins(staff), result["echoes"], result["warnings"]) == (before, 5, [])


def test_an_edited_cell_is_the_shops_own_and_an_outdated_one_is_not(staff_anywhere):
    staff = staff_anywhere
    staff.imports("Kód;EAN", f"A;{EAN}")
    staff.crawl({"one.example/a": page(Hmotnost="128 g", Materiál="kov")})
    staff.run("export", "--output", "out.csv")
    staff.write("out.csv", staff.read("out.csv").replace("kov", "ocel"))
    staff.crawl({"one.example/a": page(Hmotnost="130 g", Materiál="kov")})

    [warning] = staff.json("import", "out.csv")["warnings"]

    assert "Hmotnost of A" in warning
    assert (staff.settled(), staff.settled("material")) == ({"A": (130, "single")}, {"A": ("ocel", "shop")})


def test_a_value_that_no_sheet_gave_out_is_the_shops_own(staff):
    staff.imports("Kód;EAN", f"A;{EAN}")
    staff.crawl({"one.example/a": page(Hmotnost="128 g")})
    staff.run("export", "--format", "heureka", "--output", "feed")
    staff.imports("Kód;Hmotnost", "A;128 g")
    assert staff.settled() == {"A": (128, "shop")}


def test_an_export_of_crawled_pages_makes_no_value_the_shops_own(staff):
    staff.crawl({"one.example/a": page(**ROWS)})
    staff.run("export", "--output", "out.xlsx")
    for _ in range(2):
        staff.run("import", "out.xlsx")
        assert list(origins(staff).values()) == ["single"] * 5


def test_a_crawled_value_keeps_what_the_platform_has_set_for_it(staff):
    staff.imports("Kód;EAN", f"A;{EAN}")
    staff.crawl({"one.example/a": page(Materiál="kov")})
    assert staff.exported("Attribute 1 visible", "woocommerce") == {"A": "1"}

    staff.imports(WOOCOMMERCE, "A,,,,Materiál,kov,0")

    assert staff.exported("Attribute 1 visible", "woocommerce") == {"A": "0"}
    assert staff.settled("material") == {"A": ("kov", "single")}


def test_an_export_says_when_it_holds_fewer_values_than_the_last(staff_anywhere):
    staff = staff_anywhere
    staff.imports("Kód;EAN;VO cena", f"A;{EAN};777")
    staff.crawl({"one.example/a": page(Hmotnost="128 g", Materiál="kov")})
    staff.write("feed.xml", "<SHOP><SHOPITEM><ITEM_ID>A</ITEM_ID></SHOPITEM></SHOP>")

    def fewer():
        ways = (["--format", "csv"], ["--format", "shoptet"], ["--into", "feed.xml"])
        warnings = (text for way in ways for text in staff.json("export", *way, "--output", "out")["warnings"])
        return [text.partition("(")[2] for text in warnings if "fewer values" in text]

    assert fewer() == []
    staff.crawl({"one.example/a": page(Materiál="kov")})
    assert fewer() == [f"{now}, not {now + 1}); check: Hmotnost (-1)" for now in (3, 2, 1)]
    assert fewer() == []
