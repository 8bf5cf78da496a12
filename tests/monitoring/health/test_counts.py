import pytest

from shopcrawl.base.errors import InputError
from shopcrawl.extraction.findings import Finding, Kind
from shopcrawl.extraction.sites.steps import read_page
from shopcrawl.monitoring.health import accept_changes
from shopcrawl.store.watch.baselines import Baseline, Count, save_baseline
from tests.monitoring.health.nights import DOMAIN, weights
from tests.runs import Crawl


def kinds(alerts):
    return [(alert.kind, alert.parameter) for alert in alerts]


def test_a_rule_that_stopped_matching_is_reported_until_it_matches_again(nights_anywhere):
    nights = nights_anywhere
    assert nights.crawl(weights()) == []
    broken = weights() | dict.fromkeys(weights(4))
    for _ in range(3):
        [alert] = nights.crawl(broken)
        assert str(alert).startswith("foto.example: weight: found on 6 of 10 products; it used to be 100% (see https")
        assert broken[alert.url.rpartition("/")[2]] is None
    assert nights.crawl(weights()) == []


def test_a_fault_does_not_become_normal_by_lasting(nights):
    nights.crawl(weights())
    for night in range(35):
        assert kinds(nights.crawl(dict.fromkeys(weights(10 + night)))) == [("fill", "weight")]


def test_a_slow_decline_shows(nights):
    found = [nights.crawl(weights(40) | dict.fromkeys(weights(lost))) for lost in range(10)]
    assert [bool(alerts) for alerts in found] == [False] * 9 + [True]


def test_pages_that_no_longer_pass_for_products_still_name_the_parameter(nights):
    nights.crawl(weights(2))
    alerts = nights.crawl(dict.fromkeys(weights(2)), kind=Kind.OTHER)
    assert kinds(alerts) == [("fill", "weight"), ("shrank", None)]
    assert all(alert.url for alert in alerts)


@pytest.mark.parametrize(
    ("relevance", "rule", "words"), [(0.7, "label", "with no doubt on 0 of 10"), (1.0, None, "by its rules on 0")]
)
def test_a_rule_is_missed_even_when_something_else_fills_in(nights, relevance, rule, words):
    nights.crawl(weights())
    [alert] = nights.crawl({page: Finding(text, relevance, rule=rule) for page, text in weights().items()})
    assert words in alert.message


def test_new_pages_on_which_the_rule_fails_are_the_example(nights_anywhere):
    nights_anywhere.crawl(weights())
    [alert] = nights_anywhere.crawl(weights() | dict.fromkeys(weights(6, first=10)))
    assert alert.url.endswith("/p15")


def test_ordinary_nights_raise_nothing(nights):
    assert nights.crawl(weights(1), partial=True) == []
    half = weights(20) | dict.fromkeys(weights(20, first=20))
    assert nights.crawl(half) == []
    assert nights.crawl(half | {"p1": None, "p2": "300 g", "new": "2 kg"}) == []
    assert nights.crawl(weights(1), partial=True) == []
    assert nights.crawl(weights(3), "incomplete") == []
    assert nights.crawl({}, "failed") == []


def test_a_site_that_shrank_is_reported_until_a_person_accepts_it(nights_anywhere):
    nights = nights_anywhere
    nights.crawl(weights(20))
    for _ in range(2):
        [alert] = nights.crawl(weights(10))
        assert "from 20 products to 10" in alert.message
        assert alert.url.rpartition("/")[2] not in weights(10)
    assert accept_changes(nights.store, nights.site, "weight") == []
    assert kinds(accept_changes(nights.store, nights.site)) == [("shrank", None)]
    assert "from 10 products to 5" in nights.crawl(weights(5))[0].message
    assert nights.crawl(weights(10)) == []


def test_a_lost_listing_counts_as_shrinking(nights):
    nights.crawl(weights(20))
    assert kinds(nights.crawl(weights(10), complete=False, errors=[{"cause": "HTTP 500"}])) == [("shrank", None)]


def test_a_crawl_shared_by_several_runs_counts_whole(nights):
    nights.crawl(weights(20))
    nights.save(weights(8))
    nights.crawl(weights(8, first=8), "incomplete")
    assert nights.crawl(weights(4, first=16)) == []


def test_an_accepted_fill_rate_is_the_new_normal(nights):
    nights.crawl(weights(20))
    half = weights(20) | dict.fromkeys(weights(10))
    nights.crawl(half)
    with pytest.raises(InputError, match="did you mean 'weight'"):
        accept_changes(nights.store, nights.site, "wieght")
    assert kinds(accept_changes(nights.store, nights.site, "weight")) == [("fill", "weight")]
    assert nights.held() == set(weights(10))
    assert "used to be 50%" in nights.crawl(dict.fromkeys(half))[0].message
    assert nights.crawl(half) == []


def test_figures_with_more_values_than_products_are_not_taken_for_normal(nights):
    with nights.store.database.writing() as connection:
        save_baseline(connection, DOMAIN, Baseline({"weight/found": [Count(12, 0), Count(12, 5)]}))
    assert nights.crawl(weights() | dict.fromkeys(weights(5))) == []


def test_a_site_with_events_and_no_products_is_well(nights):
    assert kinds(nights.crawl({"a": None}, kind=Kind.OTHER)) == [("empty", None)]
    html = "<html lang=cs><h1>Koncert Jazz</h1><p>Kdy: 14. 4. 2045 v 19:30<p>Kde: Klub Kotel, Brno<p>Vstupné 390 Kč"
    with Crawl(nights.store, nights.site) as crawl:
        crawl.save([read_page(nights.site, nights.site.page(html, f"https://{DOMAIN}/jazz"))])
        crawl.finish()
    assert (crawl.summary.events, crawl.summary.alerts) == (1, [])
