from decimal import Decimal

from shopcrawl.extraction.findings import Finding
from shopcrawl.store import models


def number(unit):
    return {"type": "number", "unit": unit}


def state(shop):
    return *shop.value.numbers, shop.value.unit, shop.value.status


def test_removed_entries_are_retired_and_their_values_left_alone(shop):
    categories = {"cameras": {"parameters": {"zoom": {}}, "categories": {"compacts": {}}}}
    shop.define(categories, weight=number("g"))
    shop.save(shop.reading(category="compacts", values={"weight": "1 kg", "zoom": "3x"}))
    before = list(shop.store.values())
    shop.define()
    assert {row.parameter for row in shop.rows(models.parameters) if row.retired} == {"weight", "zoom"}
    assert [(row.category, row.parent, row.retired) for row in shop.rows(models.categories)] == [
        ("cameras", None, True),
        ("compacts", "cameras", True),
    ]
    shop.crawl(category="compacts")
    assert list(shop.store.values()) == before
    shop.define(categories, weight=number("kg"))
    assert [(value.numbers, value.status) for value in shop.store.values()] == [((1,), "accepted"), ((), "accepted")]
    assert not any(row.retired for row in shop.rows(models.parameters) + shop.rows(models.categories))


def test_a_new_unit_converts_values_at_once_and_keeps_decisions(shop):
    shop.crawl("1,250 g", "a", language="en")
    shop.crawl(Finding("16", 1.0, label="Hmotnost [oz]"), "b")
    shop.decide("confirmed")
    shop.define(weight=number("kg"))
    assert [(*value.numbers, value.unit, value.status) for value in shop.store.values()] == [
        (Decimal("1.25"), "kg", "confirmed"),
        (Decimal("0.45359237"), "kg", "accepted"),
    ]
    shop.crawl("1,250 g", "a", language="en")
    assert shop.rows(models.history) == []


def test_a_bare_number_keeps_the_unit_that_it_was_read_in(shop):
    shop.crawl("1200")
    shop.decide("confirmed")
    for unit, expected in (("kg", "1.2"), ("mg", "1200000"), ("g", "1200"), ("kg", "1.2")):
        shop.define(weight=number(unit))
        assert state(shop) == (Decimal(expected), unit, "confirmed")
        shop.crawl("1200")
        assert state(shop) == (Decimal(expected), unit, "confirmed")


def test_a_bare_number_that_changes_after_the_unit_did_waits_for_review(shop):
    shop.crawl("1200")
    shop.define(weight=number("kg"))
    shop.crawl("1200")
    assert shop.value.numbers == (Decimal("1.2"),)
    shop.crawl("1300")
    assert shop.value.status == "review"
    assert "unit has changed" in shop.value.note


def test_a_bare_number_does_not_become_another_dimension(shop):
    shop.crawl("1200")
    shop.define(weight=number("mm"))
    assert state(shop) == (1200, "g", "review")


def test_what_cannot_be_converted_waits_until_the_unit_is_changed_back(shop):
    shop.crawl("1,2 kg")
    for status in ("accepted", "confirmed"):
        shop.define(weight=number("mm"))
        assert state(shop) == (1200, "g", "review")
        assert "number in mm" in shop.value.note
        shop.define(weight=number("g"))
        assert (*state(shop), shop.value.note) == (1200, "g", status, None)
        shop.decide("confirmed")


def test_a_new_type_reads_the_text_again(shop):
    shop.define(weight={})
    shop.crawl("1-2 kg")
    shop.define(weight={"type": "range", "unit": "g"})
    assert state(shop) == (1000, 2000, "g", "accepted")
    shop.define(weight={})
    assert state(shop) == (None, "accepted")


def test_a_text_that_is_ambiguous_as_a_number_waits_for_review(shop):
    shop.define(weight={})
    shop.crawl("1.250 kg", language=None)
    shop.decide("confirmed")
    shop.define(weight=number("g"))
    assert shop.value.status == "review"
    shop.crawl("1.250 kg", language=None)
    assert shop.value.status == "review"


def test_a_count_that_is_given_a_unit_stays_in_doubt(shop):
    shop.define(weight={"type": "number"})
    shop.crawl("1200")
    for unit, expected in (("g", "1200"), ("kg", "1.2")):
        shop.define(weight=number(unit))
        assert state(shop) == (Decimal(expected), unit, "review")


def test_a_renamed_choice_is_renamed_in_the_values(shop):
    shop.define(colour={"type": "choice", "choices": ["černá"]})
    shop.save(shop.reading(values={"colour": "Černá"}))
    shop.define(colour={"type": "choice", "choices": {"black": ["černá"]}})
    assert (shop.value.value, shop.value.status) == ("black", "accepted")


def test_each_category_converts_to_its_own_definition(shop):
    def units():
        return [(*value.numbers, value.unit) for value in shop.store.values()]

    heavy = {"parameters": {"weight": number("kg")}}
    shop.define({"machines": {}, "washers": {}}, weight=number("g"))
    for path, category in (("a", None), ("b", "machines"), ("c", "washers")):
        shop.crawl("2 kg", path, category=category)
    shop.define({"machines": heavy, "washers": {}}, weight=number("g"))
    assert units() == [(2000, "g"), (2, "kg"), (2000, "g")]
    shop.define({"machines": heavy | {"categories": {"washers": {}}}}, weight=number("g"))
    assert units() == [(2000, "g"), (2, "kg"), (2, "kg")]
    shop.crawl(None, "a", category="washers")
    assert units() == [(2, "kg")] * 3
    shop.define({"machines": {}}, weight=number("g"))
    assert units() == [(2000, "g")] * 3


def test_a_crawl_that_still_has_the_old_catalog_stores_the_new_unit(shop):
    reading = shop.reading(values={"weight": "1200"})
    shop.define(weight=number("kg"))
    shop.save(reading)
    assert state(shop)[:2] == (Decimal("1.2"), "kg")


def test_conversion_reaches_every_chunk(shop, monkeypatch):
    monkeypatch.setattr("shopcrawl.store.definitions._CHUNK", 2)
    shop.save(*(shop.reading(f"p{n}", values={"weight": "2 kg"}) for n in range(5)))
    shop.define(weight=number("kg"))
    assert [value.numbers for value in shop.store.values()] == [(2,)] * 5
