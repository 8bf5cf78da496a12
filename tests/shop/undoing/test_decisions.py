"""Each kind of decision is made and undone, and the shop is then as it would be without it."""

import pytest

from tests.shop.goods import EAN, OTHER_EAN, ean, page
from tests.shop.learning.test_learned import WEIGHTS, crawl, last, right, sell
from tests.shop.test_pushing import grams, prepare
from tests.shop.undoing.state import BY, decide, latest, refusal, state, undo

WEIGHT = ("--product", "A", "--parameter", "weight")
ON_PAGE = ("--page", "https://one.example/a", "--parameter", "weight")


@pytest.fixture
def weighed(staff):
    staff.imports("Kód;EAN", f"A;{EAN}")
    staff.crawl({"one.example/a": page(Hmotnost="128 g")})
    return staff


def test_single_decisions_leave_no_trace(staff_anywhere):
    staff = staff_anywhere
    staff.imports("Kód;EAN;Zdroj;Dárek", f"A;{EAN};;1", f"B;{OTHER_EAN};https://one.example/b;2")
    pages = {"one.example/a": page(Hmotnost="128 g"), "two.example/a": page(Hmotnost="340 g")}
    staff.crawl(pages | {"one.example/b": page(gtin=ean(3), Hmotnost="128 g / 135 g")})
    conflict, match, doubt = (each["id"] for each in staff.json("review"))
    before = state(staff)

    for arguments in (
        [conflict, "--pick", 2],
        [*WEIGHT, "--correct", "0,2 kg"],
        [match, "--accept"],
        ["--product", "A", "--page", "https://two.example/a", "--reject"],
        [doubt, "--correct", "130 g"],
        [*ON_PAGE, "--reject"],
    ):
        made = decide(staff, *arguments)
        assert state(staff) != before, arguments
        undo(staff, made)
        assert state(staff) == before, arguments
    staff.run("columns", "--publish", "Dárek")
    undo(staff, made := latest(staff))

    assert state(staff) == before
    assert "undone it already" in refusal(staff, made)
    assert "is no decision" in refusal(staff, "d999")
    listed = staff.json("review", "--decisions", *WEIGHT)
    assert [(each["text"], each["undone_by"]) for each in listed] == [("200 g", "tester"), ("340 g", "tester")]
    assert "undone" in [each["event"] for each in staff.json("history", "A", "weight")]


def test_a_later_decision_is_not_overwritten(weighed):
    staff, before = weighed, state(weighed)
    first = decide(staff, *WEIGHT, "--correct", "130 g")
    cleared = decide(staff, *WEIGHT, "--clear", by="kolega")
    assert staff.settled() == {}
    returned = decide(staff, *WEIGHT, "--from-sources")
    assert state(staff) == before

    undo(staff, returned)
    assert staff.settled() == {}
    assert "kolega has decided on the same thing" in refusal(staff, first)
    undo(staff, cleared)
    assert staff.settled() == {"A": (130, "person")}
    assert "goes only with --product --parameter" in staff.refusal("review", "--clear", "--product", "A")


def test_a_crawl_between_a_correction_and_its_undoing_counts(weighed):
    staff = weighed
    made = decide(staff, *ON_PAGE, "--correct", "150 g")
    staff.crawl({"one.example/a": page(Hmotnost="129 g")})
    assert staff.settled() == {}

    undo(staff, made)

    assert (staff.settled(), staff.json("review")) == ({"A": (129, "single")}, [])


def test_a_number_that_only_a_decision_had_vouched_for_is_suspect_again(weighed):
    staff = weighed
    staff.crawl({"one.example/a": page(Hmotnost="128 kg")})
    made = decide(staff, *ON_PAGE, "--accept")
    staff.crawl({"one.example/a": page(Hmotnost="129 kg")})

    undo(staff, made)

    [value] = staff.json("values", "--parameter", "weight")
    assert (staff.settled(), value["note"]) == ({}, "Suspect: it was '128 g'.")


def test_an_accepted_change_of_a_site_is_held_again(staff_anywhere):
    staff = staff_anywhere
    staff.imports("Kód;EAN", f"A;{EAN}")
    for text in ("128 g", "128 kg"):
        staff.crawl({"one.example/a": page(Hmotnost=text)})
    before = state(staff)
    staff.run("accept-changes", "one.example")
    assert staff.settled() == {"A": (128000, "single")}

    undo(staff, latest(staff))

    assert state(staff) == before
    assert [each["kind"] for each in staff.json("accept-changes", "one.example")] == ["suspect"]


def test_a_pick_takes_its_rule_and_that_rules_values_with_it(staff_anywhere):
    def camera(name, gtin, front, back):
        sections = f"<h2>Přední</h2><p>Rozlišení: {front} Mpx<h2>Zadní</h2><p>Rozlišení: {back} Mpx<p>Barva: černá"
        return page(name, gtin, extra=sections)

    staff = staff_anywhere
    staff.site("one.example", "rules:\n  resolution: {label: Rozlišení}\n")
    staff.imports("Kód;EAN;Kategorie", f"A;{EAN};Kompakty", f"B;{OTHER_EAN};Kompakty")
    staff.crawl({"one.example/a": camera("Mini 10", EAN, 5, 20), "one.example/b": camera("Mini 20", OTHER_EAN, 2, 24)})
    before = state(staff)
    made = decide(staff, staff.json("review", "--each")[0]["id"], "--pick", 2)
    staff.run("reextract", "one.example")
    assert staff.settled("resolution") == {"A": (20, "single"), "B": (24, "single")}

    undo(staff, made)

    assert state(staff) == before


def test_refusing_and_pinning_a_label(staff):
    sell(staff)
    crawl(staff, Schwerkraft=right)
    [lesson], before = staff.json("learned"), state(staff)
    for flag in ("--refuse", "--pin"):
        staff.run("learned", flag, lesson["id"], *BY)
        assert state(staff) != before
        undo(staff, latest(staff))
        assert state(staff) == before


def test_typed_values_take_their_lesson_with_them(staff):
    sell(staff, known=0)
    crawl(staff, Schwerkraft=right)
    before, made = state(staff), []
    while not last(staff):
        number = len(made)
        made += "--undo", decide(staff, "--product", f"P{number}", *WEIGHT[2:], "--correct", right(WEIGHTS[number]))

    staff.run("review", *made, *BY)

    assert state(staff) == before


def test_a_cell_of_the_shops_table_is_asked_about_again(staff, local_table):
    prepare(staff, local_table, "135")
    staff.run("push", local_table.url)
    [item], before = staff.json("review"), state(staff)
    for answer in (["--accept"], ["--reject"], ["--pick", 2]):
        undo(staff, decide(staff, item["id"], *answer))
        assert state(staff) == before

    made = decide(staff, item["id"], "--correct", "140 g")
    staff.run("push", local_table.url)
    undo(staff, made)
    staff.run("push", local_table.url)
    assert (grams(local_table)["A"], staff.waiting()) == (140, [("push", "A")])

    made = decide(staff, staff.json("review")[0]["id"], "--accept")
    staff.run("push", local_table.url)
    assert "has overwritten the cell" in refusal(staff, made)
