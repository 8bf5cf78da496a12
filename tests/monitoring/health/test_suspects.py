import pytest
import sqlalchemy as sa

from shopcrawl.base.translation import translate
from shopcrawl.extraction.findings import Finding
from shopcrawl.monitoring.health import accept_changes
from shopcrawl.store import Store, models
from tests.monitoring.health.nights import weights
from tests.runs import decide


def test_a_jump_is_held_at_once_and_until_a_person_accepts_it(nights_anywhere):
    nights = nights_anywhere
    nights.crawl(weights())
    nights.save(weights(unit="kg"))
    assert nights.held() == set(weights())
    assert next(nights.store.values()).note == "Suspect: it was '100 g'."
    for pages in (weights(unit="kg"), weights(unit="kg") | {"p9": "110 kg"}):
        [alert] = nights.crawl(pages)
        assert nights.held() == set(weights())
    assert str(alert) == (
        "foto.example: weight: 10 suspect values wait for review, such as '110 kg', while it was '109 g' "
        "(see https://foto.example/p9)"
    )
    assert accept_changes(nights.store, nights.site) == [alert]
    assert nights.held() == set()
    assert nights.crawl(weights(15, "kg")) == []
    assert {value.status for value in nights.store.values()} == {"accepted"}


def test_a_value_that_comes_back_is_released(nights):
    for text in ("100 g", "100 kg", "120 kg"):
        nights.crawl({"a": text})
    nights.define("kg")
    assert nights.crawl({"a": "110 g"}) == []
    assert nights.held() == set()


@pytest.mark.parametrize(
    ("key", "then", "now", "held"),
    [
        ("weight", "1,5 kg", "15 kg", True),
        ("weight", "1500 g", "1,5 g", True),
        ("weight", "1500 g", "0 g", True),
        ("weight", "0 g", "1500 g", False),
        ("weight", "1500 g", "1,5 kg", False),
        ("price", "1 290 Kč", "390 Kč", False),
        ("price", "1 290 Kč", "1 290 €", True),
        ("name", "Model 1", "Model 1000", False),
    ],
)
def test_what_counts_as_a_jump(nights, key, then, now, held):
    nights.crawl({"a": then}, key=key)
    assert bool(nights.crawl({"a": now}, key=key)) == bool(nights.held()) == held


def test_a_jump_does_not_slip_in_through_a_doubtful_or_missing_value(nights):
    nights.crawl({"a": "100 g", "b": "100 g", "c": "100 g"})
    nights.crawl({"a": Finding("100 kg", 0.6), "b": None, "c": Finding("900 g", 0.6)})
    nights.crawl({"a": "100 kg", "b": "100 kg", "c": "8 kg"})
    assert nights.held() == {"a", "b", "c"}


def test_a_doubtful_value_is_no_measure_and_a_suggestion_stays_one(nights):
    nights.crawl(weights() | {"a": Finding("1,25 g", 0.6)})
    assert nights.crawl(weights() | {"a": "1250 g", "b": Finding("900 kg", 0.3)}) == []
    assert nights.held() == set()
    nights.crawl(weights() | {"b": "900 kg"})
    assert nights.held() == {"b"}


def test_a_decision_settles_a_suspect_and_accepting_does_not_stand_for_one(nights):
    nights.crawl({"a": "100 g", "b": "100 g"})
    decide(nights.store, "https://foto.example/b", "weight", "confirmed")
    assert "2 suspect values" in nights.crawl({"a": "100 kg", "b": "100 kg"})[0].message
    decide(nights.store, "https://foto.example/a", "weight", "confirmed")
    assert "a suspect value" in nights.crawl({"a": "100 kg", "b": "100 kg"})[0].message
    accept_changes(nights.store, nights.site)
    [held] = nights.store.values(status="review")
    assert held.note == "The printed text has changed since a person decided on it."


def test_a_new_page_far_outside_the_range_is_held_at_once(nights):
    nights.crawl(weights())
    nights.save({"heavy": "3 kg", "wrong": "100 kg", "tiny": "0,1 g"})
    assert nights.held() == {"wrong", "tiny"}
    [alert] = nights.crawl(weights() | {"wrong": "101 kg", "tiny": "100 g"})
    assert "'101 kg', while other pages have 100 to 109 g" in alert.message


def test_new_pages_that_shift_together_within_a_wide_range_are_held(nights_anywhere):
    nights = nights_anywhere
    wide = weights() | {"fridge": "80 kg", "stove": "60 kg", "oven": "40 kg"}
    nights.crawl(wide)
    wide |= {"fridge": "81 kg", "stove": "61 kg", "oven": "41 kg"}
    assert nights.crawl(wide) == []
    [alert] = nights.crawl(wide | weights(5, "kg", first=20) | {"right": "120 g"})
    assert (alert.parameter, nights.held()) == ("weight", set(weights(5, first=20)))
    accept_changes(nights.store, nights.site)
    assert nights.crawl(wide | weights(5, "kg", first=20)) == []


def test_another_unit_in_the_catalog_is_no_jump(nights):
    nights.crawl(weights())
    nights.define("kg")
    assert nights.crawl(weights(15) | {"p1": "150 g"}) == []


@pytest.mark.parametrize("key", ["weight", "name"])
def test_values_that_all_become_the_same_are_held(nights_anywhere, key):
    nights = nights_anywhere
    nights.crawl(weights(), key=key)
    nights.save(dict.fromkeys(weights(), "99 g"), key)
    for text in ("99 g", "99 g", "89 g"):
        [alert] = nights.crawl(dict.fromkeys(weights(), text), key=key)
        assert "now all print the same" in alert.message
        assert nights.held() == set(weights())
    assert nights.crawl(weights(), key=key) == []
    nights.crawl(dict.fromkeys(weights(), "99 g"), key=key)
    accept_changes(nights.store, nights.site)
    for text in ("99 g", "89 g"):
        assert nights.crawl(dict.fromkeys(weights(), text), key=key) == []


def test_a_sale_at_one_price_is_not_suspect(nights):
    nights.crawl(weights(20))
    assert nights.crawl(weights(20) | dict.fromkeys(weights(6), "99 g")) == []


def test_suspects_of_the_last_release_keep_their_meaning_and_get_codes(nights_anywhere, database_url):
    nights = nights_anywhere
    nights.crawl({"a": "100 g", "b": "100 g"})
    decide(nights.store, "https://foto.example/b", "weight", "confirmed")
    nights.crawl({"a": "100 kg", "b": "100 kg"})
    with nights.store.database.writing() as connection:
        for row in connection.execute(sa.select(models.values)).all():
            old = {"reopened": f"Suspect: {row.suspicion}.\n{row.reopened or ''}", "suspicion": None, "reasons": None}
            connection.execute(sa.update(models.values).filter_by(page_id=row.page_id).values(old))
        connection.exec_driver_sql("UPDATE shopcrawl_version SET version_num = '0008'")
    Store(database_url).close()

    assert translate(next(nights.store.values()).note, "cs") == "Podezřelá hodnota: dříve tu bylo „100 g“."
    [alert] = nights.crawl({"a": "100 kg", "b": "100 kg"})
    czech = "Na kontrolu čekají 2 podezřelé hodnoty, například „100 kg“; dříve tu bylo „100 g“."
    assert (translate(alert.message, "cs"), alert.plain()["reason"]["code"]) == (czech, "alert.suspect")
    accept_changes(nights.store, nights.site)
    [held] = nights.store.values(status="review")
    assert translate(held.note, "cs") == "Text na stránce se od rozhodnutí změnil."
