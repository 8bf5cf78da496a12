from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.shop.printing.printer import Printer
from shopcrawl.shop.printing.usage import Sample
from shopcrawl.shop.settling.claims import read_claim
from shopcrawl.store.shop.delivery import Meaning


def printed(found, own=(), name="Údaj", label=None, **keys):
    """The found texts as they go out in a shop that has the `own` ones. Bars part them."""
    parameter, printer = Parameter(name="Údaj", **({"type": "number"} | keys)), Printer()
    usage = printer.usage("x", parameter)
    usage.own.update(Sample(name, (text,), read_claim(parameter, text, name, "cs")[0]) for text in own)
    claims = (read_claim(parameter, text, label, "cs")[0] for text in found.split("|"))
    meanings = [Meaning("x", *claim.meaning, claim.text) for claim in claims]
    usage.found.update(meanings)
    return "|".join(text for each in meanings for text in printer.attribute(each, parameter, name).values)


@pytest.mark.parametrize(
    ("found", "unit", "wanted"),
    [
        ("1,2 lb|5 lb|1,2345 kg|0,5 g", "g", "544 g|2268 g|1234,5 g|0,5 g"),
        ("68,6 cm|60,5 cm|60 cm|16,95 cm", "in", "27 palců|23,8 palce|23,6 palce|6,673 palce"),
        ('2"|27"', "mm", "50,8 mm|686 mm"),
        ("100 °F|32 °F|-4 °F", "°C", "37,8 °C|0 °C|-20 °C"),
        ("100 min|90 min|1 h 20 min", "h", "1,67 h|1,5 h|1,33 h"),
        ("0,0123456 g", "g", "0,0123456 g"),
        ("300 cd/m2", "cd/m2", "300 cd/m²"),
        ("27 palců", '"', '27"'),
    ],
)
def test_a_number_has_no_more_digits_than_its_source(found, unit, wanted):
    assert printed(found, unit=unit) == wanted


def test_a_unit_in_the_label_counts_as_printed():
    assert printed("68,6", label="Úhlopříčka [cm]", unit="in") == "27 palců"


@pytest.mark.parametrize(
    ("found", "own", "unit", "wanted"),
    [
        ('27,01"|69 cm|68,5 cm|23,82"|60 cm|31,5"', ['27"', '23,8"'], "in", '27"|27"|27"|23,8"|23,6"|31,5"'),
        ('23,8"', ['23,82"', '27"', '32"'], "in", '23,82"'),
        ("5,5 kg|5,6 kg|5,55 kg|5,4 kg", ["5,5 kg"], "kg", "5,5 kg|5,6 kg|5,55 kg|5,4 kg"),
        ("59,94 Hz|1001 Hz", ["60 Hz", "1 000 Hz"], "Hz", "59,94 Hz|1001 Hz"),
        ("99,97 %", ["100 %"], "%", "99,97 %"),
        ("25,02 mm", ["25 mm", "3,15 mm", "8,05 mm"], "mm", "25,02 mm"),
        ("1000 W|800 W", ["1 000W"], "W", "1 000W|800W"),
        ("5,6 kg", ["5.5 kg"], "kg", "5.6 kg"),
        ("250 cd/m²", ["300 cd/m2"], "cd/m²", "250 cd/m2"),
        ("5 l|1 l", ["2 litry"], "l", "5 l|1 l"),
        ("1200 g|540 g", ["1,2 kg"], "g", "1200 g|540 g"),
    ],
)
def test_the_shops_own_values_lend_their_digits_and_spelling(found, own, unit, wanted):
    assert printed(found, own, unit=unit) == wanted


@pytest.mark.parametrize(
    ("found", "own", "unit", "wanted"),
    [
        ("1200 g|0,54 kg|2500 g", ["1,2 kg", "500 g"], "g", "1,2 kg|540 g|2,5 kg"),
        ("68,6 cm|80 cm", ['27"'], "cm", '27"|31,5"'),
        ("24 měsíců|60 měsíců|7 měsíců", ["2 roky"], "month", "2 roky|5 let|7 měsíců"),
        ('31,5"', ["27"], "in", "31,5"),
        ("2|3", ["2 ks"], None, "2 ks|3 ks"),
    ],
)
def test_a_filter_follows_the_shop_into_its_unit(found, own, unit, wanted):
    assert printed(found, own, unit=unit, filter=True) == wanted


def test_the_catalog_comes_before_the_shops_habits():
    assert printed("68,6 cm", ["27 palců"], unit="cm", printed_unit='"') == '27"'
    assert printed("68,6 cm|1 in", unit="cm", printed_unit="palců") == "27 palců|1 palec"
    assert printed('27,01"|27,456"', ['27"'], unit="in", decimals=2) == '27,01"|27,46"'
    assert printed("1,2 lb", name="Hmotnost (kg)", unit="g", printed_unit="g") == "0,544"


def test_ranges_and_dimensions_are_rounded_side_by_side():
    assert printed("10 x 20,5 x 3 in", ["1 x 2 x 3cm"], type="dimensions", unit="cm") == "25,4 × 52,1 × 7,62cm"
    assert printed("14 až 100 °F", type="range", unit="°C") == "-10 až 37,8 °C"


def test_one_ratio_has_one_spelling():
    found = "1,78:1|16:9|8:5|1000:1|2,39:1|2,4:1"
    assert printed(found, ["16:10", "1 000 : 1"], type="ratio") == "16:9|16:9|16:10|1 000 : 1|2,39:1|2,4:1"


def test_words_take_the_shops_letter_case():
    assert printed("black", ["Černá"], type="choice", choices={"černá": ["black"]}) == "Černá"
    assert printed("ano|ne", ["Ano"], type="boolean") == "Ano|Ne"
    assert printed("Matný|matný|matný|8 Gb|8 GB", type="text", filter=True) == "matný|matný|matný|8 Gb|8 GB"


@given(st.lists(st.integers(1, 999), min_size=2, max_size=6), st.integers(0, 3))
def test_numbers_of_three_digits_never_merge(numbers, places):
    own, *found = (f"{Decimal(each).scaleb(-places).normalize():f} kg".replace(".", ",") for each in numbers)
    assert printed("|".join(found), [own], unit="kg", filter=True) == "|".join(found)
