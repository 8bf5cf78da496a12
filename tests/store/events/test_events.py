from datetime import UTC, date, datetime, time
from decimal import Decimal

import pytest

from shopcrawl.extraction.wanted import Wanted
from shopcrawl.store import models
from shopcrawl.store.events.merging import NO_LONGER_LISTED, PAGES_DISAGREE


def test_the_view_has_the_documented_columns(venue):
    with venue.store.database.reading() as connection:
        columns = list(connection.exec_driver_sql("SELECT * FROM shopcrawl_events").keys())
    assert columns == models.event_view.c.keys()
    assert " ".join(columns) == (
        "uid domain url name type start_date end_date start_time city venue price currency text"
        " relevance status method note seen_at"
    )


@pytest.mark.parametrize("order", [1, -1])
def test_a_list_and_the_events_own_page_give_one_event(venue, order):
    listed = venue.event("Hamlet", link="hamlet", price=Decimal("390.5"), currency="CZK")
    own = venue.event("Hamlet, princ dánský 🎭", own=True, venue="Malá scéna")

    venue.crawl(dict([("program", [listed]), ("hamlet", [own])][::order]))

    [event] = venue.events
    assert (event.name, event.url) == (own.name, "https://akce.example/hamlet")
    assert (event.time, event.venue, event.price) == (time(19), "Malá scéna", Decimal("390.5"))


def test_other_hours_days_towns_and_names_are_other_events(venue):
    event = venue.event
    venue.crawl({"program": [event(), event(hour=15), event(day=15), event(city="Praha"), event("Hamlet junior")]})
    assert len(venue.events) == venue.counted == 5


def test_a_recrawl_updates_an_event_and_a_blank_erases_nothing(venue):
    venue.crawl({"program": [venue.event(price=Decimal(390), venue="Studio")]})
    [first] = venue.events

    venue.crawl({"program": [venue.event(price=Decimal(290), hour=20)]})

    [second] = venue.events
    assert (second.uid, second.price, second.time, second.venue) == (first.uid, 290, time(20), "Studio")
    assert second.seen_at > first.seen_at


def test_a_moved_event_keeps_its_uid(venue):
    def site(day):
        return {"program": [venue.event(day=day, link="hamlet")], "hamlet": [venue.event(day=day, own=True)]}

    venue.crawl(site(14))
    [first] = venue.events
    venue.crawl(site(21))

    assert (venue.shown, venue.events[0].uid) == ([("Hamlet", 21, "accepted")], first.uid)


def test_pages_that_give_one_event_two_days_send_it_to_review(venue):
    venue.crawl({"program": [venue.event(day=14, link="hamlet")], "hamlet": [venue.event(day=21, own=True)]})
    assert (venue.shown, venue.events[0].note) == ([("Hamlet", 21, "review")], PAGES_DISAGREE)


def test_a_vanished_event_waits_for_review_until_it_is_back(venue):
    other = venue.event("Maryša", 15)
    whole = {"program": [venue.event(link="hamlet"), other], "hamlet": [venue.event(own=True)]}
    venue.crawl(whole)
    uids = [each.uid for each in venue.events]

    venue.crawl({"program": [other]}, gone=["hamlet"])
    assert [(each.status, each.note) for each in venue.events] == [("review", NO_LONGER_LISTED), ("accepted", None)]

    venue.crawl(whole)
    assert [(each.uid, each.status) for each in venue.events] == [(uid, "accepted") for uid in uids]


def test_a_past_event_stays_and_its_next_performance_is_another(venue):
    venue.crawl({"program": [venue.event()]})
    venue.now = datetime(2027, 4, 16, tzinfo=UTC)
    venue.crawl({"program": [venue.event(day=28)]})
    assert venue.shown == [("Hamlet", 14, "accepted"), ("Hamlet", 28, "accepted")]


def test_a_filtered_or_partial_crawl_leaves_other_events_alone(venue):
    site = {"program": [venue.event(), venue.event("Maryša", 15, city="Praha")], "jine": [venue.event("Revizor", 16)]}
    venue.crawl(site)

    venue.crawl(site, wanted=Wanted("Brno", date(2027, 4, 14), date(2027, 4, 14)))
    assert venue.counted == 1
    venue.crawl({"program": site["program"]})

    assert [each.status for each in venue.events] == ["accepted"] * 3


def test_a_suggestion_is_not_in_the_view_and_odd_text_is_stored(venue):
    odd = venue.event("a\x00b'; --", venue="c\x00d", text="e\x00f", price=Decimal("1e30"), currency="CZK")
    venue.crawl({"program": [venue.event(relevance=0.4), odd]})
    [event] = venue.events
    assert (event.name[-5:], event.price, event.currency) == ("'; --", None, None)


def test_filters(venue):
    long = venue.event("Výstava", 1, None, "Ústí nad Labem", end=date(2027, 4, 30))
    venue.crawl(
        {"program": [long, venue.event(), venue.event("Maryša", 15, city="Praha"), venue.event("Ples", 16, city=None)]}
    )

    def names(*wanted, domain=None):
        return [each.name for each in venue.store.events(domain, Wanted.typed(*wanted))]

    assert names("Prague", None, None) == names("v Praze", None, None) == ["Maryša"]
    assert names("usti nad labem", "20.4.2027", None) == ["Výstava"]
    assert names(None, "15.4.2027", "15. dubna 2027") == ["Výstava", "Maryša"]
    assert names(None, None, None, domain="jine.example") == []
