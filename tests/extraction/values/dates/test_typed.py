from datetime import date

import pytest

from shopcrawl.base.errors import InputError
from shopcrawl.extraction.values.dates import parse_day

TODAY = date(2027, 3, 10)


@pytest.mark.parametrize(
    "text",
    [
        "14.4.2027",
        " 14. 04. 2027 ",
        "14.4.27",
        "2027-04-14",
        "14. dubna 2027",
        "středa 14. dubna",
        "14.4.",
        "14.4",
        "14,4,2027",
        "14 4 2027",
        "20270414",
        "14-Apr-27",
        "2027-04-14 00:00:00",
        "ve středu 14.4.2027",
        "14/4/2027",
        "4/14/2027",
        "April 14, 2027",
        "14 kwietnia 2027 r.",
    ],
)
def test_a_day_as_people_type_it(text):
    assert parse_day(text, TODAY) == date(2027, 4, 14)


def test_a_day_counted_from_today():
    assert parse_day("zítra", TODAY) == date(2027, 3, 11)


def test_equal_day_and_month_leave_nothing_open():
    assert parse_day("02/02/2027", TODAY) == date(2027, 2, 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is not a date"),
        ("Brno", "is not a date"),
        ("14.4.20277", "is not a date"),
        ("14. dubna 207", "is not a date"),
        ("31.4.2027", "not a day in the calendar"),
        ("2027-13-01", "not a day in the calendar"),
        ("12.–14. 6. 2027", "more than one day"),
        ("01/02/2027", "ambiguous: it may be 2027-02-01 or 2027-01-02"),
        ("čt 14.4.2027", "2027-04-14 is a Wednesday"),
        ("Mon 01/02/2027", "ambiguous"),
    ],
)
def test_the_error_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_day(text, TODAY)
