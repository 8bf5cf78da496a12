import json
from datetime import date

import pytest
from typer.testing import CliRunner

from shopcrawl.cli import app
from shopcrawl.extraction.events.doubts import EventDoubt
from tests.store.events.conftest import SITE, Venue

FIRST = date(date.today().year + 1, 4, 14)


@pytest.fixture
def venue(studio):
    venue = Venue(studio.store)
    unplaced = {"city": None, "doubt": EventDoubt.CITY, "once_placed": (0.95, None)}
    venue.crawl({"program": [venue.event(start=FIRST, **unplaced)]})
    return venue


def facts(venue):
    return [(each.name, each.city, each.status) for each in venue.events]


def test_an_event_is_corrected_and_a_site_answered_in_the_browser(studio, venue, browse):
    page = browse(studio, "operator")
    page.goto("/events/review")
    page.get_by_role("link", name="Opravit").click()
    page.get_by_label("Název").fill("Hamlet <b>")
    page.get_by_label("Opakování").select_option("weekly")
    page.get_by_label("Konec").fill("pozdě")
    page.get_by_role("button", name="Uložit a potvrdit").click()
    page.get_by_text("„pozdě“ není čas").wait_for()
    page.get_by_label("Konec").fill("22:00")
    page.get_by_role("button", name="Uložit a potvrdit").click()
    page.get_by_text("Opraveno · obsluha").wait_for()
    assert page.get_by_text("každý týden:").is_visible()
    assert facts(venue) == [("Hamlet <b>", None, "confirmed")]
    page.locator("button", has_text="Vzít zpět").click()
    page.get_by_text("Vzato zpět · obsluha").wait_for()

    page.get_by_text("Odpovědět pro celý web").click()
    page.get_by_label("Všechno se tu koná ve městě").fill("Brno")
    page.get_by_role("button", name="Použít pro celý web").click()
    page.get_by_text("mají město Brno").wait_for()
    assert facts(venue) == [("Hamlet", "Brno", "accepted")]
    page.locator("button", has_text="Vzít zpět").click()
    page.get_by_text("Vzato zpět").wait_for()
    assert facts(venue) == [("Hamlet", None, "review")]


def test_a_list_is_called_news(studio, venue):
    studio.client("operator").submit("/events/answer", domain="akce.example", news=SITE + "program")
    assert facts(venue) == []


def test_the_commands_do_the_same(studio, venue, monkeypatch):
    def run(*words):
        return json.loads(CliRunner().invoke(app, [*words, "--json"], catch_exceptions=False).stdout)

    monkeypatch.chdir(studio.root)
    (studio.root / "rules" / "akce.example.yaml").write_text(f"start_urls: [{SITE}]\n")
    run("events", "--correct", venue.events[0].id, "--set", "city=Zlín", "--set", "repeats=monthly")
    [event] = run("events")
    assert (event["city"], event["repeats"][:12], event["sources"][0]["domain"]) == (
        "Zlín",
        "FREQ=MONTHLY",
        "akce.example",
    )
    assert "every month: 2nd" in " ".join(CliRunner().invoke(app, ["events"], env={"COLUMNS": "250"}).stdout.split())
    run("events", "--undo", event["id"])
    answer = run("event-answers", "akce.example", "--city", "Brno")
    assert ([each["city"] for each in run("event-answers")], facts(venue)) == (
        ["Brno"],
        [("Hamlet", "Brno", "accepted")],
    )
    assert run("event-answers", "--undo", str(answer["id"]))["withdrawn"]
    assert facts(venue) == [("Hamlet", None, "review")]
