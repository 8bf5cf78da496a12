from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shopcrawl.base.errors import FileError
from shopcrawl.extraction.sites.schedule import Schedule
from shopcrawl.workspace import Workspace


def read(operator, entry):
    operator.write("rules/foto.example.yaml", f"start_urls: [https://foto.example/]\nschedule: {entry}\n")
    return Workspace(operator.root).site("foto.example").file.schedule


def times(schedule, moment, count):
    return [f"{(moment := schedule.after(moment)):%d. %H:%M}" for _ in range(count)]


@pytest.mark.parametrize(
    "entry",
    [
        "0 0 * * *",
        "0  0 * * * europe/prague",
        "daily",
        "'@Daily Europe/Prague'",
        "{cron: 0 0 * * *}",
        "\n  Cron: '0 0 * * *'\n  TimeZone: Europe/Prague",
    ],
)
def test_spellings(operator, entry):
    assert read(operator, entry) == Schedule(cron="0 0 * * *", timezone="Europe/Prague")


@pytest.mark.parametrize(
    ("entry", "line", "words"),
    [
        ("0 25 * * *", 2, "bad hour in '0 25 * * *'"),
        ("0 0 31 2 *", 2, "bad day-of-month"),
        ("0 3 * *", 2, "five fields"),
        ("0 0 3 * * *", 2, "five fields"),
        ("3:00", 2, "five fields"),
        ("''", 2, "five fields"),
        ("0 3 * * * Europe/Praha", 2, "such as Europe/Prague"),
        ("\n  cron: 0 3 * * *\n  timezone: ../x", 4, "no time zone"),
        ("\n  cron: 0 3 * * *\n  time_zone: UTC", 4, "did you mean 'timezone'"),
    ],
)
def test_a_fault_names_its_line(operator, entry, line, words):
    with pytest.raises(FileError) as raised:
        read(operator, entry)
    assert raised.value.line == line
    assert words in raised.value.cause


def test_the_zone_sets_the_clock(operator):
    assert times(read(operator, "0 3 * * MON America/New_York"), datetime(2027, 1, 1, tzinfo=UTC), 1) == ["04. 08:00"]


def test_an_hour_that_summer_time_skips_or_repeats_comes_once():
    schedule = Schedule(cron="30 2 * * *")
    assert times(schedule, datetime(2027, 3, 27, tzinfo=UTC), 3) == ["27. 01:30", "28. 01:00", "29. 00:30"]
    assert times(schedule, datetime(2027, 10, 30, 12, tzinfo=UTC), 2) == ["31. 00:30", "01. 01:30"]
    assert times(schedule, datetime(2027, 10, 31, 1, 10, tzinfo=UTC), 1) == ["01. 01:30"]


@given(
    st.sampled_from(["30 2 * * *", "*/20 * * * *", "0 1-3 * * *"]),
    st.sampled_from([datetime(2027, 3, 27, 23, tzinfo=UTC), datetime(2027, 10, 30, 23, tzinfo=UTC)]),
    st.integers(0, 4 * 3600),
)
def test_the_next_time_lies_ahead(cron, night, seconds):
    moment = night + timedelta(seconds=seconds)
    assert moment < Schedule(cron=cron).after(moment) <= moment + timedelta(hours=25)
