from itertools import groupby

import pytest

from shopcrawl.base.locales import LANGUAGES, words
from shopcrawl.extraction.values import check_unit, dimension_of, parse_quantity
from shopcrawl.extraction.values.vocabulary import table


@pytest.mark.parametrize(
    "spellings",
    [
        'inch " palce Zoll mm',
        "degC °C K",
        "month měsíc hour h",
        "rpm ot/min 1/min",
        "kWh/year kWh/rok",
        "Mbit/s Gbps MB/s",
        "m2 m² ha",
        "cd/m² nit",
        "ks pcs",
    ],
)
def test_spellings_share_a_dimension(spellings):
    assert len(list(groupby(map(dimension_of, spellings.split())))) == 1


@pytest.mark.parametrize(("unit", "hint"), [("mAhh", "did you mean 'mAh'"), ("bananas", "such as"), ("", "such as")])
def test_an_unknown_unit_gets_a_hint(unit, hint):
    with pytest.raises(ValueError, match=hint):
        check_unit(unit)


@pytest.mark.parametrize("dimension", table("units")["units"])
def test_every_unit_converts_to_the_first_of_its_dimension_and_back(dimension):
    first, *_ = names = list(table("units")["units"][dimension])
    for name in names:
        (there,) = parse_quantity(f"900 {name}", first, "en")
        assert float(*parse_quantity(f"{there:.10f} {first}", name, "en")) == pytest.approx(900, rel=1e-5)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_unit_word_names_its_unit(lang):
    for symbol, names in words(lang, "units")["names"].items():
        for name in names:
            assert parse_quantity(f"700 {name.replace('~', '')}", symbol, lang) == (700,), name
