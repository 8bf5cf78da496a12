import random

import pytest

from shopcrawl import Page, classify, extract_product, extract_products
from shopcrawl.extraction.pdf.worker import convert
from shopcrawl.extraction.products.items import find_items
from tests.pdfs import Wide, line, pdf, table, text, title

ROWS = [("Voltage", "230 V"), ("Power", "1200 W"), ("Colour", "black"), ("Weight", "1.2 kg")]
EDGES = (40, 190, 280, 370, 460, 550)
NAME = title("Kettle KT 200")


def read(*pages):
    return Page(convert(pdf(*pages)), "https://maker.example/sheet.pdf")


def models(page):
    return {product.name: dict(product.specs) for product in extract_products(page)}


@pytest.mark.parametrize("ruled", [True, False])
def test_two_tables_side_by_side_stay_apart(ruled):
    others = [("Width", "220 mm"), ("Height", "250 mm"), ("Protection", "IPX4"), ("Capacity", "1.7 l")]
    page = read(NAME + table(ROWS, (40, 160, 280), ruled=ruled) + table(others, (310, 430, 550), ruled=ruled))
    assert extract_product(page).specs == (*ROWS, *others)


def test_prose_beside_a_table_is_not_its_labels():
    prose = "".join(text(40, 111 + 16 * number, "it boils a lot of water in no time") for number in range(4))
    assert extract_product(read(NAME + prose + table(ROWS, (310, 430, 550)))).specs == tuple(ROWS)


def test_wrapped_cells_leaders_and_footnote_marks():
    page = read(
        NAME
        + (text(40, 100, "Weight without") + text(200, 100, "1.2 kg") + text(40, 109, "the base"))
        + (text(40, 124, "Material") + text(200, 124, "steel with") + text(200, 133, "a glass lid"))
        + (text(40, 148, "Voltage") + text(200, 148, "230") + text(214.4, 145, "1", size=5))
        + (text(40, 163, "Power" + "." * 26) + text(200, 163, "1200 W"))
    )
    assert dict(extract_product(page).specs) == {
        "Weight without the base": "1.2 kg",
        "Material": "steel with\na glass lid",
        "Voltage": "230",
        "Power": "1200 W",
    }


def test_a_page_that_lies_on_its_side_is_turned():
    page = read(
        f"q 0 1 -1 0 842 0 cm\n1 0 0 1 0 0 cm\n{text(40, 300, 'KT 200', 18)}{table(ROWS, (40, 160, 280), 340)}Q"
    )
    assert extract_product(page).specs == tuple(ROWS)


def test_a_bound_is_not_given_as_the_value():
    rows = [
        ("Parameter", "Symbol", "Min", "Max", "Unit"),
        ("Voltage", "U", "3", "40", "V"),
        ("Current", "I", "", "2", "A"),
    ]
    specs = extract_product(read(NAME + table(rows, EDGES, ruled=True))).specs
    assert specs == (("Voltage (Min)", "3 V"), ("Voltage (Max)", "40 V"), ("Current (Max)", "2 A"))


@pytest.mark.parametrize("ruled", [True, False])
@pytest.mark.parametrize("seed", range(8))
def test_merged_cells_go_to_their_own_models_only(seed, ruled):
    chance, names = random.Random(seed), ["AQ-100", "AQ-200", "AQ-300", "AQ-400"]
    rows, wanted = [("Model", *names)], {name: {} for name in names}
    for label in ("Power", "Weight", "Width", "Height", "Depth", "Flow"):
        widths = chance.choice([(1, 1, 1, 1), (4,), (2, 2), (3, 1), (1, 3), (1, 2, 1), (2, 1, 1)])
        cells = [Wide(str(chance.randrange(10, 9999)), width) for width in widths]
        rows.append((label, *cells))
        for name, value in zip(names, (cell.words for cell in cells for _ in range(cell.columns)), strict=True):
            wanted[name][label] = value
    assert models(read(title("Pumps AQ") + table(rows, EDGES, ruled=ruled, centred=True))) == wanted


def test_a_value_amid_three_unruled_columns_is_doubted():
    rows = [("Model", "AQ-100", "AQ-200", "AQ-300"), ("Power", "1 W", "2 W", "3 W"), ("Weight", "", "9 kg", "")]
    items = read(title("Pumps") + table(rows, EDGES[:5], centred=True)).once(find_items)
    doubts = [{row.label: row.doubt and row.doubt.code for row in item.rows} for item in items]
    assert doubts == [{"Power": None, "Weight": "series.unsure_column"}] * 3


def test_a_gap_inside_a_ruled_cell_parts_no_models():
    rows = [
        ("Model", "AQ-100", "AQ-200", "AQ-300"),
        ("Power", "1 W", "2 W", "3 W"),
        ("Flow", "1 l", "2 l", "3 l"),
        ("Start", Wide("1 s at 230 V" + " " * 25 + "2 s at 115 V", 3)),
        ("Weight", "8 kg", "", ""),
    ]
    found = models(read(title("Pumps") + table(rows, EDGES[:5], ruled=True)))
    assert {specs["Start"] for specs in found.values()} == {"1 s at 230 V 2 s at 115 V"}
    assert [specs.get("Weight") for specs in found.values()] == ["8 kg", None, None]


def test_a_cell_merged_downwards_is_shared():
    drawn = table([("Model", "Power", "Voltage"), ("AQ-100", "1 W"), ("AQ-200", "2 W")], EDGES[:4])
    drawn += "".join(line(x, 100, x, 148) for x in EDGES[:4]) + "".join(line(40, y, 370, y) for y in (100, 116, 148))
    page = read(title("Pumps") + drawn + line(40, 132, 280, 132) + text(283, 135, "230 V"))
    assert models(page) == {
        "AQ-100": {"Power": "1 W", "Voltage": "230 V"},
        "AQ-200": {"Power": "2 W", "Voltage": "230 V"},
    }


def test_a_page_for_each_model():
    def sheet(name, power):
        return title("Kettle") + table([("Colour", "black"), ("Model", name), ("Power", power), ROWS[3]], EDGES[:3])

    found = models(read(sheet("KT-100", "900 W"), sheet("KT-200", "1200 W")))
    assert {name: specs["Power"] for name, specs in found.items()} == {"KT-100": "900 W", "KT-200": "1200 W"}


def test_accessories_are_not_the_models_of_a_datasheet():
    extras = [("Code", "Name", "Weight"), ("ZA-1001", "Filter", "20 g"), ("ZA-1002", "Lid", "90 g")]
    heading = text(40, 240, "Accessories", 12, bold=True)
    page = read(NAME + table(ROWS, EDGES[:3]) + heading + table(extras, EDGES[:4], top=250, ruled=True))
    assert models(page) == {"Kettle KT 200": dict(ROWS)}


@pytest.mark.parametrize(
    ("kind", "wanted"),
    [
        ("Návod k použití", "other"),
        ("Bedienungsanleitung", "other"),
        ("SAFETY DATA SHEET", "other"),
        ("Všeobecné obchodní podmínky", "other"),
        ("Technický list", "product"),
        ("Manual call point", "product"),
    ],
)
def test_only_a_datasheet_is_a_product(kind, wanted):
    closing = text(40, 400, "See the user manual and our terms and conditions before you use it for the first time.")
    assert classify(read(NAME + text(40, 75, kind, 12) + table(ROWS, EDGES[:3]) + closing)) == wanted


def test_a_list_of_models_goes_on_after_a_page_break():
    rows = [(f"SH15{teeth}", str(teeth), f"{2 * teeth} mm") for teeth in range(10, 16)]
    first = title("Gears") + table([("Code", "Teeth", "Diameter"), *rows[:3]], EDGES[:4])
    found = models(read(first, table(rows[3:], EDGES[:4])))
    assert found == {code: {"Teeth": teeth, "Diameter": diameter} for code, teeth, diameter in rows}


def test_labels_above_their_values_in_two_columns():
    rows = [*ROWS, ("Width", "220 mm"), ("Height", "250 mm")]
    places = [(x, y) for x in (40, 300) for y in (100, 130, 160)]
    drawn = (text(x, y, a, bold=True) + text(x, y + 11, b) for (x, y), (a, b) in zip(places, rows, strict=True))
    assert extract_product(read(NAME + "".join(drawn))).specs == tuple(rows)


def test_ratings_are_rows_and_packagings_are_no_models():
    parts = [("Part number", "Package", "Qty"), ("KT200D", "Box", "25"), ("KT200P", "Tray", "50")]
    heading = text(40, 90, "Maximum ratings", 12, bold=True)
    page = read(NAME + heading + table(ROWS, EDGES[:3]) + table(parts, EDGES[:4], top=300, ruled=True))
    assert models(page) == {"Kettle KT 200": dict(ROWS)}


@pytest.mark.parametrize(
    ("words", "bold", "is_own"),
    [
        ("Accessories: stand ST-1", True, False),
        ("Accessories: a filter", False, True),
        ("Battery type: AA", True, True),
    ],
)
def test_a_heading_with_a_colon_keeps_an_accessorys_rows_from_the_product(words, bold, is_own):
    more = text(40, 220, words, bold=bold) + table([("Length", "140 mm"), ("Material", "steel")], (40, 160, 280), 240)
    specs = dict(extract_product(read(NAME + table(ROWS, (40, 160, 280)), more)).specs)
    assert specs["Power"] == "1200 W"
    assert ("Length" in specs) == is_own
