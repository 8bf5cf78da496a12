"""A sheet's columns for the DELIVERY of Heureka and Zboží.cz."""

import pytest
from lxml import etree

from tests.shop.formats.samples import read_content
from tests.shop.formats.test_export import export

HEADER = "Kód;Doprava: Česká pošta;DELIVERY:ppl;Doprava: Zásilkovna\n"


@pytest.mark.parametrize("format", ["heureka", "zbozi"])
def test_each_carrier_has_a_column(tmp_path, format):
    products, warnings = read_content(tmp_path, f"{HEADER}A;89,50 Kč | 129;0;\n")
    assert (products[0].attributes, warnings) == ((), [])
    ways = etree.parse(export(tmp_path, format, products)[0]).iter("{*}DELIVERY")
    assert [[each.text for each in way] for way in ways] == [["CESKA_POSTA", "89.5", "129"], ["PPL", "0"]]


@pytest.mark.parametrize("cell", ["zdarma nad 1500 Kč", "1 | 2 | 3", "ano", "-5", "79-99"])
def test_an_unclear_price_is_left_out_and_named(tmp_path, cell):
    (product,), (warning,) = read_content(tmp_path, f"{HEADER}A;{cell};;\n")
    assert cell in warning and not product.fields
