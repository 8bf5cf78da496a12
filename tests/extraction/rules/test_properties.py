import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shopcrawl import Page, learn_rule
from shopcrawl.extraction.rules.path import parse_path

LABELS = ["Hmotnost", "Hmotnost balení", "Čistá hmotnost", "Barva", "Barva kabelu", "Výška", "Wi-Fi", "Záruka (měsíce)"]
VALUES = ["1,2 kg", "350 g", "černá", "tmavě modrá", "24", "10 × 5 × 2 cm", "ano", "USB 3.0", "-5 °C", "SDXC"]
LAYOUTS = {
    "table": ("<table>{}</table>", "<tr><th{c}>{}</th><td>{}</td></tr>"),
    "cells": ("<table>{}</table>", "<tr{c}><td>{}:</td><td>{}</td></tr>"),
    "dl": ("<dl>{}</dl>", "<dt{c}>{}</dt><dd>{}</dd>"),
    "grid": ("<div>{}</div>", "<div{c}><div>{}</div><div>{}</div></div>"),
    "list": ("<ul>{}</ul>", "<li{c}>{}: {}</li>"),
}
layouts = st.sampled_from(sorted(LAYOUTS))
wrappers = st.lists(st.sampled_from(["b", "span", "em"]), max_size=2)
sheets = st.builds(
    lambda labels, values: list(zip(labels, values, strict=False)),
    st.lists(st.sampled_from(LABELS), min_size=3, unique=True),
    st.permutations(VALUES),
)


def render(rows, layout, wrap=(), name="spec"):
    def wrapped(text):
        return "".join(f"<{tag}>" for tag in wrap) + text + "".join(f"</{tag}>" for tag in reversed(wrap))

    box, row = LAYOUTS[layout]
    body = box.format(
        "".join(row.format(wrapped(label), wrapped(value), c=f' class="{name}"') for label, value in rows)
    )
    return Page(f"<html lang=cs><h1>Zboží</h1>{'<div>' * len(wrap)}{body}", "https://shop.example/")


def answers(rule, page):
    return [found.text for found in rule.apply(page) if found.relevance >= 0.5]


@given(sheets, layouts, wrappers, st.booleans())
def test_a_rule_returns_its_own_example(rows, layout, wrap, labelled):
    page, (label, value) = render(rows, layout, wrap), rows[1]

    (found,) = learn_rule(page, value, label if labelled else None).apply(page)

    assert (found.text, found.relevance) == (value, 1)


@given(sheets, layouts, layouts, wrappers, st.randoms(use_true_random=False))
def test_wrapping_renaming_and_reordering_keep_the_answer(rows, layout, redesigned, wrap, random):
    rule = learn_rule(render(rows, layout), rows[0][1])

    assert answers(rule, render(random.sample(rows, len(rows)), redesigned, wrap, name="x9")) == [rows[0][1]]


@given(sheets, layouts, wrappers, st.booleans())
def test_removing_the_row_or_its_value_leaves_no_answer(rows, layout, wrap, keep_label):
    (label, value), others = rows[0], rows[1:]
    rule = learn_rule(render(rows, layout), value)

    assert answers(rule, render([(label, "")] * keep_label + others, layout, wrap)) == []


@given(
    st.lists(
        st.sampled_from(
            [
                "<div>",
                "</div>",
                "<table>",
                "<tr>",
                "<td>",
                "<th>",
                "<li>",
                "<dd>",
                "<h1>",
                "<b>",
                "<br>",
                "Váha",
                ":",
                " ",
                "5 kg",
                "9 Kč",
            ]
        ),
        max_size=25,
    )
)
def test_any_markup_gives_a_rule_or_a_clear_error(pieces):
    page = Page("".join(pieces), "https://shop.example/")
    for value in ("5 kg", "9 Kč", "Váha"):
        try:
            rule = learn_rule(page, value)
        except ValueError as error:
            assert f"'{value}'" in str(error)
        else:
            assert "".join(rule.apply(page)[0].text.split()).strip(":") == "".join(value.split())


@pytest.mark.parametrize(
    "notation", ["b < th < tr +1 > td > a", "text < li +1 > text", "text -1", "th < tr < tbody +1 > tr > td[=]"]
)
def test_a_path_reads_back_as_written(notation):
    assert str(parse_path(notation)) == notation


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("label", ["Hmotnost", "Údaj {}"])
def test_work_grows_in_proportion_to_the_page(layout, label):
    """Counted in function calls, which unlike seconds are the same on every run."""
    rule = learn_rule(render([("Hmotnost", "1 kg"), ("Barva", "bílá")], layout), "1 kg")

    def calls(size):
        page = render(
            [*((label.format(number), f"{number} g") for number in range(size)), ("Hmotnost", "2 kg")], layout
        )
        count = 0

        def tick(*_):
            nonlocal count
            count += 1

        sys.setprofile(tick)
        try:
            assert rule.apply(page)
        finally:
            sys.setprofile(None)
        return count

    assert calls(1000) < 11 * calls(100)
