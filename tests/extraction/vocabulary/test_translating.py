import pytest

from shopcrawl import Parameter


@pytest.mark.parametrize(
    ("name", "printed", "value"),
    [
        ("Barva", "Schwarz", "černá"),
        ("Barva", "czarna/biała", "černá/bílá"),
        ("Farbe", "černá", "schwarz"),
        ("Materiál", "80% Baumwolle, 20% Elasthan", "80% bavlna, 20% elastan"),
        ("Barva", "Černý", "Černý"),
        ("Barva", "Phantom Black", "Phantom Black"),
        ("Color", "černá", "černá"),
        ("Model", "Schwarz", "Schwarz"),
    ],
)
def test_a_text_that_the_vocabulary_knows_is_given_in_the_language_of_its_parameter(name, printed, value):
    assert Parameter(name=name).convert(printed, None).value == value


def test_what_a_person_types_stays():
    assert Parameter(name="Barva").convert("black", None, typed=True).value == "black"
