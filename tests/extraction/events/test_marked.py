import json
from datetime import time
from decimal import Decimal

import pytest

THING = {
    "@context": "https://schema.org",
    "@type": "MusicEvent",
    "name": "Modrá vrána",
    "startDate": "2027-04-14T20:00:00+02:00",
    "location": {"@type": "Place", "name": "Sklep", "address": {"addressLocality": "Prague 7"}},
    "offers": {"price": "350.00", "priceCurrency": "czk"},
}
BODY = "<h1>Modrá vrána</h1><p>14. 4. 2027</p>"


@pytest.fixture
def marked(events):
    def read(body=BODY, **changes):
        return events(body, head=f'<script type="application/ld+json">{json.dumps(THING | changes)}</script>')

    return read


@pytest.mark.parametrize("body", [BODY, f"{BODY}<p>Vstupenky na koncert u vchodu</p>"])
def test_markup_that_agrees_fills_the_fields(marked, body):
    (event,) = marked(body)
    assert (event.name, event.type, event.venue, event.city) == ("Modrá vrána", "concert", "Sklep", "Praha")
    assert (event.time, event.price, event.currency) == (time(20), Decimal(350), "CZK")
    assert (event.method, event.relevance) == ("markup", 0.95)


def test_the_page_wins_over_stale_markup(marked):
    (event,) = marked("<h1>Modrá vrána</h1><p>Kdy: 21. 5. 2027 v 19:00</p><p>Kde: Brno</p>")
    assert (str(event.start), event.city, event.method) == ("2027-05-21", "Brno", "page")


def test_markup_of_something_that_the_page_does_not_show_is_left_out(marked):
    assert marked("<h1>Kontakt</h1>") == []


def test_a_date_that_only_the_markup_gives_is_not_trusted(marked):
    (event,) = marked("<h1>Modrá vrána</h1>")
    assert event.relevance < 0.9


def test_universal_time_becomes_the_citys(marked):
    (event,) = marked(startDate="2027-04-14T18:00:00Z")
    assert event.time == time(20)


def test_a_night_past_midnight_is_one_day(marked):
    assert [event.end for event in marked(endDate="2027-04-15T03:00:00+02:00")] == [None]
    assert [str(event.end) for event in marked(endDate="2027-04-16")] == ["2027-04-16"]


def test_a_cancelled_event_is_left_out(marked):
    assert marked(f"{BODY}<p>Koncert, Praha</p>", eventStatus="https://schema.org/EventCancelled") == []


@pytest.mark.parametrize("value", [None, "", "brzy", "0001-01-01T00:00:00Z", 5, True, [], [[]], {"name": {}}])
@pytest.mark.parametrize("key", ["startDate", "endDate", "location", "offers", "url", "name"])
def test_broken_markup_does_no_harm(marked, key, value):
    found = marked("<h1>Modrá vrána</h1><p>Kdy: 14. 4. 2027 20:00</p>", **{key: value})
    assert [str(event.start) for event in found] == ["2027-04-14"]


def test_rows_with_microdata_are_not_doubled(summary):
    row = """<li itemscope itemtype="https://schema.org/Event"><span itemprop=name>{1}</span>
        <time itemprop=startDate datetime="2028-01-{0}T19:00">{0}. 1.</time> <span itemprop=location>Brno</span>"""
    assert summary(f"<ul>{row.format(14, 'Vrána')}{row.format(15, 'Sova')}</ul>") == [
        "2028-01-14 19:00 Vrána / Brno",
        "2028-01-15 19:00 Sova / Brno",
    ]
