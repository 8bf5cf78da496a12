from datetime import date, time, timedelta
from decimal import Decimal

import pytest
import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.extraction.events.doubts import EventDoubt
from shopcrawl.extraction.wanted import Wanted
from shopcrawl.store.events.answers import answer_city, answer_news, withdraw_answer
from shopcrawl.store.events.deciding import correct_event, decide_events
from tests.store.events.conftest import SITE, Venue

UNPLACED = {"city": None, "doubt": EventDoubt.CITY, "once_placed": (0.95, None)}


def placed(venue):
    return {each.name: (each.city, each.status) for each in venue.events}


def correct(venue, **typed):
    correct_event(venue.store.database, venue.events[0].id, typed, "jana")


def agenda(venue):
    with venue.store.database.reading() as connection:
        return sorted(connection.scalars(sa.text("SELECT uid FROM shopcrawl_agenda")))


def test_a_series_matches_only_its_days(venue):
    course = venue.event("Kurz", 1, repeats="FREQ=WEEKLY;BYDAY=TH;UNTIL=20270422")
    venue.crawl({"program": [course, venue.event("Trh", 3, repeats="FREQ=MONTHLY;BYDAY=1SA")]})

    def names(first, last):
        return [each.name for each in venue.store.events(wanted=Wanted(None, first, last))]

    assert names(date(2027, 4, 15), date(2027, 4, 15)) == ["Kurz"]
    assert names(date(2027, 4, 16), date(2027, 4, 21)) == []
    assert names(date(2027, 4, 23), None) == names(date(2028, 1, 1), date(2028, 1, 1)) == ["Trh"]


def test_a_series_with_no_printed_day_stays_confirmed_from_week_to_week(venue):
    venue.crawl({"program": [venue.event(start=date(2027, 3, 9), repeats="FREQ=WEEKLY;BYDAY=TU")]})
    decide_events(venue.store.database, [venue.events[0].id], "confirmed", "jana")
    venue.now += timedelta(days=7)
    venue.crawl({"program": [venue.event(start=date(2027, 3, 16), repeats="FREQ=WEEKLY;BYDAY=TU")]})
    assert venue.shown == [("Hamlet", 9, "confirmed")]


def test_a_list_does_not_outweigh_a_notice(venue):
    venue.crawl({"program": [venue.event(link="h")], "h": [venue.event(own=True, doubt=EventDoubt.CANCELLED)]})
    assert [(each.status, each.note) for each in venue.events] == [("review", EventDoubt.CANCELLED.note)]


def test_a_correction_outlives_crawls_and_is_taken_back(venue):
    def facts():
        [event] = venue.events
        return event.start.day, event.time.hour, event.city, event.price, event.status

    venue.crawl({"program": [venue.event(**UNPLACED)]})
    correct(venue, city="v Brně", start="15. 4. 2027")
    correct(venue, price="250 Kč")
    venue.crawl({"program": [venue.event(**UNPLACED)]})
    assert facts() == (15, 19, "Brno", Decimal(250), "confirmed")
    venue.crawl({"program": [venue.event(day=15, **UNPLACED)]})
    assert facts() == (15, 19, "Brno", Decimal(250), "confirmed")
    venue.crawl({"program": [venue.event(day=16, **UNPLACED)]})
    assert facts() == (15, 19, "Brno", Decimal(250), "review")
    decide_events(venue.store.database, [venue.events[0].id], "undone", "jana")
    assert facts() == (16, 19, None, None, "review")
    with pytest.raises(InputError, match="nobody has decided"):
        decide_events(venue.store.database, [venue.events[0].id], "undone", "jana")


def test_a_range_is_corrected_to_a_series_and_bad_fields_save_nothing(venue):
    venue.crawl({"program": [venue.event(day=1, end=date(2027, 4, 25))]})
    before = venue.events
    for typed in (
        {"name": " "},
        {"time": "25:00"},
        {"price": "-5"},
        {"end": "1. 3. 2027"},
        {"x": ""},
        {"repeats": "x"},
    ):
        with pytest.raises(InputError):
            correct(venue, **typed)
    assert venue.events == before
    correct(venue, repeats="weekly", end_time="21.30")
    [event] = venue.events
    assert (event.end, event.repeats, event.end_time) == (None, "FREQ=WEEKLY;BYDAY=TH;UNTIL=20270422", time(21, 30))


def test_one_event_on_two_sites_is_listed_once_and_decided_once(venue):
    portal = Venue(venue.store, "portal.example")
    venue.crawl({"program": [venue.event("Jarní jazz", venue="Klub Fléda"), venue.event(venue="Scala")]})
    portal.crawl(
        {"brno": [venue.event("Koncert: Jarní jazz 2027", hour=None, venue="Fléda"), venue.event(venue="Art")]}
    )
    assert [(each.name, len(each.sources)) for each in venue.events] == [("Hamlet", 1)] * 2 + [("Jarní jazz", 2)]
    assert [source.domain for source in venue.events[2].sources] == ["akce.example", "portal.example"]
    assert agenda(venue) == sorted(each.uid for each in venue.events)
    assert len(list(venue.store.events("portal.example"))) == 2

    correct_event(venue.store.database, venue.events[2].id, {"name": "Jazz na jaře"}, "jana")
    assert [each.name for each in venue.events] == ["Hamlet", "Hamlet", "Jazz na jaře"]
    decide_events(venue.store.database, [venue.events[2].id], "rejected", "jana")
    assert (len(venue.events), len(list(venue.store.events(status="rejected")))) == (2, 1)


def test_a_site_that_calls_an_event_off_is_not_hidden_by_another(venue):
    venue.crawl({"program": [venue.event(doubt=EventDoubt.CANCELLED)]})
    Venue(venue.store, "portal.example").crawl({"brno": [venue.event()]})
    assert sorted(each.status for each in venue.events) == ["accepted", "review"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_venue_takes_its_town_from_other_pages_while_they_agree(venue, order):
    listed = [venue.event("Duha", venue="Fléda", **UNPLACED), venue.event("Ples", venue="Kulturní dům", **UNPLACED)]
    known = [venue.event("Mlha", 20, venue="Klub Fléda"), venue.event("Bál", 21, venue="Kulturní dům")]
    venue.crawl(dict([("program", listed), ("dalsi", known)][::order]))
    assert (placed(venue)["Duha"], placed(venue)["Ples"]) == (("Brno", "accepted"), (None, "review"))
    venue.crawl({"turne": [venue.event("Rosa", 22, city="Zlín", venue="Fléda")]}, unchanged=["program", "dalsi"])
    assert placed(venue)["Duha"] == (None, "review")


def test_a_sites_city_holds_for_later_crawls_until_it_is_taken_back(venue):
    unnamed = UNPLACED | {"once_placed": (0.8, EventDoubt.NAME.note)}
    listed = [venue.event("Duha", **UNPLACED), venue.event("Mlha", **unnamed), venue.event("Rosa", city="Zlín")]
    venue.crawl({"program": listed[:1]})
    answer = answer_city(venue.store.database, "akce.example", "brno", "jana")
    assert placed(venue) == {"Duha": ("Brno", "accepted")}
    venue.crawl({"program": listed})
    assert placed(venue) == {"Duha": ("Brno", "accepted"), "Mlha": ("Brno", "review"), "Rosa": ("Zlín", "review")}
    withdraw_answer(venue.store.database, answer.id, "jana")
    assert placed(venue) == {"Duha": (None, "review"), "Mlha": (None, "review"), "Rosa": ("Zlín", "accepted")}


def test_a_list_of_news_stays_rejected_with_its_further_pages(venue):
    venue.crawl({"zpravy": [venue.event("Výluka"), venue.event()], "program": [venue.event()]})
    with pytest.raises(InputError, match="no event is stored"):
        answer_news(venue.store.database, "akce.example", SITE + "jinde", "jana")
    answer = answer_news(venue.store.database, "akce.example", SITE + "zpravy", "jana")
    venue.crawl({"zpravy?page=2": [venue.event("Svoz")]}, unchanged=["zpravy", "program"])
    assert list(placed(venue)) == ["Hamlet"]
    withdraw_answer(venue.store.database, answer.id, "jana")
    assert list(placed(venue)) == ["Hamlet", "Svoz", "Výluka"]


def test_a_skipped_day_is_not_listed_and_outlives_a_correction(venue):
    venue.crawl({"program": [venue.event(day=1, repeats="FREQ=WEEKLY;BYDAY=TH;UNTIL=20270422\nEXDATE:20270408")]})
    assert not list(venue.store.events(wanted=Wanted(None, date(2027, 4, 8), date(2027, 4, 8))))
    correct(venue, end="29. 4. 2027")
    assert venue.events[0].repeats == "FREQ=WEEKLY;BYDAY=TH;UNTIL=20270429\nEXDATE:20270408"
