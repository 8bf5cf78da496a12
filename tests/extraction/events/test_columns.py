"""A list is found by its repeated structure, and a field's role by its whole column."""

import pytest

FOOTER = "<footer>Divadlo Lampa, Krátká 2, 602 00 Brno</footer>"


def test_a_date_in_a_description_does_not_cut_its_card(summary):
    card = "<div><h3>{}</h3><p class=when>{}. 4. 2027 19:00</p><p>Natočeno: 2. 1. 2020</p><p>Kino Oko, {}</p></div>"
    body = card.format("Vlci", 14, "Zlín") + card.format("Mlha", 15, "Opava") + card.format("Sen", 16, "Kolín")
    assert summary(f"<h1>Program</h1><div>{body}</div>") == [
        "2027-04-14 19:00 Vlci / Kino Oko / Zlín",
        "2027-04-15 19:00 Mlha / Kino Oko / Opava",
        "2027-04-16 19:00 Sen / Kino Oko / Kolín",
    ]


def test_leaves_of_two_numbers_are_the_dates_of_the_pages_one_event(summary):
    leaf = "<div><div><span class=d>{}</span><span class=m>{}</span></div><p>19:00</p><a href=/v>Vstupenky</a></div>"
    rows = leaf.format(14, 4) + leaf.format(22, 4) + leaf.format(3, 5)
    assert summary(f"<h1>Tichý dům</h1><div>{rows}</div>{FOOTER}", title="Tichý dům") == [
        f"2027-{day} 19:00 Tichý dům / Brno" for day in ("04-14", "04-22", "05-03")
    ]


@pytest.mark.parametrize(
    "days",
    [
        "<div><div><div>2</div><div>dub</div></div><div><div>16</div><div>kvě</div></div></div>",
        "<div><div>2. 4. 2027</div><div>-</div><div>16. 5. 2027</div></div>",
        "<div><span class=long>2. dubna – 16. května 2027</span><span class=short>2.4.–16.5.2027</span></div>",
    ],
)
def test_a_range_in_several_boxes_is_one_date(summary, days):
    body = f"<h1>Výstava krajek</h1>{days}<p>Muzeum, Zlín</p>"
    assert summary(body, title="Výstava krajek") == ["2027-04-02..2027-05-16 Výstava krajek / Muzeum / Zlín"]


def test_a_name_that_every_row_repeats_beats_the_halls_that_differ(events):
    row = "<tr><td>Sedm mostů<td>{}. 4. 2027 20:00<td><a href=/m>{}</a><td>{}"
    rows = row.format(14, "Sýpka", "Zlín") + row.format(15, "Vagon", "Opava") + row.format(16, "Jatka", "Kolín")
    found = events(f"<h1>Sedm mostů</h1><table>{rows}</table>")
    assert [(each.name, each.city) for each in found] == [("Sedm mostů", town) for town in ("Zlín", "Opava", "Kolín")]


@pytest.mark.parametrize(("first", "is_sure"), [(11, True), (25, False)])
def test_a_list_that_begins_today_gives_the_missing_year(events, first, is_sure):
    rows = "".join(f"<li>{first + n}. 3. 20:00 <h3>Kapela {n}</h3> Klub Sklep, Brno" for n in range(6))
    assert [each.relevance >= 0.9 for each in events(f"<h1>Koncerty</h1><ul>{rows}</ul>")] == [is_sure] * 6


def test_an_online_event_is_in_no_town(events):
    card = "<div><h3>Kurz {0}</h3><p>{0}. 4. 2027 9:00</p><p>{1}</p></div>"
    body = f"<h1>Kurzy</h1><div>{card.format(14, 'online')}{card.format(15, 'Zlín')}</div>{FOOTER}"
    assert [each.city for each in events(body)] == [None, "Zlín"]
