"""Several values, counts in lists, ratios, sides and the spellings of choices."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shopcrawl import Parameter

PORTS = Parameter(type="choice", multiple=True, choices={"HDMI": [], "DisplayPort": ["DP"], "USB-C": [], "VGA": []})
FABRIC = Parameter(type="choice", multiple=True, choices={"bavlna": ["Baumwolle"], "kůže": [], "elastan": []})
COLOUR = Parameter(type="choice", choices={"černá": ["schwarz"], "modrá": ["blau"], "šedá": ["grau"]})
SHAPE = Parameter(type="choice", choices=["16:9", "16:10", "4:3"])
HDMI, WIDTH = Parameter(name="Počet HDMI", type="number"), Parameter(name="Šířka", type="number", unit="cm")


def read(parameter, text, label=None, language="cs", **options):
    """The value, with its doubt's code after a question mark."""
    if not (found := parameter.convert(text, language, label, **options)):
        return None
    return (found.value or f"{found.numbers[0]:f}") + (f"?{found.doubt.code[6:]}" if found.doubt else "")


@pytest.mark.parametrize(
    ("parameter", "text", "value"),
    [
        (PORTS, "VGA, 2x HDMI 2.0; DP (1x)", "HDMI | DisplayPort | VGA"),
        (PORTS, "USB-C (DisplayPort Alt Mode)", "USB-C"),
        (PORTS, "HDMI a VGA", "HDMI | VGA"),
        (PORTS, "HDMI nebo VGA", "HDMI | VGA?listed_values"),
        (PORTS, "HDMI, bez VGA", "HDMI?denied_choice"),
        (PORTS, "HDMI: ano, VGA: ne", "HDMI?denied_choice"),
        (PORTS, "HDMI, 2x Thunderbolt", "HDMI?unknown_choice"),
        (FABRIC, "95 % Baumwolle,5% elastan", "bavlna | elastan"),
        (FABRIC, "umělá kůže", None),
        (Parameter(multiple=True), "dub, ocel (lak, zinek); dub", "dub | ocel (lak, zinek)"),
        (COLOUR, "mattschwarz", "černá"),
        (COLOUR, "Dunkelblau", "modrá"),
        (COLOUR, "černý", "černá"),
        (COLOUR, "tmavěšedá", "šedá"),
        (COLOUR, "blaugrau", None),
        (COLOUR, "Schwarzwald", None),
        (SHAPE, "16 : 9", "16:9"),
        (SHAPE, "1,78:1", "16:9"),
        (SHAPE, "21:9", None),
    ],
)
def test_choices(parameter, text, value):
    assert read(parameter, text) == value


def test_an_unknown_entry_is_named_without_its_count():
    assert PORTS.convert("HDMI, 2x Thunderbolt (40 Gb/s)", "cs").doubt.arguments == {"spelling": "Thunderbolt"}


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("2x HDMI", "2"),
        ("VGA (1x), HDMI (2x)", "2"),
        ("1x HDMI 2.0, 1x HDMI 1.4, 3x USB", "2"),
        ("DisplayPort ¦ 2 x HDMI (HDCP) ¦ 4 x USB", "2"),
        ("HDMI 2.1 x 3", "3"),
        ("2xHDMI+DP", "2"),
        ("HDMI 3 x USB", "1"),
        ("HDMI 1.4, 2x USB", "1"),
        ("HDMI, VGA", "1?uncounted"),
        ("1x HDMI (volitelně), 1x VGA", "1?shared_entry"),
        ("1x HDMI-Kabel", None),
        ("2x USB, VGA", None),
        ("2.1", None),
        ("4 ×", "4"),
        ("Ano, 2x", "2"),
    ],
)
def test_a_count_is_that_of_the_thing_in_the_name(text, count):
    assert read(HDMI, text) == count


def test_other_counts():
    assert read(Parameter(name="Počet portů USB-C", type="number"), "2x USB-A, 1x USB typu C") == "1"
    assert read(Parameter(name="Počet polic", type="number"), "2x zásuvka, 3x police") == "3"
    assert read(Parameter(name="Počet jader", type="number"), "8 jader") == "8"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 000 : 1", "1000:1"),
        ("3.000:1 (typ.)", "3000:1"),
        ("80 Mio.:1", "80000000:1"),
        ("16:10", "16:10"),
        ("1000:1 / 5000000:1 (dynamický)", "1000:1?different_values"),
        ("1000", None),
        ("1:0", None),
    ],
)
def test_ratios(text, value):
    assert read(Parameter(type="ratio"), text) == value


@pytest.mark.parametrize(
    ("label", "text", "language", "width"),
    [
        ("Rozměry (Š x V x H)", "600 x 850 x 580 mm", "cs", "60"),
        ("Rozměry VxŠxH [cm]", "85 x 60 x 58", "cs", "60"),
        ("Maße (Tiefe x Höhe x Breite)", "58 cm x 85 cm x 60 cm", "de", "60"),
        ("Size (H x W x D)", "85 x 60 x 58 cm", "cs", "60"),
        ("Wymiary (W x S x G)", "85 x 60 x 58 cm", "pl", "60"),
        ("Rozměry", "85 x 60 x 58 cm (VxŠxH)", "cs", "60"),
        ("Maße", "H 85 x B 60 x T 58 cm", "de", "60"),
        ("Rozměry", "60 x 85 x 58 cm", "cs", None),
        ("Rozměry (Š x V x H)", "60 x 85 cm", "cs", None),
        ("Rozměry (V x H)", "60 x 85 cm", "cs", None),
    ],
)
def test_a_side_is_read_only_where_the_order_is_told(label, text, language, width):
    assert read(WIDTH, text, label, language) == width


PIECES = ["HDMI", "VGA", "2x", "0", ":", "1", " ", ",", "(", ")", " x ", "Š", "cm", "|", "bez ", "ß", "İ"]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_a_converted_value_reads_back_as_itself(text):
    for parameter in (PORTS, HDMI, WIDTH, Parameter(type="ratio")):
        if (found := parameter.convert(text, "cs", text)) and found.value:
            assert read(parameter, found.value, typed=True) == found.value
