"""One question for one cause, and answers that hold for many values."""

from decimal import Decimal

import pytest

from shopcrawl.base.messages import message
from shopcrawl.extraction.findings import Finding
from tests.shop.goods import CATALOG, ean, page

BY = ("--by", "tester")


def crawl(staff, *weights, site="one.example", start=1):
    pages = {f"{site}/{n}": page(f"Zorvex {n}00", ean(n), Hmotnost=each) for n, each in enumerate(weights, start)}
    staff.crawl(pages)


def sell(staff, count, **columns):
    rows = ((f"P{n}", ean(n), *(each[n - 1] for each in columns.values())) for n in range(1, count + 1))
    staff.imports(";".join(("Kód", "EAN", *columns)), *map(";".join, rows))


def numbers(staff, parameter="weight"):
    return {code: number for code, (number, _) in staff.settled(parameter).items()}


def answer(staff, *arguments):
    [question] = staff.json("review")
    [given] = staff.json("review", question["id"], *arguments, *BY)["answers"]
    return given


def found(staff, key, *readings, start=1, site="one.example"):
    """Stores pages that yield these findings beside their barcodes."""
    for n, findings in enumerate(readings, start):
        values = {"gtin": [Finding(ean(n), 1, value=ean(n))], "name": [Finding(f"Zorvex {n}00", 1)], key: findings}
        staff.crawl({f"{site}/{n}": page(f"Zorvex {n}00", ean(n))}, values=values)


def test_an_answer_holds_for_all_and_for_later_crawls_until_it_is_taken_back(staff_anywhere):
    staff = staff_anywhere
    sell(staff, 4)
    crawl(staff, "1.250 kg", "2.250 kg")
    [question], [single, _] = staff.json("review"), staff.json("review", "--each")
    assert single.keys() <= question.keys()
    assert (question["count"], question["shop_values"], question["sites"]) == (2, 2, "one.example")
    shown = staff.run("review", question["id"]).stdout
    assert "Hmotnost: 2.250 kg" in shown and question["forms"][0]["examples"][1]["options"][0]["value"] in shown

    given = answer(staff, "--accept")
    crawl(staff, "2.750 kg", "3.250 kg", start=2)
    crawl(staff, "4.250 kg", start=4, site="two.example")
    assert numbers(staff) == {"P1": 1250, "P2": 2750, "P3": 3250}
    assert [each["url"] for each in staff.json("review")] == ["https://two.example/4"]
    assert [(each["id"], each["count"], each["by"]) for each in staff.json("review", "--answers")] == [
        (given["id"], 3, "tester")
    ]

    history = staff.json("history", "https://one.example/3", "weight")
    assert [(each["event"], each["by"]) for each in history] == [("found", None), ("accepted", "tester")]

    staff.run("review", "--page", "https://one.example/1", "--parameter", "weight", "--correct", "1 kg", *BY)
    staff.run("review", "--undo", given["id"], *BY)
    assert numbers(staff) == {"P1": 1000}
    assert [each["count"] for each in staff.json("review")] == [2, 1]
    assert staff.json("review", "--answers") == []
    assert "no answer in force" in staff.refusal("review", "--undo", given["id"], *BY)


def test_a_standing_answer_covers_no_other_form_and_no_jump(staff):
    sell(staff, 3)
    crawl(staff, "1.250 kg", "2.250 kg")
    answer(staff, "--accept")
    crawl(staff, "92.250 kg", "3.250 g", start=2)
    assert numbers(staff) == {"P1": 1250}
    assert {each["reason"]["code"] for each in staff.json("review")} == {"value.suspect", "value.unclear_mark"}


def test_a_question_that_gains_a_form_cannot_be_answered_unseen_and_forms_are_answered_apart(staff):
    sell(staff, 3)
    crawl(staff, "1.250 kg", "2.250 kg")
    [seen] = staff.json("review")
    crawl(staff, "3.250 g", start=3)
    assert "evidence has changed" in staff.refusal("review", seen["id"], "--accept", *BY)
    assert answer(staff, "--reject", "--form", 1)["left"] == 1
    assert [each["url"] for each in staff.json("review")] == ["https://one.example/3"]


def test_a_reading_that_loses_a_part_is_not_accepted_in_bulk(staff):
    staff.write("data/catalog.yaml", "parameters:\n  focus: {name: Ohnisko, type: range, unit: mm}\n")
    sell(staff, 3)
    doubt = message("test.rows", "Rows differ.")

    def rows(low, high):
        both = Finding(f"{low}–{high} mm", 0.6, numbers=(Decimal(low), Decimal(high)), unit="mm")
        return [Finding(f"{low} mm", 0.7, numbers=(Decimal(low),) * 2, unit="mm", note=doubt), both]

    found(staff, "focus", rows(5, 20), rows(6, 30))
    [question] = staff.json("review")
    assert "not covered" in staff.run("review", question["id"]).stdout
    assert "would lose" in staff.refusal("review", question["id"], "--accept", *BY)
    assert "values differ" in staff.refusal("review", question["id"], "--correct", "5 mm", *BY)

    given = answer(staff, "--pick", 2)
    found(staff, "focus", rows(6, 36), rows(4, 40), start=2)
    assert [each["numbers"] for each in staff.json("values", "--of", "shop", "--parameter", "focus")] == [
        [5, 20],
        [6, 36],
        [4, 40],
    ]
    staff.run("review", "--undo", given["id"], *BY)
    assert [each["options"][0]["value"] for each in staff.json("review", "--each")] == ["5 mm", "6 mm", "4 mm"]


def test_only_what_the_shop_waits_on_is_asked_and_the_most_awaited_comes_first(staff_anywhere):
    staff = staff_anywhere
    crawl(staff, *["1.250 kg"] * 5)
    crawl(staff, "1.250 kg", "1.250 kg", site="two.example")
    assert [each["count"] for each in staff.json("review")] == [5, 2]

    staff.imports("Kód;EAN;Hmotnost", f"A;{ean(1)};", f"B;{ean(2)};", f"C;{ean(3)};900 g", f"D;{ean(9)};")
    crawl(staff, "1.250 kg", start=9, site="two.example")
    found(staff, "description", [Finding("Levně", 0.6)], site="three.example")
    assert [(each["sites"], each["count"]) for each in staff.json("review")] == [("two.example", 3), ("one.example", 2)]
    assert len(staff.json("review", "--parameter", "description")) == 1
    assert len(staff.json("review", "--each", "--site", "one.example")) == 5

    crawl(staff, "1250 g", "1250 g", site="four.example")
    assert [each["url"] for each in staff.json("review")] == ["https://two.example/9"]


def test_one_site_against_the_shops_own_values_is_one_question(staff_anywhere):
    staff = staff_anywhere
    sell(staff, 3, Hmotnost=["100 g", "200 g", "300 g"])
    crawl(staff, "150 g", "280 g")
    given = answer(staff, "--accept")
    crawl(staff, "400 g", start=3)
    assert (numbers(staff), staff.json("review")) == ({"P1": 150, "P2": 280, "P3": 400}, [])

    sell(staff, 1, Hmotnost=["110 g"])
    assert (numbers(staff)["P1"], staff.waiting()) == (110, [("replacement", "P1")])

    staff.run("review", "--undo", given["id"], *BY)
    assert numbers(staff) == {"P1": 110, "P2": 200, "P3": 300}
    assert [(each["kind"], each["count"]) for each in staff.json("review")] == [("replacement", 3)]


def test_a_pick_in_conflicts_believes_one_site(staff):
    sell(staff, 2)
    crawl(staff, "100 g", "290 g", site="two.example")
    crawl(staff, "150 g", "200 g")
    [question] = staff.json("review")
    assert "--pick 2 covers 2 values, and believes two.example" in staff.run("review", question["id"]).stdout
    answer(staff, "--pick", 2)
    assert numbers(staff) == {"P1": 100, "P2": 290}


def test_products_that_have_gone_are_one_question_whose_answer_ends_when_they_return(staff_anywhere):
    staff = staff_anywhere
    sell(staff, 2)
    pages = {f"one.example/{n}": page(f"Zorvex {n}00", ean(n), Hmotnost="90 g", Barva="bílá") for n in (1, 2)}
    staff.crawl(pages)
    staff.crawl(pages, values={})
    [question] = staff.json("review")
    assert (question["parameter"], question["count"], question["question"]) == (None, 4, None)

    staff.run("review", "--undo", answer(staff, "--accept")["id"], *BY)
    assert numbers(staff) == {}
    answer(staff, "--reject")
    assert staff.json("review") == []
    staff.crawl(pages)
    assert numbers(staff) == {"P1": 90, "P2": 90}


@pytest.mark.parametrize(
    ("said", "color", "written"),
    [
        (["--correct", "black"], "černá", "černá: [black, kohlig]"),
        (["--new-choice", "uhlová"], "uhlová", "uhlová: [kohlig]"),
        (["--reject"], None, "černá: [black]"),
    ],
)
def test_an_unknown_spelling_is_one_question_on_all_sites_and_is_learned(staff, said, color, written):
    sell(staff, 3)
    staff.crawl({f"{n}.example/a": page(f"Zorvex {n}00", ean(n), Barva="kohlig") for n in (1, 2)})
    assert "choices are" in staff.refusal("review", staff.json("review", "--each")[0]["id"], "--accept", *BY)
    [question] = staff.json("review")
    assert "would lose" in staff.refusal("review", question["id"], "--accept", *BY)
    assert "choices are" in staff.refusal("review", question["id"], "--correct", "modrá", *BY)

    given = answer(staff, *said)
    staff.crawl({"three.example/3": page("Zorvex 300", ean(3), Barva="kohlig")})
    assert written in staff.read("data/catalog.yaml")
    assert numbers(staff, "color") == (dict.fromkeys(("P1", "P2", "P3"), color) if color else {})
    assert staff.json("review") == []

    staff.run("review", "--undo", given["id"], *BY)
    assert (staff.read("data/catalog.yaml"), numbers(staff, "color")) == (CATALOG, {})
    assert [(each["spelling"], each["count"]) for each in staff.json("review")] == [("kohlig", 3)]


def test_a_word_that_is_no_choice_leaves_the_rest_of_its_list(staff):
    ports = "{name: Konektory, type: choice, multiple: true, choices: [HDMI, VGA]}"
    staff.write("data/catalog.yaml", f"parameters:\n  ports: {ports}\n")
    sell(staff, 1)
    staff.crawl({"one.example/a": page("Zorvex 100", ean(1), Konektory="HDMI, VGA, Kensington")})
    answer(staff, "--reject")
    assert numbers(staff, "ports") == {"P1": "HDMI | VGA"}


def test_a_label_that_fits_several_parameters_is_one_question(staff):
    sizes = (f"  {key}: {{type: number, unit: g, synonyms: [Tíha]}}\n" for key in ("gross", "net"))
    staff.write("data/catalog.yaml", "parameters:\n" + "".join(sizes))
    sell(staff, 2)
    staff.crawl({"one.example/1": page("Zorvex 100", ean(1), Tíha="90 g")})
    [question] = staff.json("review", "--parameter", "net")
    assert "--pick 2 covers 1 value, and gives the label to net" in staff.run("review", question["id"]).stdout

    answer(staff, "--pick", 2)
    staff.crawl({"one.example/2": page("Zorvex 200", ean(2), Tíha="80 g")})
    assert (numbers(staff, "net"), numbers(staff, "gross"), staff.json("review")) == ({"P1": 90, "P2": 80}, {}, [])
