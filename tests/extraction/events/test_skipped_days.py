import json
from datetime import date, time, timedelta

import pytest

from shopcrawl.extraction.events.doubts import EventDoubt

THURSDAYS = "FREQ=WEEKLY;BYDAY=TH;UNTIL=20270429"
WEEKLY = {"startDate": "2027-04-01", "endDate": "2027-04-30", "repeatFrequency": "P1W", "startTime": "19:00:00"}


@pytest.fixture
def read(events):
    def read(when, schedule=None):
        thing = {
            "@context": "https://schema.org",
            "@type": "Event",
            "name": "Kurz tance",
            "location": "Sokolovna, Brno",
        }
        markup = json.dumps(thing | {"eventSchedule": schedule})
        head = f'<script type="application/ld+json">{markup}</script>' if schedule else ""
        return events(
            f"<h1>Kurz tance</h1><p>Kdy: {when}<p>Místo: Sokolovna, Brno<p>Vstupné 90 Kč", "Kurz tance", head=head
        )

    return read


def april(event):
    return [day + 1 for day in range(30) if event.covers(date(2027, 4, 1) + timedelta(day))]


@pytest.mark.parametrize(
    ("words", "days"),
    [
        (", kromě 15. 4.", [1, 8, 22, 29]),
        (" (mimo 8. 4. a 22. 4. 2027)", [1, 15, 29]),
        ("<p>S výjimkou 8. a 15. dubna.", [1, 22, 29]),
        ("<p>Kromě 5. 4. – 16. 4.", [1, 22, 29]),
        (", kromě 1. 4.", [8, 15, 22, 29]),
    ],
)
def test_a_series_skips_the_days_that_it_names(read, words, days):
    [event] = read(f"Každý čtvrtek od 1. 4. do 29. 4. 2027 v 19:00{words}")
    assert (april(event), event.start.day) == (days, days[0])
    assert event.relevance > EventDoubt.SERIES.relevance


@pytest.mark.parametrize("words", ["kromě svátků", "kromě 15. 4. a prázdnin"])
def test_a_gap_with_no_day_is_a_doubt(read, words):
    [event] = read(f"Každý čtvrtek od 1. 4. do 29. 4. 2027 v 19:00, {words}")
    assert event.note == EventDoubt.SERIES.note


@pytest.mark.parametrize(
    ("schedule", "days"),
    [
        ({"byDay": "https://schema.org/Thursday"}, [1, 8, 15, 22, 29]),
        ({"byDay": ["Monday", "Wednesday"], "exceptDate": "2027-04-05"}, [7, 12, 14, 19, 21, 26, 28]),
        ({"byDay": "TH", "repeatFrequency": "P2W"}, [1, 15, 29]),
        ({"byDay": "Saturday", "repeatFrequency": "P1M", "byMonthWeek": 2, "endDate": "2027-05-31"}, [10]),
    ],
)
def test_a_schedule_in_markup_gives_the_days_of_a_range(read, schedule, days):
    [event] = read("1. 4. – 30. 4. 2027", WEEKLY | schedule)
    assert (april(event), event.time) == (days, time(19))


def test_a_schedule_may_count_its_days(read):
    [event] = read("Od 1. 4. 2027", WEEKLY | {"endDate": None, "repeatCount": 5})
    assert (event.repeats, event.note) == (THURSDAYS, None)


def test_the_text_may_skip_a_day_of_the_markup(read):
    [event] = read("Každý čtvrtek 1. 4. – 29. 4. 2027, kromě 8. 4.", WEEKLY)
    assert (event.repeats, event.note) == (f"{THURSDAYS}\nEXDATE:20270408", None)


@pytest.mark.parametrize(
    ("when", "schedule"),
    [
        ("1. 4. – 30. 4. 2027", {"repeatFrequency": "P3W"}),
        ("1. 4. – 30. 4. 2027", {"byDay": "někdy"}),
        ("Každé úterý 1. 4. – 30. 4. 2027", {"byDay": "Thursday"}),
    ],
)
def test_a_schedule_that_is_unread_or_contradicted_is_a_doubt(read, when, schedule):
    assert [each.note for each in read(when, WEEKLY | schedule)] == [EventDoubt.SERIES.note]
