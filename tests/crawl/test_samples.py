import csv
import re
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

from shopcrawl.extraction.sites.steps import read_page
from shopcrawl.shop.formats.importing import read_products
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

    done = operator.shopcrawl("demo")

    *lines, _folder = (done.stdout + done.stderr).splitlines()
    assert len(lines) <= 70 and max(map(len, lines)) <= 100
    story, _, tour = done.stdout.partition("A second shop")
    assert "AV3680 = Vrtala Akku-Bohrschrauber AV 3680" in story and "Koffer" not in story
    assert "'Einsatzfertig' is Hmotnost" in story and "Nothing waits" in story
    assert all(each in re.search(r"V-9 .*", story)[0] for each in ("3,4", "černá", "150 Nm", "36 V"))
    assert "340 g at elektro.example, or 2) 312 g at foto.example" in tour and "7 events" in tour
    delivered = operator.root / "demo/data/delivered"
    with closing(sqlite3.connect(delivered / "shop.db")) as shop:
        assert shop.execute("SELECT weight_kg FROM products WHERE code = 'F-104'").fetchall() == [(0.312,)]
    files = [path for path in sorted(delivered.iterdir()) if path.suffix in (".csv", ".xlsx", ".jsonl", ".xml")]
    read_back = [[len(each.attributes) for each in read_products(path, print)] for path in files]
    assert list(map(len, read_back)) == [9] * 6
    # Six products have a warranty, whose private column stays out of the three platforms' feeds.
    assert [sum(read_back[1]) - sum(each) for each in read_back] == [6, 0, 0, 0, 6, 6]
    with Store(f"sqlite:///{operator.root}/demo/data/shopcrawl.db") as store:
        values = {(each.url, each.parameter, each.text): each for each in store.values(items=True)}
    variants = {text for url, key, text in values if url.endswith("duha-12.html") and key == "gtin"}
    assert variants == {"2033900041000", "2033900041017", "2033900041024"}
    assert values["https://varnela.example/listy/hotel-8.pdf", "power", "1 200 W"].status == "accepted"
    assert values["https://velkoobchod.feed/7001", "power", "1,8 kW"].numbers == (1800,)
    assert values["https://elektro.example/bublona-sklo-15-p4115.html", "weight", "1.250 kg"].status == "review"
    assert not (operator.root / "real.db").exists()
