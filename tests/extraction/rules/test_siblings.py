"""A series' pages print the values of all its models. A rule must not give one page its sibling's value."""

import pytest

from shopcrawl import Page, Parameter, learn_rule
from shopcrawl.extraction.rules import Rule, RuleSpec

WEIGHT = Parameter(name="Hmotnost", type="number", unit="kg")
WEIGHTS = ["11 kg", "22 kg", "33 kg"]
SERIES = {
    "codes": ["Tarvo RX210", "Tarvo RX240", "Tarvo RX300"],
    "short codes": ["LUMEX S1", "LUMEX S2", "LUMEX M5"],
    "numbers": ["Zorvex Mini 20", "Zorvex Mini 30", "Zorvex Mini 40"],
    "editions": ["LUMEX S1", "LUMEX S1 Pro", "LUMEX S1 Max"],
    "words": ["Zorvex Alfa", "Zorvex Beta", "Zorvex Gama"],
}


def page(name, body, url="https://maker.example/other"):
    return Page(f'<html lang="cs"><title>{name}</title><h1>{name}</h1>{body}', url)


def each(form, names):
    return "".join(form.format(name=name, weight=weight) for name, weight in zip(names, WEIGHTS, strict=True))


FORMS = {
    "columns": lambda names: (
        f"<table><tr><th>Model{each('<th>{name}', names)}<tr><td>Hmotnost{each('<td>{weight}', names)}</table>"
    ),
    "columns with a plain head and units": lambda names: (
        f"<table><tr><td>Model<td>{each('<td>{name}', names)}<tr><td>Hmotnost<td>±{each('<td>{weight}', names)}</table>"
    ),
    "columns of boxes": lambda names: (
        f"<div><div><div></div>{each('<div>{name}</div>', names)}</div>"
        f"<div><div>Hmotnost</div>{each('<div>{weight}</div>', names)}</div></div>"
    ),
    "rows": lambda names: (
        f"<table><tr><th>Model<th>Příkon<th>Hmotnost{each('<tr><td>{name}<td>5 kW<td>{weight}', names)}</table>"
    ),
    "rows of two cells": lambda names: (
        f"<table><tr><th>Typ<th>Hmotnost{each('<tr><td>{name}<td>{weight}', names)}</table>"
    ),
    "sections": lambda names: each("<h2>{name}</h2><h3>Údaje</h3><table><tr><th>Hmotnost<td>{weight}</table>", names),
    "folded sections": lambda names: each("<details><summary>{name}</summary><p>Hmotnost: {weight}</details>", names),
    "a table for each": lambda names: each("<table><tr><th>Model<td>{name}<tr><th>Hmotnost<td>{weight}</table>", names),
    "columns under badges": lambda names: (
        FORMS["columns"](names).replace("<tr><th>", f"<tr><td>{'<td>Tip' * 3}<tr><td>").replace("<th>", "<td>")
    ),
    "bold lines": lambda names: f"<div>{each('<p><b>{name}</b></p><p>Hmotnost: {weight}</p>', names)}</div>",
    "sentences": lambda names: f"<div class=story><p>{each('Přístroj {name} váží {weight}. ', names)}</p></div>",
    "paragraphs": lambda names: f"<div class=story>{each('<p>{name} je odolný. Váží {weight}.</p>', names)}</div>",
}
ANCHORED = {
    "a list": lambda names: f"<h2>Hmotnost</h2><ul>{each('<li>{name}: {weight}', names)}</ul>",
    "one clause": lambda names: f"<p class=story>Hmotnost je {each('u {name} {weight} a ', names)}to je málo.</p>",
    "brackets": lambda names: f"<p class=story>Váží {each('{weight} ({name}), ', names)}podle typu.</p>",
}


def best(rule, on):
    found = next(iter(rule.apply(on)), None)
    return (found.text, found.status) if found and found.relevance >= 0.5 else (None, None)


@pytest.mark.parametrize("series", SERIES)
@pytest.mark.parametrize("form", FORMS)
def test_each_page_gets_its_own_models_value(form, series):
    names = SERIES[series]
    body = FORMS[form](names)
    for taught in (0, 1):
        rule = learn_rule(page(names[taught], body), WEIGHTS[taught], parameter=WEIGHT)

        assert [best(rule, page(name, body)) for name in names] == [(weight, "accepted") for weight in WEIGHTS], rule


@pytest.mark.parametrize("series", ["codes", "short codes", "numbers"])
@pytest.mark.parametrize("form", FORMS | ANCHORED)
def test_no_page_gets_a_siblings_value_accepted(form, series):
    names = SERIES[series]
    body = (FORMS | ANCHORED)[form](names)
    for parameter in (WEIGHT, None):
        rule = learn_rule(page(names[0], body), WEIGHTS[0], parameter=parameter)
        text, status = best(rule, page(names[1], body))

        assert text == WEIGHTS[1] or status != "accepted", rule
        for unlisted in (f"{names[2]}9", f"Řada {names[0].rpartition(' ')[0]}"):
            assert best(rule, page(unlisted, body))[1] != "accepted", (rule, unlisted)


CODES = ["RX210", "RX240", "RX300"]
STORED = {
    "columns": {"label": "Hmotnost", "path": "td < tr +2 > td", "column": "RX240"},
    "columns with a plain head and units": {"label": "Hmotnost", "path": "td < tr +3 > td"},
    "rows": {"label": "RX240", "path": "td < tr +2 > td", "column": "Hmotnost"},
    "a list": {"label": "RX240", "path": "text < li +1 > text"},
    "sentences": {"label": "RX240", "path": "text +1", "cut": "quantity", "before": "váží"},
    "one clause": {"element": "p.story", "cut": "quantity", "before": "RX240"},
}


@pytest.mark.parametrize("form", STORED)
def test_a_stored_rule_that_pins_a_model_follows_the_page(form):
    body, taught_on = (FORMS | ANCHORED)[form](CODES), "https://maker.example/rx240"
    rule = Rule(RuleSpec(**STORED[form], example="22 kg", taught_on=taught_on), WEIGHT)

    assert best(rule, page("Rypadlo RX300", body)) == ("33 kg", "accepted")
    assert best(rule, page("Rypadlo RX240", body)) == ("22 kg", "accepted")
    assert best(rule, page("Rypadlo RX 300", body)) == ("33 kg", "accepted")
    for unknown in ("Rypadlo RX500", "Pásové rypadlo"):
        assert best(rule, page(unknown, body))[1] != "accepted", unknown
    assert best(rule, page("Pásové rypadlo", body, taught_on)) == ("22 kg", "accepted")


def test_a_pinned_heading_with_no_number_follows_the_page_with_a_doubt():
    body = FORMS["sections"](["Verze Mini", "Verze Midi", "Verze Maxi"]).replace("<h3>Údaje</h3>", "")
    rule = Rule(RuleSpec(label="Hmotnost", section="Verze Mini", avoid=["Verze Maxi", "Verze Midi"]), WEIGHT)

    assert best(rule, page("Zorvex Mini", body)) == ("11 kg", "accepted")
    assert best(rule, page("Zorvex Maxi", body)) == ("33 kg", "review")


def test_a_cell_that_spans_models_is_each_ones():
    body = "<table><tr><th><th>RX210<th>RX240<th>RX300<tr><td>Hmotnost<td colspan=2>11 kg<td>33 kg</table>"
    rule = learn_rule(page("Tarvo RX210", body), "11 kg", parameter=WEIGHT)

    assert [best(rule, page(f"Tarvo {code}", body))[0] for code in CODES] == ["11 kg", "11 kg", "33 kg"]


@pytest.mark.parametrize("heads", [("Netto", "Brutto"), ("Při 230 V", "Při 400 V")])
def test_columns_that_are_no_models_stay_pinned(heads):
    form = "<table><tr><th><th>{}<th>{}<tr><td>Hmotnost<td>{}<td>{}</table>"
    rule = learn_rule(page("Tarvo RX210", form.format(*heads, "1 kg", "2 kg")), "2 kg", parameter=WEIGHT)

    assert best(rule, page("Tarvo RX240", form.format(*heads, "3 kg", "4 kg"))) == ("4 kg", "accepted")


def test_a_sibling_that_is_only_mentioned_casts_no_doubt():
    form = "<p>Nahrazuje RX100</p><table><tr><th>Předchůdce<td>RX100<tr><th>Hmotnost<td>{}</table>"
    rule = learn_rule(page("Tarvo RX210", form.format("1 kg")), "1 kg", parameter=WEIGHT)

    assert best(rule, page("Tarvo RX240", form.format("2 kg"))) == ("2 kg", "accepted")


def test_a_parameter_may_be_named_like_a_model():
    form = "<table><tr><th>Vitamin B6<td>2 mg<tr><th>Vitamin B12<td>{}</table>"
    vitamin = Parameter(name="Vitamin B12", type="number", unit="mg")
    rule = learn_rule(page("Multivitamin", form.format("1 mg")), "1 mg", parameter=vitamin)

    assert best(rule, page("Vitamin B6 Forte", form.format("3 mg"))) == ("3 mg", "accepted")


def test_a_standard_is_no_model():
    form = "<ul><li>ISBN-10: 8000000001<li>ISBN-13: {}</ul>"
    rule = learn_rule(page("Hlava 22", form.format("9788000000015")), "9788000000015")

    assert best(rule, page("Rok 1984", form.format("9788000000022"))) == ("9788000000022", "accepted")


def test_a_stored_rule_from_a_head_to_the_next_row_reads_the_own_row():
    rule = Rule(RuleSpec(label="Hmotnost", path="th < tr < tbody +1 > tr", cut="quantity", example="11 kg"), WEIGHT)

    assert best(rule, page("Tarvo RX300", FORMS["rows"](CODES))) == ("33 kg", "accepted")


def test_an_adjective_after_the_own_model_makes_no_sibling():
    rule = Rule(RuleSpec(label="Hmotnost"), WEIGHT)

    assert best(rule, page("Tarvo RX1", "<h2>RX1 Compact Camera</h2><p>Hmotnost: 2 kg")) == ("2 kg", "accepted")
    assert best(rule, page("Tarvo RX1", "<h2>RX1 Compact</h2><p>Hmotnost: 2 kg")) == ("2 kg", "review")
