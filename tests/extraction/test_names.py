import pytest

from shopcrawl.extraction.names import are_other_models, name_of, named_by


@pytest.mark.parametrize(
    ("one", "other", "differ"),
    [
        ("Drtivka 300", "Drtivka 3000", True),
        ("Clonika 450D", "Clonika 450X", True),
        ("Orbin A52", "Orbin S52", True),
        ("Tiskna L2710DW", "Tiskna L2710DN", True),
        ("Orbin 8 256GB", "Tablet Orbin 8, 256 GB", False),
        ("Orbin 8", "Orbin 8 256 GB", False),
        ("Konvice 1,5 l", "Konvice 1.5l", False),
    ],
)
def test_other_models(one, other, differ):
    assert are_other_models(name_of(one), name_of(other)) == are_other_models(name_of(other), name_of(one)) == differ


@pytest.mark.parametrize(("headline", "key"), [("Dron Mini 2", 0), ("Dron Mini 2 Pro", 1), ("Dron Mini 2S", None)])
def test_a_headline_names_the_model_that_it_has_most_of(headline, key):
    assert named_by(headline, dict(enumerate(["Mini 2", "Mini 2 Pro", "Mini 3"]))) == key
