from datetime import time
from decimal import Decimal

import pytest

FOOTER = "<footer>Pořadatel: Agentura Sova s.r.o., Krátká 3, 110 00 Praha 1</footer>"
LABELS = {"Kdy": "sobota 17. dubna 2027", "Začátek": "18:30", "Kde": "Dům hudby, Husova 30, Plzeň", "Vstupné": "290 Kč"}


@pytest.mark.parametrize(
    "layout", ["<p>{}: {}</p>", "<dl><dt>{}<dd>{}</dl>", "<table><tr><th>{}:<td>{}</table>", "<b>{}:</b> {}<br>"]
)
def test_labelled_facts(events, layout):
    facts = "".join(layout.format(*pair) for pair in LABELS.items())
    body = f"<h1>Jarní koncert sboru</h1><p>Publikováno 1. 3. 2027</p><div>{facts}</div><p>Přihlášky do 10. 4.</p>"
    (event,) = events(body + FOOTER, title="Jarní koncert sboru | Sova")
    assert (event.name, event.type, str(event.start)) == ("Jarní koncert sboru", "concert", "2027-04-17")
    assert (event.time, event.venue, event.city, event.price) == (time(18, 30), "Dům hudby", "Plzeň", Decimal(290))
    assert event.relevance >= 0.9
    assert all(value in event.text for value in LABELS.values())
    assert "Publikováno" not in event.text


def test_a_list_and_the_own_page_agree(events):
    rows = "<li>14. 4. 2027 20:00 <a href=/a>Modrá vrána – Brno</a><li>15. 4. 2027 20:00 <a href=/b>Sova – Zlín</a>"
    listed = events(f"<ul>{rows}</ul>")[0]
    (own,) = events("<h1>Modrá vrána – Brno</h1><p>14. 4. 2027 20:00</p>", title="Modrá vrána – Brno | Lístky")
    assert (own.name, own.start, own.city) == (listed.name, listed.start, listed.city)
    assert own.name == "Modrá vrána"


@pytest.mark.parametrize(
    ("lang", "sentence", "city"),
    [
        ("cs", "Setkání se uskuteční 17. dubna 2027 od 18 hodin v Českých Budějovicích.", "České Budějovice"),
        ("cs", "Kapela z Ostravy zahraje v sobotu 17. 4. v 18:00 v Písku na náměstí.", "Písek"),
        ("cs", "Přihlaste se na turnaj, který se koná 17. 4. 2027 v 18:00 ve Zlíně.", "Zlín"),
        ("cs", "Koncert v Táboře se přesouvá z 3. 4. 2027 na 17. 4. 2027 v 18:00.", "Tábor"),
        ("sk", "Pozývame vás na stretnutie, ktoré bude 17. apríla o 18.00 v Košiciach.", "Košice"),
        ("pl", "Koncert odbędzie się 17 kwietnia 2027 r. o godz. 18:00 w Krakowie.", "Kraków"),
        ("de", "Die Lesung findet am 17. April 2027 um 18 Uhr im Dresdner Rathaus statt.", "Dresden"),
        ("en", "The meeting will be held in Vienna on April 17, 2027 at 6 pm.", "Wien"),
        ("en", "The show in Prague was moved from April 3 to April 17 at 6 pm.", "Praha"),
    ],
)
def test_an_event_in_a_sentence(events, lang, sentence, city):
    (event,) = events(f"<h1>Zpráva</h1><p>{sentence}</p>{FOOTER}", lang=lang)
    assert (str(event.start), event.end, event.time, event.city) == ("2027-04-17", None, time(18), city)
    assert event.relevance < 0.9


def test_an_exhibitions_first_and_last_day_stand_apart(summary):
    text = "Výstavu „Staré mapy“ zahájí muzeum v Jihlavě 2. dubna 2027. Potrvá do 30. května 2027."
    assert summary(f"<h1>Muzeum ukáže mapy</h1><p>{text}</p>") == ["2027-04-02..2027-05-30 Staré mapy / Jihlava"]


def test_a_conference_is_one_event_whatever_its_agenda(summary):
    agenda = "<h3>Pátek 11. 6.</h3><p>9:00 Uvítání<p>10:00 Přednášky<h3>Sobota 12. 6.</h3><p>9:00 Dílny<p>12:00 Oběd"
    body = f"<h1>Konference Sova</h1><p>11.–12. června 2027, Olomouc</p><h2>Program</h2><div>{agenda}</div>"
    assert summary(body, title="Konference Sova") == ["2027-06-11..2027-06-12 Konference Sova / Olomouc"]


def test_an_event_and_the_others_beside_it(summary):
    others = "<li><a href=/a>Sova</a> 20. 4. 2027, Zlín<li><a href=/b>Lodě</a> 22. 4. 2027, Opava"
    body = f"<main><h1>Vrána</h1><p>14. 4. 2027 20:00</p><p>Klub Sklep, Brno</p></main><aside><ul>{others}</ul></aside>"
    assert summary(body, title="Vrána") == [
        "2027-04-14 20:00 Vrána / Klub Sklep / Brno",
        "2027-04-20 Sova / Zlín",
        "2027-04-22 Lodě / Opava",
    ]


def test_an_old_article_counts_from_its_publication(events):
    text = "Srdečně zveme všechny příznivce deskových her na turnaj, který se koná 20. října v Brně. Hry máme s sebou."
    head = '<meta property="article:published_time" content="2019-10-01T08:00:00Z">'
    (event,) = events(f"<h1>Turnaj</h1><p>{text}</p>", head=head)
    assert str(event.start) == "2019-10-20"


def test_two_days_and_two_towns_in_one_sentence(events):
    found = events("<h1>Turné</h1><p>Kapela zahraje 14. 4. 2027 v Brně a potom 16. 4. 2027 v Olomouci.</p>")
    assert [(event.start.day, event.city) for event in found] == [(14, "Brno"), (16, "Olomouc")]


def test_a_name_a_coming_day_and_a_town_are_enough(summary):
    assert summary("<h1>Sovárna</h1><p>12. 11. 2027</p><p>Liberec</p>", title="Sovárna") == [
        "2027-11-12 Sovárna / Liberec"
    ]


def test_a_venues_word_is_not_the_town_of_that_name(events):
    body = "<h1>Board Meeting</h1><p>October 7, 2027, 10 AM</p><p>Location<br>City Hall<br>1 Main St<br>Chicago, IL</p>"
    assert [(event.venue, event.city) for event in events(body, lang="en")] == [("City Hall", "Chicago")]
