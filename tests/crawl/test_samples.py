import csv

import pytest

from tests.operating import CHECKOUT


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


def test_the_demo_makes_its_own_workspace_and_keeps_out_of_a_real_database(operator):
    operator.env["SHOPCRAWL_DATABASE_URL"] = f"sqlite:///{operator.root}/real.db"

    shown = operator.shopcrawl("demo").stdout

    assert "https://foto.example/" in shown
    assert "1.250 kg" in shown.partition("waits for review")[2]
    assert (operator.root / "demo/data/shopcrawl.db").exists()
    assert not (operator.root / "real.db").exists()
