from datetime import UTC, date, datetime, time

import pytest
from dateutil.rrule import rrulestr
from icalendar import Calendar

from shopcrawl.shop.formats.ical import calendar_of
from shopcrawl.store import StoredEvent


def entry(**fields):
    given = dict.fromkeys(("type", "end", "venue", "price", "currency", "note"))
    given |= {"uid": "1", "domain": "akce.example", "url": "https://akce.example/", "name": "Hamlet", "text": "Hamlet"}
    given |= {"start": date(2027, 7, 14), "time": time(19), "city": "Brno", "seen_at": datetime(2027, 3, 1, tzinfo=UTC)}
    event = StoredEvent(**given | {"relevance": 0.95, "status": "accepted", "method": "page"} | fields)
    calendar = Calendar.from_ical(calendar_of([event]))
    [read] = calendar.events
    return read, calendar


@pytest.mark.parametrize(
    ("city", "day", "utc_hour"),
    [("Brno", date(2027, 7, 14), 17), ("Brno", date(2027, 1, 14), 18), ("London", date(2041, 7, 14), 18)],
)
def test_the_hour_is_right_by_the_zone_that_the_file_itself_defines(city, day, utc_hour):
    read, calendar = entry(city=city, start=day)
    [zone] = calendar.timezones
    defined = read.start.replace(tzinfo=zone.to_tz(lookup_tzid=False))
    assert read.start.astimezone(UTC).hour == defined.astimezone(UTC).hour == utc_hour


def test_in_an_unknown_town_the_hour_floats():
    assert entry(city="Horní Nikde")[0].start.isoformat() == "2027-07-14T19:00:00"


def test_whole_days_end_after_the_last():
    read, _ = entry(time=None, end=date(2027, 7, 16), status="review")
    assert (read.start, read.end, read["status"]) == (date(2027, 7, 14), date(2027, 7, 17), "TENTATIVE")


def test_text_from_a_page_stays_text():
    text = "Ples; tombola, C:\\Noc\\nový\r\nEND:VEVENT\u2028BEGIN:VEVENT"
    read, _ = entry(name=text, venue=text, text=text, city=None)
    for key in ("summary", "location", "description"):
        assert read[key].replace("\u2060", "").split() == text.split()


def test_no_events_give_an_empty_calendar():
    assert Calendar.from_ical(calendar_of([])).events == []


@pytest.mark.parametrize("fields", [{}, {"time": None}, {"city": "Horní Nikde"}])
def test_a_series_has_a_rule_that_reaches_its_last_day(fields):
    read, _ = entry(repeats="FREQ=WEEKLY;BYDAY=WE;UNTIL=20270728", repeats_until=date(2027, 7, 28), **fields)
    days = rrulestr(read["rrule"].to_ical().decode(), dtstart=read.start)
    assert [each.day for each in days] == [14, 21, 28]


@pytest.mark.parametrize(("hour", "day"), [(22, 14), (2, 15)])
def test_the_closing_hour_ends_the_entry(hour, day):
    read, _ = entry(end_time=time(hour))
    assert (read.end.day, read.end.hour) == (day, hour)


def test_a_skipped_day_keeps_the_local_hour_after_summer_time():
    read, _ = entry(start=date(2027, 10, 7), repeats="FREQ=WEEKLY;BYDAY=TH\nEXDATE:20271028,20271104")
    assert read["rrule"].to_ical() == b"FREQ=WEEKLY;BYDAY=TH"
    assert [each.dt.isoformat() for each in read["exdate"].dts] == [
        "2027-10-28T19:00:00+02:00",
        "2027-11-04T19:00:00+01:00",
    ]
