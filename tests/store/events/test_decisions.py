from decimal import Decimal

import pytest
import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.extraction.events.doubts import EventDoubt
from shopcrawl.store import models
from shopcrawl.store.events.deciding import decide_events
from shopcrawl.store.events.merging import NO_LONGER_LISTED
from shopcrawl.store.events.queries import ChangedEventError
from shopcrawl.store.events.settling import CHANGED, LISTED_AGAIN

DOUBTFUL = {"doubt": EventDoubt.CITY}


def every(venue):
    return [*venue.events, *venue.store.events(status="rejected")]


def decide(venue, status):
    decide_events(venue.store.database, [each.id for each in every(venue)], status, "jana")


def standing(venue):
    return [(each.status, each.note) for each in every(venue)]


def rows(venue, query):
    with venue.store.database.reading() as connection:
        return [tuple(row) for row in connection.execute(query)]


@pytest.mark.parametrize(("status", "in_view"), [("confirmed", [("confirmed",)]), ("rejected", [])])
def test_a_decision_outlives_crawls_until_the_event_changes(venue, status, in_view):
    venue.crawl({"program": [venue.event(**DOUBTFUL)]})
    assert standing(venue) == [("review", EventDoubt.CITY.note)]
    decide(venue, status)
    assert standing(venue) == [(status, None)]

    venue.crawl({}, unchanged=["program"])
    venue.crawl({"program": [venue.event(price=Decimal(200), **DOUBTFUL)]})
    venue.crawl({"program": [venue.event()], "hamlet": [venue.event(own=True)]})
    assert standing(venue) == [(status, None)]
    assert rows(venue, sa.select(models.event_view.c.status)) == in_view

    venue.crawl({"program": [venue.event(hour=20)], "hamlet": [venue.event(hour=20, own=True)]})
    assert standing(venue) == [("review", CHANGED)]
    decide(venue, "confirmed")
    venue.crawl({"program": [venue.event(hour=20)]}, unchanged=["hamlet"])
    assert standing(venue) == [("confirmed", None)]
    columns = models.event_decisions.c
    made = rows(venue, sa.select(columns.status, columns.decided_by).order_by(columns.id))
    assert made == [(status, "jana"), ("confirmed", "jana")]


def test_a_confirmed_event_that_leaves_the_programme_waits_again_but_only_once(venue):
    venue.crawl({"program": [venue.event(**DOUBTFUL)]})
    decide(venue, "confirmed")
    venue.crawl({"program": []})
    assert standing(venue) == [("review", NO_LONGER_LISTED)]

    decide(venue, "rejected")
    decide(venue, "confirmed")
    venue.crawl({"program": []})
    assert standing(venue) == [("confirmed", None)]


def test_an_event_rejected_for_being_gone_waits_when_it_is_back(venue):
    venue.crawl({"program": [venue.event()]})
    venue.crawl({"program": []})
    decide(venue, "rejected")
    venue.crawl({"program": []})
    assert standing(venue) == [("rejected", None)]

    venue.crawl({"program": [venue.event()]})
    assert standing(venue) == [("review", LISTED_AGAIN)]


def test_an_event_rejected_as_wrong_stays_so_when_it_goes_and_comes(venue):
    venue.crawl({"program": [venue.event()]})
    decide(venue, "rejected")
    for listed in ([], [venue.event()]):
        venue.crawl({"program": listed})
        assert standing(venue) == [("rejected", None)]


def test_an_event_that_absorbs_another_takes_over_its_decision(venue):
    venue.crawl({"program": [venue.event()]})
    [older] = venue.events
    venue.crawl({"tipy": [venue.event(hour=20)]}, unchanged=["program"])
    decide_events(venue.store.database, [venue.events[1].id], "rejected", "jana")

    for _ in range(2):
        venue.crawl({"tipy": [venue.event()]}, unchanged=["program"])
        assert [(each.uid, each.note) for each in every(venue)] == [(older.uid, CHANGED)]


def test_a_stale_or_bad_id_decides_nothing(venue):
    venue.crawl({"program": [venue.event(), venue.event("Maryša", day=20)]})
    hamlet, marysa = (each.id for each in venue.events)
    venue.crawl({"program": [venue.event(), venue.event("Maryša", day=21)]})

    with pytest.raises(ChangedEventError):
        decide_events(venue.store.database, [hamlet, marysa], "rejected", "jana")
    with pytest.raises(InputError, match="no event's id"):
        decide_events(venue.store.database, [hamlet, "%"], "rejected", "jana")
    assert standing(venue) == [("accepted", None)] * 2

    assert len(decide_events(venue.store.database, [hamlet, hamlet.upper()], "rejected", "jana")) == 1
    with pytest.raises(ChangedEventError):
        decide_events(venue.store.database, [hamlet], "confirmed", "petr")
