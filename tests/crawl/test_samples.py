import csv
import re
from datetime import datetime

import pytest

from shopcrawl.extraction.sites.steps import read_page
from shopcrawl.store import Store
from shopcrawl.workspace import Workspace
from tests.extraction.events.labelled import line
from tests.operating import CHECKOUT
from tests.runs import Crawl


@pytest.mark.parametrize("domain", ["foto.example", "elektro.example", "outdoor.example"])
def test_a_sample_shop_is_crawled_offline_and_accepts_nothing_wrong(operator, domain):
    operator.use_samples()
    with (CHECKOUT / "tests/samples/answers.csv").open(encoding="utf-8") as file:
        answers = {(row["url"], row["parameter"]): row for row in csv.DictReader(file) if f"//{domain}/" in row["url"]}

    operator.run("scrapy", "crawl", domain)

    rows = operator.json("values", domain, "--status", "accepted")
    taught = [row for row in rows if row["method"] == "rule"]
    for row in taught:
        answer = answers[row["url"], row["parameter"]]
        assert row["text"] == answer["value"]
        assert not answer["number"] or row["numbers"] == [pytest.approx(float(answer["number"]))]
    assert len(taught) >= 0.95 * len(answers)
    assert len({row["url"] for row in rows}) == 20


@pytest.mark.parametrize("today", ["2026-01-01", "2027-04-14", "2027-10-09", "2028-02-29", "2045-07-01"])
def test_the_sample_ticket_site_gives_the_same_events_on_any_day(tmp_path, today):
    site, at = Workspace(CHECKOUT).site("vstupenky.example"), datetime.fromisoformat(f"{today}T12:00Z")
    paths = [path.relative_to(site.mirror) for path in site.mirror.rglob("*.html")]
    pages = [site.page((site.mirror / path).read_text("utf-8"), f"https://{site.domain}/{path}") for path in paths]

    with Store(f"sqlite:///{tmp_path}/a.db") as store:
        store.sync_catalog(site.catalog)
        with Crawl(store, site) as crawl:
            crawl.save(read_page(site, page, at) for page in pages)
        events = list(store.events())

    assert list(map(line, events)) == [
        "2027-04-14 19:00 | Maryša | Praha | Divadlo Na Hrázi | 450",
        "2027-04-14 19:30 | Jarní jazz | Brno | Klub Kotelna | 390",
        "2027-06-11..2027-06-13 | Slavnosti vína | Mikulov | Amfiteátr Pod Kopcem | 690",
        "2027-10-08 20:00 | Modrý lišaj | Ústí nad Labem | Klub Přístav | 320",
        "2027-10-09 20:00 | Modrý lišaj | Brno | Klub Kotelna | 350",
        "2027-11-06 19:00 | Modrý lišaj | London | Lantern Hall | 18",
        "2027-12-05 17:00 | Adventní koncert | Olomouc | Kostel U Studny | 0",
    ]
    assert {event.status for event in events} == {"accepted"}


def test_the_demo_makes_its_own_workspace_and_keeps_out_of_a_real_database(operator):
    operator.env["SHOPCRAWL_DATABASE_URL"] = f"sqlite:///{operator.root}/real.db"

    shown = operator.shopcrawl("demo").stdout

    assert "https://foto.example/" in shown
    assert "1.250 kg" in shown.partition("waits for review")[2]
    assert shown.partition("The events of vstupenky.example")[2].partition("One product of")[0].count("accepted") == 7
    variants, _, datasheet = shown.partition("Each variant has")[2].partition("From the PDF datasheet")
    assert all(code in variants for code in ("2033900041000", "2033900041017", "2033900041024"))
    assert re.search(r"power +1 200 W +1200 W +accepted", datasheet)
    assert re.search(r"power +1,8 kW +1800 W +accepted", shown.partition("One product of velkoobchod.feed")[2])
    story = shown.partition("Imported 9 products")[2]
    assert all(part in story for part in ("primary", "agreement", "The pages disagree.", "--pick", "person"))
    assert "Changed 8 cells and added 9 rows" in story
    read_back = re.findall(r"reads back as 9 products, (\d+) values", story)
    # Six products have a warranty, whose private column stays out of the three platforms' feeds.
    assert [int(read_back[0]) - int(each) for each in read_back] == [0, 0, 0, 6, 6, 6]
    untaught = shown.partition("A new shop of drills")[2]
    assert "AV3680 is Vrtala Akku-Bohrschrauber AV 3680" in untaught and "is Koffer" not in untaught
    assert re.search(r"weight +Einsatzfertig +the whole value; a bare number is in kg", untaught)
    assert all(re.search(each, untaught) for each in ("color +černá", "kroutici_moment +150 Nm", "weight +3400 g"))
    assert shown.count("The events of") == 1
    assert (operator.root / "demo/data/shopcrawl.db").exists()
    assert not (operator.root / "real.db").exists()
