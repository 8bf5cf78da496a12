from decimal import Decimal

from shopcrawl.extraction.findings import Finding, Kind
from shopcrawl.extraction.reading import Freshness
from shopcrawl.store import models


def test_a_value_is_stored_with_where_it_came_from(shop):
    best = Finding("1,2", 0.95, rule="td after Hmotnost", label="Hmotnost (kg)")
    shop.crawl([best, Finding("2 kg", 0.4, label="Balení")], category="cameras")
    [row], [page] = shop.rows(models.values), shop.rows(models.pages)
    assert (row.text, row.label, row.number, row.unit) == ("1,2", "Hmotnost (kg)", 1200, "g")
    assert (row.relevance, row.status, row.method, row.rule) == (0.95, "accepted", "rule", "td after Hmotnost")
    assert (row.snapshot_id, row.run_id, row.found_at, row.seen_at) == (page.snapshot_id, shop.run, shop.now, shop.now)
    assert row.alternatives == [
        {"text": "2 kg", "relevance": 0.4, "method": "rule", "label": "Balení", "numbers": ["2000"], "unit": "g"}
    ]
    assert (shop.value.category, shop.value.numbers, shop.value.seen_at) == ("cameras", (1200,), shop.now)


def test_crawling_twice_stores_nothing_twice(shop):
    shop.crawl(Finding("1 lb", 0.6, rule="old"), html="<p>same</p>")
    [first] = shop.rows(models.values)
    shop.next_run()
    shop.crawl([Finding("1 lb", 1.0, rule="new"), "2 kg"], html="<p>same</p>")
    [row], [page] = shop.rows(models.values), shop.rows(models.pages)
    changed = {key for key, field in row._asdict().items() if field != getattr(first, key)}
    assert changed == {"seen_at", "relevance", "rule", "alternatives", "status", "cause", "form", "takeable"}
    assert (page.first_seen_at, page.seen_at) == (first.found_at, shop.now)
    assert (len(shop.rows(models.snapshots)), shop.rows(models.history)) == (1, [])


def test_a_changed_value_keeps_its_history_also_within_a_batch(shop):
    shop.crawl("1 kg")
    shop.save(*(shop.reading(values={"weight": text}) for text in ("2 kg", "2 kg", "3 kg")))
    history = shop.rows(models.history)
    assert shop.shown == [("3 kg", "accepted")]
    assert [(row.text, row.number) for row in history] == [("1 kg", 1000), ("2 kg", 2000)]
    assert history[0].snapshot_id != history[1].snapshot_id
    assert history[1].replaced_at == shop.now


def test_the_same_text_under_another_unit_is_another_value(shop):
    shop.crawl(Finding("2", 1.0, label="Hmotnost (kg)"))
    shop.decide("confirmed")
    shop.crawl(Finding("2", 1.0, label="Hmotnost (g)"))
    assert (shop.value.numbers, shop.value.status) == ((2,), "review")
    assert [row.number for row in shop.rows(models.history)] == [2000]


def test_a_value_that_is_no_longer_yielded_waits_for_review_until_it_is_back(shop):
    shop.crawl("1 kg")
    last_seen = shop.now
    blank = shop.reading()
    blank.values["weight"] = [Finding(" ", 1.0)]
    shop.save(blank)
    assert (shop.value.numbers, shop.value.status, shop.value.seen_at) == ((1000,), "review", last_seen)
    assert "no longer" in shop.value.note
    assert shop.sql("SELECT url FROM parameter_values WHERE relevance >= 0.9") == []
    shop.crawl("1 kg")
    assert (shop.value.status, shop.value.note, shop.value.relevance) == ("accepted", None, 1)
    assert shop.rows(models.history) == []


def test_a_suggestion_does_not_replace_a_value(shop):
    shop.crawl("1 kg")
    for text in ("1 kg", "5 kg"):
        shop.crawl(Finding(text, 0.3))
        assert shop.shown == [("1 kg", "review")]
    assert [each["text"] for each in shop.rows(models.values)[0].alternatives] == ["5 kg"]
    shop.crawl("1 kg")
    assert shop.shown == [("1 kg", "accepted")]


def test_a_suggestion_is_stored_but_never_shown(shop):
    for weight in (Finding("1 kg", 0.3), None):
        shop.crawl(weight)
        assert shop.shown == []
        assert [row.status for row in shop.rows(models.values)] == ["suggested"]
    shop.crawl("1 kg")
    assert shop.shown == [("1 kg", "accepted")]


def test_only_a_product_page_yields_values(shop):
    shop.crawl("1 kg", kind=Kind.LISTING)
    assert shop.rows(models.values) == []
    shop.crawl("1 kg")
    shop.crawl("1 kg", kind=Kind.OTHER)
    assert shop.shown == [("1 kg", "review")]


def test_a_confirmation_outlives_crawls_until_the_text_changes(shop):
    shop.crawl(Finding("1 kg", 0.6))
    shop.decide("confirmed")
    for relevance in (0.6, 0.2, 1.0):
        shop.crawl(Finding("1 kg", relevance))
        assert shop.shown == [("1 kg", "confirmed")]
    for text in ("2 kg", "2 kg", "3 kg"):
        shop.crawl(text)
        assert shop.shown == [(text, "review")]
        assert "changed" in shop.value.note
    assert shop.rows(models.history)[0].status == "confirmed"
    shop.decide("confirmed")
    assert (shop.value.status, shop.value.note) == ("confirmed", None)


def test_a_confirmed_text_keeps_the_number_that_was_confirmed(shop):
    shop.crawl("1,250 kg", language="cs")
    shop.decide("confirmed")
    shop.crawl("1,250 kg", language="en")
    assert (shop.value.numbers, shop.value.status) == ((1250,), "confirmed")


def test_a_rejection_outlives_crawls_until_the_text_changes(shop):
    shop.crawl("1 kg")
    shop.decide("rejected")
    for weight in ("1 kg", None, Finding("7 kg", 0.2), "1 kg"):
        shop.crawl(weight)
        assert shop.shown == []
    shop.crawl("2 kg")
    assert shop.shown == [("2 kg", "review")]


def test_a_confirmed_value_that_vanishes_is_reviewed_once(shop):
    shop.crawl("1 kg")
    shop.decide("confirmed")
    shop.crawl()
    assert shop.shown == [("1 kg", "review")]
    shop.crawl("1 kg")
    assert shop.shown == [("1 kg", "confirmed")]
    shop.crawl()
    shop.decide("confirmed")
    shop.crawl()
    assert shop.shown == [("1 kg", "confirmed")]


def test_an_older_reading_does_not_undo_a_newer_one(shop):
    older = shop.reading(values={"weight": "1 kg"})
    shop.crawl("2 kg")
    shop.save(older)
    assert shop.shown == [("2 kg", "accepted")]


def test_awkward_text_is_stored_and_stays_unchanged(shop):
    text = "📷 \0 \ud800 '\\ %s :x " + "ž" * 100_000
    for _ in range(2):
        reading = shop.reading(html=f"<p>{text}</p>", freshness=Freshness('"\0"'))
        reading.values["description"] = [Finding(text, 1.0, label="\0", rule="\0"), Finding("\0\ud800", 0.2)]
        shop.save(reading)
    assert shop.value.text == text.replace("\0", "\ufffd").replace("\ud800", "\ufffd")
    assert [page.html for page in shop.store.stored_pages("foto.example")] == [f"<p>{text}</p>"]
    assert shop.rows(models.history) == []


def save_numbers(shop, *numbers):
    reading = shop.reading()
    reading.values["weight"] = [Finding("printed", 1.0, numbers=tuple(map(Decimal, numbers)), unit="g")]
    shop.save(reading)


def test_numbers_come_back_exactly(shop):
    for numbers in (["1200", "0.1", "-123456789.1"], ["0.0000000001", "0"], ["112589990684262401"]):
        save_numbers(shop, *numbers)
        assert [f"{number:f}" for number in shop.value.numbers] == numbers


def test_a_number_that_needs_rounding_is_not_taken_for_a_change(shop):
    for _ in range(2):
        save_numbers(shop, Decimal(10**9) / 3, Decimal(2) / 3)
    assert shop.value.numbers == (Decimal("333333333.333333"), Decimal("0.6666666667"))
    assert shop.rows(models.history) == []


def test_a_number_that_does_not_fit_waits_for_review(shop):
    for numbers in (["1e25"], ["1e-12"], ["1", "2", "3", "4"]):
        save_numbers(shop, *numbers)
        assert (shop.value.numbers, shop.value.status) == ((), "review")
        assert "cannot be stored" in shop.value.note
