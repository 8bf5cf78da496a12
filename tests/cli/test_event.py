import json

import pytest
from typer.testing import CliRunner

from shopcrawl.cli import app
from tests.operating import CHECKOUT, Operator

PROGRAMME = CHECKOUT / "data/sites/vstupenky.example/index.html"


@pytest.fixture
def ask(tmp_path, monkeypatch):
    """Outside any workspace, and with nothing to fetch pages with."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr("shopcrawl.spiders.fetch.fetch_page")
    return lambda *arguments: CliRunner().invoke(app, ["event", *map(str, arguments)])


@pytest.mark.slow
def test_an_address_needs_no_workspace_and_leaves_no_files(shop, tmp_path):
    shop.pages["/program"] = PROGRAMME.read_text("utf-8")
    operator = Operator(tmp_path)

    shown = operator.shopcrawl("event", f"{shop.url}/program", "14.4.2027", "Brno").stdout
    missing = operator.shopcrawl("event", f"{shop.url}/nic", "14.4.2027", "Brno", status=2).stderr

    assert shown.splitlines()[:4] == [
        "Title:    Program akcí | Vstupenky",
        "Headline: Program akcí",
        "Text:     Jarní jazz středa 14. 4. 2027 19:30 Klub Kotelna, Brno 390 Kč",
        "Length:   61 of the page's 467 characters",
    ]
    assert "404" in missing
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("day", "city"), [("2027-04-14", "brno"), ("14. dubna 2027", "v Brně"), ("14.04.27", "BRNO ")])
def test_a_file_and_a_question_as_people_type_it(ask, day, city):
    answer = json.loads(ask(PROGRAMME, day, city, "--json").stdout)
    assert (answer["found"], answer["name"], answer["time"], answer["chars"]) == (True, "Jarní jazz", "19:30", 61)


def test_a_file_saved_on_windows(ask, tmp_path):
    html = PROGRAMME.read_text("utf-8").replace("utf-8", "windows-1250").replace("\n", "\r\n")
    (tmp_path / "Můj program.HTM").write_bytes(html.encode("cp1250"))
    assert "Jarní jazz" in ask("Můj program.HTM", "14.4.2027", "Brno").stdout


@pytest.mark.parametrize(
    ("day", "city", "reason", "message"),
    [
        ("15.4.2027", "Brno", "no_date", "no event on that date"),
        ("14.4.2027", "Zlín", "no_city", "no event in that city"),
        ("14.4.2027", "Olomouc", "different_events", "different events of a list"),
    ],
)
def test_no_event_exits_1_with_the_reason(ask, day, city, reason, message):
    told, as_json = ask(PROGRAMME, day, city), ask(PROGRAMME, day, city, "--json")
    assert (told.exit_code, as_json.exit_code, json.loads(as_json.stdout)["reason"]) == (1, 1, reason)
    assert message in told.stderr


@pytest.mark.parametrize(
    ("source", "day", "city", "cause"),
    [
        (PROGRAMME, "31.4.2027", "Brno", "not a day in the calendar"),
        (PROGRAMME, "4/5/2027", "Brno", "ambiguous"),
        (PROGRAMME, "Brno", "14.4.2027", "not the name of a city"),
        *((name, "14.4.2027", "Brno", "No such file") for name in ("a.html", "a.txt", "a", "b/a.cz", ".", "")),
    ],
)
def test_bad_input_exits_2(ask, source, day, city, cause):
    done = ask(source, day, city)
    assert done.exit_code == 2
    assert cause in done.stderr


def test_an_empty_file_is_bad_input(ask, tmp_path):
    (tmp_path / "a.html").touch()
    done = ask("a.html", "14.4.2027", "Brno")
    assert (done.exit_code, done.stderr) == (2, "error: a.html is empty\n")


def test_tolerant_takes_a_day_with_no_year_for_any_year(ask, tmp_path):
    (tmp_path / "a.html").write_text("<html lang=cs><h1>Koncert</h1><p>Kdy: 14. dubna 19:00<p>Kde: Brno", "utf-8")
    question = ("a.html", "14.4.2015", "Brno", "--today")
    assert ask(*question, "1.3.2027").exit_code == 1
    assert ask(*question, "1.3.2027", "--tolerant").exit_code == ask(*question, "1.3.2015").exit_code == 0
