import pytest

from tests.shop.goods import CATALOG, EAN, ean, page


@pytest.fixture
def staff(staff):
    staff.imports("Kód;EAN", f"A;{EAN}")
    return staff


def say(staff, label="Hmotnost", **texts):
    """What each site prints; None for nothing."""
    staff.crawl({f"{site}.example/a": page(**{label: text} if text else {}) for site, text in texts.items()})


def test_a_person_outranks_the_manufacturer_who_outranks_the_shops(staff_anywhere):
    staff = staff_anywhere
    staff.imports("Kód;EAN", f"A;{EAN}")
    say(staff, one="140 g", two="0,14 kg")
    assert staff.settled() == {"A": (140, "agreement")}

    say(staff, maker="128,5 g")
    assert (staff.settled(), staff.waiting()) == ({"A": (128.5, "primary")}, [])

    staff.run("review", "--product", "A", "--parameter", "hmotnost", "--correct", "0,13 kg", "--by", "tester")
    say(staff, maker="128,5 g")
    assert (staff.settled(), staff.waiting()) == ({"A": (130, "person")}, [])

    say(staff, maker="145 g")
    assert (staff.settled(), staff.waiting()) == ({"A": (130, "person")}, [("changed", "A")])
    staff.decide("changed", "--reject")
    assert (staff.settled(), staff.waiting()) == ({"A": (130, "person")}, [])
    assert [(each["event"], each["value"], each["url"]) for each in staff.json("history", "A", "weight")][:2] == [
        ("settled", "140 g", "https://one.example/a"),
        ("settled", "128,5 g", "https://maker.example/a"),
    ]


@pytest.mark.parametrize(
    ("label", "key", "one", "two", "settled"),
    [
        ("Hmotnost", "weight", "1,2 kg", "1234 g", 1234),
        ("Hmotnost", "weight", "1 lb", "454 g", 454),
        ("Hmotnost", "weight", "1,20 kg", "1234 g", None),
        ("Hmotnost", "weight", "1 kg", "1,4 kg", None),
        ("Rozměry", "size", "10 x 6 x 2 cm", "100 × 60 × 20 mm", 100),
        ("Rozměry", "size", "10 x 6 x 2 cm", "100 × 60 × 30 mm", None),
        ("Barva", "color", "Black", "černá", "černá"),
        ("Materiál", "material", "ABS-plast", "abs plast", "ABS-plast"),
        ("Materiál", "material", "guma do -5 °C", "guma do 5 °C", None),
    ],
)
def test_values_agree_after_conversion_and_rounding(staff, label, key, one, two, settled):
    say(staff, label, one=one, two=two)

    assert staff.settled(key) == ({"A": (settled, "agreement")} if settled else {})
    assert staff.waiting() == ([] if settled else [("conflict", "A")])


def test_a_site_that_becomes_primary_ends_a_conflict(staff):
    say(staff, one="128 g", two="340 g", three="340 g")
    assert staff.waiting() == [("conflict", "A")]

    staff.site("one.example", "source: primary\n")

    assert (staff.settled(), staff.waiting()) == ({"A": (128, "primary")}, [])


@pytest.mark.parametrize("site", ["maker", "two"])
def test_a_value_does_not_win_because_its_rival_has_left_its_page(staff, site):
    say(staff, one="340 g", **{site: "128 g"})

    say(staff, **{site: None})
    assert (staff.settled(), staff.waiting()) == ({}, [("conflict", "A")])

    staff.decide("conflict", "--pick", 2)
    assert (staff.settled(), staff.waiting()) == ({"A": (128, "person")}, [])


def test_a_shop_does_not_win_while_the_manufacturers_value_is_in_doubt(staff):
    staff.crawl({"maker.example/a": page(Hmotnost="128 g / 135 g")})
    say(staff, one="340 g")

    assert (staff.settled(), staff.waiting()) == ({}, [("conflict", "A")])


def test_a_rival_that_a_person_rejects_on_its_page_no_longer_counts(staff):
    say(staff, one="340 g", two="128 g")
    say(staff, two=None)

    staff.decide("page", "--reject")

    assert (staff.settled(), staff.waiting()) == ({"A": (340, "single")}, [])


def test_a_value_that_has_left_one_page_stands_on_another(staff):
    say(staff, maker="128 g", one="128 g", two="128 g")
    say(staff, maker=None)
    assert (staff.settled(), staff.waiting()) == ({"A": (128, "agreement")}, [])

    say(staff, one=None, two=None)
    assert staff.settled() == {}
    assert staff.json("history", "A", "weight")[-1]["event"] == "withdrawn"


def test_an_outlier_in_its_category_waits(staff_anywhere):
    staff = staff_anywhere
    weights = ["120 g", "150 g", "170 g", "200 g", "240 g", "130 kg"]
    staff.imports("Kód;EAN;Kategorie", *(f"P{n};{ean(10 + n)};Kompakty" for n in range(6)))
    staff.crawl({f"s{n}.example/a": page(gtin=ean(10 + n), Hmotnost=text) for n, text in enumerate(weights)})
    assert (len(staff.settled()), staff.waiting()) == (5, [("outlier", "P5")])

    staff.decide("outlier", "--correct", "130 g")
    assert (staff.settled()["P5"], staff.waiting()) == ((130, "person"), [])


def test_the_shops_value_is_replaced_only_after_review(staff):
    staff.imports("Kód;Hmotnost (kg);Vlastní", "A;0,15;ano")
    say(staff, maker="128 g")
    assert (staff.settled(), staff.waiting()) == ({"A": (150, "shop")}, [("replacement", "A")])
    assert staff.exported("Hmotnost (kg)") == {"A": "0,15"}

    staff.decide("replacement", "--accept")
    staff.imports("Kód;Hmotnost (kg)", "A;0,15")
    assert (staff.exported("Hmotnost (kg)"), staff.exported("Vlastní")) == ({"A": "0,128"}, {"A": "ano"})

    staff.imports("Kód;Hmotnost (kg)", "A;0,2")
    assert (staff.settled(), staff.waiting()) == ({"A": (200, "shop")}, [("replacement", "A")])
    staff.decide("replacement", "--reject")
    assert (staff.settled(), staff.waiting()) == ({"A": (200, "shop")}, [])


def test_another_shops_price_and_stock_are_only_reported(staff):
    staff.imports("Kód;Název;Cena;Dostupnost", "A;Náš Zorvex;3290;skladem")
    staff.crawl({"one.example/a": page(price=2990, Hmotnost="128 g")})

    [offer] = staff.json("values", "--of", "offers")

    assert (offer["own_price"], offer["price"], offer["availability"]) == ("3290", 2990, "OutOfStock")
    assert [staff.exported(key)["A"] for key in ("name", "price", "availability")] == ["Náš Zorvex", "3290", "skladem"]
    assert "shop's own" in staff.refusal("review", "--product", "A", "--parameter", "price", "--accept", "--by", "x")


def test_a_new_unit_in_the_catalog_changes_no_meaning(staff):
    staff.imports("Kód;Hmotnost", "B;150 g", "C;", "D;150")
    say(staff, one="128 g")
    staff.run("review", "--product", "C", "--parameter", "weight", "--correct", "300 g", "--by", "tester")

    staff.write("data/catalog.yaml", CATALOG.replace("unit: g}", "unit: kg}"))

    assert staff.settled() == {"A": (0.128, "single"), "B": (0.15, "shop"), "C": (0.3, "person"), "D": ("150", "shop")}
    assert staff.exported("Hmotnost") == {"A": "0,128 kg", "B": "150 g", "C": "0,3 kg", "D": "150"}
