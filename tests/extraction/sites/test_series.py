"""A series as a crawl reads it: converted values, each with its page of the PDF."""

import pickle

import pytest

from shopcrawl.extraction.sites.steps import read_page
from shopcrawl.workspace import Workspace
from tests.pdfs import pdf, table, title

URL = "https://maker.example/aq"
CATALOG = """
parameters:
  material: {name: Materiál}
  weight: {name: Hmotnost, type: number, unit: g}
  power: {name: Příkon, type: number, unit: W}
"""


@pytest.fixture
def site(operator):
    operator.write("rules/maker.example.yaml", "start_urls: [https://maker.example/]\n")
    operator.write("data/catalog.yaml", CATALOG)
    return Workspace(operator.root).site("maker.example")


def test_each_value_is_converted_and_names_its_page(site):
    rows = [("Typ", "Jednotka", "AQ 100", "AQ 200"), ("Příkon", "kW", "0,37", "0,55"), ("Hmotnost", "kg", "8", "9")]
    first = title("Čerpadla AQ") + table([("Materiál", "nerez"), ("Krytí", "IP68")], (40, 200, 400))
    reading = read_page(site, site.page(pdf(first, table(rows, (40, 150, 250, 350, 450), ruled=True)), URL))
    small, large = pickle.loads(pickle.dumps(reading.items))
    assert (small.key, small.parent, large.values["name"][0].text) == ("aq100", "Čerpadla AQ", "AQ 200")
    best = {key: found[0] for key, found in large.values.items() if found[0].relevance >= 0.9}
    assert {key: (each.numbers, each.pdf_page) for key, each in best.items() if key in ("power", "material")} == {
        "material": ((), 1),
        "power": ((550,), 2),
    }
    assert "power" not in reading.values
    assert {key: found[0].pdf_page for key, found in reading.values.items()} == {"name": 1, "material": 1}


@pytest.mark.parametrize(("label", "weights"), [("Hmotnost", ["8 kg", None, "12 kg"]), ("Tíha", [None, None, None])])
def test_a_rule_for_one_models_cell_gives_nothing_to_the_others(operator, label, weights):
    rules = f"rules: {{weight: {{label: {label}, path: td < tr +1 > td, column: AQ 100}}}}"
    operator.write("rules/maker.example.yaml", f"start_urls: [https://maker.example/]\n{rules}")
    operator.write("data/catalog.yaml", CATALOG)
    site = Workspace(operator.root).site("maker.example")
    html = f"""<html lang="cs"><h1>Čerpadla AQ</h1><h2>Parametry</h2><table><tr><th>Model<th>AQ 100<th>AQ 200<th>AQ 300
    <tr><td>Příkon<td>370 W<td>550 W<td>750 W<tr><td>{label}<td>8 kg<td>–<td>12 kg
    <tr><td>Výtlak<td>7 m<td>9 m<td>11 m</table>"""
    items = read_page(site, site.page(html, URL)).items
    assert [each.values["weight"][0].text if "weight" in each.values else None for each in items] == weights


def test_a_series_unknown_labels_are_kept_for_each_model(site):
    rows = [
        ("Typ", "AQ 100", "AQ 200"),
        ("Příkon (W)", "370", "550"),
        ("Výtlak (m)", "7", "9"),
        ("Hmotnost", "8 kg", "9 kg"),
    ]
    page = site.page(pdf(title("Čerpadla AQ") + table(rows, (40, 150, 250, 350), ruled=True)), URL)
    assert [row.value for item in read_page(site, page).items for row in item.rows if "Výtlak" in row.label] == [
        "7",
        "9",
    ]
