import pytest

from shopcrawl import Page, extract_product, extract_products

ACROSS = """<table>
<tr><th>Model</th><th>Jednotka</th><th>AQ 100</th><th>AQ 200</th><th>AQ 300</th></tr>
<tr><td>Příkon</td><td>W</td><td>370</td><td>550</td><td>750</td></tr>
<tr><td>Napětí</td><td>V</td><td colspan=2>230</td><td>400</td></tr>
<tr><td>Hmotnost</td><td>kg</td><td>8</td><td>–</td><td></td></tr></table>"""
DOWN = """<table>
<tr><th rowspan=2>Typ</th><th>Příkon</th><th>Napětí</th><th>Hmotnost</th></tr>
<tr><th>W</th><th>V</th><th>kg</th></tr>
<tr><td>AQ 100</td><td>370</td><td rowspan=2>230</td><td>8</td></tr>
<tr><td>AQ 200</td><td>550</td><td>–</td></tr>
<tr><td>AQ 300</td><td>750</td><td>400</td><td></td></tr></table>"""
OUTSIDE = """<h2>Parametry</h2><table><tr><td>Materiál</td><td>nerez</td></tr>
<tr><td>Příkon</td><td>370–750 W</td></tr><tr><td>Délka kabelu AQ 300</td><td>5 m</td></tr></table>"""
OFFER = '<p class="price">2 990 Kč</p><button>Do košíku</button><p>Skladem</p>'


def page(name, body):
    return Page(f"<html lang=cs><title>{name}</title><h1>{name}</h1>{body}", "https://maker.example/cerpadla")


@pytest.mark.parametrize("table", [ACROSS, DOWN])
def test_each_model_gets_its_own_merged_and_common_rows(table):
    series = page("Čerpadla AQ", table + OUTSIDE)
    assert {each.mpn: dict(each.specs) for each in extract_products(series)} == {
        "AQ 100": {"Příkon": "370 W", "Napětí": "230 V", "Hmotnost": "8 kg", "Materiál": "nerez"},
        "AQ 200": {"Příkon": "550 W", "Napětí": "230 V", "Materiál": "nerez"},
        "AQ 300": {"Příkon": "750 W", "Napětí": "400 V", "Materiál": "nerez", "Délka kabelu AQ 300": "5 m"},
    }
    assert extract_product(series).specs == (("Materiál", "nerez"),)


@pytest.mark.parametrize(
    ("name", "heading"),
    [
        ("Čerpadlo AQ 200", "Parametry"),
        ("Čerpadlo AQ 200", "Srovnání modelů"),
        ("Čerpadlo AQ 900", "Parametry"),
        ("Zahradní hadice", "Parametry"),
        ("Filtr AQ", "Kompatibilní modely"),
    ],
)
def test_a_table_of_other_products_is_no_series(name, heading):
    assert [each.name for each in extract_products(page(name, f"{OFFER}<h2>{heading}</h2>{ACROSS}"))] == [name]


def test_the_offer_and_the_other_rows_stay_with_the_model_that_the_page_is_about():
    found = extract_products(page("Čerpadlo AQ 200", f"{OFFER}{OUTSIDE}<h2>Modely řady</h2>{ACROSS}"))
    assert [(each.price, dict(each.specs).get("Materiál")) for each in found] == [
        (None, None),
        (2990, "nerez"),
        (None, None),
    ]


def test_a_barcode_goes_to_its_model_and_a_plain_name_takes_the_series():
    table = """<table><tr><th>Model</th><th>Basic</th><th>Pro</th></tr>
    <tr><td>EAN</td><td>4006381333931</td><td>5901234123457</td></tr>
    <tr><td>Hmotnost</td><td>1 kg</td><td>2 kg</td></tr><tr><td>Barva</td><td>bílá</td><td>černá</td></tr></table>"""
    assert [(each.name, each.gtin) for each in extract_products(page("Řada Vento", table))] == [
        ("Řada Vento Basic", "4006381333931"),
        ("Řada Vento Pro", "5901234123457"),
    ]


def test_a_row_that_is_a_cell_short_is_left_out():
    table = ACROSS.replace("<td>370</td>", "")
    assert not any("Příkon" in dict(each.specs) for each in extract_products(page("Čerpadla AQ", table)))
    assert len(extract_products(page("Čerpadla AQ", table))) == 3


@pytest.mark.parametrize(("heads", "wanted"), [("Hodnota<th>Poznámka", (("Napětí", "230 V"),)), ("Účel<th>Typ", ())])
def test_a_value_column_is_known_by_its_head(heads, wanted):
    table = f"<h2>Parametry</h2><table><tr><th>Název<th>{heads}<tr><td>Napětí<td>230 V<td>střídavé</table>"
    assert extract_product(page("Čerpadlo", table)).specs == wanted
