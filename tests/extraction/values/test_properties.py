from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from shopcrawl.base.locales import LANGUAGES
from shopcrawl.extraction.values import ValueType, convert, find_prices, find_quantities, parse_amount, parse_quantity

STYLES = st.sampled_from(
    [
        ("cs", " ", ","),
        ("sk", "\u00a0", ","),
        ("pl", "\u202f", ","),
        ("de", ".", ","),
        ("de", "'", ","),
        ("en", ",", "."),
    ]
)
PIECES = "0 1 2 24 000 1.250 99999999999 , . - + ± / : x × ( ) ' \" ½ ² kg g h min m in °C GB % k mil. až Kč $ € ,-"
NOISE = st.text() | st.lists(st.sampled_from([*PIECES.split(), " ", " ", "\n"]), max_size=14).map("".join)


def printed(number, thousands, decimal):
    return f"{number:,f}".translate({ord(","): thousands, ord("."): decimal})


@given(st.integers(0, 4).flatmap(lambda places: st.decimals(0, 10**9, places=places)), STYLES)
def test_a_number_in_any_locales_style_reads_back(number, style):
    lang, *marks = style
    text = printed(abs(number), *marks)
    assert parse_quantity(f"{text} kg", "g", lang) == (number * 1000,)
    assert parse_amount(text, lang) == number


@given(st.decimals(0, 10**7, places=2), STYLES, st.sampled_from(["{} Kč", "€{}", "USD {}", "{}zł"]))
def test_a_price_in_any_style_reads_back_in_any_language(number, style, form):
    text = form.format(printed(abs(number), *style[1:]))
    assert [price.amount for price in find_prices(text, None)] == [number]


@given(
    st.decimals(1, 10**5, places=2),
    st.sampled_from([("lb", "g"), ("inch", "cm"), ("GiB", "MB"), ("°C", "°F"), ("year", "day"), ("m3/h", "l/min")]),
)
def test_units_round_trip(number, units):
    one, other = units
    (there,) = parse_quantity(f"{number} {one}", other, "en")
    (back,) = parse_quantity(f"{there} {other}", one, "en")
    assert abs(back - number) < 1e-8


@settings(max_examples=400)
@given(NOISE, st.sampled_from([*LANGUAGES, None]), st.sampled_from([None, "g", "mm", "min", "degC", "ks"]), NOISE)
def test_any_text_is_read_or_refused(text, lang, unit, label):
    for type in ValueType:
        converted = convert(text, type, unit=unit, choices=(("g", ("x",)),), lang=lang, label=label)
        assert converted is None or all(abs(number) < 10**20 for number in converted.numbers)
    for found in (find_quantities(text, lang), find_prices(text, lang)):
        assert all(each.start < each.end <= len(text) and "\n" not in text[each.start : each.end] for each in found)
        assert all(left.end <= right.start for left, right in pairwise(found))
