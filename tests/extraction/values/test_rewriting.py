"""Numbers that are not printed as plain digits, remarks in brackets, and what a person types."""

import random
from decimal import Decimal

import pytest

from shopcrawl import parse_quantity
from shopcrawl.extraction.values import ValueType, convert, find_quantities


def cases(table):
    """Each line is: language | text | unit | numbers."""
    rows = [[cell.strip() for cell in line.split("|")] for line in table.strip().splitlines()]
    return [(lang, text, unit or None, tuple(map(Decimal, numbers.split()))) for lang, text, unit, numbers in rows]


SURE = """
cs | dvacet čtyři měsíců | month | 24
cs | čtyřiadvacet měsíců | month | 24
cs | sto padesát gramů | g | 150
cs | dva tisíce pět set hodin | h | 2500
cs | 2 tisíce hodin | h | 2000
cs | půl roku | month | 6
cs | rok a půl | month | 18
cs | 2 a půl roku | month | 30
cs | dva roky a půl | month | 30
cs | tři čtvrtě hodiny | min | 45
cs | dvouletá záruka | month | 24
cs | dva až tři roky | month | 24 36
cs | mezi dvěma a třiceti dny | day | 2 30
cs | jedna celá pět litru | ml | 1500
cs | dvě hodiny třicet minut | min | 150
cs | dva roky (24 měsíců) | month | 24
cs | ten rok 5 měsíců | month | 5
cs | dvě | | 2
cs | dvakrát osm GB | GB | 16
cs | 2krát 8 GB | GB | 16
de | zweimal 8 GB | GB | 16
pl | dwa razy 8 GB | GB | 16
en | two times 8 GB | GB | 16
sk | tridsaťšesť mesiacov | month | 36
sk | poldruha roka | month | 18
sk | trojročná | month | 36
pl | dwadzieścia cztery miesiące | month | 24
pl | półtora roku | month | 18
pl | dwuletnia gwarancja | month | 24
pl | dwa i pół kg | g | 2500
de | vierundzwanzig Monate | month | 24
de | zweihundertfünfzig Gramm | g | 250
de | ein halbes Jahr | month | 6
de | zweieinhalb Jahre | month | 30
de | dreijährige Garantie | month | 36
de | ein 2 m langes Kabel | m | 2
en | twenty-four months | month | 24
en | one hundred and fifty grams | g | 150
en | two and a half years | month | 30
en | a year and a half | month | 18
en | half an hour | min | 30
en | three quarters of an hour | min | 45
en | one point two five kg | g | 1250
en | two-year warranty | month | 24
en | two million pixels | Mpx | 2
de | minus 18 °C | °C | -18
de | minus achtzehn Grad Celsius | °C | -18
de | von minus 5 bis plus 40 °C | °C | -5 40
de | 18 °C unter Null | °C | -18
de | 18 °C minus | °C | -18
de | min.-18 °C | °C | -18
cs | mínus 25 až mínus 18 °C | °C | -25 -18
cs | od 5 °C pod nulou do 30 °C nad nulou | °C | -5 30
cs | 18 až 24 °C pod nulou | °C | -24 -18
cs | 230 V plus minus 10 % | V | 230
sk | mínus osemnásť stupňov Celzia | °C | -18
pl | 18 °C poniżej zera | °C | -18
en | negative 4 °F | °C | -20
en | 14 °F (-10 °C) to 104 °F (40 °C) | °C | -10 40
en | 5 °C (41 °F) – 35 °C | °C | 5 35
cs | ,25 kg | g | 250
cs | cca ,5 l | ml | 500
cs | ,5–,75 l | ml | 500 750
cs | ,5 x ,25 m | cm | 50 25
de | Gewicht: ,250 kg | g | 250
en | -.5 °C | °C | -0.5
cs | minus ,5 °C | °C | -0.5
en | 7.5E-5 kg | mg | 75
cs | 1,5 × 10⁻³ kg | g | 1.5
cs | 2 x 10^3 g | kg | 2
cs | Li-Ion (cca 5000 mAh) | mAh | 5000
en | 2.7 lb (1.24 kg) | g | 1240
"""
DOUBTED = """
de | drei Jahre (Registrierung innerhalb von 60 Tagen) | month | 36
cs | 3 roky (registrace do 2 měsíců) | month | 36
cs | rok [po registraci 24 měsíců] | month | 12
cs | 24 (registrace do 60 dnů) | month | 24
cs | (po registraci 36 měsíců) 2 roky | month | 24
pl | pięć lat (rejestracja w ciągu trzech miesięcy | month | 60
en | a year (register within 6 months) | month | 12
en | 2-3 years (register within 6 months) | month | 24 36
en | extended (register within 6 months) | month | 6
cs | dvě (z toho 1 USB-C) | | 2
cs | -5 g | g | 5
cs | minus 5 g | g | -5
cs | - 42 dB | dB | 42
cs | 5 kg minus 200 g | g | 5000
de | minus 18 Grad | °C | -18
cs | černá ,25 kg | kg | 25
en | 85 g x 12 | g | 1020
cs | 6 ks po 100 g | g | 600
cs | dva moduly po 8 GB | GB | 16
cs | dva tisíce 500 W | W | 500
"""


def read(lang, text, unit, count):
    type = ValueType.NUMBER if count == 1 else ValueType.DIMENSIONS if " x " in text else ValueType.RANGE
    return convert(text, type, unit=unit, lang=lang)


@pytest.mark.parametrize(("lang", "text", "unit", "numbers"), cases(SURE))
def test_sure_readings(lang, text, unit, numbers):
    converted = read(lang, text, unit, len(numbers))
    assert (converted.numbers, converted.doubt) == (numbers, None)


@pytest.mark.parametrize(("lang", "text", "unit", "numbers"), cases(DOUBTED))
def test_the_likeliest_reading_of_a_doubted_text(lang, text, unit, numbers):
    converted = read(lang, text, unit, len(numbers))
    assert (converted.numbers, bool(converted.doubt)) == (numbers, True)


@pytest.mark.parametrize(
    "text",
    [
        "doživotní (registrace do 30 dnů)",
        "lifetime, register within 30 days",
        "neuvedeno (obvykle kolem 2 let)",
        "2–3 roky (registrace do 60 dnů)",
        "one size",
        "7E-5",
    ],
)
def test_a_remark_is_not_the_value(text):
    assert convert(text, ValueType.NUMBER, unit="month", lang="cs") is None


@pytest.mark.parametrize(("cell", "number"), [("1,2995E+03", "1299.5"), ("1E+03", "1000"), ("7.5E-02", "0.075")])
def test_a_spreadsheets_power_of_ten_takes_the_unit_of_its_header(cell, number):
    assert parse_quantity(cell, "W", lang="cs", label="Příkon (W)") == (Decimal(number),)


@pytest.mark.parametrize("dash", [*"-−–—‐‑‒―⁻﹣－˗", "-\u200e", "\u200b−"])
def test_every_dash_is_a_minus(dash):
    assert parse_quantity(f"{dash}18 °C", "°C") == (-18,)
    typed = convert(f"{dash}5 g", ValueType.NUMBER, unit="g", typed=True)
    assert (typed.numbers, typed.doubt) == ((-5,), None)


@pytest.mark.parametrize(
    ("text", "type", "unit", "numbers"),
    [
        ("- 5 g", "number", "g", (-5,)),
        ("minus 5 g", "number", "g", (-5,)),
        (",25 kg", "number", "g", (250,)),
        ("-5 až 10 mm", "range", "mm", (-5, 10)),
        ("24 měs.", "number", "month", (24,)),
        ("8 jader", "number", None, (8,)),
        ("1 299,- Kč", "price", None, (1299,)),
        ("ano", "boolean", None, (1,)),
    ],
)
def test_what_a_person_types_is_meant(text, type, unit, numbers):
    converted = convert(text, ValueType(type), unit=unit, typed=True)
    assert (converted.numbers, converted.doubt) == (numbers, None)


@pytest.mark.parametrize(
    ("text", "type"),
    [
        *(
            (text, "number")
            for text in ("< 5 g", "ne 5 g", "5 g a něco", "5 g ± 1 g", "--5 g", "5 g / 2 ml", "1,250 kg")
        ),
        *((text, "price") for text in ("-5 Kč", "minus 5 Kč", ",25 Kč", "od 100 Kč")),
        ("ano, kromě černé", "boolean"),
        ("tmavě modrá", "choice"),
    ],
)
def test_nothing_that_a_person_types_is_left_out_in_silence(text, type):
    assert convert(text, ValueType(type), unit="g", choices=(("modrá", ()),), typed=True).doubt


def test_a_mention_spans_its_printed_words():
    text = "Mrazí na minus osmnáct °C, váží: ,25 kg a má dvouletou záruku, snese 30 °C pod nulou."
    spans = [text[each.start : each.end] for each in find_quantities(text, "cs")]
    assert spans == ["minus osmnáct °C", ",25 kg", "dvouletou", "30 °C pod nulou"]


def test_any_mixture_gives_ordered_spans_inside_the_text():
    pieces = ["dva", "sto", "a", "půl", "point", "minus", "plus", "rok", "kg", "°C", "pod nulou", "až", "5", "1e3", "0"]
    pieces += [*",.-()×", "\u200b", "null", "tisíc"]
    chance = random.Random(1)
    for _ in range(1500):
        text = "".join(chance.choice(pieces) + chance.choice(["", " ", " "]) for _ in range(chance.randrange(9)))
        edges = [edge for each in find_quantities(text, "cs") for edge in (each.start, each.end)]
        assert edges == sorted(edges), text
        assert all(0 <= edge <= len(text) for edge in edges), text
        assert len(parse_quantity(text, "°C")) <= 2, text
