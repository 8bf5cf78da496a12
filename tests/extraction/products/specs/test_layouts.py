import pytest
from hypothesis import given
from hypothesis import strategies as st

from shopcrawl import Page
from shopcrawl.extraction.products.specs import Row, find_rows

BOTH = [("Šířka", "60 cm"), ("Příkon", "900 W")]
NOTE = "<p>Výrobce si vyhrazuje právo na změny.</p>"
THREE = [*BOTH, ("Barva", "bílá")]


def rows_of(body, lang="cs"):
    html = (
        f'<html lang="{lang}"><main><h1>Trouba Ohrivo T20</h1><section><h2>Parametry</h2>{body}{NOTE}</section></main>'
    )
    return find_rows(Page(html, "https://shop.example/t20"))


def pairs_of(body, lang="cs"):
    return [(row.label, row.value) for row in rows_of(body, lang)]


@pytest.mark.parametrize(
    ("box", "row"),
    [
        ("<table>{}</table>", "<tr><th>{}</th><td>{}</td></tr>"),
        ("<table>{}</table>", "<tr><th>{}</th><th>{}</th></tr>"),
        ("<table>{}</table>", "<tr><td></td><td>{}</td><td>:</td><td>{}</td><td></td></tr>"),
        ("<table>{}</table>", "<tr><th>{}</th><td></td><td>{}</td></tr>"),
        ("<table><tr><td>Parametr<td>Hodnota</tr>{}</table>", "<tr><td>{}<td>{}"),
        ("<table><tr><td><a href=/a>Trouby</a><td><table>{}</table></table>", "<tr><td>{}<td>{}"),
        ("<table>{}</table>", "<tr><td>{}: {}</td></tr>"),
        ("<div>{}</div>", "<table><tr><td>{}<td>{}</table>"),
        ("<dl>{}</dl>", "<dt>{}:</dt><dd>{}</dd>"),
        ("<dl>{}</dl>", "<div><dt>{}</dt><dd>{}</dd></div>"),
        ("<div>{}</div>", "<dl><dt>{}</dt><dd>{}</dd></dl>"),
        ("<div>{}</div>", "<div><div>{}</div><div>{}</div></div>"),
        ("<div>{}</div>", "<div><div><p><span>{}</span><span>{}</span></p></div></div>"),
        ("<div>{}</div>", "<div class=a>{}</div><div class=b>{}</div>"),
        ("<div>{}</div>", "<div>{}:</div><div>{}</div>"),
        ("<div>{}</div>", "<h4>{}</h4><p>{}</p>"),
        ("<div>{}</div>", "<div><b class=name>{}</b><i class=value>{}</i> <u>Porovnat</u></div>"),
        ("<div>{}</div>", "<ul><li>{}</li><li>{}</li></ul>"),
        ("<ul>{}</ul>", "<li>{}: {}</li>"),
        ("<ul>{}</ul>", "<li>{} – {}</li>"),
        ("<ul>{}</ul>", "<li><b>{}</b> - {}</li>"),
        ("<ul>{}</ul>", "<li><b>{}</b> {}</li>"),
        ("<ul>{}</ul>", "<li>{} <b>{}</b></li>"),
        ("<ul>{}</ul>", "<li><span><b>{} &rlm; : &lrm;</b> <span>{}</span></span></li>"),
        ("<p>{}</p>", "• {}: {}<br>"),
        ("<p>{}</p>", "<b>{}:</b> {}<br>"),
        ("<p>{}</p>", "{}: {}; "),
    ],
)
def test_one_specification_in_many_layouts(box, row):
    assert pairs_of(box.format("".join(row.format(*pair) for pair in THREE))) == THREE


@pytest.mark.parametrize(
    "rows",
    [
        "<tr><th>Šířka<td>60 cm<th>Příkon<td>900 W",
        "<tr><td>Šířka:<td>60 cm<td>Příkon:<td>900 W",
        "<tr><td>Šířka<td>60 cm<td>Příkon<td>900 W",
        "<tr><th>Hloubka<td><th>Šířka<td>60 cm<tr><th>Příkon<td>900 W<th><td>",
        "<tr><th>Šířka<th>Příkon<tr><td>60 cm<td>900 W",
        "<tr><td>Šířka<td>cm<td>60<tr><td>Příkon<td>900<td>W",
        "<tr><th>Model<th>Ohrivo T10<th>Ohrivo T20<tr><th>Šířka<td>45 cm<td>60 cm<tr><th>Příkon<td colspan=2>900 W",
    ],
)
def test_tables_that_are_not_two_columns(rows):
    assert pairs_of(f"<table>{rows}</table>") == BOTH


def test_a_value_that_the_headline_repeats_makes_no_comparison():
    table = "<table><tr><th rowspan=2>Obecné<td>Řada<td>T20<tr><td>Šířka<td>60 cm</table>"

    assert pairs_of(table) == [("Řada", "T20"), ("Šířka", "60 cm")]


def test_labels_stacked_in_one_cell():
    assert pairs_of("<table><tr><td>Šířka<br>Příkon<br>Barva<td>60 cm<br>900 W<br>bílá</table>") == THREE


def test_rows_know_their_sections():
    rows = rows_of(
        "<table><tr><th rowspan=2>Talíř<td>Průměr<td>25 cm<tr><td>Materiál<td>sklo</table>"
        "<table><tr><th colspan=2>Balení<tr><td>Šířka<td>66 cm<tr><td>Výška<td>40 cm</table>"
    )

    assert [(row.section, row.label) for row in rows] == [
        ("Talíř", "Průměr"),
        ("Talíř", "Materiál"),
        ("Balení", "Šířka"),
        ("Balení", "Výška"),
    ]
    assert rows[0].sections == ("Talíř", "Parametry")


@pytest.mark.parametrize(
    "body",
    [
        "<table><tr><th rowspan=2>Funkce<td>gril<tr><td>pára</table>",
        "<table><tr><th>Funkce<td>gril<tr><th><td>pára</table>",
        "<table><tr><th>Funkce<td><table><tr><td>gril<tr><td>pára</table></table>",
        "<dl><dt>Funkce<dd>gril<dd>pára</dl>",
        "<dl><dt>Funkce<dd>gril<br>pára</dl>",
    ],
)
def test_several_values_stay_apart(body):
    assert [(row.label, row.one_line) for row in rows_of(body)] == [("Funkce", "gril; pára")]


def test_a_wrapped_value_gets_no_semicolon():
    assert Row("Funkce", "gril,\npára\n(do 100 °C)").one_line == "gril, pára (do 100 °C)"


@pytest.mark.parametrize(
    "label",
    [
        '<span class="show-tooltip" title="Bez madla">?</span> Šířka<span>:</span>',
        'Šířka <span class="tooltip-text">Měřeno bez madla</span>',
        '<span class="tooltip">Šířka<span class="tooltip-body">Měřeno bez madla</span></span>',
        '<span class="has-tooltip">Šířka</span>',
        'Šířka<div class="tooltips"><button>Více</button><div role="dialog"><p>Bez madla</p></div></div>',
        'Šířka <i class="material-icons">info</i><div hidden>Bez madla</div>',
    ],
)
@pytest.mark.parametrize(
    "row", ["<table><tr><th>{}<td>{}</table>", "<div><div class=name>{}</div><p class=value>{}</div>"]
)
def test_tooltips_are_left_out(label, row):
    assert pairs_of(row.format(label, "60 cm") + row.format("Příkon", "900 W")) == BOTH


@pytest.mark.parametrize(
    ("cell", "lang", "word"),
    [
        ("✔", "cs", "Ano"),
        ("✗", "de", "Nein"),
        ('<img src="/1.png" alt="yes">', "pl", "Tak"),
        ('<img src="/img/ne.gif">', "cs", "Ne"),
        ('<i class="fa fa-check no-margin"></i>', "sk", "Áno"),
        ('<i class="material-icons">close</i>', "en", "No"),
        ('<svg><use href="#icon-cross"/></svg>', "cs", "Ne"),
        ("<svg><title>Ano</title></svg>", "cs", "Ano"),
        ('<img src="/b.png" alt="B">', "cs", "B"),
    ],
)
def test_icons_are_words(cell, lang, word):
    assert pairs_of(f"<table><tr><th>Gril<td>{cell}<tr><th>Příkon<td>900 W</table>", lang)[0] == ("Gril", word)


def test_a_long_table_is_read_whole():
    rows = "".join(f"<tr><th>Šířka {number}<td>{number} cm" for number in range(10_000))

    assert len(rows_of(f"<table>{rows}</table>")) == 10_000


PIECES = [
    *("<table>", "</table>", "<thead>", "<tr>", "<td>", "<th>", "<td rowspan=3>", "<td colspan=2>", "<td colspan=²>"),
    *("<dl>", "<dt>", "<dd>", "<div>", "</div>", "<div class=value>", "<b class=label>", "<li>", "<br>", "<h3>"),
    *("<select>", "<svg></svg>", "<span class=tooltip>", "Šířka", "60 cm", "kg", ":", ": ", "?", "✓", " – ", "; "),
]


@given(st.lists(st.sampled_from(PIECES), max_size=60))
def test_any_markup_gives_rows_with_a_label_and_a_value(pieces):
    for row in rows_of("".join(pieces)):
        assert row.label.strip(": ") == row.label != ""
        assert row.one_line.strip()


@pytest.mark.parametrize("logo", ['<h1><a href="/">Tabletárna</a></h1>', "<h1>Tabletárna</h1>"])
def test_a_comparison_keeps_its_rows_where_the_h1_is_the_logo(logo):
    page = Page(
        f"""<title>Orbin 8 | Tabletárna</title>{logo}<div><h2>Orbin 8</h2><table><tr><th><th>Orbin 7<th>Orbin 8
        <tr><th>Hmotnost<td>410 g<td>380 g<tr><th>Výška<td>20 cm<td>21 cm</table></div>""",
        "https://tabletarna.example/orbin-8",
    )
    assert [(row.label, row.value) for row in find_rows(page)] == [("Hmotnost", "380 g"), ("Výška", "21 cm")]
