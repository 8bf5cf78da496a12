"""Catalogs that were written before the manufacturer's code was built in."""

import pytest

from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.catalog.names import same_names
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.labels import match_rows


@pytest.mark.parametrize(
    ("key", "parameter", "label"),
    [
        ("mpn", {"name": "Typové číslo"}, "Typové číslo"),
        ("mpn", {"name": "Řada", "type": "choice", "choices": ["ZX-10", "ZX-20"]}, "Řada"),
        ("part", {"name": "MPN"}, "MPN"),
        ("part", {"name": "Kód výrobce"}, "Kód výrobce"),
    ],
)
def test_a_catalogs_own_code_is_read_as_before(key, parameter, label):
    catalog = Catalog({"parameters": {key: parameter}})
    html = f"<h1>Zorvex</h1><h2>Parametry</h2><table><tr><th>{label}<td>ZX-10<tr><th>Hmotnost<td>1 kg</table>"

    [found] = match_rows(Page(html, "https://one.example/a", language="cs"), catalog.parameters(None))[key]

    assert (found.text, found.relevance >= 0.9) == ("ZX-10", True)
    assert same_names(catalog) == []
