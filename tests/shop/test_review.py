import pytest

from tests.shop.goods import EAN, OTHER_EAN, ean, page


@pytest.fixture
def conflict(staff):
    staff.imports("Kód;EAN", f"A;{EAN}")
    staff.crawl({"one.example/a": page(Hmotnost="128 g"), "two.example/a": page(Hmotnost="340 g")})
    return staff.json("review")[0]["id"]


def test_an_item_shows_its_options_with_their_pages(staff, conflict):
    assert "1) 128 g (one.example)  2) 340 g (two.example)" in staff.run("review").stdout
    assert "https://two.example/a" in staff.run("review", conflict).stdout


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (["--pick", 3], "no option 3"),
        (["--correct", "těžký"], "no clear value"),
        (["--correct", "5 m"], "no clear value"),
        (["--correct", "130"], "no clear value"),
        (["--correct", ""], "no clear value"),
        (["--accept", "--reject"], "only one"),
        (["--accept", "--pick", 2], "only one"),
        (["v1-000000", "--accept"], "no longer waits"),
    ],
)
def test_a_faulty_answer_decides_nothing(staff, conflict, answer, cause):
    assert cause in staff.refusal("review", conflict, *answer, "--by", "tester")
    assert staff.waiting() == [("conflict", "A")]


def test_an_item_whose_evidence_has_changed_cannot_be_decided_unseen(staff, conflict):
    staff.crawl({"one.example/a": page(Hmotnost="129 g")})

    assert "evidence has changed" in staff.refusal("review", conflict, "--accept", "--by", "tester")


def test_a_note_keeps_its_reason_in_review_and_in_the_history(staff_anywhere):
    staff = staff_anywhere
    staff.imports("Kód;EAN;Zdroj", f"A;{EAN};", f"B;{OTHER_EAN};https://three.example/b")
    pages = {"one.example/a": page(Hmotnost="128 g"), "two.example/a": page(Hmotnost="340 g")}
    staff.crawl(pages | {"three.example/b": page(gtin=ean(3), Hmotnost="128 g / 135 g")})

    conflict, match, doubtful = (item["reason"] for item in staff.json("review"))
    assert conflict == {"code": "settling.pages_disagree", "arguments": {}}
    assert match == {"code": "matching.barcodes_differ", "arguments": {"page": ean(3), "product": OTHER_EAN}}
    assert doubtful["code"].startswith("value.")
    assert [each["reason"] for each in staff.json("history", "A", "weight")] == [None, conflict]
    [found] = staff.json("history", "https://one.example/a", "weight")
    assert (found["note"], found["reason"]["code"]) == ("accepted; run 1", "history.found")


def test_a_correction_keeps_its_minus(staff, conflict):
    staff.decide("conflict", "--correct", "-5 g")

    assert (staff.settled(), staff.waiting()) == ({"A": (-5, "person")}, [])


def test_a_rejected_conflict_returns_only_with_news(staff, conflict):
    staff.decide("conflict", "--reject")
    staff.crawl({"three.example/a": page(Hmotnost="340 g")})
    assert (staff.settled(), staff.waiting()) == ({}, [])

    staff.crawl({"maker.example/a": page(Hmotnost="340 g")})
    assert (staff.settled(), staff.waiting()) == ({}, [("changed", "A")])


def test_a_picked_alternative_teaches_the_rule_in_the_category_of_the_product(staff):
    def camera(name, gtin, front, back):
        sections = f"<h2>Přední</h2><p>Rozlišení: {front} Mpx<h2>Zadní</h2><p>Rozlišení: {back} Mpx<p>Barva: černá"
        return page(name, gtin, extra=sections)

    staff.site("one.example", "rules:\n  resolution: {label: Rozlišení}\n")
    staff.imports("Kód;EAN;Kategorie;Zdroj", f"A;{EAN};Kompakty;", "B;;Kompakty;https://one.example/b")
    pages = {"one.example/a": camera("Mini 10", EAN, 5, 20)}
    staff.crawl(pages)
    [item] = staff.json("review")
    assert [each["value"] for each in item["options"]] == ["5 Mpx", "20 Mpx"]

    assert "has learned it" in staff.decide("page", "--pick", 2).stderr
    staff.crawl(pages | {"one.example/b": camera("Mini 20", None, 8, 24)})

    assert staff.settled("resolution") == {"A": (20, "single"), "B": (24, "single")}
    assert staff.json("review") == []


def test_a_correction_on_a_page_outlives_crawls_and_shows_in_its_history(staff_anywhere):
    staff, url = staff_anywhere, "https://one.example/a"
    staff.imports("Kód;EAN", f"A;{EAN}")
    staff.crawl({"one.example/a": page(Hmotnost="128 kg")})

    staff.run("review", "--page", url, "--parameter", "weight", "--correct", "128 g", "--by", "tester")
    staff.crawl({"one.example/a": page(Hmotnost="128 kg", Barva="bílá")})

    assert staff.settled() == {"A": (128, "single")}
    assert [(each["event"], each["value"], each["origin"]) for each in staff.json("history", url, "weight")][1:] == [
        ("found", "128 g", "person"),
        ("corrected", "128 g", None),
    ]
    assert "no product has the code 'Q'" in staff.refusal("history", "Q")
