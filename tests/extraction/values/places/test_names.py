import pytest

from shopcrawl.base.locales import LANGUAGES, words
from shopcrawl.extraction.values.places import city_name, same_city, time_zone


@pytest.mark.parametrize(
    ("text", "name"),
    [
        *(
            (text, "Praha")
            for text in ("Prague", "praha", "Praha 7", "v Praze", "Prag", "Praha-Karlín", "110 00 Praha 1")
        ),
        ("Pilsen", "Plzeň"),
        ("v Plzni", "Plzeň"),
        ("Ceske Budejovice", "České Budějovice"),
        ("Frýdek-Místek", "Frýdek-Místek"),
        ("Brno, Czech Republic", "Brno"),
        ("ve Vídni", "Wien"),
        ("w Warszawie", "Warszawa"),
        ("Rožnov", "Rožnov pod Radhoštěm"),
        (" Horní  Kotěhůlky", "Horní Kotěhůlky"),
        ("", ""),
    ],
)
def test_a_city_gets_its_own_name(text, name):
    assert city_name(text) == name


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Praha 7", "Prague", True),
        ("Ústí", "Ústí nad Orlicí", True),
        ("Horní Kotěhůlky", "v Horních Kotěhůlkách", True),
        ("Ústí nad Labem", "Ústí nad Orlicí", False),
        ("Jičín", "Nový Jičín", False),
        ("Kolín", "Köln", False),
        ("Ostrava", "Ostrov", False),
        ("Frankfurt am Main", "Frankfurt (Oder)", False),
        ("", "", False),
    ],
)
def test_same_city(one, other, same):
    assert same_city(one, other) is same_city(other, one) is same


def test_time_zones():
    cities = ["Brno", "Košice", "Londýn", "Kotěhůlky"]
    assert list(map(time_zone, cities)) == ["Europe/Prague", "Europe/Bratislava", "Europe/London", None]


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_foreign_name_leads_to_its_town(language):
    for town, names in words(language, "places")["names"].items():
        assert {name: city_name(name) for name in names} == dict.fromkeys(names, town)
