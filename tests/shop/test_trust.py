"""Settling by the weight of evidence."""

import random

import pytest

from shopcrawl.shop.settling.trust import OWN, Trust, learn_trust
from shopcrawl.store.shop.ballots import Ballot, Likeness
from tests.shop.goods import ean, page

LABELS = {"good": "Hmotnost", "fair": "HMOTNOST", "bad": "hmotnost", "copy": "hmotnost", "other": "Hmotnost výrobku"}


def sell(staff, count, weights=()):
    cells = [f"{weight} g" for weight in weights] + [""] * count
    staff.imports("Kód;EAN;Hmotnost", *(f"P{n};{ean(n)};{cells[n]}" for n in range(count)))


def say(staff, site, weights):
    rows = {n: {LABELS[site]: f"{weight} g"} for n, weight in weights.items()}
    staff.crawl({f"{site}.example/{n}": page(f"Zorvex {n}", ean(n), **each) for n, each in rows.items()})


def test_three_unknown_sources_outweigh_one_and_the_dissent_is_on_view(staff_anywhere):
    staff = staff_anywhere
    sell(staff, 1)
    for site, weight in {"bad": 900, "good": 140, "fair": 140}.items():
        say(staff, site, {0: weight})
    assert (staff.settled(), staff.waiting()) == ({}, [("conflict", "P0")])

    say(staff, "other", {0: 140})

    assert (staff.settled(), staff.waiting()) == ({"P0": (140, "weighed")}, [])
    [lost] = staff.json("trust", "--dissent")
    assert (lost["code"], lost["value"], lost["urls"]) == ("P0", "900 g", ["https://bad.example/0"])
    assert "900 g" in staff.run("trust", "--dissent").output


def test_the_shops_own_values_show_which_of_two_sources_is_right(staff):
    weights = [100 + 10 * n for n in range(21)]
    sell(staff, 21, weights[:20])
    say(staff, "good", dict(enumerate(weights)))
    say(staff, "bad", {n: weight + 50 * (n % 2 == 0) for n, weight in enumerate(weights)})

    assert (staff.settled()["P20"], staff.waiting()) == ((300, "weighed"), [])
    assert staff.settled()["P0"] == (100, "shop")
    right = {each["domain"]: each["accuracy"] for each in staff.json("trust") if each["parameter"] == "weight"}
    assert right["good.example"] > 0.95 > 0.6 > right["bad.example"]
    assert "bad.example" in staff.run("trust").output


def test_a_clear_winner_does_not_replace_the_shops_own_value(staff):
    sell(staff, 1, [900])
    for site, weight in {"bad": 700, "good": 140, "fair": 140, "other": 140}.items():
        say(staff, site, {0: weight})

    assert (staff.settled(), staff.waiting()) == ({"P0": (900, "shop")}, [("replacement", "P0")])


def test_pages_that_copy_one_data_sheet_count_once(staff):
    sell(staff, 1)
    sheet = {"Hmotnost": "900 g", "Barva": "černá", "Materiál": "ocel", "Rozměry": "1 x 2 x 3 cm"}
    staff.crawl({f"{site}.example/a": page("Zorvex", ean(0), **sheet) for site in ("one", "two", "three")})
    say(staff, "good", {0: 140})

    assert (staff.settled(), staff.waiting()) == ({}, [("conflict", "P0")])


def cast(accuracies, count=1500):
    chance = random.Random(3)
    for _ in range(count):
        camps = {}
        for source, accuracy in accuracies.items():
            camps.setdefault(0 if chance.random() < accuracy else chance.choice([1, 2]), []).append(source)
        yield Ballot({"weight": tuple(sorted(map(tuple, camps.values())))}, {})


def test_accuracies_are_learned_with_no_known_value():
    accuracies = {"a": 0.97, "b": 0.9, "c": 0.9, "d": 0.65}
    trust = learn_trust(cast(accuracies))
    assert {source: trust.accuracy(source, "weight") for source in accuracies} == pytest.approx(accuracies, abs=0.04)


def test_two_sources_alone_cannot_tell_which_is_right():
    trust = learn_trust(cast({"a": 0.99, "b": 0.7}))
    assert max(trust.chances("weight", (("a",), ("b",)), ())) < 0.5


def test_a_record_is_kept_for_each_parameter():
    ballot = Ballot({"weight": ((OWN, "a"), ("b",)), "color": ((OWN, "b"), ("a",))}, {})
    trust = learn_trust([ballot] * 100)
    assert trust.chances("weight", (("a",), ("b",)), ())[0] > 0.9 < trust.chances("color", (("a",), ("b",)), ())[1]


def test_sites_that_always_print_the_same_gain_nothing_by_agreeing():
    trust = learn_trust([Ballot({"weight": (("a", "b"),)}, {("a", "b"): Likeness(1, 1.0)})] * 50)
    assert trust == Trust({}, {("a", "b"): Likeness(50, 1.0)})
    assert trust.voices(["b", "c", "a"], ()) == [["a", "b"], ["c"]]


@pytest.mark.parametrize(("other", "asked"), [("ZX-400.AEU", []), ("QB-77", [("conflict", "P0")])])
def test_a_makers_code_with_a_regions_ending_is_no_question(staff, other, asked):
    sell(staff, 1)
    codes = {"one": "ZX-400", "two": other}
    staff.crawl({f"{site}.example/a": page("Zorvex", ean(0), Kód_výrobce=code) for site, code in codes.items()})

    assert (staff.settled("mpn"), staff.waiting()) == ({}, asked)
