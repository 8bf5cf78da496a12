import csv
import html
import re
from datetime import date, timedelta
from decimal import Decimal

import pytest
from icalendar import Calendar

from shopcrawl.base.locales import words
from shopcrawl.extraction.events.doubts import EventDoubt
from shopcrawl.extraction.page import Page
from shopcrawl.studio.events import browsing
from shopcrawl.studio.events.marks import event_marks
from shopcrawl.studio.words import Words
from shopcrawl.workspace import DATABASE_SETTING
from tests.store.events.conftest import Venue
from tests.studio.conftest import Studio

YEAR = date.today().year + 1
SCRIPT = "<img src=x onerror=alert(1)>"


@pytest.fixture
def venue(studio):
    venue = Venue(studio.store)
    listed = [
        venue.event("Hamlet", start=date(YEAR, 4, 14), type="theatre", venue="Malá scéna"),
        venue.event("Jarní jazz", start=date(YEAR, 4, 20), type="concert", city="Praha", doubt=EventDoubt.CITY),
        venue.event("Trhy", start=date(YEAR, 5, 1), end=date(YEAR, 5, 3), doubt=EventDoubt.DAY),
        venue.event("Loňský ples", start=date(YEAR - 2, 2, 1)),
    ]
    venue.crawl({"program": listed})
    return venue


def listed(client, **asked):
    reply = client.get("/events", params=asked)
    assert reply.status_code == 200
    return [html.unescape(name) for name in re.findall(r'item=\w+">([^<]*)', reply.text)]


def statuses(studio):
    return {each.name: each.status for each in (*studio.store.events(), *studio.store.events(status="rejected"))}


def test_coming_events_are_browsed_by_type_and_filtered(studio, venue):
    client = studio.client("operator")
    assert listed(client) == ["Hamlet", "Jarní jazz", "Trhy"]
    assert listed(client, past=1)[0] == "Loňský ples"
    assert (listed(client, type="concert"), listed(client, type="other")) == (["Jarní jazz"], ["Trhy"])
    assert listed(client, city="v Brně") == ["Hamlet", "Trhy"]
    assert listed(client, first=f"2. 5. {YEAR}", last=f"{YEAR}-05-02") == ["Trhy"]
    assert listed(client, q="mala SCENA") == ["Hamlet"]
    assert listed(client, status="review") == ["Jarní jazz", "Trhy"]
    assert listed(client, domain="jinde.example") == listed(client, city="\0", type="\0") == []
    assert "Waiting for review: 2" in client.get("/events").text
    assert re.search(r'href="/events/review\?status=review">Events <small>2', client.get("/review").text)


@pytest.mark.parametrize(
    "asked", [{"first": "31. 4. 2027"}, {"last": "brzy"}, {"first": "2027-05-02", "last": "2027-05-01"}]
)
def test_bad_days_are_explained_and_stay_in_the_form(studio, venue, asked):
    reply = studio.client().get("/events", params=asked)
    assert (reply.status_code, 'role="alert"' in reply.text, "Hamlet" in reply.text) == (400, True, False)
    assert all(f'value="{typed}"' in reply.text for typed in asked.values())
    assert studio.client().get("/events/export", params=asked | {"format": "ics"}).status_code == 400


def test_pages_hold_each_event_once_and_an_export_has_a_limit(studio, monkeypatch):
    client, venue = studio.client(), Venue(studio.store)
    assert "No events yet" in client.get("/events").text
    venue.crawl({"a": [venue.event(f"Kurz {n}", start=date(YEAR, 1, 1) + timedelta(n)) for n in range(70)]})
    assert listed(client) + listed(client, page=2) == [f"Kurz {n}" for n in range(70)]
    assert len(Calendar.from_ical(client.get("/events/export?format=ics").content).events) == 70
    monkeypatch.setattr(browsing, "MOST_EXPORTED", 69)
    assert client.get("/events/export?format=ics").status_code == 400


def test_an_export_follows_the_filter_and_a_pages_text_stays_text(studio, venue):
    client = studio.client()
    venue.crawl({"b": [venue.event(name, start=date(YEAR, 6, 1), city="Zlín") for name in (SCRIPT, "=SUM(A1)")]})
    text = client.get("/events/export?format=csv&city=Zlín").content.decode("utf-8-sig")
    rows = [(row["name"], row["start"], row["time"]) for row in csv.DictReader(text.splitlines(), delimiter=";")]
    assert rows == [(name, f"{YEAR}-06-01", "19:00") for name in (SCRIPT, "'=SUM(A1)")]
    assert SCRIPT in listed(client)
    assert not any(SCRIPT in client.get(path).text for path in ("/events", "/events/review"))


def test_browsing_and_deciding_on_each_database(operator, database_url, monkeypatch):
    monkeypatch.setenv(DATABASE_SETTING, database_url)
    with Studio(operator.root) as studio:
        venue, client = Venue(studio.store), studio.client()
        venue.crawl({"a": [venue.event("Žáby", type="film"), venue.event("Čápi", city=None, doubt=EventDoubt.CITY)]})
        assert listed(client, past=1, q="zaby", city="Brně", type="film") == ["Žáby"]
        assert listed(client, past=1, type="other") == ["Čápi"]
        assert listed(client, past=1, city="Zlín") == listed(client, domain="\0", q="\0", type="\0") == []
        ids = [each.id for each in venue.events]
        reply = client.submit("/events/decide", action="confirmed", items=ids, back="past=1")
        assert reply.text.count("Confirmed · vedouci") == 2


def test_the_second_of_two_people_is_told_and_changes_nothing(studio, venue):
    jazz, market = (each.id for each in studio.store.events(status="review"))
    studio.client("operator").submit("/events/decide", action="rejected", items=[jazz])
    late = studio.client("manager").submit("/events/decide", action="confirmed", items=[market, jazz])
    assert "Nothing was saved" in late.text
    assert (statuses(studio)["Jarní jazz"], statuses(studio)["Trhy"]) == ("rejected", "review")
    assert "Rejected · obsluha" in studio.client().get("/events/review?status=rejected").text


def test_every_type_of_an_event_has_a_czech_word():
    assert words("cs", "events")["types"].keys() < Words("cs").section("events.types").keys()


def test_notes_and_exports_are_in_the_users_language(studio, venue):
    priced = {"price": Decimal("99.5"), "currency": "CZK", "type": "talk", "city": "Zlín", "doubt": EventDoubt.DAY}
    venue.crawl({"b": [venue.event("Beseda", start=date(YEAR, 6, 1), **priced)]})
    client, czech = studio.client(), {"Accept-Language": "cs"}
    assert "Den nebo rok není jistý." in client.get("/events/review?city=Zlín", headers=czech).text
    for headers, description in (
        (czech, "Den nebo rok není jistý.\nBeseda\n99,5 Kč"),
        ({}, "Its day or year is not certain.\nBeseda\n99.5 CZK"),
    ):
        [entry] = Calendar.from_ical(client.get("/events/export?format=ics&city=Zlín", headers=headers).content).events
        assert entry["description"] == description
    text = client.get("/events/export?format=csv&city=Zlín", headers=czech).content.decode("utf-8-sig")
    [row] = csv.DictReader(text.splitlines(), delimiter=";")
    assert (row["Název"], row["Druh"], row["Stav"]) == ("Beseda", "Přednáška", "čeká na kontrolu")
    assert venue.events[2].plain()["reason"]["code"] == "event.unsure_city"


def test_the_marks_are_in_the_events_own_row():
    rows = "".join(f"<li>{day}. 4. <b>Klub Kotel</b> <a>Koupit</a> <i>Brno</i>" for day in (3, 13, 23))
    page = Page(f"<h1>Turné</h1><ul>{rows}</ul>", "https://akce.example/")
    marks = event_marks(page, "Turné | 13. 4. Klub Kotel Brno", "Turné")
    assert [page.visible.text[slice(*span)] for span in marks] == ["Turné", "13. 4. Klub Kotel", "Brno"]
    assert page.visible.text.index("13.") < marks[-1][0] < page.visible.text.index("23.")
    assert event_marks(page, "Něco jiného", "Něco") == []


def test_a_far_heading_is_not_marked_but_a_far_town_is():
    filler = "<p>Dlouhé povídání o kapele." * 50
    page = Page(f"<h1>Turné</h1>{filler}<p>13. 4. Kotel{filler}<p>Brno", "https://akce.example/")
    for text, name in (("Turné | 13. 4. Kotel | Brno", "Turné"), ("13. 4. Kotel | Brno", "Kotel")):
        assert [page.visible.text[slice(*span)] for span in event_marks(page, text, name)] == ["13. 4. Kotel", "Brno"]


@pytest.mark.parametrize("has_scripts", [True, False])
def test_filtering_and_deciding_in_a_browser(studio, venue, browse, has_scripts):
    page = browse(studio, "operator", java_script_enabled=has_scripts)
    page.goto("/events")
    page.get_by_label("Město", exact=True).fill("Prague")
    page.get_by_label("Ode dne").fill(f"15. dubna {YEAR}")
    page.get_by_role("button", name="Filtrovat").click()
    page.wait_for_url("**/*city=Prague*")
    assert page.locator("tbody a").all_inner_texts() == ["Jarní jazz"]
    page.locator("tbody a").click()
    page.get_by_role("button", name="Potvrdit", exact=True).click()
    page.get_by_text("Potvrzeno · obsluha").wait_for()
    assert statuses(studio)["Jarní jazz"] == "confirmed"


def test_crawled_events_are_decided_by_key_and_in_bulk_and_stay_so(studio, operator, shop, browse):
    def publish(price):
        rows = (f"<article><h2>{name}</h2><p>{day}. 4. {YEAR} 19:00<p>{price} Kč</article>" for day, name in names)
        shop.pages["/"] = f'<html lang="cs"><h1>Koncerty</h1>{"".join(rows)}'
        operator.crawl()

    def press(*keys, then):
        page.wait_for_load_state()
        for key in keys:
            page.keyboard.press(key)
        page.locator("main").get_by_text(then).wait_for()

    names = list(enumerate(("Duha", "Mlha", "Rosa", "Vánice"), 14))
    operator.site(shop, "")
    publish(300)
    page = browse(studio, "operator")
    page.goto("/events")
    press("w", then="Akce ke kontrole")
    page.wait_for_load_state()
    page.keyboard.press("j")
    assert page.frame_locator("iframe").locator("#shopcrawl-value", has_text="Mlha").inner_text() == "Mlha"
    press("r", then="Zamítnuto: Mlha")
    press("a", then="Potvrzeno: Rosa")
    press("*", "A", then="Potvrzeno: 2 akce")
    assert page.get_by_text("Nic nečeká na kontrolu").is_visible()

    publish(350)
    assert statuses(studio) == {"Duha": "confirmed", "Mlha": "rejected", "Rosa": "confirmed", "Vánice": "confirmed"}
    assert {each.price for each in studio.store.events()} == {350}
