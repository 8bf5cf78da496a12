"""A venue's town from the site's other pages, which are really read here."""

from datetime import UTC, datetime

import pytest

from shopcrawl.extraction.page import Page
from shopcrawl.extraction.reading import Reading
from shopcrawl.extraction.sites.steps import add_events
from tests.runs import Crawl

SITE = "https://akce.example/"
CONTACT = "<title>Kontakt | Divadlo Rampa</title><h1>Kontakt</h1><p>Divadlo Rampa<br>Lipová 3<br>586 01 Jihlava"


def programme(*places):
    rows = "".join(
        f"<article><h2><a href=/h{day}>{name}</a></h2><p>{day}. 4. 2027 19:00<p>Kde: {place}<p>Vstupné 200 Kč</article>"
        for day, name, place in zip((14, 15, 16), ("Tichá noc", "Dva bratři", "Zlatý klíč"), places, strict=True)
    )
    return f"<title>Program</title><h1>Program</h1>{rows}"


@pytest.fixture
def crawl(venue):
    def crawl(**pages):
        with Crawl(venue.store, venue.domain) as run:
            for path, html in pages.items():
                reading = Reading(Page(f'<html lang="cs">{html}', SITE + path), SITE + path, venue.domain)
                reading.fetched_at = datetime(2027, 3, 5, tzinfo=UTC)
                add_events(reading)
                run.save([reading])
        return [(each.city, each.status) for each in venue.events]

    return crawl


HOME, UNKNOWN = ("Jihlava", "accepted"), (None, "review")


@pytest.mark.parametrize("order", [1, -1])
def test_a_venues_own_site_has_its_halls_in_the_town_of_its_address(crawl, order):
    pages = {"program": programme("Velký sál", "Divadlo Rampa", "Klub Parník"), "kontakt": CONTACT}
    assert crawl(**dict(list(pages.items())[::order])) == [HOME, HOME, UNKNOWN]
    assert crawl(kontakt="<title>Kontakt | Divadlo Rampa</title><p>Pište nám.") == [UNKNOWN] * 3


def test_an_agency_places_only_the_venues_that_it_names(crawl):
    contact = "<title>Kontakt</title><p>Lyra s.r.o., Polní 8, 602 00 Brno<p>Klub Parník, Říční 2, 586 01 Jihlava"
    assert crawl(kontakt=contact, program=programme("Velký sál", "Klub Parník", "Klub Lyra")) == [
        UNKNOWN,
        HOME,
        UNKNOWN,
    ]


def test_a_theatre_that_plays_elsewhere_too_has_no_one_town(crawl):
    shown = crawl(kontakt=CONTACT, program=programme("Velký sál", "Malý sál", "Kino Oko, Šumperk"))
    assert shown == [UNKNOWN, UNKNOWN, ("Šumperk", "accepted")]
