import pint
import pytest

from shopcrawl.extraction.values.scaling import SIZES


@pytest.mark.parametrize("name", SIZES)
def test_our_sizes_are_pints(name):
    one = pint.Quantity(1, name)

    assert float(SIZES[name]) == pytest.approx(one.m_as("gram" if one.check("[mass]") else "meter"), rel=1e-12)
