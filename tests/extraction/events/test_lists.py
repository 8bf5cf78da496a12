from datetime import date, timedelta
from decimal import Decimal

import pytest

FOOTER = "<footer>Klub Sklep, Dlouhá 12, 602 00 Brno</footer>"
TWO = ["2027-04-14 20:00 Modrá vrána / Brno", "2027-04-16 19:30 Tiché lodě / Brno"]


@pytest.mark.parametrize(
    "rows",
    [
        "<ul><li>14. 4. 2027 20:00 Modrá vrána<li>16. 4. 2027 19:30 Tiché lodě</ul>",
        "<ul><li>Modrá vrána 14/04/2027 20:00<li>Tiché lodě 16/04/2027 19:30</ul>",
        "<ul><li>14. 4. / Modrá vrána / 20:00<li>16. 4. / Tiché lodě / 19:30</ul>",
        "<ul><li>14.4. Modrá vrána od 20.00<li>16.4. Tiché lodě od 19.30</ul>",
        "<p>St 14. 4. 20:00 – Modrá vrána<br>Pá 16. 4. 19:30 – Tiché lodě</p>",
        "<p>Modrá vrána<br>14. 4. 2027 20:00<br>Tiché lodě<br>16. 4. 2027 19:30</p>",
        "<p><b>14. 4. 2027</b><br>Modrá vrána<br>20:00<br><b>16. 4. 2027</b><br>Tiché lodě<br>19:30</p>",
        "<h3>Modrá vrána</h3><p>14. 4. 2027 od 20:00</p><h3>Tiché lodě</h3><p>16. 4. 2027 od 19:30</p>",
        "<h3>Modrá vrána</h3><p>Trio</p><p>14. 4. 20:00</p><h3>Tiché lodě</h3><p>Duo</p><p>16. 4. 19:30</p>",
        "<h3>14. dubna</h3><p>20:00 Modrá vrána</p><h3>16. dubna</h3><p>19:30 Tiché lodě</p>",
        "<dl><dt>14. 4. 2027<dd>Modrá vrána, 20:00<dt>16. 4. 2027<dd>Tiché lodě, 19:30</dl>",
        "<table><tr><td>St<td>14. 4.<td>20:00<td>Modrá vrána<tr><td>Pá<td>16. 4.<td>19:30<td>Tiché lodě</table>",
        "<table><tr><th colspan=2>14. 4.<tr><td>20:00<td>Modrá vrána"
        "<tr><th colspan=2>16. 4.<tr><td>19:30<td>Tiché lodě</table>",
        "<h2>Duben 2027</h2><table><tr><td>14. st<td>20:00<td>Modrá vrána<tr><td>16. pá<td>19:30<td>Tiché lodě</table>",
        "<h2>Duben 2027</h2><ul><li>St 14. Modrá vrána 20:00<li>Pá 16. Tiché lodě 19:30</ul>",
        "<a href=/1><span>14</span><span>dub</span><span>Modrá vrána</span><span>20:00</span></a>"
        "<a href=/2><span>16</span><span>dub</span><span>Tiché lodě</span><span>19:30</span></a>",
        "<div class=e><div><div>Dub</div><div>14</div></div><h3>Modrá vrána</h3><p>14. 4. 2027, 20:00</p></div>"
        "<div class=e><div><div>Dub</div><div>16</div></div><h3>Tiché lodě</h3><p>16. 4. 2027, 19:30</p></div>",
        "<div><p>14. 4. 2027</p><h3>Modrá vrána</h3><p>dveře 19:00, začátek 20:00</p><p>Předprodej od 1. 4.</p></div>"
        "<div><p>16. 4. 2027</p><h3>Tiché lodě</h3><p>dveře 18:30, začátek 19:30</p><p>Předprodej od 2. 4.</p></div>",
        "<article><h2>Modrá vrána</h2><footer class=entry-meta>14. 4. 2027 20:00</footer></article>"
        "<article><h2>Tiché lodě</h2><footer class=entry-meta>16. 4. 2027 19:30</footer></article>",
        "<ul><li><a href=/1>Modrá vrána</a> <time datetime=2027-04-14T20:00>St 14 | 20:00</time>"
        "<li><a href=/2>Tiché lodě</a> <time datetime=2027-04-16T19:30>Pá 16 | 19:30</time></ul>",
        "<p>Ve středu 14. dubna od 20 hodin: <b>Modrá vrána</b><p>V pátek 16. dubna od 19.30: <b>Tiché lodě</b>",
    ],
)
def test_layouts_of_a_venues_programme(summary, rows):
    assert summary(f"<h1>Program</h1><div>{rows}</div>{FOOTER}") == TWO


def test_a_card_gives_every_field(events):
    card = """<div class=card><span class=badge>Tip</span><h3><a href="/akce/{0}">{1}</a></h3><p>{0}. 4. 2027 v 19:00
        <p class=venue>Stará pekárna, Brno<p>Vstupné: {2}<p><a href="https://listky.example/{0}">Koupit</a></div>"""
    first, second = events(card.format(14, "Jarní koncert", "1 250 Kč") + card.format(15, "Čtení", "vstup zdarma"))
    assert (first.name, first.type, first.venue, first.city) == ("Jarní koncert", "concert", "Stará pekárna", "Brno")
    assert (first.price, first.currency, second.price) == (Decimal(1250), "CZK", 0)
    assert (first.url, first.method, first.relevance) == ("https://akce.example/akce/14", "page", 0.95)
    assert "Koupit" not in first.text


def test_several_events_under_one_day(summary):
    card = "<div class=e><h3>{}</h3><p>{}</p></div>"
    body = "<h2>14. 4. 2027</h2>" + card.format("Modrá vrána", "Brno, 20:00") + card.format("Duo Sova", "Zlín, 18:00")
    body += "<h2>15. 4. 2027</h2>" + card.format("Tiché lodě", "Opava, 19:00")
    assert summary(body) == [
        "2027-04-14 20:00 Modrá vrána / Brno",
        "2027-04-14 18:00 Duo Sova / Zlín",
        "2027-04-15 19:00 Tiché lodě / Opava",
    ]


def test_a_days_films_each_open_with_their_time(summary):
    body = "<h1>Kino Kolín</h1><div><h2>14. 4.</h2>17:00 Ledová kra<br>20:00 Noční vlak<h2>15. 4.</h2>20:00 Sova</div>"
    assert [line[5:] for line in summary(body)] == [
        "04-14 17:00 Ledová kra / Kolín",
        "04-14 20:00 Noční vlak / Kolín",
        "04-15 20:00 Sova / Kolín",
    ]


def test_a_tour_keeps_a_village_that_the_gazetteer_lacks(summary):
    rows = [
        "14. 4. 2027 – Brno – Klub Sklep",
        "15. 4. 2027 – Zlín – KD Jih",
        "16. 4. 2027 – Horní Kotěhůlky – sokolovna",
    ]
    assert summary("<h1>Koncerty</h1><ul><li>" + "<li>".join(rows) + "</ul>" + FOOTER, title="Koncerty | Vrány") == [
        "2027-04-14 Vrány / Klub Sklep / Brno",
        "2027-04-15 Vrány / KD Jih / Zlín",
        "2027-04-16 Vrány / sokolovna / Horní Kotěhůlky",
    ]


def test_a_row_of_a_tour_does_not_borrow_the_pages_city(events):
    body = (
        f"<ul><li>14. 4. 2027 Zlín, majáles<li>15. 4. 2027 Opava, festival<li>16. 4. 2027 soukromá oslava</ul>{FOOTER}"
    )
    assert [event.city for event in events(body)] == ["Zlín", "Opava", None]


def test_a_bands_home_town_is_not_the_venues(events):
    names = ["Modrá vrána (Ostrava)", "Pražský swing", "Tiché lodě (Plzeň)", "Sova", "Hosté z Prahy"]
    rows = "".join(f"<li>{day}. 4. 2027 20:00 {name}" for day, name in enumerate(names, 1))
    assert {event.city for event in events(f"<ul>{rows}</ul>{FOOTER}", title="Klub Sklep Brno")} == {"Brno"}


def test_towns_in_headings_above_the_rows(events):
    rows = "<ul><li>14. 4. 2027 18:00 Kurz pečení<li>21. 4. 2027 18:00 Kurz vaření</ul>"
    body = f"<h2>Olomouc</h2>{rows}<h2>Liberec</h2>{rows}"
    assert [event.city for event in events(body)] == ["Olomouc", "Olomouc", "Liberec", "Liberec"]


def test_the_dates_of_one_production_take_its_name(summary):
    body = (
        "<h1>Lakomá vdova</h1><h2>Termíny</h2><ul><li>14. 4. 2027 19:00 <a href=/k>Koupit</a><li>2. 5. 2027 18:00</ul>"
    )
    assert summary(body + FOOTER) == ["2027-04-14 19:00 Lakomá vdova / Brno", "2027-05-02 18:00 Lakomá vdova / Brno"]


def test_a_year_in_a_heading_dates_the_rows_below(events):
    body = "<h2>Koncerty 2025</h2><ul><li>14. 4. Vrána, Brno<li>3. 5. Sova, Zlín</ul>"
    body += "<h2>Sezona 2023/24</h2><ul><li>1. 12. Vrána, Brno<li>5. 1. Sova, Zlín</ul>"
    assert [str(event.start) for event in events(body)] == ["2025-04-14", "2025-05-03", "2023-12-01", "2024-01-05"]


def test_a_list_without_years_runs_forward_and_is_not_trusted(events):
    found = events(f"<ul><li>14. 4. 20:00 Vrána<li>3. 8. 20:00 Sova<li>20. 11. 20:00 Lodě</ul>{FOOTER}")
    assert [event.start.year for event in found] == [2027] * 3
    assert all(event.relevance < 0.9 for event in found)


def test_today_and_tomorrow_open_rows(summary):
    body = f"<ul><li><b>Dnes 20:00</b> Vrána<li><b>Zítra 20:00</b> Sova<li><b>12. 3. 20:00</b> Lodě</ul>{FOOTER}"
    assert [line[:10] for line in summary(body)] == ["2027-03-10", "2027-03-11", "2027-03-12"]


def test_a_cancelled_row_is_no_event(summary):
    body = f"<ul><li>14. 4. 2027 20:00 Modrá vrána<li>15. 4. 2027 20:00 Sova – ZRUŠENO</ul>{FOOTER}"
    assert summary(body) == TWO[:1]


def test_a_picker_of_days_is_no_programme(summary):
    picker = "<div><p>Duben 2027</p>" + "".join(f"<a href=#>{day}</a> " for day in range(1, 31)) + "</div>"
    rows = "<ul><li>14. 4. 2027 20:00 Modrá vrána<li>16. 4. 2027 19:30 Tiché lodě</ul>"
    assert summary(f"<h1>Program</h1>{picker}{rows}{FOOTER}") == TWO


def test_a_long_programme_is_read_whole(events):
    days = [date(2027, 4, 1) + timedelta(number // 3) for number in range(1500)]
    rows = "".join(f"<tr><td>{day:%d.%m.%Y}<td>20:00<td>Kapela {n}<td>Brno" for n, day in enumerate(days))
    assert [event.start for event in events(f"<table>{rows}</table>")] == days


def test_the_year_of_a_film_is_not_that_of_its_showing(events):
    card = "<div><h3>{}</h3><p><span>USA</span><span>1999</span></p><p>{}. 4. 20:00</p></div>"
    found = events(card.format("Odysea 2001", 14) + card.format("Sova", 15) + FOOTER)
    assert [event.start.year for event in found] == [2027, 2027]


def test_the_last_row_does_not_run_on_into_the_rest_of_the_page(events):
    rows = "<p>14. 4. 2027 20:00 Vrána<p>15. 4. 2027 20:00 Sova<p>Těšíme se<p>Tričko 300 Kč<p>Sklad: Zlín"
    assert [(event.city, event.price) for event in events(rows, title="Klub Brno")] == [("Brno", None)] * 2


def test_rows_that_go_on_as_sentences(events):
    rows = "".join(f"<p>{day}. dubna od 18:00 si spolu zase zazpíváme ve vinárně." for day in (7, 14, 21))
    assert [event.start.day for event in events(rows + FOOTER)] == [7, 14, 21]


def test_a_venue_of_its_own_makes_the_organisers_city_a_guess(events):
    rows = "<li>14. 4. 2027 20:00 Vrána | Hrad Kotěhůlky<li>15. 4. 2027 20:00 Sova"
    found = events(f"<h1>Koncerty</h1><ul>{rows}</ul>{FOOTER}", title="Klub Kotelna")
    assert [event.relevance for event in found] == [0.65, 0.95]


def test_coming_days_under_news_are_events(summary):
    rows = "<li>14. 4. 2027 20:00 Modrá vrána<li>16. 4. 2027 19:30 Tiché lodě"
    assert summary(f"<h2>Aktuality</h2><ul>{rows}</ul>{FOOTER}") == TWO


def test_the_name_before_an_address_is_the_venue(events):
    card = "<div><h3>Pletení</h3><p>{}. 4. 2027 18:00<p>Vlněna, Přízova 5, Brno</div>"
    assert [event.venue for event in events(card.format(14) + card.format(15))] == ["Vlněna"] * 2


def test_a_city_that_only_the_sites_description_names(events):
    head = '<meta name=description content="Hudební klub v Opavě">'
    found = events("<ul><li>14. 4. 2027 20:00 Vrána<li>15. 4. 2027 20:00 Sova</ul>", head=head)
    assert [(event.city, event.relevance) for event in found] == [("Opava", 0.55)] * 2


def test_productions_with_one_date_and_with_several(summary):
    body = "<h1>Divadlo Zlín</h1><div><h2>Vdova</h2><ul><li>14. 4. 19:00<li>20. 4. 19:00 vyprodáno</ul></div>"
    body += "<div><h2>Sova</h2><ul><li>15. 4. 18:00</ul></div>"
    assert [line[5:] for line in summary(body)] == [
        "04-14 19:00 Vdova / Zlín",
        "04-20 19:00 Vdova / Zlín",
        "04-15 18:00 Sova / Zlín",
    ]


def test_a_months_grid(summary):
    grid = "<tr><td>1<td>2<br>Ples, Brno<td>3<tr><td>8<br>Trh, Zlín<td>9<td>10<br>Běh, Opava"
    assert summary(f"<h1>Kalendář akcí</h1><table><caption>Duben 2027</caption>{grid}</table>") == [
        "2027-04-02 Ples / Brno",
        "2027-04-08 Trh / Zlín",
        "2027-04-10 Běh / Opava",
    ]


def test_a_struck_out_price_is_passed_over(events):
    card = "<div><h3>Kurz pečení</h3><p>{}. 4. 2027<p><del>1 990 Kč</del> 1 490 Kč</div>"
    assert [event.price for event in events(card.format(14) + card.format(15))] == [1490] * 2
