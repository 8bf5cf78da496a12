import pytest

from shopcrawl.extraction.values import dimension_of, find_quantities


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Váží cca 1,2 kg a vydrží 1 h 30 min.", [("1,2 kg", "number", "mass"), ("1 h 30 min", "number", "time")]),
        ('21.5"/54.6cm', [('21.5"', "number", "length"), ("54.6cm", "number", "length")]),
        ("od 5 do 35 °C", [("5 do 35 °C", "range", "temperature")]),
        ("tělo 12 × 8 × 4 cm, 3 režimy", [("12 × 8 × 4 cm", "dimensions", "length"), ("3", "number", None)]),
        ("12 V / 100 W", [("12 V", "number", "voltage"), ("100 W", "number", "power")]),
        ("Hmotnost - 5 kg", [("5 kg", "number", "mass")]),
        ("A4 210 x 297 mm", [("210 x 297 mm", "dimensions", "length")]),
        ("2 v 1", [("2", "number", None), ("1", "number", None)]),
        ("SD1300 IP67 DDR4 450D EN-EL12 NP-45 i5-12400 F2,8 1080p", []),
    ],
)
def test_mentions(text, wanted):
    found = find_quantities(text, "cs")
    assert [(text[each.start : each.end], each.form, each.dimension) for each in found] == wanted


@pytest.mark.parametrize("text", ["3 palce", "50 kWh/100 cyklů", "2 m³/h", "900 ot./min", "4 kΩ", "5 °C", "2 ks"])
def test_a_mentions_unit_is_a_catalog_unit(text):
    (found,) = find_quantities(text, "cs")
    assert dimension_of(found.unit) == found.dimension
