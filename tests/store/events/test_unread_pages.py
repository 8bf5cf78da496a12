"""Pages that a crawl finds unchanged, or gone."""

from shopcrawl.extraction.wanted import Wanted


def test_an_unchanged_page_keeps_its_events_but_not_those_that_it_had_dropped(venue):
    venue.crawl({"program": [venue.event(), venue.event("Maryša", 15)]})
    venue.crawl({"program": [venue.event()]})

    venue.crawl({}, unchanged=["program"])

    assert venue.shown == [("Hamlet", 14, "accepted"), ("Maryša", 15, "review")]
    assert (venue.events[0].seen_at, venue.counted) == (venue.now, 1)


def test_a_gone_page_that_is_back_takes_its_events_out_of_review(venue):
    venue.crawl({"hamlet": [venue.event(own=True)]})
    venue.crawl({}, gone=["hamlet"])
    [missed] = venue.events

    venue.crawl({"hamlet": [venue.event(own=True)]})

    [found] = venue.events
    assert (missed.status, found.status, found.note, found.uid) == ("review", "accepted", None, missed.uid)


def test_the_events_of_a_page_that_is_gone_go_to_review_whatever_the_crawl_asks_for(venue):
    venue.crawl({"program": [venue.event(), venue.event("Maryša", 15, city="Praha")]})

    venue.crawl({}, gone=["program"], wanted=Wanted("Brno"))

    assert venue.shown == [("Hamlet", 14, "review"), ("Maryša", 15, "review")]
    assert venue.counted == 0


def test_an_event_whose_own_page_is_gone_goes_to_review_though_a_list_still_links_there(venue):
    site = {"program": [venue.event(link="hamlet")], "hamlet": [venue.event(own=True)]}
    venue.crawl(site)

    venue.crawl({}, unchanged=["program"], gone=["hamlet"])
    assert venue.shown == [("Hamlet", 14, "review")]

    venue.crawl(site)
    assert venue.shown == [("Hamlet", 14, "accepted")]
