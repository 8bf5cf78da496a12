import pytest

from shopcrawl.extraction.values import ValueType, convert, read_availability

PHRASES = {
    "InStock": [
        "Skladem > 5 ks",
        "Skladem 10 ks",
        "https://schema.org/InStock",
        "in stock in 3 stores",
        "Almost sold out",
    ],
    "OutOfStock": ["Není skladem", "Nie je na sklade", "Skladem: 0 ks", "Nicht mehr lieferbar", "OUT_OF_STOCK"],
    "PreOrder": ["Předobjednávka", "Available for pre-order"],
    "BackOrder": ["Skladem u dodavatele", "Skladem do 5 pracovních dnů", "lieferbar ab 3.4.", "in stock in 2 weeks"],
    None: ["Dostupnost", "Doprava zdarma"],
}


@pytest.mark.parametrize(("text", "status"), [(text, status) for status in PHRASES for text in PHRASES[status]])
def test_phrases(text, status):
    assert read_availability(text) == status


def test_several_states_are_doubted():
    assert convert("Praha: skladem, Brno: vyprodáno", ValueType.AVAILABILITY).doubt
    assert not convert("Skladem, ihned k odběru", ValueType.AVAILABILITY).doubt
