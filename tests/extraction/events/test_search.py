from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shopcrawl import Page, find_event, find_events
from shopcrawl.base.errors import InputError
from shopcrawl.extraction.events import Refusal, search_event

TODAY = date(2027, 3, 10)
TOUR = """<nav><a href=/o>Olomouc</a></nav><h1>Turné</h1><ul>
    <li>14. 4. 2027 20:00 Klub Sklep, Praha 7, 250 Kč
    <li>16.–18. 4. 2027 Festival Vlna, Ústí nad Labem
    <li>20. 4. 2027 Dožínky v Horních Kotěhůlkách
    <li>22. 4. Hudební klub, Brno</ul>"""


@pytest.fixture
def ask(make_page):
    page = make_page(TOUR, title="Vrány")
    return lambda day, city, **options: search_event(page, date.fromisoformat(day), city, today=TODAY, **options)


@pytest.mark.parametrize("city", ["Praha", "prague", "v Praze", "Praha 7"])
def test_the_answer_is_the_row(ask, city):
    event = ask("2027-04-14", city)
    assert "Klub Sklep, Praha 7, 250 Kč" in event.text
    assert "Vlna" not in event.text
    assert (event.title, event.headline, event.city) == ("Vrány", "Turné", "Praha")


@pytest.mark.parametrize("day", ["2027-04-16", "2027-04-17", "2027-04-18"])
@pytest.mark.parametrize("city", ["Usti nad Labem", "Ústí"])
def test_every_day_of_a_range_matches(ask, day, city):
    assert ask(day, city).name == "Festival Vlna"


def test_any_city_that_is_asked_for_is_found(ask):
    assert ask("2027-04-20", "Horní Kotěhůlky").city == "Horní Kotěhůlky"


@pytest.mark.parametrize(
    ("day", "city", "refusal"),
    [
        ("2027-04-15", "Praha", Refusal.NO_DATE),
        ("2026-04-22", "Brno", Refusal.NO_DATE),
        ("2027-04-14", "Olomouc", Refusal.NO_CITY),
        ("2027-04-17", "Ústí nad Orlicí", Refusal.NO_CITY),
        ("2027-04-14", "Brno", Refusal.DIFFERENT_EVENTS),
        ("2027-04-20", "Praha", Refusal.DIFFERENT_EVENTS),
    ],
)
def test_a_refusal_gives_its_reason(ask, day, city, refusal):
    assert ask(day, city) is refusal


def test_tolerant_takes_any_year_where_none_is_printed(ask):
    event = ask("2026-04-22", "Brno", tolerant=True)
    assert (event.start, event.relevance) == (date(2026, 4, 22), 0.5)
    assert ask("2026-04-14", "Praha", tolerant=True) is Refusal.NO_DATE
    assert ask("2027-04-14", "Brno", tolerant=True) is Refusal.DIFFERENT_EVENTS


def test_tolerant_takes_a_loosely_written_date(make_page):
    page = make_page("<h1>Burza</h1><p>Další burza proběhne 14/4 v Brně na výstavišti.</p>")
    assert find_event(page, date(2027, 4, 14), "Brno", today=TODAY) is None
    assert find_event(page, date(2027, 4, 14), "Brno", today=TODAY, tolerant=True).name == "Burza"


def test_moments_count_as_days_and_today_is_optional(make_page):
    assert find_event(make_page(TOUR), datetime(2027, 4, 14, 9), "Praha") is not None


@pytest.mark.parametrize("city", ["", " ", "7"])
def test_a_city_needs_a_name(ask, city):
    with pytest.raises(InputError, match="not the name of a city"):
        ask("2027-04-14", city)


PIECES = [
    *("<li>", "<p>", "<br>", "<h1>", "<h2>", "</h2>", "<div>", "</div>", "<table><tr><td>", "<td>", "<tr>", "<span>"),
    *("</span>", "<a href=/x>", "</a>", " ", "14. 4. 2027", "29. 2.", "15", "Duben", "2027", "20:00", "Brno", "Kde:"),
    *("Kdy:", "Koncert", " – ", "zítra", "250 Kč", "do ", ", ", "(", "Program"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=60).map("".join))
def test_each_event_of_any_page_answers_its_own_question(body):
    page = Page(f"<title>Koncerty</title>{body}", "https://akce.example/")
    for event in find_events(page, today=TODAY):
        assert event.name
        assert 0 < event.relevance <= 1
        if event.city == "Brno":
            assert find_event(page, event.start, "Brno", today=TODAY) is not None
