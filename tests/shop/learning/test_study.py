"""What the known values prove about a site's labels, and what they do not."""

import random

import pytest

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.lessons import with_lessons
from shopcrawl.extraction.lessons.reading import Meaning
from shopcrawl.extraction.reading import KeptRow
from shopcrawl.shop.learning.columns import Example
from shopcrawl.shop.learning.facts import sites_of
from shopcrawl.shop.learning.study import Facts, Found, Study

GRAMS = Parameter(name="Tíha", type="number", unit="g")
COUNT = Parameter(name="Dírky", type="number")
FINISH = Parameter(name="Úprava", type="choice", choices=["drsná", "hladká", "vlnitá"])
HANDLE = Parameter(name="Ucho", type="boolean")
WEIGHTS = [round(1000 * 1.09**n, -1) for n in range(30)]


def meaning(parameter, text):
    found = parameter.convert(text, "cs")
    return Meaning.of(found.numbers, found.unit, found.value)


def site(rows, domain="a"):
    """Each entry has one product's rows: a mapping, or a list of `KeptRow`."""
    kept = ([KeptRow(*row) for row in each.items()] if isinstance(each, dict) else each for each in rows)
    return [Example(domain, n, hash((domain, n)), each, language="de") for n, each in enumerate(kept)]


def study(parameter, examples, known, **facts):
    own = {n: meaning(parameter, text) for n, text in enumerate(known) if text}
    found = Study(parameter, sites_of(examples), Facts(own, **facts)).lessons()
    return {domain: [each.lesson for each in proofs] for domain, proofs in found.items()}


def given(parameter, rows, known):
    """The value that each product gets."""
    lessons = study(parameter, examples := site(rows), known)["a"]
    found = (with_lessons([], each.rows, lessons, parameter, "de") for each in examples)
    return [each[0].value or float(each[0].numbers[0]) if each else None for each in found]


def grams(count=20):
    return [f"{each:.0f} g" for each in WEIGHTS[:count]]


@pytest.mark.parametrize(
    "form",
    [
        "{g} g",
        "{kg} kg",
        "{kg}",
        "{other} g ({g} g)",
        "{other} - {g} g",
        "Ohne Bein - Last: {other} g ¦ Mit Bein - Last: {g} g",
    ],
)
def test_a_label_its_part_and_its_unit_are_learned(form):
    texts = (form.format(g=int(g), kg=f"{g / 1000:.2f}".replace(".", ","), other=int(g * 0.7)) for g in WEIGHTS)
    rows = [{"Schwere": text, "Karton": f"{g * 1.3:.0f} g"} for text, g in zip(texts, WEIGHTS, strict=True)]
    assert given(GRAMS, rows, grams()) == WEIGHTS


def test_the_part_is_told_by_its_word_wherever_it_stands():
    parts = [[f"{g:.0f} g (typisch)", f"{g * (0.5 + n % 3 * 0.7):.0f} g (selten)"] for n, g in enumerate(WEIGHTS)]
    rows = [{"Schwere": ", ".join(each[:: (-1) ** n])} for n, each in enumerate(parts)]
    assert given(GRAMS, rows, grams()) == WEIGHTS


def test_a_heading_tells_two_rows_of_one_label_apart():
    rows = [[KeptRow("Last", f"{g * 2:.0f} g", ("Kiste",)), KeptRow("Last", f"{g:.0f} g", ("Ding",))] for g in WEIGHTS]
    assert given(GRAMS, rows, grams()) == WEIGHTS


def test_a_placeholder_means_unknown():
    rows = [{"Schwere": "0,0 g" if n % 4 == 0 else f"{g:.0f} g"} for n, g in enumerate(WEIGHTS)]
    assert given(GRAMS, rows, grams()) == [None if n % 4 == 0 else g for n, g in enumerate(WEIGHTS)]


def test_spellings_are_learned_but_not_one_seen_once():
    words = {"drsná": "rubbelig", "hladká": "flutschig", "vlnitá": "kräuselig"}
    truth = list(words) * 10
    rows = [{"Griffgefühl": words[each]} for each in truth] + [{"Griffgefühl": "pelzig"}] * 2
    assert given(FINISH, rows, [*truth[:21], *[None] * 9, "drsná"]) == [*truth, None, None]


def test_a_count_in_a_list():
    truth = [1 + n % 4 for n in range(30)]
    rows = [{"Teile": f"{1 + n % 3}x Haken, {each}x Öse"} for n, each in enumerate(truth)]
    assert given(COUNT, rows, list(map(str, truth[:20]))) == truth


def test_presence_in_a_list():
    truth = ["yes", "no"] * 15
    rows = [{"Extras": "Deckel, Henkel" if each == "yes" else "Deckel"} for each in truth]
    assert given(HANDLE, [*rows, {"Extras": "Deckel, ohne Henkel"}], truth[:24]) == [*truth, None]


def test_a_missing_row_is_a_no_only_on_pages_that_would_have_it():
    truth = ["yes", "no"] * 15
    rows = [{"Bauart": "rund"} | ({"Extras": "Henkel"} if each == "yes" else {}) for each in truth]
    assert given(HANDLE, [*rows, {"Länge": "2 m"}], truth[:24]) == [*truth, None]


def test_a_constant_column_proves_nothing():
    assert given(FINISH, [{"Gefühl": "drsná"}] * 200, ["drsná"] * 190) == [None] * 200


def test_a_few_products_prove_nothing():
    assert given(GRAMS, [{"Schwere": each} for each in grams()], grams(3)) == [None] * 20


def test_the_variants_of_one_page_are_one_witness():
    examples = site([{"Schwere": f"{WEIGHTS[n % 2 * 9]:.0f} g"} for n in range(40)])
    for each in examples:
        each.page = each.product % 2
    assert study(GRAMS, examples, [each.rows[0].value for each in examples]) == {"a": []}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("parameter", "values"), [(HANDLE, ["ano", "ne"]), (FINISH, ["drsná"] * 4 + ["hladká"]), (COUNT, ["1", "2", "2"])]
)
def test_chance_teaches_nothing_among_many_labels(parameter, values, seed):
    pick = random.Random(seed).choice
    rows = [{f"Zeile {n}": pick(values) for n in range(150)} for _ in range(14)]
    assert given(parameter, rows, [pick(values) for _ in rows]) == [None] * 14


def test_two_labels_that_fit_need_products_on_which_they_differ():
    rows = [{"Mit": f"{g:.0f} g", "Ohne": f"{g * (1 if n < 15 else 0.6):.0f} g"} for n, g in enumerate(WEIGHTS)]
    assert given(GRAMS, rows, grams(15)) == [None] * 30
    assert given(GRAMS, rows, grams(18)) == WEIGHTS


def test_a_lesson_does_not_hold_in_a_category_where_it_is_wrong():
    examples = site([{"Schwere": f"{g * (3 if n < 3 else 1):.0f} g"} for n, g in enumerate(WEIGHTS)])
    for each in examples:
        each.category = "cranes" if each.product < 3 else "kettles"
    assert study(GRAMS, examples, grams(30))["a"][0].not_in == ("cranes",)


def weighed(domain, products):
    return [each for each in site([{"Schwere": each} for each in grams(30)], domain) if each.product in products]


def test_what_one_site_has_learned_teaches_another_but_goes_no_further():
    examples = weighed("a", range(16)) + weighed("b", range(8, 30)) + weighed("c", range(20, 30))
    assert {domain: len(each) for domain, each in study(GRAMS, examples, grams(8)).items()} == {"a": 1, "b": 1, "c": 0}


def test_a_label_is_not_confirmed_by_the_site_that_it_has_taught():
    first, second = weighed("a", range(30)), weighed("b", range(30))
    found = {each: Found(meaning(GRAMS, each.rows[0].value), "Schwere") for each in first}
    assert {domain: len(each) for domain, each in study(GRAMS, first + second, [], found=found).items()} == {
        "a": 0,
        "b": 1,
    }


def test_the_shops_own_names_are_witnesses():
    described = {n: meaning(GRAMS, each) for n, each in enumerate(grams(10))}
    assert len(study(GRAMS, weighed("a", range(30)), [], described=described)["a"]) == 1


def test_a_value_in_two_units_is_learned():
    minutes = [61 + 23 * n for n in range(20)]
    rows = [{"Dauer": f"{each // 60} h {each % 60} min"} for each in minutes]
    assert (
        given(Parameter(name="Výdrž", type="number", unit="min"), rows, [f"{each} min" for each in minutes[:12]])
        == minutes
    )
