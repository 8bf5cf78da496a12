import pytest

from shopcrawl import Page
from shopcrawl.extraction.products.specs import find_rows

OWN = "<table><tr><th>Šířka<td>60 cm<tr><th>Příkon<td>900 W<tr><th>Barva<td>bílá</table>"
OTHER = "<table><tr><th>Výška<td>30 cm<tr><th>Hmotnost<td>9 kg</table>"
LINES = "<ul><li>Výška: 30 cm<li>Hmotnost: 9 kg<li>Objem: 20 l</ul>"


def labels_of(body):
    page = Page(f'<html lang="cs"><main><h1>Trouba Ohrivo T20</h1>{body}</main>', "https://shop.example/t20")
    return [row.label for row in find_rows(page)]


@pytest.mark.parametrize(
    "other",
    [
        f"<nav>{LINES}</nav>",
        f"<footer>{OTHER}</footer>",
        f'<div class="param-filter">{LINES}</div>',
        f'<div id="reviews">{OTHER}</div>',
        f"<div><h2>Podobné produkty</h2><div><h3>Parametry</h3>{OTHER}</div></div>",
        f'<div><div><h3><a href="/a">Trouba A</a></h3>{LINES}</div><div><h3><a href="/b">B</a></h3>{LINES}</div></div>',
        "<table><tr><td>Balík do 5 kg<td>89 Kč<tr><td>Balík do 30 kg<td>149 Kč<tr><td>Prodejna<td>zdarma</table>",
        "<div><h3>Doprava</h3><table><tr><td>Kurýr do 30 kg<td>zítra<tr><td>Pošta<td>v pátek</table></div>",
        "<table><tr><th>Velikost<th>Pas<th>Boky<tr><td>S<td>70 cm<td>90 cm<tr><td>M<td>76 cm<td>96 cm</table>",
        "<table><tr><td>S<td>70 cm<tr><td>M<td>76 cm<tr><td>XL<td>88 cm</table>",
        '<table class="parameters"><tr><th>Objem<td><select><option>20 l<option>25 l</select></table>',
        '<table class="parameters"><tr><th>Můžeme doručit do:<td>3. 4.<tr><th>Sklad Brno<td>Skladem</table>',
        "<dl><dt>Telefon<dd>+420 000 000 000<dt>E-mail<dd>info@shop.example<dt>Typ firmy<dd>s.r.o.</dl>",
        "<dl><dt>Jaká je hmotnost?<dd>Asi 9 kg.<dt>Má gril?<dd>Ano.</dl>",
        "<table><tr><th><th>T10<th>T30<tr><th>Výška<td>30 cm<td>40 cm<tr><th>Objem<td>9 l<td>20 l</table>",
        "<p>Sleva platí takto: jen dnes.<br>Otevřeno 9:00<br>Web https://shop.example/</p>",
        "<dl><dt>Kód<dd>T20<dt>Značka<dd>Ohrivo</dl>",
        "<p>Šířka: 60 cm, Příkon: 900 W, Odstín: bílá. Skvělá volba</p>",
        "<table><tr><th>Výška<td>{{ product.height }} cm<tr><th>Hmotnost<td>${weight} kg</table>",
        "<div><div><b>Popis</b><i>Rozbalit</i></div><div><b>Rozměry</b><i>Rozbalit</i></div></div>",
        "".join(
            f"<div><p>T{n}</p><ul><li>Výška: {n} cm<li>Hmotnost: {n} kg<li>Objem: {n} l</ul></div>" for n in range(3, 8)
        ),
        "<ul><li>Praní: Perte vždy naruby při 40 °C, a to pouze spolu s prádlem podobné barvy.<li>Sušení: Nechte"
        " volně uschnout na vzduchu a nikdy ne přímo na topení.</ul>",
    ],
)
def test_only_the_products_own_rows_are_kept(other):
    assert labels_of(f"<div>{other}</div><div>{OWN}</div>") == ["Šířka", "Příkon", "Barva"]


def test_a_bare_heading_over_related_products_does_not_claim_the_tabs_after_them():
    body = f'<div><h2>Související produkty</h2><div class="box">{OTHER}</div><div><h3>Popis</h3>{OWN}</div></div>'

    assert labels_of(body) == ["Šířka", "Příkon", "Barva"]


def test_a_list_in_the_description_adds_to_the_table():
    assert labels_of(f"<div><p><b>Technické údaje</b></p>{LINES}</div>{OWN}")[:4] == [
        "Výška",
        "Hmotnost",
        "Objem",
        "Šířka",
    ]


def test_a_section_with_no_telling_row_follows_its_template():
    def section(*rows):
        return "<div class=g>" + "".join(f"<p><b class=k>{a}:</b> <i>{b}</i></p>" for a, b in rows) + "</div>"

    body = section(("Šířka", "60 cm"), ("Barva", "bílá")) + section(("Dvířka", "levá"), ("Madlo", "oblé"))

    assert labels_of(body) == ["Šířka", "Barva", "Dvířka", "Madlo"]
