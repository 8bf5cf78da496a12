"""An event is accepted on positive evidence. Without it, it waits for review and says what it lacks."""

import pytest

from shopcrawl.extraction.events.doubts import SURE, EventDoubt, gravest
from shopcrawl.extraction.findings import ANSWERED, TRUSTED

ROW = "<li>{when} <b>{name}</b> | {place} | 250 Kč"


def programme(heading="Program koncertů", when="{}. 4. 2027 20:00", place="Klub Kotelna, Brno", extra=""):
    names = {14: "Modrá vrána", 16: "Tiché lodě", 21: "Sova pálená"}
    rows = "".join(ROW.format(when=when.format(day), name=name, place=place) + extra for day, name in names.items())
    return f"<h1>{heading}</h1><ul>{rows}</ul>"


def notes(found):
    assert found
    return {event.note for event in found}


def test_a_programme_with_every_proof_is_accepted(events):
    assert [(event.relevance, event.note) for event in events(programme())] == [(SURE, None)] * 3


@pytest.mark.parametrize("heading", ["Termíny zkoušek", "Rozpis služeb", "Volné termíny"])
def test_hours_venues_and_prices_alone_prove_no_event(events, heading):
    assert notes(events(programme(heading))) == {EventDoubt.EVENT.note}


def test_a_word_alone_proves_no_event(events):
    rows = "".join(f"<li>{day}. 4. 2027 <b>Novák {day}</b> | Brno" for day in (14, 15, 16))
    assert notes(events(f"<h1>Program</h1><ul>{rows}</ul>")) == {EventDoubt.EVENT.note}


def test_a_year_that_nothing_gives(events):
    assert notes(events(programme(when="{}. 11. 20:00"))) == {EventDoubt.DAY.note}


def test_the_sellers_seat_is_not_the_place(events):
    footer = "<footer>Agentura Tón s.r.o., Dlouhá 5, 602 00 Brno</footer>"
    assert notes(events(programme(place="Velký sál") + footer, title="Agentura Tón")) == {EventDoubt.CITY.note}


def test_a_venues_own_site_proves_its_town(events):
    footer = "<footer>Klub Kotelna, Dlouhá 5, 602 00 Brno</footer>"
    found = events(programme(place="Velký sál") + footer, title="Klub Kotelna Brno")
    assert {(event.city, event.note) for event in found} == {("Brno", None)}


@pytest.mark.parametrize("place", ["Velký sál | Předprodej: Knihkupectví Atlas, Olomouc", "Velký sál | Host: Olomouc"])
def test_a_town_under_another_label_is_not_the_place(events, place):
    assert notes(events(programme(place=place))) == {EventDoubt.CITY.note}


def test_postponed_with_no_new_day(events):
    assert notes(events(programme(extra="<p>Odloženo</p>"))) == {EventDoubt.POSTPONED.note}


def test_a_name_taken_from_another_field(events):
    rows = "".join(
        f"<li>{day}. 4. 2027 20:00 | Klub Kotelna, {town} | <a href=/v>Vstupenky</a>"
        for day, town in ((14, "Brno"), (16, "Olomouc"), (21, "Ostrava"))
    )
    assert notes(events(f"<h1>Koncerty</h1><ul>{rows}</ul>")) == {EventDoubt.NAME.note}


@pytest.mark.parametrize("doubt", EventDoubt)
def test_the_gravest_doubt_counts(doubt):
    milder = [each for each in EventDoubt if each.relevance >= doubt.relevance]
    assert ANSWERED <= doubt.relevance < TRUSTED
    assert gravest(milder) is doubt
