from decimal import Decimal

import pytest

from shopcrawl.extraction.values import Converted, ValueType, convert, find_prices, parse_amount


@pytest.mark.parametrize(
    ("text", "amount", "currency"),
    [
        ("1\u00a0299,90 Kč", "1299.9", "CZK"),
        ("20 639,-", "20639", None),
        ("1.299,– €", "1299", "EUR"),
        ("€ 33,44", "33.44", "EUR"),
        ("$1,299.00", "1299", None),
        ("$1,299", "1299", None),
        ("$.99", "0.99", None),
        ("AUD $952.00", "952", "AUD"),
        ("US $12.50", "12.5", "USD"),
        ("$10 USD", "10", "USD"),
        ("CHF 1'299.–", "1299", "CHF"),
        ("Rs. 1,29,999", "129999", None),
        ("1 299 руб.", "1299", "RUB"),
        ("997 zł", "997", "PLN"),
        ("R$ 10,50", "10.5", "BRL"),
        ("499:- kr", "499", None),
        ("192, 32 €", "192.32", "EUR"),
        ("1 299 90 Kč", "1299.9", "CZK"),
        ("$ 12 99", "12.99", None),
        ("12€99", "12.99", "EUR"),
    ],
)
def test_one_price(text, amount, currency):
    line = f"Cena {text}\n20 recenzí"
    (price,) = find_prices(line, "cs")
    assert (line[price.start : price.end], price.amount, price.currency) == (text, Decimal(amount), currency)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("100 Kč 200 Kč", ["100 Kč", "200 Kč"]),
        ("€ 10 € 20", ["€ 10", "€ 20"]),
        ("12,99€15,99€", ["12,99€", "15,99€"]),
        ("Qty 2 $5.00", ["$5.00"]),
        ("$12 20 reviews", ["$12"]),
        ("$199 250 GB", ["$199"]),
        ("199 Kč 20", ["199 Kč"]),
        ("size 42 99 Kč", ["99 Kč"]),
        ("DDR4 990 Kč", ["990 Kč"]),
        ("5\n299 Kč", ["299 Kč"]),
        ("299\nKč", []),
        ("R 16, 6 Ft, AMD 5600, 5 krát, 1 299", []),
    ],
)
def test_prices_among_other_numbers(text, wanted):
    assert [text[price.start : price.end] for price in find_prices(text, "en")] == wanted


def test_bare_amounts():
    assert parse_amount("1 299,90", "cs") == parse_amount("1299.9", "cs") == Decimal("1299.9")
    assert parse_amount("12 kg", "cs") is None


def test_a_price_value():
    assert convert("1.299 Kč s DPH", ValueType.PRICE, lang="cs") == Converted((Decimal(1299),), "CZK")
    assert convert("na dotaz", ValueType.PRICE, lang="cs") is None


@pytest.mark.parametrize("text", ["199 Kč 249 Kč", "1,299 €", "1.299", "0 Kč", "-50 Kč", "100 - 200 Kč"])
def test_doubtful_prices(text):
    assert convert(text, ValueType.PRICE, lang="cs").doubt


def test_forints_need_four_digits_to_differ_from_feet():
    assert [(price.amount, price.currency) for price in find_prices("12990 Ft, 6 Ft", None)] == [(12990, "HUF")]
