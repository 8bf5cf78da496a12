"""Which text a click or a selection means."""

import pytest

from shopcrawl.extraction.catalog import BUILT_IN, Parameter
from shopcrawl.extraction.page import Page
from shopcrawl.teaching.pointing import clicked_value, selected

PARAMETERS = dict(BUILT_IN) | {"weight": Parameter(name="Hmotnost", type="number", unit="g"), "finish": Parameter()}


def page_of(html):
    return Page(f'<html lang="cs">{html}', "https://obchod.example/")


@pytest.mark.parametrize(
    ("html", "key", "under", "meant"),
    [
        ("<p>Váží 1,2 kg, s brašnou 2 kg.", "weight", "2 kg,", "1,2 kg"),
        ("<p>Váží 1,2 kg, s brašnou 2 kg.", "weight", "2 kg.", "2 kg"),
        ("<table><tr><th>Tělo<td>až 160 g bez baterie</table>", "weight", "160", "až 160 g bez baterie"),
        ("<table><tr><th>Hmotnost<td>160 g</table>", "weight", "Hmotnost", "160 g"),
        ("<p>Barva: černá | Výrobce: Zorvex | Záruka: 2 roky", "brand", "Zorvex", "Zorvex"),
        ("<p>Cena <b>4 990</b> <i>Kč</i> s DPH", "price", "990", "4 990 Kč"),
        ("<p>Váží <b>200 g včetně baterie</b> a vejde se všude.", "weight", "200", "200 g"),
        ("<p>Tělo má krytí IP67, takže vydrží déšť.", "finish", "7,", "IP67"),
        ("<p>Displej kryje odolné sklo Tvrdé Sklo 5 od výrobce.", "finish", "Sklo", "Tvrdé Sklo 5"),
        ("<p>Tělo je celé z hliníku a vydrží déšť.", "finish", "liník", "hliníku"),
        ("<p>Tělo je z <b>leštěné oceli</b> a vydrží déšť.", "finish", "oceli", "leštěné oceli"),
        ("<table><tr><th>Port<td>USB 3.2 Gen 1 (5 Gb/s)</table>", "finish", "5 Gb", "USB 3.2 Gen 1 (5 Gb/s)"),
        ("<h1>Zorvex: Mini | 20</h1>", "name", "Mini", "Zorvex: Mini | 20"),
    ],
)
def test_a_click_means_the_value_under_it(html, key, under, meant):
    page = page_of(html)
    offset = page.visible.text.index(under)
    span = clicked_value(page, page.visible.holder(offset, offset + 1), offset, key, PARAMETERS[key])
    assert page.visible.between(*span) == meant


@pytest.mark.parametrize(("dragged", "meant"), [("2 k", "1,2 kg"), (": 1,2 kg, ", "1,2 kg"), ("ern", "černá")])
def test_a_selection_that_slipped_is_set_right(dragged, meant):
    page = page_of("<p>Tělo: 1,2 kg, černá")
    start = page.visible.text.index(dragged)
    assert page.visible.between(*selected(page, start, start + len(dragged))) == meant
