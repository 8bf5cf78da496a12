"""Parameters with no synonyms, and rows in other languages."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shopcrawl import Page, Parameter
from shopcrawl.extraction.products.labels import match_rows
from shopcrawl.extraction.products.labels.senses import label_senses
from shopcrawl.extraction.products.specs import Row

PAGE = Page("<h1>Orbin 8</h1>", "https://shop.example/8")
MONITOR = ["Pivot=ja", "Reaktionszeit=4 ms", "Blickwinkel=178°"]
CAMERA = ["Brennweite=24 mm", "Sucher=ja", "Bildstabilisator=ja"]


def parameter(text):
    """`Jas|cd/m2` is a number, and `Rozměry|mm|dimensions` names its type."""
    name, unit, type = (*text.split("|"), "number")[:3]
    return Parameter(name=name, type=type, unit=unit or None)


def found(wanted, *rows):
    """A row is `label=value` or `heading>label=value`."""
    cut = [(*label.rpartition(">"), value) for label, value in (row.split("=") for row in rows)]
    made = [Row(label, value, (section,) if section else ()) for section, _, label, value in cut]
    return match_rows(PAGE, {"it": parameter(wanted) if isinstance(wanted, str) else wanted}, made).get("it", [None])[0]


@pytest.mark.parametrize(
    ("wanted", "rows"),
    [
        ("Jas|cd/m2", ["Helligkeit (typisch)=250 cd/m²", "Helligkeit (HDR)=400 cd/m²"]),
        ("Jas|cd/m2", ["Bildschirmhelligkeit=250 nits"]),
        ("Hmotnost s podstavcem|kg", ["Gewicht (mit Standfuß)=5 kg", "Gewicht (ohne Standfuß)=4 kg", "Gewicht=3 kg"]),
        ("Hmotnost s podstavcem|kg", ["Abmessungen mit Fuß>Gewicht=5 kg", "Abmessungen ohne Fuß>Gewicht=4 kg"]),
        ("Hmotnost balení|kg", ["Gewicht inkl. Verpackung=5 kg", "Gewicht=4 kg"]),
        ("Hmotnost|kg", ["Gewicht ohne Verpackung=5 kg", "Versandgewicht=6 kg", "Akku>Gewicht=1 kg"]),
        ("Šířka řídítek|mm", ["Lenkerbreite=720 mm", "Breite=60 cm"]),
        ("Výška sedáku|cm", ["Wysokość siedziska=45 cm", "Wysokość=90 cm"]),
        ("Barva rámu||text", ["Rahmenfarbe=rot", "Farbe=blau"]),
        ("Počet HDMI|", ["Anzahl HDMI-Anschlüsse=2"]),
        ("Kapacita baterie|mAh", ["Capacity=5000 mAh", "Capacity=128 GB"]),
        ("Krouticí moment|Nm", ["Max. Drehmoment=60 Nm"]),
        ("Bílkoviny na 100 g|g", ["Eiweiß=12 g", "Eiweiß pro Portion=4 g"]),
        ("Vhodné do myčky||boolean", ["Spülmaschinenfest=ja"]),
        ("Rozlišení displeje|px|dimensions", ["Auflösung=1920 x 1080 px", *MONITOR]),
        ("Rozlišení displeje|px|dimensions", ["Display>Auflösung=640 x 480 px", "Auflösung=6000 x 4000 px", *CAMERA]),
        ("Hmotnost|kg", ["Hmotnost=5 kg", "Weight=6 kg"]),
    ],
)
def test_the_first_row_is_accepted(wanted, rows):
    best = found(wanted, *rows)

    assert (best.text, best.status) == (rows[0].split("=")[1], "accepted")


@pytest.mark.parametrize(
    ("wanted", "row"),
    [
        ("Šířka|mm", "Lenkerbreite=720 mm"),
        ("Šířka|mm", "Breite des Wasserhahns=20 mm"),
        ("Hmotnost|kg", "Verpackung>Gewicht=5 kg"),
        ("Hmotnost s podstavcem|kg", "Gewicht Standfuß=1 kg"),
        ("Hmotnost s baterií bez kabelu|kg", "Gewicht mit Kabel ohne Akku=1 kg"),
        ("Jas|cd/m2", "Helligkeit=3000 lm"),
        ("Jas|kg", "Helligkeit=3 kg"),
        ("Příkon|W", "Stromverbrauch (Standby)=0,5 W"),
        ("Barva||text", "Typ barvy=akrylová"),
        ("Operační paměť||text", "Kapazität=2 l"),
    ],
)
def test_another_thing_is_not_taken(wanted, row):
    assert found(wanted, row) is None


@pytest.mark.parametrize(
    ("wanted", "rows"),
    [
        ("Rozlišení displeje|px|dimensions", ["Auflösung=6000 x 4000 px", *CAMERA]),
        ("Operační paměť|GB", ["Speicher=128 GB"]),
        ("Příkon|W", ["Leistung=20 W"]),
    ],
)
def test_an_ambiguous_word_waits_for_review(wanted, rows):
    best = found(wanted, *rows)

    assert (best.status, best.note.code) == ("review", "spec.ambiguous_label")


def test_a_label_that_the_catalog_gives_to_one_parameter_is_no_others():
    parameters = {"net": parameter("Hmotnost|kg"), "gross": Parameter(type="number", unit="kg", synonyms=["Gewicht"])}

    assert list(match_rows(PAGE, parameters, [Row("Gewicht", "5 kg")])) == ["gross"]


def test_an_ambiguous_synonym_means_what_the_name_does():
    output = Parameter(name="Výstupní výkon", type="number", unit="W", synonyms=["Power"])

    assert found(output, "Leistungsaufnahme=20 W", *MONITOR) is None


@given(
    st.lists(st.sampled_from(["mit", "ohne", "max", "Akku", "Gewicht", "(", ")", "-", "ß", "kabelkabel"]), max_size=14)
)
def test_no_label_fails_and_an_unknown_word_leaves_no_sense(words):
    label_senses(" ".join(words))
    assert not label_senses(" ".join(["Xyzzy", *words]))
