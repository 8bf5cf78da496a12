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
