"""Links by names and by the codes that pages share."""

from itertools import permutations

import pytest

from shopcrawl.shop.matching import naming
from tests.shop.goods import EAN, OTHER_EAN, page

NAME = "Monitor Zorvex ProLine GB2470HSU-W5"
PART = "90LM05A0-B02370"


def offer(name, gtin=None, **rows):
    return page(name, gtin, Hmotnost="128 g", **rows)


def links(staff):
    return {each["url"].removeprefix("https://"): (each["code"], each["method"]) for each in staff.json("matches")}


def decide(staff, code, address, answer):
    staff.run("review", "--product", code, "--page", f"https://{address}", answer, "--by", "tester")


def test_each_sibling_gets_its_own_page_and_says_why(staff_anywhere):
    staff = staff_anywhere
    staff.imports("Kód;Název", f"W;{NAME}", "B;Monitor Zorvex ProLine GB2470HSU-B5", "X;Konvice Varnela Duha")
    staff.crawl({f"one.example/{end}": offer(f"Zorvex ProLine GB2470HSU {end} monitor") for end in ("W5", "B5", "B1")})

    assert links(staff) == {"one.example/W5": ("W", "name"), "one.example/B5": ("B", "name")}
    assert staff.waiting() == []
    [link] = staff.json("matches", "W")
    assert "GB2470HSU" in link["why"] and link["probability"] >= 0.9 and link["why_reason"]
    assert staff.json("unmatched") == [{"code": "X", "name": "Konvice Varnela Duha", "candidates": []}]


@pytest.mark.parametrize("order", list(permutations(range(3)))[::2])
def test_one_sure_page_brings_those_with_its_codes_and_takes_them_along(staff, order):
    pages = [
        {"one.example/a": offer(NAME, EAN)},
        {"two.example/a": offer("Herní displej Zorvex", EAN, Kód_výrobce=PART)},
        {"three.example/a": offer("zorvex displej 90lm05a0 b02370")},
    ]
    staff.imports("Kód;Název", f"A;{NAME}")
    for number in order:
        staff.crawl(pages[number])
    assert links(staff) == {
        "one.example/a": ("A", "name"),
        "two.example/a": ("A", "tie"),
        "three.example/a": ("A", "tie"),
    }
    assert f"{PART} with https://two.example/a" in staff.run("matches").stdout

    decide(staff, "A", "one.example/a", "--reject")
    staff.crawl(pages[0])
    assert (links(staff), staff.settled(), staff.waiting()) == ({}, {}, [])


@pytest.mark.parametrize(
    "pages",
    [
        {"two.example/a": offer(f"Držák pro Zorvex {PART}")},
        {"two.example/a": offer("Displej", OTHER_EAN, Kód_výrobce=PART)},
        {"two.example/a": offer("Monitor Zorvex ProLine GB2470HSU-B5", EAN)},
        {"two.example/a": offer("Rychlovarná konvice Varnela", EAN)},
        {f"two.example/{size}": offer(f"Zorvex displej {size}", Kód_výrobce=PART) for size in ("malý", "velký")},
    ],
    ids=["accessory", "other barcode", "sibling with a copied barcode", "other thing", "code of several items"],
)
def test_a_shared_code_brings_no_page_that_something_speaks_against(staff, pages):
    staff.imports("Kód;Název;Zdroj", f"A;{NAME};https://one.example/a")
    staff.crawl({"one.example/a": offer(NAME, EAN, Kód_výrobce=PART), **pages})

    assert list(links(staff)) == ["one.example/a"]


def test_pages_that_fit_alike_are_one_question(staff_anywhere):
    staff = staff_anywhere
    staff.imports("Kód;Název", f"A;{NAME}")
    staff.crawl({"one.example/a": offer(NAME, EAN), "one.example/b": page(NAME, OTHER_EAN, Hmotnost="99 g")})
    [question] = staff.json("review")
    assert [each["url"] for each in question["options"]] == ["https://one.example/a", "https://one.example/b"]
    assert len(staff.json("unmatched")[0]["candidates"]) == 2

    staff.run("review", question["id"], "--pick", "2", "--by", "tester")
    assert (staff.settled(), staff.waiting()) == ({"A": (99, "single")}, [])

    decide(staff, "A", "one.example/b", "--reject")
    assert links(staff) == {"one.example/a": ("A", "name")}


def test_rejecting_a_question_refuses_all_its_pages(staff):
    staff.imports("Kód;Název", f"A;{NAME}")
    staff.crawl({"one.example/a": offer(NAME, EAN), "one.example/b": offer(NAME, OTHER_EAN)})

    staff.decide("match", "--reject")

    assert (links(staff), staff.waiting(), staff.json("unmatched")[0]["candidates"]) == ({}, [], [])


def test_a_product_that_finds_its_page_leaves_the_other_to_its_namesake(staff):
    staff.imports("Kód;Název", f"A;{NAME}", f"B;{NAME}")
    staff.crawl({"one.example/a": offer(NAME)})
    assert staff.waiting() == [("match", "A"), ("match", "B")]

    staff.crawl({"one.example/b": offer("Displej Zorvex")})
    decide(staff, "B", "one.example/b", "--accept")

    assert (links(staff), staff.waiting()) == ({"one.example/a": ("A", "name"), "one.example/b": ("B", "person")}, [])


def test_another_barcode_is_only_listed_as_near(staff):
    staff.imports("Kód;Název;EAN", f"A;{NAME};{EAN}")
    staff.crawl({"one.example/a": offer(NAME, OTHER_EAN)})

    [near] = staff.json("unmatched")[0]["candidates"]

    assert (links(staff), staff.waiting(), near["reason"]["code"]) == ({}, [], "matching.barcodes_differ")


@pytest.mark.parametrize(
    ("own", "theirs"),
    [
        ("Rychlovarná konvice", "Rychlovarná konvice"),
        ("Zorvex TK4500X", "Zorvex TK4500X Pro"),
        ("Zorvex TK4500X", "Pouzdro pro Zorvex TK4500X"),
        ("Zorvex Mini 10", "Zorvex Mini 20"),
    ],
)
def test_the_only_page_that_resembles_a_product_is_not_therefore_its_own(staff, own, theirs):
    staff.imports("Kód;Název", f"A;{own}")
    staff.crawl({"one.example/a": offer(theirs)})

    assert links(staff) == {}


def test_an_attribute_tells_a_products_variant(staff):
    staff.imports("Kód;Název;Barva", "A;Batoh Zorvex TK4500X;černá")
    staff.crawl({"one.example/a": offer("Batoh Zorvex TK4500X bílý")})
    assert links(staff) == {}

    staff.imports("Kód;Barva", "A;bílá")
    assert links(staff) == {"one.example/a": ("A", "name")}


def test_a_later_crawl_compares_only_the_names_that_changed(staff, monkeypatch):
    staff.imports("Kód;Název", f"A;{NAME}")
    staff.crawl({"one.example/a": offer(NAME)})
    compared, compare = [], naming.compared
    monkeypatch.setattr(naming, "compared", lambda *pair: compared.append(pair) or compare(*pair))

    staff.crawl({"one.example/a": page(NAME, None, Hmotnost="130 g")})
    assert (staff.settled(), compared) == ({"A": (130, "single")}, [])

    staff.crawl({"one.example/a": page("Monitor Zorvex ProLine GB2770QSU-B1", None, Hmotnost="140 g")})
    assert staff.settled() == {} and compared


def test_a_word_that_only_names_the_products_category_is_no_difference(staff):
    staff.imports(
        "Kód;Název;Značka;Kategorie",
        "G;Marpo Natural Farmland hovězí 12 kg;Marpo;Zvířata > Granule pro psy",
        "B;Pánská bunda Vrchol Guide modrá L;Vrchol;Oblečení > Bundy",
    )
    names = {
        "one.example/food": "Granule Marpo Dog Natural Farmland hovězí 12kg",
        "one.example/twin": "Granule Marpo Dog Natural Farmland hovězí 12kg dvojbalení",
        "two.example/jacket": "Kurtka męska Vrchol Guide niebieska L",
        "three.example/vest": "Kamizelka męska Vrchol Guide niebieska L",
    }
    staff.crawl({address: offer(name) for address, name in names.items()})

    assert links(staff) == {"one.example/food": ("G", "name"), "two.example/jacket": ("B", "name")}


@pytest.mark.parametrize(("domain", "is_asked"), [("two.example", False), ("maker.example", True), ("my.local", True)])
def test_a_product_with_a_source_is_offered_only_the_makers_page_and_the_shops_own_files(staff, domain, is_asked):
    staff.imports("Kód;Název;EAN", f"A;Tyčový mixér Zorvex SM 245;{EAN}")
    staff.crawl({"one.example/a": offer("Tyčový mixér Zorvex SM 245", EAN)})

    staff.crawl({f"{domain}/a": offer("Zorvex Stabmixer SM 245")})

    assert staff.waiting() == [("match", "A")] * is_asked
