from decimal import Decimal

import pytest

from shopcrawl.extraction.findings import Finding
from shopcrawl.extraction.reading import ItemReading
from shopcrawl.store import Store, models
from shopcrawl.store.prices.tables import points
from tests.runs import decide


def night(shop, price=None, stock="Skladem", **fields):
    values = {key: text for key, text in (("price", price), ("availability", stock)) if text}
    shop.save(shop.reading(values=values, **fields))


def offered(shop):
    return [(row.price, row.availability) for row in shop.rows(points)]


def test_only_a_change_of_the_sure_price_or_stock_adds_a_point(shop):
    night(shop, "100 Kč")
    night(shop, "100,00 Kč", "Skladem 5 ks")
    night(shop, "99,90 Kč")
    night(shop, Finding("80 Kč", 0.7))
    night(shop, "95 Kč", "Vyprodáno")
    shop.current.save([], missing={shop.url(): True})
    night(shop, "95 Kč")
    night(shop, "9 500 Kč")
    assert offered(shop) == [
        (100, "InStock"),
        (Decimal("99.9"), "InStock"),
        (None, "InStock"),
        (95, "OutOfStock"),
        (None, None),
        (95, "InStock"),
        (None, "InStock"),
    ]


def test_each_variant_has_its_own_points_until_it_is_dropped(shop):
    night(shop, "100 Kč", None)
    for sizes in ({"S": "100 Kč", "L": "200 Kč"}, {"S": "90 Kč", "M": "150 Kč"}):
        reading = shop.reading(values={"price": sizes["S"]})
        for key, price in sizes.items():
            reading.items.append(ItemReading(key, shop.reading(values={"price": price}).values, shown=key == "S"))
        shop.save(reading)
    keys = {row.id: row.item_key for row in shop.rows(models.pages)}
    found = {key: [row.price for row in shop.rows(points) if keys[row.page_id] == key] for key in keys.values()}
    assert found == {None: [100, None], "S": [100, 90], "L": [200, None], "M": [150]}


def test_a_routine_change_displaces_the_one_before_but_no_doubt_or_decision(shop):
    for price in ("100 Kč", "101 Kč", Finding("102 Kč", 0.7), "103 Kč", "104 Kč", "105 Kč"):
        night(shop, price, f"Skladem za {getattr(price, 'text', price)}")
    kept = [row.text for row in shop.rows(models.history)]
    assert sorted(kept) == ["102 Kč", "104 Kč", "Skladem za 104 Kč"]


def test_a_confirmed_price_counts_from_when_it_was_found(shop):
    night(shop, Finding("100 Kč", 0.7))
    night(shop, Finding("110 Kč", 0.7))
    decide(shop.store, shop.url(), "price", "confirmed")
    assert offered(shop) == [(None, "InStock"), (110, "InStock")]
    assert shop.rows(points)[1].since == shop.now


def test_a_rejected_price_was_never_sure(shop):
    night(shop, "100 Kč")
    night(shop, "30 Kč")
    night(shop, "30 Kč", "Vyprodáno")
    decide(shop.store, shop.url(), "price", "rejected")
    assert offered(shop) == [(100, "InStock"), (None, "InStock"), (None, "OutOfStock")]


def test_keeping_a_price_that_has_left_its_page_fills_no_gap(shop):
    night(shop, "100 Kč")
    night(shop)
    decide(shop.store, shop.url(), "price", "confirmed")
    assert offered(shop) == [(100, "InStock"), (None, "InStock")]


def test_a_download_that_is_read_again_corrects_its_point(shop):
    night(shop, "100 Kč")
    night(shop, "121 Kč", fetched_at=shop.now)
    assert offered(shop) == [(121, "InStock")]


@pytest.mark.parametrize("last", ["120 Kč", None])
def test_an_older_database_gets_its_points_and_keeps_its_history(shop, database_url, last):
    for price in ("100 Kč", Finding("50 Kč", 0.7), "110 Kč", last):
        night(shop, price)
        shop.sql("UPDATE shopcrawl_history SET is_routine = NULL")
    before, rows = offered(shop), len(shop.rows(models.history))
    shop.sql("DELETE FROM shopcrawl_price_points")
    shop.sql("UPDATE shopcrawl_version SET version_num = '0021'")
    Store(database_url).close()
    assert offered(shop) == before
    assert [price for price, _ in before] == [100, None, 110, last and 120]
    for price in ("130 Kč", "140 Kč", "150 Kč"):
        night(shop, price)
    assert len([row for row in shop.rows(models.history) if not row.is_routine]) >= rows
