import subprocess
import sys
from decimal import Decimal

import pytest

from shopcrawl.extraction.values import ValueType, convert, parse_quantity


def decimals(numbers):
    return tuple(map(Decimal, numbers.split()))


def read(text, unit, lang="cs", label=None, type=ValueType.NUMBER):
    return convert(text, type, unit=unit, lang=lang, label=label)


@pytest.mark.parametrize(
    ("lang", "text", "unit", "wanted"),
    [
        ("cs", "1,2 kg", "g", "1200"),
        ("cs", "0.082 kg", "g", "82"),
        ("cs", "3,125 kg", "g", "3125"),
        ("de", "3.125 g", "g", "3125"),
        ("en", "3,125 g", "g", "3125"),
        ("en", "5.4 oz", "g", "153.087424875"),
        ("en", ".5 lbs", "oz", "8"),
        ("cs", "až 9 h", "min", "540"),
        ("cs", "max.90kg", "kg", "90"),
        ("cs", "2 hod. 45 min.", "h", "2.75"),
        ("cs", "2h45", "min", "165"),
        ("cs", "2:45 h", "min", "165"),
        ("cs", "2:45 min", "s", "165"),
        ("cs", "10:20:30", "s", "37230"),
        ("en", "4′ 2″", "inch", "50"),
        ("en", "3 3/4 in.", "inch", "3.75"),
        ("en", "1/4000 s", "ms", "0.25"),
        ("cs", "2 GB (2 048 MB)", "GB", "2"),
        ("en", "0.3 in (7.1 mm)", "cm", "0.71"),
        ("en", "5 °C (41 °F)", "°F", "41"),
        ("en", "32 °F", "°C", "0"),
        ("cs", "- 24 °C", "degC", "-24"),
        ("cs", "3x 4 GB", "GB", "12"),
        ("cs", "6x 2,2 GHz", "GHz", "2.2"),
        ("cs", "Pixel 8 256 GB", "GB", "256"),
        ("cs", "400 V ± 5 %", "V", "400"),
        ("cs", "7 +/- 0,5 kg", "kg", "7"),
        ("cs", "80 MB/s", "Mbit/s", "640"),
        ("en", "80 mbps", "Mbit/s", "80"),
        ("cs", "64gb", "GB", "64"),
        ("de", "49 kWh pro 100 Zyklen", "kWh/100 cyklů", "49"),
        ("de", "21kWh/1000h", "kWh/1000 h", "21"),
        ("de", "110 kWh/a", "kWh/year", "110"),
        ("pl", "1200 obr./min", "ot/min", "1200"),
        ("cs", "1000 ot.", "rpm", "1000"),
        ("cs", "600 m³/hod", "l/min", "10000"),
        ("en", "400 nits", "cd/m²", "400"),
        ("en", "460k dots", "Mpx", "0.46"),
        ("de", "18,2 Mio. Pixel", "Mpx", "18.2"),
        ("sk", "tri roky", "měsíc", "36"),
        ("en", "3 Jahre", "month", "36"),
        ("cs", "150 g/ks", "g", "150"),
        ("cs", "8× optický zoom", "x", "8"),
        ("cs", "60 tablet", "ks", "60"),
        ("cs", "Ano, 2x USB 3.0", None, "2"),
        ("cs", "8 jader", None, "8"),
    ],
)
def test_plain_numbers_are_exact_and_not_doubted(lang, text, unit, wanted):
    converted = read(text, unit, lang)
    assert ([str(number) for number in converted.numbers], converted.doubt) == ([wanted], None)


@pytest.mark.parametrize(
    ("text", "label", "unit", "wanted"),
    [
        ("1,6", "Váha v kg", "g", "1600"),
        ("32", 'Úhlopříčka (")', "cm", "81.28"),
        ("68", "Hlučnost (dB(A))", "dB", "68"),
        ("3:20", "Délka programu (h:min)", "min", "200"),
        ("150", "Roční spotřeba (kWh)", "kWh/year", "150"),
        ("47 kWh", "Spotřeba na 100 cyklů", "kWh/100 cycles", "47"),
        ("150 kWh/rok", "Spotřeba za rok", "kWh", "150"),
    ],
)
def test_the_label_gives_the_unit(text, label, unit, wanted):
    converted = read(text, unit, label=label)
    assert (converted.numbers, converted.doubt) == (decimals(wanted), None)


@pytest.mark.parametrize(
    ("type", "text", "unit", "wanted"),
    [
        ("range", "-15--5 °C", "degC", "-15 -5"),
        ("range", "5° - 35°C", "degC", "5 35"),
        ("range", "mezi 2 a 6 kg", "kg", "2 6"),
        ("range", "min. 500 g, max. 6 kg", "kg", "0.5 6"),
        ("range", "15 - 1/2000 s", "s", "0.0005 15"),
        ("range", "10-20 tis. hodin", "h", "10000 20000"),
        ("range", "7 kg", "kg", "7 7"),
        ("dimensions", "1920 x 1080", None, "1920 1080"),
        ("dimensions", "45W x 80H x 30D cm", "cm", "45 80 30"),
        ("dimensions", "Š45 × V80 × H30 cm", "mm", "450 800 300"),
        ("dimensions", "Šířka: 45 cm, výška: 0,8 m", "cm", "45 80"),
        ("dimensions", "15mmx5m", "mm", "15 5000"),
        ("dimensions", '4"W x 2"H (102 x 51 mm)', "mm", "102 51"),
    ],
)
def test_ranges_and_dimensions(type, text, unit, wanted):
    converted = read(text, unit, type=ValueType(type))
    assert (converted.numbers, converted.doubt) == (decimals(wanted), None)


@pytest.mark.parametrize(
    ("lang", "text", "unit"),
    [
        (None, "1.250 kg", "g"),
        (None, "1,250 kg", "g"),
        ("fr", "1,250 kg", "g"),
        ("cs", "1.250 kg", "g"),
        ("cs", "4,000 mAh", "mAh"),
        ("cs", "3 kg s podstavcem, 2 kg bez něj", "g"),
        ("cs", "1 kg (1400 g s obalem)", "g"),
        ("cs", "55 cm (50-60 cm)", "cm"),
        ("cs", "250", "g"),
        ("cs", "1/2 kg", "g"),
        ("cs", "8/16 GB", "GB"),
        ("cs", "8 nebo 16 GB", "GB"),
        ("cs", "8 GB + 8 GB", "GB"),
        ("cs", "1, 5 kg", "g"),
        ("cs", "10 W x 2", "W"),
        ("cs", "4 ks x 100 g", "g"),
        ("cs", "16 Gb", "GB"),
        ("cs", "100 mb/s", "Mbit/s"),
        ("cs", "60 kWh/1000 h", "kWh/year"),
        ("en", "Wi-Fi 5 867 Mbps", "Mbit/s"),
        ("cs", "Bluetooth 5", None),
        ("cs", "16:9", None),
    ],
)
def test_ambiguous_values_are_doubted(lang, text, unit):
    assert read(text, unit, lang).doubt


@pytest.mark.parametrize(
    ("text", "unit", "label"),
    [
        ("12 V", "g", None),
        ("12", "g", "Šířka (cm)"),
        ("12 kg", None, None),
        ("80 g/m2", "g", None),
        ("40 MB/s", "MB", None),
        ("4K", "K", None),
        ("2 in 1", "inch", None),
        ("Bluetooth 5.1", "GHz", None),
        ("2-4 kg", "kg", None),
        ("20 x 30 cm", "cm", None),
        ("1.2.3 kg", "kg", None),
        ("9" * 25 + " g", "g", None),
        ("0,00000000000001 g", "g", None),
        ("one size", None, None),
    ],
)
def test_refused(text, unit, label):
    assert read(text, unit, label=label) is None


def test_parse_quantity_gives_the_likeliest_reading_of_any_form():
    assert parse_quantity("1.250 kg", "g") == parse_quantity("1.250 g", "g") == decimals("1250")
    assert parse_quantity("2-4 kg", "g") == decimals("2000 4000")
    assert parse_quantity("45/80/30 cm", "cm") == decimals("45 80 30")
    assert parse_quantity("neuvedeno", "g") == ()


def test_metric_values_do_not_load_pint():
    code = "import sys, shopcrawl; shopcrawl.parse_quantity('1 kg (1000 g)', 'g'); sys.exit('pint' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
