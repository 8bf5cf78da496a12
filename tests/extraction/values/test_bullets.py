import pytest

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.values.doubts import DASH_OR_MINUS


@pytest.mark.parametrize(
    ("name", "label", "doubt"),
    [
        ("Šířka", None, None),
        ("Délka kabelu", None, None),
        ("Výška madla", None, None),
        ("Údaj", "Durchmesser", None),
        ("Zális", "Einpresstiefe", DASH_OR_MINUS),
        ("Posun osy", "Posun osy", DASH_OR_MINUS),
    ],
)
@pytest.mark.parametrize("dash", "-–")
def test_a_dash_is_a_bullet_only_before_a_length_that_cannot_be_negative(name, label, doubt, dash):
    read = Parameter(name=name, type="number", unit="mm").convert(f"{dash} 20 mm", "cs", label)

    assert (read.numbers, read.doubt) == ((20,), doubt)


def test_a_weight_or_dimensions_are_never_negative_and_a_temperature_may_be():
    assert not Parameter(type="number", unit="g").convert("- 20 g", "cs").doubt
    assert not Parameter(type="dimensions", unit="mm").convert("- 20 x 30 mm", "cs").doubt
    assert Parameter(name="Teplota", type="number", unit="degC").convert("- 20 °C", "cs").numbers == (-20,)
