import re

import pytest

from shopcrawl.extraction.findings import Finding
from tests.shop.offers import crawl_offers, own_products
from tests.studio.test_products import plain, upload


@pytest.fixture
def watched(studio):
    upload(studio.client(), "\n".join(own_products("1000", "500")))
    nights = ((9, "900 Kč"), (7, "949,90 Kč"), (5, Finding("500 Kč", 0.7)), (3, "880 Kč"), (0, "880 Kč"))
    for days_ago, price in nights:
        crawl_offers(studio.root, "one.example", {1: price}, "Skladem" if days_ago else None, days_ago=days_ago)
    crawl_offers(studio.root, "two.example", {1: "32 €"}, "Vyprodáno", days_ago=6)
    crawl_offers(studio.root, "two.example", {1: "30 €", 2: "10 €"}, days_ago=1)
    return studio


def paths(reply):
    return re.findall(r'<path (?:class="([^"]*)" )?d="([^"]*)"', reply.text.split('id="prices"')[1])


def test_the_chart_breaks_at_a_doubt_and_draws_no_price_without_a_rate(watched):
    client = watched.client()
    reply = client.get("/products/product?code=P1")
    (own, _), (_, line) = paths(reply)
    steps = re.findall(r"M([\d.]+) ([\d.]+)V([\d.]+)H([\d.]+)", line)
    assert own == "own"
    assert (steps[1][0], steps[1][1]) == (steps[0][3], steps[0][2])
    assert float(steps[2][0]) > float(steps[1][3])
    assert "There is no rate for EUR" in plain(reply)
    assert client.get("/products/product?code=P2").status_code == 200

    (watched.root / "data/prices.yaml").write_text("rates: {EUR: 25}")
    assert [kind for kind, _ in paths(client.get("/products/product?code=P1"))] == ["own", "", "", "sold-out"]
    (watched.root / "data/prices.yaml").write_text("rates: {EUR: x}")
    assert "'x' is no rate" in plain(client.get("/products/product?code=P1"))


def test_a_manager_gives_the_missing_rate_and_the_alert(watched):
    client = watched.client()
    assert 'href="/products/prices"' in client.get("/products").text
    assert "a rate is missing: EUR" in plain(client.get("/products/prices"))
    assert watched.client("operator").submit("/products/prices", alert_drop="5").status_code == 403
    assert "'x' is no rate" in plain(client.submit("/products/prices", currency="EUR", rate="x"))
    assert not (watched.root / "data/prices.yaml").exists()
    shown = plain(client.submit("/products/prices", currency="EUR", rate="24,5", alert_drop="10 %"))
    assert "2 of 2 compared" in shown and "735" in shown
    crawl_offers(watched.root, "one.example", {1: "700 Kč"})
    assert "klesla o 20,5 %" in plain(watched.client(language="cs").get("/products/prices"))
    assert "a rate is missing" in plain(client.submit("/products/prices", currency="EUR", rate=""))


def test_the_api_gives_the_timeline_and_the_list(watched):
    client = watched.client(None)
    client.headers["Authorization"] = f"Bearer {watched.token()}"
    one, two = client.get("/api/prices?code=P1").json()["sources"]
    assert [each["price"] for each in one["periods"]] == [900, 949.9, None, 880, 880]
    assert two["periods"][0]["reason"] == {"code": "prices.no_rate", "arguments": {"currency": "EUR"}}
    assert client.get("/api/prices?code=none").status_code == 400
    (watched.root / "data/prices.yaml").write_text("rates: {EUR: 25}")
    found = client.get("/api/dearest?limit=1").json()
    assert ([each["code"] for each in found["products"]], found["next_offset"]) == (["P2"], 1)
    assert watched.client(None).get("/api/dearest").status_code == 401
