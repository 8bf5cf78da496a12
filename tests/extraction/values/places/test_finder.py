import pytest
from hypothesis import given
from hypothesis import strategies as st

from shopcrawl.extraction.values.places import Hint, find_places


def names(text, lang="cs", wanted=None):
    return [place.name for place in find_places(text, lang, wanted) if place.hint > Hint.DOUBTFUL]


@pytest.mark.parametrize(
    ("lang", "text", "name"),
    [
        ("cs", "v Brně", "Brno"),
        ("cs", "V BRNE", "Brno"),
        ("cs", "jedeme do Pardubic", "Pardubice"),
        ("cs", "v Kutné Hoře", "Kutná Hora"),
        ("cs", "v Mariánských Lázních", "Mariánské Lázně"),
        ("cs", "v Havlíčkově Brodě", "Havlíčkův Brod"),
        ("cs", "ve Dvoře Králové nad Labem", "Dvůr Králové nad Labem"),
        ("cs", "v Ústí nad Orlicí", "Ústí nad Orlicí"),
        ("cs", "v Lokti", "Loket"),
        ("cs", "v Písku", "Písek"),
        ("cs", "Brněnské Vánoce", "Brno"),
        ("cs", "Liberecký jarmark", "Liberec"),
        ("cs", "Brno-Líšeň", "Brno"),
        ("cs", "Plzeňská 5, 267 51 Kotěhůlky", "Kotěhůlky"),
        ("sk", "v Banskej Bystrici", "Banská Bystrica"),
        ("sk", "v Martine", "Martin"),
        ("pl", "we Wrocławiu", "Wrocław"),
        ("pl", "w Łodzi", "Łódź"),
        ("de", "Münchner Filmfest", "München"),
        ("de", "ein Abend in Essen", "Essen"),
        ("en", "Prague Castle tour", "Praha"),
        (None, "Vienna", "Wien"),
    ],
)
def test_forms_of_a_town(lang, text, name):
    assert names(text, lang) == [name]


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("cs", "v pátek si hrály v písku"),
        ("cs", "Most přes řeku opraví"),
        ("cs", "zpívá Martin Dlouhý"),
        ("cs", "kapela z Ostravy"),
        ("cs", "Brněnská 12"),
        ("cs", "Pražská ulice"),
        ("cs", "Plzeňský kraj"),
        ("de", "Leipziger Straße 4"),
        ("de", "Das Essen ist warm"),
        ("en", "Change of venue"),
    ],
)
def test_what_is_no_place(lang, text):
    assert names(text, lang) == []


def test_a_wanted_village_is_found_in_any_case():
    text = "pouť v Horních Kotěhůlkách"
    assert (names(text), names(text, wanted="Horni Kotehulky")) == ([], ["Horni Kotehulky"])


@given(st.text("BrnoPrahv ě,-(1\nİß"), st.text("Brno -1", max_size=6))
def test_places_lie_in_the_text_one_after_another(text, wanted):
    offsets = [offset for place in find_places(text, "cs", wanted) for offset in (place.start, place.end)]
    assert [0, *offsets, len(text)] == sorted([0, *offsets, len(text)])
