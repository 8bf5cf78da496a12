"""Pages with variants or a series' models: from the store through matching and review to the export."""

from decimal import Decimal

import sqlalchemy as sa

from shopcrawl.extraction.findings import Finding
from shopcrawl.extraction.reading import ItemReading
from shopcrawl.store import Store
from shopcrawl.workspace import Workspace
from tests.shop.goods import ean, page

ADDRESS = "obchod.example/stan"
URL = f"https://{ADDRESS}"
BLACK, WHITE, RED = "černá", "bílá", "červená"
NUMBERS = {BLACK: 11, WHITE: 12, RED: 13}


def found(**texts):
    """A text that ends with a question mark is in doubt. A weight is in grams."""
    values = {}
    for key, given in texts.items():
        if given:
            text, relevance = given.rstrip("?"), 0.7 if given.endswith("?") else 1.0
            number = (
                Finding(text, relevance, numbers=(Decimal(text.split()[0]),), unit="g") if key == "weight" else None
            )
            values[key] = [number or Finding(text, relevance, value=text)]
    return values


def variant(color, *, shown=False, coded=True, size=None, **texts):
    own = {"name": "Stan Zorvex", "color": color, "material": "nylon", "weight": f"{NUMBERS[color]}00 g"}
    own["gtin"] = ean(NUMBERS[color]) if coded else None
    options = (("Barva", color), *([("Velikost", size)] if size else []))
    return ItemReading(f"{color}{size or ''}", found(**own | texts), "Stan Zorvex", options, shown)


def crawl(staff, *items, address=ADDRESS, shared=None):
    values = next((item.values for item in items if item.shown), shared or found(material="nylon"))
    staff.crawl({address: page("Stan Zorvex", None)}, items=list(items), values=values)


def crawl_single(staff, item):
    staff.crawl({ADDRESS: page("Stan Zorvex", None)}, items=[], values=item.values)


def settled(staff, parameter="color"):
    return {code: value for code, (value, _) in staff.settled(parameter).items()}


def listed(staff, parameter, *arguments):
    rows = staff.json("values", "--parameter", parameter, *arguments)
    return [(row["item"] and row["item"]["key"], row["text"], row["status"]) for row in rows]


def test_each_variant_gives_its_values_to_its_own_product(staff_anywhere):
    staff = staff_anywhere
    staff.imports(
        "code;name;ean;url",
        f"A;Stan Zorvex;{ean(12)};",
        f"B;Stan Zorvex černý;;{URL}",
        f"C;Stan Zorvex;;{URL}",
    )
    for shown in (BLACK, WHITE):
        crawl(staff, *(variant(color, shown=color == shown) for color in (BLACK, WHITE)))
        assert settled(staff) == {"A": WHITE, "B": BLACK}
        assert settled(staff, "material") == dict.fromkeys("ABC", "nylon")
        assert listed(staff, "color") == [(shown, shown, "accepted")]
        assert staff.json("review") == []
    assert listed(staff, "color", "--items") == [(BLACK, BLACK, "accepted"), (WHITE, WHITE, "accepted")]
    assert listed(staff, "color", "--items", "--where", "weight<1150 g") == [(BLACK, BLACK, "accepted")]
    assert [each["text"] for each in staff.json("history", URL, "weight", "--item", BLACK)] == ["1100 g"]
    assert [each["text"] for each in staff.json("history", URL, "material")] == ["nylon"]
    assert staff.json("history", "A", "weight")[0]["item"]["options"] == [["Barva", WHITE]]
    assert f"{URL} [{BLACK}]" in staff.run("values", "--items").stdout
    assert "names no single item" in staff.refusal("history", URL, "--item", "modrá")

    with Store(Workspace(staff.root).database_url) as store, store.database.reading() as connection:
        weights = "SELECT {} number FROM {} WHERE parameter = 'weight' ORDER BY number"
        assert connection.execute(sa.text(weights.format("", "parameter_values"))).all() == [(1200,)]
        rows = connection.execute(sa.text(weights.format("item, shown,", "shopcrawl_item_values"))).all()
        assert rows == [(BLACK, False, 1100), (WHITE, True, 1200)]
        assert [each.url for each in store.stored_pages("obchod.example")] == [URL]
        assert [each.text for each in store.known_values("obchod.example") if each.parameter == "color"] == [WHITE]


def test_an_address_gives_a_variant_only_if_the_product_tells_which(staff):
    staff.imports(
        "code;name;url;Velikost",
        f"named;Stan Zorvex bílý XL;{URL};",
        f"longer;Stan Zorvex bílý 2XL;{URL};",
        f"attribute;Stan Zorvex černý;{URL};S",
        f"preposition;Stan Zorvex bílý s předsíní;{URL};",
        f"two;Stan Zorvex černo-bílý XL;{URL};",
        f"ZX-0042;Stan Zorvex;{URL};",
        f"other;Stan Zorvex červený XL;{URL};",
    )
    items = [variant(color, size=size, coded=False) for color in (BLACK, WHITE) for size in ("S", "XL", "2XL")]
    items[2].values |= found(sku="ZX-0042")
    crawl(staff, *items)
    rows = staff.json("values", "--of", "shop", "--parameter", "material")
    assert {row["code"]: row["item"] and row["item"]["key"] for row in rows} == {
        "named": "bíláXL",
        "longer": "bílá2XL",
        "attribute": "černáS",
        "preposition": None,
        "two": None,
        "ZX-0042": "černá2XL",
    }
    assert staff.waiting() == [("match", "other")]
    staff.imports("code;Velikost", "attribute;XL")
    assert staff.json("history", "attribute", "material")[-1]["item"]["key"] == "černáXL"


def test_a_code_that_all_variants_have_tells_none_apart(staff):
    staff.imports("code;name;ean", f"A;Stan Zorvex;{ean(1)}", f"B;Stan Zorvex bílý;{ean(1)}")
    crawl(staff, variant(BLACK, shown=True, gtin=ean(1)), variant(WHITE, gtin=ean(1)))
    assert settled(staff, "weight") == {"B": 1200}
    assert settled(staff, "material") == {"A": "nylon", "B": "nylon"}


def test_a_variant_that_goes_leaves_nothing_to_its_sibling_and_returns(staff_anywhere):
    staff = staff_anywhere
    staff.imports("code;name;ean;url", f"A;Stan Zorvex;{ean(12)};{URL}")
    crawl(staff, variant(BLACK), variant(WHITE, shown=True), variant(RED))
    crawl(staff, variant(BLACK, shown=True))
    assert settled(staff) == {}
    assert {each["item"]["key"] for each in staff.json("review")} == {WHITE}
    crawl(staff, variant(WHITE), variant(BLACK, shown=True))
    assert settled(staff) == {"A": WHITE}
    assert staff.json("review") == []


def test_a_page_becomes_several_and_one_again(staff):
    staff.imports("code;name;url", f"W;Stan Zorvex bílý;{URL}")
    crawl_single(staff, variant(WHITE, coded=False))
    assert settled(staff) == {"W": WHITE}
    crawl(staff, variant(BLACK, shown=True, coded=False), variant(WHITE, coded=False))
    assert settled(staff) == {"W": WHITE} and staff.json("review") == []
    crawl_single(staff, variant(BLACK, coded=False))
    assert staff.settled("color") == {"W": (WHITE, "name")} and listed(staff, "color") == [(None, BLACK, "accepted")]
    [question] = staff.json("review")
    assert question["reason"]["code"] == "matching.one_variant_left"


def test_old_decisions_follow_the_product_and_not_the_page(staff):
    staff.imports("code;name;ean", f"B;Stan Zorvex;{ean(11)}", "X;Přístřešek Zorvex;")
    crawl_single(staff, variant(BLACK, weight="900 g"))
    staff.run("review", "--page", URL, "--parameter", "weight", "--correct", "950 g", "--by", "tester")
    crawl(staff, variant(WHITE, shown=True, weight="900 g"), variant(BLACK, weight="900 g"))
    assert settled(staff, "weight") == {"B": 950}
    assert listed(staff, "weight", "--items") == [(WHITE, "900 g", "review"), (BLACK, "900 g", "confirmed")]

    staff.run("review", "--page", URL, "--item", WHITE, "--product", "X", "--accept", "--by", "tester")
    assert settled(staff) == {"B": BLACK, "X": WHITE}
    crawl_single(staff, variant(BLACK, weight="900 g"))
    assert settled(staff) == {"B": BLACK}


def test_a_rejected_page_gives_none_of_its_variants(staff):
    staff.imports("code;name;ean", f"A;Stan Zorvex;{ean(12)}")
    crawl(staff, variant(BLACK, shown=True), variant(WHITE))
    staff.run("review", "--page", URL, "--product", "A", "--reject", "--by", "tester")
    assert settled(staff) == {} and staff.json("review") == []


def test_a_shared_doubt_is_asked_once_and_its_answer_holds_for_later_variants(staff_anywhere):
    staff = staff_anywhere
    for address in (ADDRESS, f"{ADDRESS}?variant=2"):
        crawl(staff, variant(BLACK, shown=True, material="nylon?"), variant(WHITE, material="nylon?"), address=address)
    staff.decide("page", "--correct", "polyamid")
    crawl(staff, *(variant(color, shown=color == BLACK, material="nylon?") for color in NUMBERS))
    rows = staff.json("values", "--items", "--parameter", "material")
    assert [(row["value"], row["status"]) for row in rows] == [("polyamid", "confirmed")] * 5


def test_addresses_with_the_same_variants_are_one_source(staff_anywhere):
    staff = staff_anywhere
    staff.imports("code;name;ean", f"A;Stan Zorvex;{ean(12)}", "B;Stan Zorvex černý;")
    price = {"price": [Finding("990 Kč", 1.0, numbers=(Decimal(990),), unit="CZK")]}
    for shown, weight in ((BLACK, "1100 g"), (WHITE, "1200 g")):
        items = [variant(color, shown=color == shown, weight=weight) for color in (BLACK, WHITE)]
        for item in items:
            item.values |= price
        crawl(staff, *items, address=f"{ADDRESS}-{NUMBERS[shown]}")
    assert staff.settled() == {"A": (1200, "single"), "B": (1100, "single")} and staff.json("review") == []
    assert [each["url"] for each in staff.json("values", "--of", "offers")] == [f"{URL}-12", f"{URL}-11"]
    staff.run("review", "--page", f"{URL}-12", "--item", BLACK, "--product", "B", "--reject", "--by", "tester")
    assert settled(staff, "weight") == {"A": 1200} and staff.json("review") == []


def test_a_series_model_is_matched_by_its_code_and_names_its_pdf_page(staff):
    staff.imports("code;name;brand;mpn", "A;Čerpadlo Zorvex ZP 40;Zorvex;ZP-40", "B;Čerpadlo Zorvex ZP 60;;")
    models = []
    for size in (25, 40, 60):
        values = found(name=f"Čerpadlo Zorvex ZP {size}", mpn=f"ZP {size}", brand="Zorvex")
        values["weight"] = [Finding(f"{size} g", 1.0, numbers=(Decimal(size),), unit="g", pdf_page=2)]
        models.append(ItemReading(f"ZP {size}", values, "Čerpadla Zorvex ZP"))
    crawl(staff, *models, address="maker.example/zp", shared=found(brand="Zorvex"))
    row, named = staff.json("values", "--of", "shop", "--parameter", "weight")
    assert (row["code"], row["numbers"], row["origin"], row["pdf_page"]) == ("A", [40], "primary", 2)
    assert (named["code"], named["item"]["key"], staff.json("review")) == ("B", "ZP 60", [])
    assert listed(staff, "weight") == [] and listed(staff, "brand") == [(None, "Zorvex", "accepted")]


def test_a_series_table_gives_each_product_its_own_model(staff):
    staff.imports("code;name;brand;mpn", "A;Čerpadlo Zorvex ZP 40;Zorvex;ZP-40", "B;Čerpadlo Zorvex ZP 60;Zorvex;ZP-60")
    table = """<html lang="cs"><h1>Čerpadla Zorvex ZP</h1><h2>Technické údaje</h2><table>
    <tr><th>Model<th>ZP-25<th>ZP-40<th>ZP-60<tr><th>Hmotnost<td>2 kg<td>3 kg<td>4 kg
    <tr><th>Rozměry<td>10 × 20 × 30 cm<td>11 × 20 × 30 cm<td>12 × 20 × 30 cm
    <tr><th>Materiál<td colspan="3">litina</table>"""
    staff.crawl({"maker.example/zp": table})
    assert settled(staff, "weight") == {"A": 3000, "B": 4000}
    assert settled(staff, "material") == {"A": "litina", "B": "litina"}


def test_a_heading_that_spells_the_shown_variant_hides_no_option(staff):
    staff.imports("code;name;url", f"A;Stan Zorvex 2 osoby;{URL}", f"B;Stan Zorvex 4 osoby;{URL}")
    items = []
    for count in (2, 4):
        size = f"{count} osoby"
        values = found(name=f"Stan Zorvex {size}", weight=f"{count}000 g")
        items.append(ItemReading(size, values, "Stan Zorvex 2 osoby", (("Velikost", size),), count == 2))
    crawl(staff, *items)
    assert settled(staff, "weight") == {"A": 2000, "B": 4000}


def test_a_variant_that_another_address_still_lists_raises_no_question(staff_anywhere):
    staff = staff_anywhere
    staff.imports("code;name;ean", f"A;Stan Zorvex;{ean(12)}")
    for address in (ADDRESS, f"{ADDRESS}-2"):
        crawl(staff, variant(BLACK), variant(WHITE), variant(RED), address=address)
    crawl(staff, variant(BLACK), variant(RED))
    assert staff.json("review") == []
    assert settled(staff) == {"A": WHITE}
