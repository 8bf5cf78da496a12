import pytest

from shopcrawl.extraction.values import Converted, ValueType, convert, valid_gtin


@pytest.mark.parametrize("text", ["4006381333931", "978-0-306-40615-7", "0 36000 29145 2", "96385074"])
def test_valid(text):
    assert valid_gtin(text) == "".join(filter(str.isdigit, text))


@pytest.mark.parametrize("text", ["4006381333932", "0000000000000", "400638133", "X4006381333931"])
def test_invalid(text):
    assert valid_gtin(text) is None


def test_codes_in_a_text():
    assert convert("EAN: 4006381333931", ValueType.GTIN) == Converted(value="4006381333931")
    assert convert("4006381333931, 96385074", ValueType.GTIN).doubt
