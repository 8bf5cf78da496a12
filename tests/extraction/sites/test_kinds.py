"""A taught rule makes a product of a page that states the value, and not of a listing that prints the label."""

import pytest

from shopcrawl import Page
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.file import SiteFile
from shopcrawl.extraction.sites.steps import read_page

URL = "https://shop.example/stranka"
CATALOG = Catalog({"parameters": {"volume": {"name": "Objem", "type": "number", "unit": "l"}, "color": {}}})
RULES = {
    "taught": {"volume": {"label": "Objem", "path": "th < tr +1 > td", "example": "1,7 l"}},
    "by hand": {"volume": {"label": "Objem"}, "color": {"label": "Barva"}},
    "a cut": {"volume": {"label": "Objem", "path": "text < li +1 > text", "cut": "quantity", "example": "1,7 l"}},
}
PRICED = "".join(f'<div class="p"><a href="/k{n}">Konvice Vřídlo {n}</a><p>{n}90 Kč</p></div>' for n in range(3, 7))
UNPRICED = "".join(f'<div class="p"><a href="/k{n}">Konvice Vřídlo {n}</a></div>' for n in range(3, 7))
TABLE = "<table><tr><th>Objem<td>1,7 l</table>"

FILTERS = {
    "checkboxes": "<div><h4>Objem</h4><ul><li><label><input type=checkbox>1,5 l</label></ul></div>",
    "a checkbox before its label": "<div><b>Objem:</b> <input type=checkbox id=a><label for=a>1,5 l</label></div>",
    "checkboxes in a table": "<table><tr><th>Objem<td><input type=checkbox> 1,5 l</table>",
    "radio buttons": "<fieldset><legend>Barva</legend><label><input type=radio>bílá</label></fieldset>",
    "a link with a count": '<dl><dt>Objem<dd><a href="/k/1-5">1,5 l</a> (12)</dl>',
    "links with counts": '<div><p>Barva</p><ul><li><a href="/b">bílá (3)</a><li><a href="/c">černá (1)</a></ul></div>',
    "a count in an element": '<dl><dt>Barva<dd><a href="/b">bílá <span class="count">3</span></a></dl>',
    "bare links": '<div><h4>Barva</h4><a href="/b">bílá</a> <a href="/c">černá</a></div>',
    "counts with no link": "<div><p>Barva</p><div><div>bílá (3)</div><div>černá (1)</div></div></div>",
    "a select": "<div><label>Objem</label><select><option>Vše<option>1,5 l</select></div>",
    "a select in a line": "<p>Barva: <select><option>bílá<option>černá</select></p>",
    "a range input": "<div><label>Objem</label><input type=range><output>2 l</output></div>",
    "a scripted slider": '<div><h4>Objem</h4><div><span>2 l</span><div class="ui-slider"></div></div></div>',
    "a slider after its value": '<div><h4>Objem</h4><p>2 l</p><div role="slider"></div></div>',
    "a named box": '<div class="sideFilter"><div>Objem</div><div>2 l</div></div>',
}
TILES = {
    "with prices": '<div class="t"><a href="/k{n}">Konvice číslo {n}</a><p>Objem: 1,7 l</p><p>{n}90 Kč</p></div>',
    "with no prices": '<div class="t"><a href="/k{n}">Konvice číslo {n}</a>' + TABLE + "</div>",
    "that are links": '<a class="t" href="/k{n}"><div>Konvice číslo {n}</div><div>Objem: 1,7 l</div></a>',
    "with the link last": '<li><b>Konvice číslo {n}</b><p>Objem: 1,7 l</p><a href="/k{n}">Detail</a></li>',
    "that are long": '<div><h3><a href="/k{n}">Konvice {n}</a></h3><p>' + "Vaří rychle. " * 60 + f"</p>{TABLE}</div>",
}


def read(body, rules=RULES["by hand"], name="Konvice"):
    site = Site("shop.example", SiteFile(start_urls=URL, rules=rules), CATALOG)
    return read_page(site, Page(f'<html lang="cs"><title>{name}</title><h1>{name}</h1>{body}', URL))


@pytest.mark.parametrize("form", FILTERS)
def test_a_filter_makes_no_product(form):
    for rules in RULES.values():
        assert read(f"{FILTERS[form]}<main>{PRICED}</main>", rules).kind == "listing", rules
        assert read(f"{FILTERS[form]}<main>{UNPRICED}</main>", rules).kind != "product", rules


@pytest.mark.parametrize("form", TILES)
def test_tiles_make_no_product(form):
    tiles = "".join(TILES[form].format(n=n) for n in range(3, 6))

    assert "product" not in [read(f"<div>{tiles}</div>", rules).kind for rules in RULES.values()]


def test_neither_does_a_lone_tile_a_table_of_models_or_an_introduction():
    lone = f'<div><a href="/k1"><img src="k.jpg"></a><h3><a href="/k1">Vřídlo</a></h3>{TABLE}</div>'
    rows = "".join(f'<tr><td><a href="/k{n}">Vřídlo K{n}</a><td>{n} l' for n in (1, 2, 3))
    on_top = {"volume": {"label": "Objem", "path": "th < tr < tbody +1 > tr > td[=]"}}
    in_prose = {"volume": {"label": "objem", "path": "text +1", "cut": "quantity", "example": "1,7 l"}}
    introduction = f"<p>Konvice mají obvykle objem 2 l.</p><p>Řadit: Nejlevnější Nejdražší</p><main>{PRICED}</main>"

    assert read(lone).kind != "product"
    assert read(f"<table><tr><th>Model<th>Objem{rows}</table>", on_top).kind != "product"
    assert read(introduction, in_prose).kind == "listing"


@pytest.mark.parametrize(
    "body",
    [
        TABLE,
        "<p>Objem: 1,7 l</p>",
        f"{TABLE}<h2>Příslušenství</h2><div>{PRICED}</div>",
        f"<aside>{FILTERS['a range input']}</aside>{TABLE}",
        f'<div><a href="/znacka"><img src="logo.png"></a>{TABLE}<a href="/navod.pdf">Návod</a></div>',
        f"<form>{TABLE}<input name=email><button>Poptat</button></form>",
        '<table><tr><th><a href="/objem">Objem</a><td>1,7 l<tr><th><a href="/p">Příkon</a><td>2 kW</table>',
        '<table><tr><th>Objem<td><a href="/objem/17">1,7 l</a></table>',
        "<div><label>Objem</label><span>1,7 l</span></div>",
    ],
)
def test_a_makers_page_with_no_price_is_a_product(body):
    reading = read(body, name="Konvice Vřídlo")

    assert (reading.kind, reading.values["volume"][0].text) == ("product", "1,7 l")
    assert reading.values["volume"][0].status == "accepted"


def test_a_product_that_is_a_filter_is_a_product():
    assert read(f'<div class="filtr">{TABLE}</div>', name="Vodní filtr Pramen").kind == "product"
