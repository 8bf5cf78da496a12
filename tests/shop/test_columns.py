"""Private columns, and removing columns and products."""

import pytest

from tests.shop.formats.samples import HEUREKA, SHOPTET, WOOCOMMERCE
from tests.shop.goods import EAN, page

SHEET = ("Kód;EAN;Hmotnost;Nákupní cena (Kč);parametr: Dodavatel;Dárek", f"A;{EAN};150 g;777;Velkosklad;brašna")


def feeds(staff):
    """The text of each platform's file."""
    texts = []
    for format in ("heureka", "shoptet", "woocommerce"):
        staff.run("export", "--format", format, "--output", "feed")
        texts.append(staff.read("feed"))
    return texts


def published(staff, *values):
    """Those of the values that the feeds hold. All feeds must agree."""
    [found] = {tuple(value for value in values if value in text) for text in feeds(staff)}
    return list(found)


def test_a_sheets_own_column_is_private_until_it_is_published(staff_anywhere):
    staff, values = staff_anywhere, ("150 g", "777", "Velkosklad", "brašna")
    assert list(staff.imports(*SHEET)["private_columns"]) == ["Nákupní cena (Kč)", "Dodavatel", "Dárek"]
    assert published(staff, *values) == ["150 g"]
    assert staff.exported("Nákupní cena (Kč)") == {"A": "777"}

    assert "did you mean 'Dárek'" in staff.refusal("columns", "--publish", "Dodavatel", "--remove", "Dárky")
    listed = staff.json("columns", "--publish", "darek", "--private", "Hmotnost", "--remove", "Dodavatel")
    assert {each["name"]: each["public"] for each in listed} == {"Hmotnost": 0, "Nákupní cena (Kč)": 0, "Dárek": 1}
    staff.imports(*SHEET)
    assert published(staff, *values) == ["brašna"]


@pytest.mark.parametrize("format", ["csv", "xlsx", "jsonl"])
def test_a_round_trip_publishes_nothing_and_hides_nothing(staff, format):
    staff.imports(*SHEET)
    staff.write("feed.xml", HEUREKA)
    staff.run("import", "feed.xml")
    staff.run("export", "--format", format, "--output", "out")

    assert staff.json("import", "out")["unchanged"] == 2
    assert published(staff, "777", "Velkosklad", "Objem") == ["Objem"]
    staff.run("remove-products", "A")
    staff.run("import", "out")
    assert published(staff, "777", "Velkosklad", "Objem") == ["Objem"]


@pytest.mark.parametrize(
    ("content", "public", "private"),
    [
        (WOOCOMMERCE, "Interní", []),
        (SHOPTET, "Velikost", []),
        ("code;pairCode;textProperty;VO cena\nA;;Střih;777\n".replace("Střih", '"Střih;volný"'), "Střih", ["VO cena"]),
        ("SKU,Parent,Attribute 1 name,Attribute 1 value(s),VO cena\nA,T,Střih,volný,777\n", "Střih", ["VO cena"]),
    ],
    ids=["woocommerce", "shoptet", "shoptet sheet", "variation"],
)
def test_a_platforms_attributes_are_public_and_a_column_added_to_its_file_is_not(staff, content, public, private):
    staff.write("file", content)
    assert list(staff.json("import", "file")["private_columns"]) == private
    texts = feeds(staff)
    assert public in texts[0]
    assert "777" not in "".join(texts)


def test_a_private_parameter_is_not_added_to_the_shops_feed(staff):
    staff.imports("Kód;EAN;Materiál;VO cena", f"A;{EAN};;777", "B;;sklo;")
    staff.crawl({"maker.example/a": page(Hmotnost="128 g", Materiál="kov")})
    staff.run("columns", "--private", "Materiál")
    staff.write("feed.xml", "<SHOP><SHOPITEM><ITEM_ID>A</ITEM_ID></SHOPITEM></SHOP>")

    staff.run("export", "--into", "feed.xml")

    assert [text in staff.read("feed.xml") for text in ("128 g", "kov", "777")] == [True, False, False]


def test_a_removed_product_frees_its_page(staff_anywhere):
    staff = staff_anywhere
    staff.imports("Kód;EAN;Hmotnost", f"A;{EAN};150 g")
    staff.crawl({"maker.example/a": page(Hmotnost="128 g")})
    staff.decide("replacement", "--accept")
    staff.imports("Kód;EAN", f"B;{EAN}")

    assert "'X'" in staff.refusal("remove-products", "A", "X")
    assert staff.json("remove-products", "A") == {"removed": 1}
    assert (staff.settled(), staff.waiting()) == ({"B": (128, "primary")}, [])
