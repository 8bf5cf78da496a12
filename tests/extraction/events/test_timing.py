import json
from datetime import date, time

import pytest

from shopcrawl import find_event

PLACE = "<p>Místo: Klub Kotelna, Brno<p>Vstupné 290 Kč"
DAY = "<p>14. 4. 2027 20:00"


@pytest.fixture
def read(events):
    def read(body, lang="cs", name="Koncert Alfa", **markup):
        thing = {"@context": "https://schema.org", "@type": "Event", "name": name, "location": "Klub Kotelna, Brno"}
        head = f'<script type="application/ld+json">{json.dumps(thing | markup)}</script>' if markup else ""
        return events(f"<h1>{name}</h1>{body}{PLACE}", name, lang, head)

    return read


def accepted(found):
    return [str(each.start) for each in found if each.relevance >= 0.9]


@pytest.mark.parametrize("markup", [{}, {"startDate": "2027-04-14T20:00"}])
@pytest.mark.parametrize(
    ("lang", "sentence"),
    [
        ("cs", "S lítostí oznamujeme, že jsme museli vystoupení kapely zrušit."),
        ("cs", "Kvůli zranění zpěváka se tento večer konat nebude."),
        ("cs", "Koncert je zrušen, pokud máte vstupenky, peníze vracíme do 30. 4. 2027."),
        ("cs", "Z technických důvodů koncert odkládáme na neurčito, sledujte náš web."),
        ("cs", "Koncert se pro nemoc v kapele přesouvá na 20. 5. 2027."),
        ("cs", "Nový termín: 20. 5. 2027"),
        ("sk", "Podujatie sa z dôvodu choroby účinkujúceho neuskutoční."),
        ("sk", "Koncert sa žiaľ presúva na jeseň, o dátume budeme informovať."),
        ("en", "We are sorry to say that the show will not be going ahead."),
        ("en", "This concert has been postponed until further notice, as the singer is ill."),
        ("de", "Die Veranstaltung findet aus gesundheitlichen Gründen nicht statt."),
        ("de", "Das Konzert wird krankheitsbedingt auf den 20.05.2027 verschoben."),
        ("pl", "Z przykrością informujemy, że koncert nie odbędzie się."),
        ("pl", "Wydarzenie zostało przeniesione na inny termin z powodu choroby."),
    ],
)
def test_a_sentence_under_the_date_keeps_the_event_from_being_accepted(read, lang, sentence, markup):
    assert "2027-04-14" not in accepted(read(f"{DAY}<p>{sentence}", lang, **markup))


@pytest.mark.parametrize(
    "sentence",
    [
        "V případě deště bude koncert na nádvoří zrušen bez náhrady.",
        "Pořadatel si vyhrazuje právo koncert zrušit nebo přesunout.",
        "Nevyzvednuté rezervace se ruší půl hodiny před začátkem.",
        "Loňský koncert byl pro nemoc zrušen, letos to vyjde.",
        "Navzdory fámám koncert není zrušen a těšíme se na vás.",
        "Jeho písně byly přeloženy do dvaceti jazyků a zpívá je celý svět.",
        "Koncert byl přeložen z 2. 2. 2027, vstupenky zůstávají v platnosti.",
    ],
)
def test_conditions_terms_and_history_leave_it_accepted(read, sentence):
    assert accepted(read(f"{DAY}<p>{sentence}", startDate="2027-04-14T20:00")) == ["2027-04-14"]


def test_a_notice_holds_for_its_own_row_or_day(events):
    row = "<li><h3>{}</h3><p>{}. 4. 2027 19:00<p>Klub Fléda, Brno<p>250 Kč<p>{}"
    rows = row.format("Lišaj", 14, "Vystoupení jsme museli zrušit.") + row.format("Můra", 15, "")
    body = f"<h1>Koncerty</h1><ul>{rows}{row.format('Otakárek', 16, '')}</ul><p>Koncert 16. 4. se bohužel neuskuteční."
    assert accepted(events(body)) == ["2027-04-15"]


@pytest.mark.parametrize(
    "body",
    [
        "<p><del>14. 4. 2027</del> 20. 5. 2027 20:00",
        "<p>Původní termín: 14. 4. 2027<p>Kdy: 20. 5. 2027 20:00",
        "<p>Kdy: 20. 5. 2027 20:00<p>Vstupenky zakoupené na 14. 4. 2027 zůstávají v platnosti.",
    ],
)
def test_stale_markup_does_not_keep_the_old_day(read, body):
    found = read(body, startDate="2027-04-14T20:00")
    assert "2027-04-14" not in accepted(found) and date(2027, 5, 20) in [each.start for each in found]


THURSDAYS = "FREQ=WEEKLY;BYDAY=TH;UNTIL=20270422"


@pytest.mark.parametrize(
    ("lang", "when", "first", "rule"),
    [
        ("en", "Thursdays, April 1 - April 22, 2027, 7 pm", 1, THURSDAYS),
        ("en", "April 1 - April 22, 2027, weekly at 7 pm", 1, THURSDAYS),
        ("cs", "1. 4. – 25. 4. 2027<p>Koná se vždy ve čtvrtek v 19:00", 1, THURSDAYS),
        ("cs", "1. 4. – 22. 4. 2027<p>čtvrtek 19:00", 1, THURSDAYS),
        ("sk", "Každý štvrtok od 1. 4. do 22. 4. 2027 o 19:00", 1, THURSDAYS),
        ("de", "01.04.2027 bis 22.04.2027, donnerstags 19 Uhr", 1, THURSDAYS),
        ("pl", "W każdy czwartek od 1 do 22 kwietnia 2027, godz. 19:00", 1, THURSDAYS),
        ("cs", "Každé úterý a pátek, 1. 4. – 30. 4. 2027 v 19:00", 2, "FREQ=WEEKLY;BYDAY=TU,FR;UNTIL=20270430"),
        ("cs", "Každé úterý od 6. 4. 2027 v 19:00", 6, "FREQ=WEEKLY;BYDAY=TU"),
        ("cs", "Každé druhé úterý od 6. 4. 2027 v 19:00", 6, "FREQ=WEEKLY;INTERVAL=2;BYDAY=TU"),
        ("cs", "Kdy: vždy první sobotu v měsíci od 19:00", 3, "FREQ=MONTHLY;BYDAY=1SA"),
        ("en", "Last Friday of the month, April 1 - June 30, 2027", 30, "FREQ=MONTHLY;BYDAY=-1FR;UNTIL=20270625"),
        ("cs", "6. 4. 2027 v 19:00<p>Hrajeme každé úterý.", 6, None),
    ],
)
def test_a_series_has_a_rule_and_no_last_day(read, lang, when, first, rule):
    found = read(f"<p>{when}", lang)
    assert [(each.start, each.end, each.repeats) for each in found] == [(date(2027, 4, first), None, rule)]
    assert found[0].time == (time(19) if "19" in when or "pm" in when else None)


@pytest.mark.parametrize(
    "when",
    [
        "Kdy: každé úterý v 19:00",
        "Každé úterý 6. 4. – 25. 5. 2027 v 19:00 kromě svátků",
        "6. 4. – 25. 8. 2027 v 19:00, jednou za měsíc",
    ],
)
def test_a_series_whose_days_are_open_waits_for_review(read, when):
    assert [each.relevance < 0.9 for each in read(f"<p>{when}")] == [True]


def test_an_exhibition_with_weekly_tours_runs_every_day(read):
    (event,) = read("<p>Kdy: 1. 4. – 30. 5. 2027<p>Komentované prohlídky každou středu.", name="Výstava skla")
    assert (event.end, event.repeats) == (date(2027, 5, 30), None)


def test_a_series_answers_only_for_its_days(make_page):
    page = make_page(f"<h1>Koncert Alfa</h1><p>Každý čtvrtek od 1. 4. do 22. 4. 2027 v 19:00{PLACE}", "Koncert Alfa")
    days = [day for day in range(1, 31) if find_event(page, date(2027, 4, day), "Brno", date(2027, 3, 10))]
    assert days == [1, 8, 15, 22]


@pytest.mark.parametrize(
    ("lang", "when", "hours"),
    [
        ("cs", "14. 4. 2027 19:00–22:00", (None, 19, 22)),
        ("cs", "14. 4. 2027 od 10 do 18 hodin", (None, 10, 18)),
        ("cs", "14. 4. 2027 15:00 a 19:00", (None, 15, None)),
        ("cs", "14. 4. 2027<p>Otevření sálu: 19:00<p>Začátek: 20:00<p>Konec ve 22:00", (19, 20, 22)),
        ("cs", "14. 4. 2027 19:00 (otevření dveří)<p>Začátek koncertu ve 20:00", (19, 20, None)),
        ("en", "April 14, 2027, doors 7pm, show 8pm", (19, 20, None)),
        ("en", "April 14, 2027, 9 pm - 2 am", (None, 21, 2)),
        ("de", "14.04.2027, Einlass 19 Uhr, Beginn 20 Uhr, Ende ca. 23 Uhr", (19, 20, 23)),
        ("pl", "14.04.2027<p>Otwarcie bram: 18:00<p>Początek: 20:00", (18, 20, None)),
    ],
)
def test_doors_start_and_end(read, lang, when, hours):
    event = read(f"<p>{when}", lang)[0]
    assert (event.doors, event.time, event.end_time) == tuple(each and time(each) for each in hours)


def test_markup_gives_hours_and_free_entry(events):
    thing = {"@context": "https://schema.org", "@type": "Event", "name": "Vrána", "startDate": "2027-04-14T20:00"}
    thing |= {"endDate": "2027-04-14T22:00", "doorTime": "19:00", "offers": {"price": 0}}
    head = f'<script type="application/ld+json">{json.dumps(thing)}</script>'
    (event,) = events(f"<h1>Vrána</h1>{DAY}", head=head)
    assert (event.doors, event.end_time, event.price) == (time(19), time(22), 0)
    assert events(f"<h1>Vrána</h1>{DAY}{PLACE}", head=head)[0].price == 290
