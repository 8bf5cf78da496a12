from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shopcrawl import find_dates
from shopcrawl.base.locales import LANGUAGES, words

TODAY = date(2027, 3, 10)  # A Wednesday.


def read(text, lang="cs"):
    return "; ".join(
        f"{each.start}" + (f"..{each.end}" if each.end else "") + (f" {each.time:%H:%M}" if each.time else "")
        for each in find_dates(text, today=TODAY, lang=lang)
    )


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("cs", "Koncert 14.4.2027", "2027-04-14"),
        ("cs", "14.\u00a04.\u00a02027", "2027-04-14"),
        ("cs", "k 14. dubnu", "2027-04-14"),
        ("cs", "14. IV. 2027", "2027-04-14"),
        ("cs", "14 dub 2027", "2027-04-14"),
        ("cs", "14\nDub\n2028\nKoncert", "2028-04-14"),
        ("cs", "Dub\n14\nKoncert", "2027-04-14"),
        ("cs", "14. 4. 27", "2027-04-14"),
        ("cs", "14.4.Koncert", "2027-04-14"),
        ("cs", "20. 12.", "2026-12-20"),
        ("cs", "pondělí 20. 12.", "2027-12-20"),
        ("cs", "29. 2.", "2028-02-29"),
        ("cs", "v pátek 16.4 přijedeme", "2027-04-16"),
        ("cs", "14. 4. 2000 Kč", "2027-04-14"),
        ("cs", "Praha 7 - 14. 4. 2027", "2027-04-14"),
        ("cs", "Sál 2, 14. 4. 2027", "2027-04-14"),
        ("cs", "17. listopadu 1989", "1989-11-17"),
        ("cs", "2027-04-05T19:30:00+02:00", "2027-04-05 19:30"),
        ("cs", "Duben 14, 2027", "2027-04-14"),
        ("cs", "14 April 2027", "2027-04-14"),
        ("sk", "v utorok 4. mája o 18.00", "2027-05-04 18:00"),
        ("pl", "14 kwietnia 2027 r., godz. 19:00", "2027-04-14 19:00"),
        ("pl", "14 IV 2027", "2027-04-14"),
        ("de", "Do, 15. Apr. 2027, 20 Uhr", "2027-04-15 20:00"),
        ("de", "3. Jänner 2028", "2028-01-03"),
        ("en", "the 2nd of May, 2027 at 7:30 p.m.", "2027-05-02 19:30"),
        ("en", "Room 5 June 12, 2027", "2027-06-12"),
        ("en", "04/05/2027", "2027-04-05"),
        ("en", "Tue 04/05/2027", "2027-05-04"),
        ("en", "25/04/2027", "2027-04-25"),
        ("en", "14-Apr-27", "2027-04-14"),
        (None, "3 lutego 2027 a 4. března 2027", "2027-02-03; 2027-03-04"),
        ("fi", "3. Mai 2027", "2027-05-03"),
    ],
)
def test_days(lang, text, expected):
    assert read(text, lang) == expected


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("cs", "12.–14. června", "2027-06-12..2027-06-14"),
        ("cs", "9 - 10.4.2027", "2027-04-09..2027-04-10"),
        ("cs", "30.–2. 8. 2027", "2027-07-30..2027-08-02"),
        ("cs", "28. 12. – 2. 1. 2028", "2027-12-28..2028-01-02"),
        ("cs", "od pátku 11. do neděle 13. června", "2027-06-11..2027-06-13"),
        ("cs", "pátek 11. 6. 18:00 – neděle 13. 6. 14:00", "2027-06-11..2027-06-13 18:00"),
        ("cs", "výstava 1. 9. – 30. 4.", "2026-09-01..2027-04-30"),
        ("cs", "5., 12. a 19. května 2028 v 17 hodin", "2028-05-05 17:00; 2028-05-12 17:00; 2028-05-19 17:00"),
        ("cs", "5. 6. 2027 10:00 - 5. 6. 2027 12:00", "2027-06-05 10:00"),
        ("de", "12./13. Juni 2027", "2027-06-12; 2027-06-13"),
        ("de", "vom 3. Mai bis zum 9. Mai", "2027-05-03..2027-05-09"),
        ("pl", "od 8 do 10 czerwca", "2027-06-08..2027-06-10"),
        ("en", "June 12–14, 2028", "2028-06-12..2028-06-14"),
        ("en", "May 30 - June 2, 2028", "2028-05-30..2028-06-02"),
        ("en", "June 12 and 19", "2027-06-12; 2027-06-19"),
        ("en", "8 - 10 June", "2027-06-08..2027-06-10"),
    ],
)
def test_ranges_and_lists(lang, text, expected):
    assert read(text, lang) == expected


@pytest.mark.parametrize(
    ("lang", "text", "time"),
    [
        ("cs", "14. 4. od 19.30", "19:30"),
        ("cs", "14. 4. 20 hod.", "20:00"),
        ("cs", "14. dubna od 19,30 hod.", "19:30"),
        ("cs", "14. 4. 2027 od 9 do 17 hodin", "09:00"),
        ("cs", "14. dubna se v sokolovně od 18:00 tančí", "18:00"),
        ("cs", "20:00, 14. 4.", "20:00"),
        ("cs", "14. 4. 2027 12.50 Kč", None),
        ("cs", "14. 4. 2027, 25:61", None),
        ("de", "14.04.2027, 19-21 Uhr", "19:00"),
        ("en", "April 14, 7-9pm", "19:00"),
        ("en", "April 14, 11 - 1 pm", "11:00"),
        ("en", "April 14 @ 12:00 am", "00:00"),
    ],
)
def test_times(lang, text, time):
    assert read(text, lang) == f"2027-04-14 {time or ''}".strip()


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("cs", "Dnes ve 20:00", "2027-03-10 20:00"),
        ("cs", "sejdeme se zítra", "2027-03-11"),
        ("cs", "v pátek od 19.30", "2027-03-12 19:30"),
        ("cs", "příští pátek", "2027-03-19"),
        ("cs", "minulou středu", "2027-03-03"),
        ("cs", "už zítra, 11. března", "2027-03-11"),
        ("de", "übermorgen um 8 Uhr", "2027-03-12 08:00"),
        ("en", "this Sunday", "2027-03-14"),
    ],
)
def test_days_counted_from_today(lang, text, expected):
    assert read(text, lang) == expected


@pytest.mark.parametrize(
    "text",
    [
        "cena 14.90 Kč",
        "1.299,- Kč",
        "verze 2.4.12",
        "Python 3.11.4",
        "Editor 1.5.12",
        "192.168.1.10",
        "tel. 12 34 56 78",
        "ul. 5. května, Liberec",
        "9. května 712, Tábor",
        "17. listopadu 1929/4",
        "podle čl. 4.2. smlouvy",
        "4.1. Zboží zůstává majetkem prodejce",
        "Telefon 15 Pro 256 GB",
        "Telefon 15 Pro 2024",
        "svítilna s 3 LED diodami",
        "sada 2 pro děti",
        "baterie 12 V",
        "31. 4. 2027",
        "Po–Pá 9.00–17.00",
        "každý pátek",
        "otevřeno nonstop 24/7",
        "USA Today",
        "Guten Morgen",
        "these 3 may differ",
        "",
    ],
)
@pytest.mark.parametrize("lang", ["cs", None])
def test_other_numbers_are_no_dates(text, lang):
    assert read(text, lang) == ""


def test_today_is_optional_and_may_be_a_moment():
    assert find_dates("dnes")[0].start == date.today()
    assert find_dates("1. 4.", today=datetime(2027, 3, 10, 12))[0].start == date(2027, 4, 1)


@given(st.dates(date(1950, 1, 1), date(2090, 1, 1)), st.sampled_from(LANGUAGES), st.data())
def test_every_form_of_a_month_reads_back(day, lang, data):
    month = data.draw(st.sampled_from(words(lang, "dates")["months"][day.month - 1].split()))
    for text in (f"{day.day}. {month} {day.year}", f"{day.day}.{day.month}.{day.year}", str(day)):
        assert read(f"Akce: {text}, vstup volný", lang) == read(text, None) == str(day)


PIECES = ["1", "12", "31", "29", "2", "2027", ".", ". ", " ", "-", "/", ":", "\n", " a ", " do ", "May ", "února", "pm"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.sampled_from([*LANGUAGES, None]))
def test_any_text_gives_ordered_spans_and_forward_ranges(text, lang):
    found = find_dates(text, today=TODAY, lang=lang)
    assert [each.span[0] for each in found] == sorted(each.span[0] for each in found)
    for each in found:
        assert 0 <= each.span[0] < each.span[1] <= len(text)
        assert each.end is None or each.end > each.start


@pytest.mark.parametrize(
    ("lang", "rest"),
    [
        ("en", "doors 7pm, show 8pm"),
        ("en", "doors open at 7pm; music from 8pm"),
        ("en", "7pm doors, 8pm show"),
        ("de", "Einlass ab 19 Uhr, Beginn 20 Uhr"),
        ("de", "20 Uhr (Einlass 19 Uhr), Party ab 23 Uhr"),
        ("de", "Beginn 20 Uhr, Einlass 19 Uhr, Party 23 Uhr"),
        ("cs", "vstup od 19:00, koncert 20:00"),
        ("cs", "vstup od 20:00, konec ve 23:00"),
        ("sk", "otvorenie brán o 19:00, začiatok o 20:00"),
        ("pl", "wejście: 19:00, start: 20:00"),
    ],
)
def test_the_start_is_not_the_opening_of_the_doors(lang, rest):
    assert [f"{each.time:%H:%M}" for each in find_dates(f"2027-03-12, {rest}", lang=lang)] == ["20:00"]
