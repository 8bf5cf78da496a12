import pytest

from tests.shop.goods import CATALOG, EAN, OTHER_EAN, page

HEADER = "Kód;Název;EAN;Značka;Kód výrobce;Zdroj"
MATCHED = {"A": (128, "single")}


@pytest.mark.parametrize("import_first", [True, False])
@pytest.mark.parametrize(
    ("row", "html"),
    [
        (f"A;Zorvex Mini 10;{EAN};;;", page(Hmotnost="128 g")),
        (f"A;;0{EAN};;;", page(Hmotnost="128 g")),
        ("A;Náš foťák;;;;http://www.one.example/a/?utm_source=x#top", page(Hmotnost="128 g")),
        ("A;;;ZORVEX;zx m10;", page(gtin=None, brand="Zorvex", mpn="ZX-M10", Hmotnost="128 g")),
        ("A;;;Zorvex;ZX-M10;", page(gtin=None, brand="Zorvex", Kód_výrobce="ZX-M10", Hmotnost="128 g")),
    ],
    ids=["ean", "gtin-14", "url", "declared code", "code in a row"],
)
def test_a_page_is_matched_whichever_came_first(staff, row, html, import_first):
    steps = [lambda: staff.imports(HEADER, row), lambda: staff.crawl({"one.example/a": html})]
    for step in steps if import_first else reversed(steps):
        step()

    assert staff.settled() == MATCHED
    assert staff.waiting() == []


def test_an_accepted_match_holds_until_the_page_is_another_product(staff_anywhere):
    staff = staff_anywhere
    staff.imports("Kód;Název", "A;Canon EOS 450D 128 GB", "B;Canon EOS 400D 128 GB", "C;Canon EOS 450D 256 GB")
    staff.crawl({"one.example/a": page("Fotoaparát Canon EOS 450D 128GB", Hmotnost="128 g")})

    staff.run("review", "--product", "A", "--page", "https://one.example/a", "--accept", "--by", "tester")
    staff.crawl({"one.example/a": page("Fotoaparát Canon EOS 450D 128GB", Hmotnost="128 g", Barva="bílá")})
    assert (staff.settled(), staff.waiting()) == (MATCHED, [])

    staff.crawl({"one.example/a": page("Fotoaparát Canon EOS 500D 128GB", Hmotnost="130 g")})
    assert (staff.settled(), staff.waiting()) == ({}, [("match", "A")])


@pytest.mark.parametrize(
    ("row", "html"),
    [
        (f"A;Zorvex Mini 10;{OTHER_EAN};;;https://one.example/a", page(Hmotnost="128 g")),
        (f"A;Zorvex Mini 10;{EAN};;ZX-M10;", page(Kód_výrobce="ZX-M20", Hmotnost="128 g")),
        (f"A;Zorvex Mini 20;{EAN};;;", page(Hmotnost="128 g")),
        (f"A;Canon EOS 450D;{EAN};;;", page("Canon EOS 400D", Hmotnost="128 g")),
        (f'A;Monitor Alfa 24";{EAN};;;', page('Monitor Alfa IPS 27"', Hmotnost="128 g")),
        (f"A;Rychlovarná konvice Varnela;{EAN};;;", page(Hmotnost="128 g")),
        ("A;Tel X5 256 GB;;;;https://one.example/a", page("Mobil Tel X5, 128GB", Hmotnost="128 g")),
        ("A;Konvice Šíp 1,7 l;;Šíp;K-17;", page("Konvice Šíp 1 l", brand="Šíp", mpn="K-17", Hmotnost="128 g")),
        ("A;Zorvex Mini 10 černý;;;;https://one.example/a", page("Zorvex Mini 10 bílá", Hmotnost="128 g")),
        ("A;Konvice Šíp;;Varnela;;https://one.example/a", page(brand="Zorvex", Hmotnost="128 g")),
        ("A;Náš foťák;;Zorvex;ZX-M10;", page(gtin=None, brand="Zorvex", sku="ZX-M10", Hmotnost="128 g")),
    ],
    ids=["ean", "code", "model", "suffix", "inches", "thing", "capacity", "volume", "colour", "brand", "seller's code"],
)
def test_a_match_that_something_speaks_against_waits_until_it_is_accepted(staff, row, html):
    staff.write("data/catalog.yaml", CATALOG.replace("\n", "\n  mpn: {name: Kód výrobce}\n", 1))
    staff.imports(HEADER, row)
    staff.crawl({"one.example/a": html})
    assert (staff.settled(), staff.waiting()) == ({}, [("match", "A")])

    staff.decide("match", "--accept")
    assert staff.settled() == MATCHED


@pytest.mark.parametrize(
    ("own", "theirs"),
    [
        ("Konvice Varnela 1,7 l", "Varnela 2200 W, nerez"),
        ("Konvice Varnela 1,7 l", "Konvice Varnela 1.70 L"),
        ("Konvice Varnela 1,7 l", "Konvice Varnela 1700 ml"),
        ("Tel X5 8 GB / 256 GB", "Tel X5 256GB"),
        ("Tel X5 černý", "Mobilní telefon Tel X5 Black"),
        ("Tel X5 černo-bílý", "Tel X5 bílá"),
        ('Televize Obzor 55"', "Televize Obzor 139 cm"),
        ("Foťák", "Zorvex Mini 10"),
        ("Myš Logi MX-Master", "Mouse LogiMX Master"),
    ],
)
def test_names_that_only_say_different_things_leave_a_match_alone(staff, own, theirs):
    staff.imports(HEADER, f"A;{own};{EAN};;;")
    staff.crawl({"one.example/a": page(theirs, Hmotnost="128 g")})

    assert (staff.settled(), staff.waiting()) == (MATCHED, [])


def test_one_code_under_two_brands_is_no_match(staff):
    staff.imports(HEADER, "A;Konvice;;Varnela;X-100;")
    staff.crawl({"one.example/a": page(brand="Zorvex", mpn="X-100", Hmotnost="128 g")})

    assert (staff.settled(), staff.waiting()) == ({}, [])


def test_variants_that_share_a_page_get_its_values_only_by_their_barcode(staff):
    staff.imports(HEADER, "A;;;;;https://one.example/a#s", "B;;;;;https://one.example/a#xl")
    staff.crawl({"one.example/a": page(Hmotnost="128 g")})
    assert (staff.settled(), staff.waiting()) == ({}, [("match", "A"), ("match", "B")])

    staff.imports("Kód;EAN", f"A;{EAN}")
    assert staff.settled() == MATCHED


def test_a_given_address_that_redirects_to_a_successor_is_only_proposed(staff):
    staff.imports(HEADER, "A;Zorvex Mini 10;;;;https://one.example/a", "B;Zorvex Z1;;;;https://one.example/b")
    staff.crawl({"one.example/a2": page(Hmotnost="128 g")}, redirected_from=("https://one.example/a",))
    staff.crawl(
        {"one.example/b2": page("Zorvex Z1 II", None, Hmotnost="1 g")}, redirected_from=("https://one.example/b",)
    )

    assert (staff.settled(), staff.waiting()) == (MATCHED, [("match", "B")])


def test_a_page_that_turns_into_another_product_takes_its_values_along(staff):
    staff.imports("Kód;EAN", f"A;{EAN}", f"B;{OTHER_EAN}")
    staff.crawl({"one.example/a": page(Hmotnost="128 g", Barva="bílá")})
    staff.crawl({"one.example/a": page("Zorvex Mini 20", OTHER_EAN, Hmotnost="171 g")})

    assert staff.settled() == {"B": (171, "single")}
    assert staff.settled("color") == {}


def test_a_corrected_barcode_withdraws_the_wrong_page_and_is_reported(staff):
    staff.imports("Kód;EAN", f"A;{EAN}")
    staff.crawl({"one.example/a": page(Hmotnost="128 g")})

    [warning] = staff.imports("Kód;EAN", f"A;{OTHER_EAN}")["warnings"]

    assert "another EAN" in warning
    assert staff.settled() == {}


def test_a_rejected_match_stays_rejected(staff):
    staff.imports("Kód;EAN", f"A;{EAN}")
    staff.crawl({"one.example/a": page(Hmotnost="128 g")})

    staff.run("review", "--product", "A", "--page", "https://one.example/a", "--reject", "--by", "tester")
    staff.crawl({"one.example/a": page(Hmotnost="129 g")})

    assert (staff.settled(), staff.waiting()) == ({}, [])
