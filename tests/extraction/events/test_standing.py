import pytest

ROW = "<li><h3>{}</h3><p>{}. 4. 2027 19:00<p>Klub Fléda, Brno<p>{}"


def rows(note):
    return "<h1>Koncerty</h1><ul>" + ROW.format("Lišaj", 14, note) + ROW.format("Můra", 15, "250 Kč") + "</ul>"


@pytest.mark.parametrize(
    ("note", "relevance"),
    [("Zrušeno", None), ("Koncert se ruší", None), ("Odloženo", 0.7), ("Za deště se ruší.", 0.95)],
)
def test_a_note_in_a_row(events, note, relevance):
    assert {event.name: event.relevance for event in events(rows(note))}.get("Lišaj") == relevance


def test_a_closing_day_does_not_call_an_exhibition_off(summary):
    body = "<h1>Výstava skla</h1><p>Kdy: 1. 4. – 30. 5. 2027<p>Kde: Muzeum, Brno<p>Pondělí zavřeno<p>10:00–17:00"
    assert summary(body, "Výstava skla") == ["2027-04-01..2027-05-30 Výstava skla / Muzeum / Brno"]


def test_columns_of_first_and_last_days(summary):
    table = "<tr><th>Název<th>Od<th>Do<th>Město<tr><td>Sklo<td>1. 4. 2027<td>9. 5. 2027<td>Brno"
    table += "<tr><td>Krajky<td>2. 6. 2027<td>4. 7. 2027<td>Zlín"
    assert summary(f"<h1>Výstavy</h1><table>{table}</table>") == [
        "2027-04-01..2027-05-09 Sklo / Brno",
        "2027-06-02..2027-07-04 Krajky / Zlín",
    ]


def test_days_and_towns_with_no_word_of_events_wait_for_review(events):
    rota = "".join(f"<li>{day}. 4. 2027 8:00 <b>Novák</b> | Brno" for day in (14, 15, 16))
    assert [event.relevance for event in events(f"<h1>Termíny</h1><ul>{rota}</ul>")] == [0.55] * 3
