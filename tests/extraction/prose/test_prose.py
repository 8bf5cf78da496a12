import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shopcrawl import Parameter
from shopcrawl.extraction.findings import ANSWERED, TRUSTED
from shopcrawl.extraction.prose import prose_values


def number(name, unit=None):
    return Parameter(name=name, type="number", unit=unit)


def choice(name, *choices, **options):
    return Parameter(name=name, type="choice", choices=list(choices), **options)


CATALOG = {
    "size": number("Úhlopříčka", "inch"),
    "pixels": Parameter(name="Rozlišení", type="dimensions", unit="px"),
    "refresh": number("Obnovovací frekvence", "Hz"),
    "light": number("Jas", "cd/m²"),
    "volume": number("Objem", "l"),
    "weight": number("Hmotnost", "kg"),
    "width": number("Šířka", "cm"),
    "memory": number("Operační paměť", "GB"),
    "speeds": number("Počet rychlostí"),
    "hdmi": number("Počet HDMI"),
    "contrast": Parameter(name="Kontrast", type="ratio"),
    "panel": choice("Typ panelu", "IPS", "VA", "TN"),
    "surface": choice("Povrch displeje", "matný", "lesklý"),
    "colour": choice("Barva", "černá", "bílá", "růžová"),
    "strap": choice("Barva řemínku", "černá", "bílá"),
    "class": choice("Energetická třída", "A", "B", "C"),
    "fabric": choice("Materiál", "bavlna", "len", "elastan", multiple=True),
}


def sure(name, description="", catalog=CATALOG, language=None):
    found = prose_values(name, description, catalog, language)
    assert all(not ANSWERED <= each.relevance < TRUSTED for findings in found.values() for each in findings)
    best = {key: findings[0] for key, findings in found.items() if findings[0].relevance >= TRUSTED}
    return {key: each.value or "x".join(f"{n:f}" for n in each.numbers) for key, each in best.items()}


@pytest.mark.parametrize(
    ("name", "values"),
    [
        (
            "27 Zoll IPS 2560 x 1440 165 Hz matt schwarz",
            {"size": "27", "panel": "IPS", "pixels": "2560x1440", "refresh": "165", "surface": "matný"}
            | {"colour": "černá"},
        ),
        ("Dóza 0,8 l růžová", {"volume": "0.8", "colour": "růžová"}),
        ('Televize Vega 164 cm (65")', {"size": "65"}),
        ("Granule pro psy, 12 kg", {"weight": "12"}),
        ('Pouzdro pro tablet 10" černé', {"colour": "černá"}),
        ("Telefon Vega 12 Pro 8 GB RAM", {"memory": "8"}),
    ],
)
def test_a_name_gives_what_its_units_and_choices_tell(name, values):
    assert sure(name) == values


@pytest.mark.parametrize(
    "name",
    [
        "Pračka Vega 8 kg",
        "Kancelářský papír 80 g",
        'Horské kolo 29"',
        'Držák monitoru 27"',
        "Filtr pro akvárium 100 l",
        "Pivo 6x 0,5 l",
        "Dóza 0,8 l / 1,2 l",
        "Hrnec až 5 l",
        "Mixér + lahev 0,5 l bílá",
        "Objektiv f/2.8L",
        "Mikina černá/červená",
        "Black Diamond čelovka",
        "Hodinky s černým řemínkem",
        "Záložní zdroj 650 VA",
        "Skříň 80 cm",
        "Vitamin C",
        "monitor vega 31 5 zoll",
    ],
)
def test_a_name_that_may_mean_something_else_gives_nothing_sure(name):
    assert sure(name) == {}


@pytest.mark.parametrize(
    ("description", "values"),
    [
        ("Mit einer Helligkeit von 350 cd/m² bleibt alles lesbar.", {"light": "350"}),
        ("<p>Trouba s objemem 71 litrů.</p><ul><li>Šířka: 595 mm<li>barva bílá", {"volume": "71", "width": "59.5"}
         | {"colour": "bílá"}),
        ("Energetická třída B, počet rychlostí 5", {"class": "B", "speeds": "5"}),
        ("Kontrast 3000:1, dynamický kontrast 80 000 000:1", {}),
        ("Kontrast 3000:1", {"contrast": "3000:1"}),
        ("Materiál: 95 % bavlna, 5 % elastan. Perte naruby.", {"fabric": "bavlna | elastan"}),
        ("Rozhraní: 2× HDMI 2.0, 1× HDMI 1.4, USB. Pro hráče má 3× HDMI.", {"hdmi": "3"}),
        ("Maximální hmotnost 120 kg.", {}),
        ("Hmotnost až 5 kg.", {}),
        ("Hmotnost balení 5 kg.", {}),
        ("Uvnitř je plech o šířce 40 cm.", {}),
        ("Vhodná pro skříňky o šířce 60 cm.", {}),
        ("Hmotnost 5 kg. Hmotnost 7 kg.", {}),
        ("Barva: černá, bílá", {}),
        ("Dostupná také v bílé barvě.", {}),
        ("Nemá IPS panel.", {}),
        ("Spotřebuje 2 l vody.", {}),
    ],
)  # fmt: skip
def test_a_description_needs_a_label_and_no_doubt(description, values):
    assert sure("Trouba Vega", description) == values


def test_a_long_list_with_no_full_stop_is_read_up_to_the_limit():
    assert sure("Trouba Vega", "<li>Objem 71 l" + "<li>snadná údržba" * 500) == {"volume": "71"}


def test_a_unit_that_two_parameters_have_tells_neither():
    assert sure("Kávovar 1,5 l", catalog={"a": number("Objem", "l"), "b": number("Objem nádržky", "l")}) == {}


def test_a_colour_that_is_a_text_is_kept_as_printed():
    assert sure("Batoh Vega modrý", catalog={"colour": Parameter(name="Barva")}) == {"colour": "modrý"}


PIECES = [
    "Objem",
    "barva",
    " ",
    ", ",
    ": ",
    "2x HDMI",
    "0,5",
    " l",
    "černá",
    "(",
    "<b>",
    "&amp;",
    "ß",
    "16:9",
    '27"',
    ".",
]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(*[st.lists(st.sampled_from(PIECES), max_size=12).map("".join)] * 2)
def test_every_finding_reads_back_from_its_text(name, description):
    for key, findings in prose_values(name, description, CATALOG, "cs").items():
        assert all(CATALOG[key].read(each, "cs").content == each.content for each in findings)


def test_a_capital_l_is_litres_only_of_what_holds_them():
    assert sure("Aku vrtačka Metabo BS 18 L") == sure("Džíny Vega 32 W 34 L") == {}
    assert sure("Batoh Vega 30 L") == sure("Olej Vega 30 L") == {"volume": "30"}


def test_a_colour_in_a_foreign_name_is_given_in_the_shops_language():
    assert sure("Jacke Vega schwarz", catalog={"color": Parameter(name="Barva")}) == {"color": "černá"}
