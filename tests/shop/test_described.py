"""Values from names and descriptions, the shop's own and the pages'."""

import pytest

CATALOG = """
parameters:
  volume: {name: Objem, type: number, unit: ml}
  colour: {name: Barva, type: choice, choices: [růžová, bílá]}
  width: {name: Šířka, type: number, unit: cm}
  lid: {name: Víko, type: boolean}
"""
HEADER = "code;name;description;source urls;Barva"


def page(name, rows=""):
    offer = "<p class=price>199 Kč</p><button>Do košíku</button>"
    table = f"<h2>Parametry</h2><table><tr><th>Záruka<td>2 roky{rows}</table>"
    return f"<html lang=cs><title>{name}</title><h1>{name}</h1>{offer}{table}"


@pytest.fixture
def shop(staff):
    staff.write("data/catalog.yaml", CATALOG)
    staff.imports(
        HEADER,
        "A;Dóza 0,8 l růžová;Dóza o šířce 12 cm.;https://a.example/a;",
        "B;Dóza růžová;;https://a.example/b https://b.example/b;bílá",
    )
    return staff


def test_an_import_alone_settles_them_under_their_own_origin(shop):
    assert shop.settled("colour") == {"A": ("růžová", "name"), "B": ("bílá", "shop")}
    assert shop.settled("width") == {"A": (12, "description")}
    [volume] = shop.json("values", "--of", "shop", "--parameter", "volume")
    assert (volume["text"], volume["numbers"], volume["url"]) == ("0,8 l", [800], None)
    assert shop.json("review") == []


def test_they_follow_the_name_and_never_become_the_shops_own(shop):
    assert shop.exported("Objem")["A"] == "800 ml"
    shop.run("import", "out.csv")
    assert shop.settled("volume") == {"A": (800, "name")}
    shop.imports("code;name", "A;Dóza 1,2 l")
    assert shop.settled("volume") == {"A": (1200, "name")}


def test_a_row_wins_with_no_question(shop):
    shop.crawl({"a.example/a": page("Dóza 0,8 l růžová", "<tr><th>Objem<td>750 ml<tr><th>Výbava<td>víko, těsnění")})
    assert shop.settled("volume") == {"A": (750, "single")}
    assert shop.settled("lid") == {"A": ("yes", "single")}
    assert shop.waiting() == []


def test_pages_names_fill_a_gap_while_they_agree(shop):
    shop.crawl({"a.example/b": page("Dóza 0,5 l růžová")})
    assert shop.settled("volume")["B"] == (500, "single")
    shop.crawl({"b.example/b": page("Dóza 0,6 l")})
    assert "B" not in shop.settled("volume")
    assert shop.settled("colour")["B"] == ("bílá", "shop")
    assert shop.waiting() == []


def test_a_person_can_reject_one(shop):
    shop.run("review", "--product", "A", "--parameter", "volume", "--reject", "--by", "tester")
    shop.imports("code;name", "A;Dóza Vega 0,8 l")
    assert shop.settled("volume") == {}
