"""Specifications as evidence for a link."""

import pytest

from shopcrawl.extraction.comparing import compare
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.mpn import find_mpn
from shopcrawl.shop.matching.offers import described
from shopcrawl.shop.matching.scoring import scores
from shopcrawl.shop.matching.sheets import Sheet, figures_in, sheet_of
from shopcrawl.shop.matching.ties import tie_between
from shopcrawl.store.shop.pairings import Face

ROWS = ["1850 W", "1,75 l", "215 x 158 x 243 mm", "1,18 kg"]
OTHER_ROWS = ["2450 W", "1,25 l", "232 x 171 x 266 mm", "1,42 kg"]
NAME, WORDY = "Varnela KV4170X rychlovarná konvice s filtrem", "varnela duha kv4170x wasserkocher edelstahl kabellos"


def face(number, name, rows):
    return Face(number, "", f"{number}.example", None, False, False, name, figures=figures_in(sheet_of(rows)))


def test_figures_are_the_same_however_they_are_printed():
    assert (
        figures_in("1.920 x 1.080 | 60,50 cm | 2 x hdmi | ab1234")
        == figures_in("1920 x 1080 | 60.5 cm")
        == "192 108 605"
    )


@pytest.mark.parametrize(("rows", "code"), [(ROWS, "KV4170X"), (OTHER_ROWS, None), (ROWS[:1], None), ([], None)])
def test_the_same_figures_tie_names_that_leave_it_open(rows, code):
    assert tie_between(face(1, NAME, ROWS), face(2, WORDY, rows)) == code


@pytest.mark.parametrize(
    ("one", "other"),
    [("černá", "bílá"), ("", "Pro"), ("", "2 ks"), ("1,7 l", "1,2 l")],
    ids=["colour", "edition", "pack", "size"],
)
def test_the_same_figures_do_not_tie_siblings(one, other):
    assert not tie_between(face(1, f"Varnela KV4170X {one}", ROWS), face(2, f"Varnela KV4170X {other}", ROWS))


def test_rows_confirm_or_deny_what_a_name_leaves_out():
    names = [compare(described("Konvice Varnela Duha KV41 1,7 l"), described("Varnela KV41"))]
    denied, silent, confirmed = (
        scores(names, {}, Sheet(sheet_of(rows)))[0] for rows in (["1,2 l"], [], ["Duha", "1,7 l"])
    )

    assert denied < silent < confirmed


def test_a_makers_code_is_read_under_an_abbreviated_label():
    rows = "<tr><th>Gewicht</th><td>1 kg</td></tr><tr><th>Hersteller-Nr.</th><td>KV-4170X</td></tr>"
    page = Page(f"<h1>Varnela Duha</h1><h2>Technische Daten</h2><table>{rows}</table>", "https://one.example/a")

    assert [each.text for each in find_mpn(page)] == ["KV-4170X"]
