import pytest

from tests.shop.goods import CATALOG, EAN, OTHER_EAN, page

MAPPING = "table: goods\nkey: sku\ncolumns:\n  weight: {column: grams, unit: g}\n"


def prepare(staff, table, grams="NULL"):
    table.sql(
        "CREATE TABLE goods (sku VARCHAR(20) PRIMARY KEY, grams INTEGER)",
        f"INSERT INTO goods VALUES ('A', {grams}), ('X', 7)",
    )
    staff.write("data/push.yaml", MAPPING)
    staff.imports("Kód;EAN", f"A;{EAN}", f"B;{OTHER_EAN}")
    weigh(staff, "128 g")


def weigh(staff, text):
    staff.crawl({"maker.example/a": page(**{"Hmotnost": text} if text else {})})


def grams(table):
    return dict(table.sql("SELECT sku, grams FROM goods"))


def test_a_push_follows_the_pages_until_someone_else_changes_the_cell(staff_anywhere, table):
    staff = staff_anywhere
    prepare(staff, table)
    assert "Would change 1 cell" in staff.run("push", table.url, "--dry-run").stdout
    assert grams(table) == {"A": None, "X": 7}

    assert staff.json("push", table.url)["missing"] == ["B"]
    weigh(staff, "130 g")
    staff.run("push", table.url)
    assert grams(table) == {"A": 130, "X": 7}

    table.sql("UPDATE goods SET grams = 135 WHERE sku = 'A'")
    assert len(staff.json("push", table.url, "--dry-run")["conflicts"]) == 1
    assert staff.waiting() == []
    staff.run("push", table.url)
    assert (grams(table)["A"], staff.waiting()) == (135, [("push", "A")])

    staff.decide("push", "--accept")
    staff.run("push", table.url)
    assert (grams(table)["A"], staff.waiting()) == (130, [])


@pytest.mark.parametrize(
    ("answer", "cell", "settled"),
    [(["--reject"], 135, 128), (["--pick", 2], 135, 135), (["--correct", "0,14 kg"], 140, 140)],
)
def test_a_difference_is_asked_about_once(staff, local_table, answer, cell, settled):
    prepare(staff, local_table, 135)
    staff.run("push", local_table.url)

    staff.decide("push", *answer)
    staff.run("push", local_table.url)

    assert (grams(local_table)["A"], staff.settled()["A"][0], staff.waiting()) == (cell, settled, [])


@pytest.mark.parametrize("change", ["cell", "page"])
def test_leave_to_overwrite_is_only_for_the_values_that_were_shown(staff, local_table, change):
    prepare(staff, local_table, 135)
    staff.run("push", local_table.url)
    staff.decide("push", "--accept")
    if change == "cell":
        local_table.sql("UPDATE goods SET grams = 136 WHERE sku = 'A'")
    else:
        weigh(staff, "129 g")

    assert staff.json("push", local_table.url)["changes"] == []
    assert staff.waiting() == [("push", "A")]


def test_an_imported_value_is_overwritten_only_after_review(staff, local_table):
    prepare(staff, local_table, 150)
    staff.imports("Kód;Hmotnost", "A;0,15 kg")
    assert staff.json("push", local_table.url)["changes"] == []

    staff.decide("replacement", "--accept")
    staff.run("push", local_table.url)
    assert grams(local_table)["A"] == 128

    local_table.sql("UPDATE goods SET grams = 150 WHERE sku = 'A'")
    staff.run("push", local_table.url)
    assert (grams(local_table)["A"], staff.waiting()) == (150, [("push", "A")])


def test_a_withdrawn_value_stays_in_the_table_and_is_reported(staff, local_table):
    prepare(staff, local_table)
    staff.run("push", local_table.url)
    weigh(staff, None)

    assert staff.json("push", local_table.url)["withdrawn"] == [{"code": "A", "parameter": "weight", "pushed": "128 g"}]
    assert grams(local_table)["A"] == 128


def test_the_unit_of_a_numeric_column_never_comes_from_the_catalog(staff, local_table):
    prepare(staff, local_table)
    staff.write("data/catalog.yaml", CATALOG.replace("unit: g}", "unit: kg}"))
    staff.run("push", local_table.url)
    assert grams(local_table)["A"] == 128

    staff.write("data/push.yaml", "table: goods\nkey: sku\ncolumns: {weight: grams}")
    assert "weight: {column: grams, unit: kg}" in staff.refusal("push", local_table.url)
