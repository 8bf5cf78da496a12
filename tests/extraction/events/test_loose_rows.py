"""Lists whose rows have no element of their own, or print their name and hour in an unusual place."""

import pytest

from shopcrawl.extraction.findings import TRUSTED

NAMES = ["Modrá vrána", "Tiché lodě", "Island na kole", "Malý princ"]
DAYS = [12, 15, 21, 27]
TOWNS = ["Olomouc", "Tábor", "Kolín", "Brno"]
RIGHT = list(zip(NAMES, DAYS, strict=True))
CARD = "<div class=e><span>{day}. 4. 2027 19:00</span>%s</div>"


def rows(row):
    return "".join(row.format(name=name, day=day, town=TOWNS[at]) for at, (name, day) in enumerate(RIGHT))


@pytest.fixture
def programme(events):
    footer = "<footer>Klub Sklep, Sokolská 26, 702 00 Ostrava</footer>"
    return lambda body: events(f"<main><h1>Program</h1>{body}</main>{footer}", title="Program | Klub Sklep Ostrava")


def named(found):
    return [(each.name, each.start.day) for each in found]


@pytest.mark.parametrize(
    "body",
    [
        "<p>" + rows("{name}<br>{day}. 4. 2027 v 19:00, kostel sv. Jakuba<br><br>"),
        rows("<p>{name}<p>Kdy: {day}. 4. 2027 v 19:00<p>Kde: Městská knihovna</p><hr>"),
        rows("<p><span style='color: red'>{name}</span><p>{day}. 4. 2027 v 19:00<p>Vstupné 100 Kč") + "<p>Těšíme se",
        "<table>"
        + rows("<tr><td>{day}. 4. 2027 19:00<td>Sokolovna<tr><td colspan=2><a href=/{day}>{name}</a>")
        + "</table>",
        "<p>Co nás letos čeká" + rows("<p>{day}. 4. 2027 v 19:00<p>{name}"),
        rows(CARD % "<h3><s>Hamlet</s> {name}</h3>"),
    ],
)
def test_each_date_gets_its_own_name(programme, body):
    assert named(programme(body)) == RIGHT


def test_a_paragraph_with_its_date_in_the_middle_keeps_its_town(programme):
    assert [each.city for each in programme(rows("<p>{name}<br>{day}. 4. 2027 v 19:00<br>{town}</p>"))] == TOWNS


@pytest.mark.parametrize(
    "body",
    [
        "<p><b>Srdečně zveme</b>"
        + rows("<p><b>{name}</b><p>{day}. 4. 2027 v 19:00, Sokolovna")
        + "<p><b>Změna programu vyhrazena</b>",
        "<p>Co nás letos čeká" + rows("<p>{day}. 4. 2027 v 19:00<p>{name}<p>Večer číslo {day}").rpartition("<p>")[0],
        rows(CARD % "<h3><s>{name}</s></h3>"),
    ],
)
def test_a_name_that_may_be_a_neighbours_or_is_struck_out_waits(programme, body):
    assert [each.relevance < TRUSTED for each in programme(body)] == [True] * 4


def test_posters_name_rows_that_print_no_name(programme):
    found = programme(rows(CARD % "<a href=/{day}><img src=a.jpg alt='{name}'></a>"))
    assert named(found) == RIGHT
    assert all(each.relevance < TRUSTED for each in found)


@pytest.mark.parametrize("hour", ["19.30", "19<sup>30</sup>"])
def test_an_hour_in_a_cell_of_its_own(programme, hour):
    found = programme("<table>" + rows("<tr><td>{day}. 4. 2027<td>{name}<td>" + hour) + "</table>")
    assert [str(each.time) for each in found] == ["19:30:00"] * 4


def test_a_series_with_no_date_among_dated_cards(programme):
    card = "<div class=e><h2><a href=/{day}>{name}</a></h2><p>%s</p></div>"
    series = (card % "každé úterý od 20:00").format(day=0, name="Jam session")
    first, *others = programme(series + rows(card % "{day}. 4. 2027 20:00"))
    assert (first.name, first.repeats, named(others)) == ("Jam session", "FREQ=WEEKLY;BYDAY=TU", RIGHT)


def test_a_private_party_waits(programme):
    card = CARD % "<h3>{name}</h3>"
    found = programme(rows(card) + card.format(day=29, name="Soukromá akce"))
    assert [each.relevance >= TRUSTED for each in found] == [True] * 4 + [False]


def test_a_category_is_not_the_venue(programme):
    found = programme(rows(CARD % "<p>Divadlo</p><h3>{name}</h3><p>Divadlo Na Vinici</p>"))
    assert {each.venue for each in found} == {"Divadlo Na Vinici"}
