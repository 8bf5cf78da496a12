import json

import pytest
from typer.testing import CliRunner

from shopcrawl.cli import app
from shopcrawl.extraction.findings import Finding
from shopcrawl.shop.prices.comparing import own_price
from shopcrawl.shop.prices.settings import PriceSettings
from tests.monitoring.health.nights import webhook
from tests.shop.goods import ean
from tests.shop.offers import crawl_offers, own_products


def left_out(found):
    return {each["reason"]["code"].removeprefix("prices."): each["offers"] for each in found["left_out"]}


def test_a_products_prices_over_time_have_gaps_and_outlive_the_page(staff_anywhere, table):
    staff = staff_anywhere
    staff.imports(*own_products("1 000 Kč"))
    for days_ago, price in ((5, "900 Kč"), (4, "950 Kč"), (3, Finding("500 Kč", 0.7)), (2, "940 Kč"), (1, "930 Kč")):
        crawl_offers(staff.root, "one.example", {1: price}, days_ago=days_ago)
    crawl_offers(staff.root, "one.example", {}, gone=[1])
    crawl_offers(staff.root, "two.example", {1: "40 €"}, "Vyprodáno")

    found = staff.json("history", "P1", "--prices")
    one, two = found["sources"]
    assert found["own_price"] == 1000
    assert [each["price"] for each in one["periods"]] == [900, 950, None, 940, 930]
    assert one["periods"][-1]["valid_until"] and one["reason"]["code"] == "prices.no_price"
    [period] = two["periods"]
    assert (period["converted"], period["note"]) == (None, "There is no rate for EUR in data/prices.yaml.")
    staff.write("data/prices.yaml", "rates:\n  eur: 24,35\n")
    assert "974 CZK" in staff.run("history", "P1", "--prices").stdout

    query = "SELECT price, currency, availability, valid_from, valid_until FROM shopcrawl_price_history"
    rows = table.sql(f"{query} WHERE code = 'P1' ORDER BY domain, valid_from")
    assert [row[0] for row in rows] == [900, 950, None, 940, 930, 40]
    assert (rows[0][4], rows[-1][1:3], rows[-1][4]) == (rows[1][3], ("EUR", "OutOfStock"), None)

    of_page = staff.json("history", "https://one.example/1", "price")
    assert [each["value"] for each in of_page] == [f"{price} CZK" for price in (900, 950, 500, 940, 930)]
    of_product = staff.json("history", "P1", "price")
    assert [each["event"] for each in of_product] == [*["found"] * 2, "withdrawn", *["found"] * 2, "withdrawn", "found"]
    assert of_product[0].keys() == of_page[-1].keys()
    assert "only a product's code" in staff.refusal("history", "https://one.example/1", "--prices")


def test_the_list_has_only_offers_that_a_customer_could_take(staff_anywhere):
    staff = staff_anywhere
    staff.imports(*own_products("1000", "1000", "1000", "", "1.299"))
    crawl_offers(staff.root, "one.example", {1: "500 Kč", 2: "800 Kč", 3: "1 000 Kč", 4: "9 Kč", 5: "9 Kč"})
    crawl_offers(staff.root, "two.example", {1: "1 200 Kč", 2: "30 €"})
    crawl_offers(staff.root, "sold.example", {3: "100 Kč"}, "Vyprodáno")
    crawl_offers(staff.root, "old.example", {3: "100 Kč"}, days_ago=8)
    crawl_offers(staff.root, "supplier.feed", {3: "100 Kč"})
    crawl_offers(staff.root, "net.example", {3: "900 Kč"})
    staff.write("data/prices.yaml", "add_vat: {net.example: 21}")

    found = staff.json("dearest")
    assert [(each["code"], each["percent"], each["rivals"]) for each in found["products"]] == [
        ("P2", 25, 1),
        ("P1", 100, 2),
    ]
    assert (found["compared"], found["missing_rates"]) == (3, ["EUR"])
    reasons = ("no_rate", "sold_out", "stale", "no_rival", "no_own_price", "unclear_own_price")
    assert left_out(found) == dict.fromkeys(reasons, 1)

    staff.write("data/prices.yaml", "rates: {€: 25}\nnot_rivals: [one.example, net.example]\nstale_days: 30")
    assert [(each["code"], each["lowest_price"]) for each in staff.json("dearest")["products"]] == [
        ("P3", 100),
        ("P2", 750),
    ]
    assert "A rival is cheaper for 2 of 3 compared products." in staff.run("dearest").stdout


def test_the_shops_own_site_is_no_rival(staff):
    fields = {"price": "1000", "url": "https://www.my.example/stan"}
    staff.write("own.jsonl", json.dumps({"code": "P1", "gtin": ean(1), "name": "Stan 1", "fields": fields}))
    staff.run("import", "own.jsonl")
    crawl_offers(staff.root, "my.example", {1: "900 Kč"})
    assert left_out(staff.json("dearest")) == {"no_rival": 1}


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"price": "1290.00"}, 1290),
        ({"price": "1290.5"}, 1290.5),
        ({"price": "1 290,50 Kč"}, 1290.5),
        ({"price": "1 290,-"}, 1290),
        ({"price": "10", "currency": "eur"}, 250),
        ({"price": "10 €", "currency": "CZK"}, "prices.unclear_own_price"),
        ({"price": "0"}, "prices.unclear_own_price"),
        ({"price": "od 100 Kč"}, "prices.unclear_own_price"),
        ({"price": "10 PLN"}, "prices.no_rate"),
    ],
)
def test_an_imported_price_is_read_or_its_fault_is_said(fields, expected):
    found = own_price(fields, PriceSettings(rates={"EUR": 25}))
    assert getattr(found, "code", found) == expected


def test_a_persons_correction_mends_the_history_and_is_no_drop(staff):
    staff.imports(*own_products("1000"))
    staff.write("data/prices.yaml", "alert_drop: 10")
    for _ in range(2):
        crawl_offers(staff.root, "one.example", {1: "1 900 Kč"})
    staff.run("review", "--page", "https://one.example/1", "--parameter", "price", "--correct", "900 Kč", "--by", "me")
    assert crawl_offers(staff.root, "one.example", {1: "1 900 Kč"}) == []
    [source] = staff.json("history", "P1", "--prices")["sources"]
    assert [each["price"] for each in source["periods"]] == [900]


def test_an_own_price_without_vat_is_compared_only_once_its_rate_is_given(staff):
    item = f"<SHOP><SHOPITEM><NAME>Stan 1</NAME><CODE>P1</CODE><EAN>{ean(1)}</EAN>{{}}</SHOPITEM></SHOP>"
    staff.write("own.xml", item.format("<PRICE>1000</PRICE>"))
    staff.run("import", "own.xml")
    crawl_offers(staff.root, "one.example", {1: "1 100 Kč"})
    assert left_out(staff.json("dearest")) == {"net_own_price": 1}
    staff.write("data/prices.yaml", "add_vat: {own: 21 %}")
    assert [each["own_price"] for each in staff.json("dearest")["products"]] == [1210]
    staff.write("data/prices.yaml", "")
    staff.write("own.xml", item.format("<PRICE_VAT>1300</PRICE_VAT>"))
    staff.run("import", "own.xml")
    assert [each["own_price"] for each in staff.json("dearest")["products"]] == [1300]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rates: {EUR: 24,35}", "'35' is no currency"),
        ("rates: {EUR: 0}", "no rate"),
        ("rates: {HUF: 6.2 za 100}", "no rate"),
        ("rates: {EUR: 25, €: 24}", "two rates"),
        ("rates: {$: 21}", "no currency"),
        ("rates: {CZK: 25}", "needs no rate"),
        ("alert_drop: 0.1", "no percentage"),
        ("alert_drop: 100 Kč", "no percentage"),
        ("add_vat: {own: 1.21}", "no percentage"),
        ("not_rivals: [maker.exmple]", "maker.example"),
    ],
)
def test_a_faulty_setting_is_named(staff, text, cause):
    staff.write("data/prices.yaml", text)
    [fault] = json.loads(CliRunner().invoke(app, ["check", "--json"]).stdout)
    assert (fault["file"], cause in fault["cause"]) == ("data/prices.yaml", True)


def test_each_drop_is_told_once(staff_anywhere, monkeypatch):
    staff = staff_anywhere
    staff.imports(*own_products("1000"))

    def night(price, stock="Skladem", **how):
        return sum("dropped" in each for each in crawl_offers(staff.root, "one.example", {1: price}, stock, **how))

    night("1 000 Kč")
    staff.write("data/prices.yaml", "alert_drop: 10 %")
    with webhook() as hook:
        monkeypatch.setenv("SHOPCRAWL_WEBHOOK_URL", hook.url)
        assert [night("900 Kč"), night("900 Kč"), night(None), night("900 Kč")] == [1, 0, 0, 0]
        assert [night("850 Kč"), night("800 Kč")] == [0, 1], "small steps add up"
        assert [night("600 Kč", "Vyprodáno"), night("600 Kč"), night(Finding("300 Kč", 0.7))] == [0, 1, 0]
        [status] = [each for each in staff.json("status") if each["domain"] == "one.example"]
        assert [night("1 000 Kč"), night("700 Kč", killed=True), night("700 Kč")] == [0, 0, 1]
    sent = [alert for post in hook.posts for alert in post["alerts"] if alert["kind"] == "price_drop"]
    assert sent[0]["message"] == "the price of P1 Stan 1 has dropped by 10.0 %, from 1000 CZK to 900 CZK"
    assert (status["state"], len(sent), len(status["price_drops"])) == ("ok", 4, 3)


def test_a_faulty_file_is_an_alert_and_loses_no_drop(staff):
    staff.imports(*own_products(*["1000"] * 22))
    staff.write("data/prices.yaml", "alert_drop: 10")
    for price in (1000, 1000):
        crawl_offers(staff.root, "one.example", {n: f"{price + n} Kč" for n in range(1, 23)})
    staff.write("data/prices.yaml", "alert_drop: ten")
    cheap = {n: f"{800 + n} Kč" for n in range(1, 23)}
    [alert] = crawl_offers(staff.root, "one.example", cheap)
    assert "prices.yaml" in alert
    assert CliRunner().invoke(app, ["status"]).exit_code == 1
    staff.write("data/prices.yaml", "alert_drop: 10")
    alerts = crawl_offers(staff.root, "one.example", cheap)
    assert (len(alerts), alerts[-1]) == (21, "one.example: 2 more prices have dropped")
    assert "2 more prices" in staff.run("status").stdout


def test_a_suppliers_drop_and_a_slipped_rule_raise_no_price_alert(staff):
    staff.imports(*own_products(*["1000"] * 6))
    staff.write("data/prices.yaml", "alert_drop: 10")
    for domain in ("supplier.feed", "one.example"):
        crawl_offers(staff.root, domain, {n: f"{900 + n} Kč" for n in range(1, 7)})
    assert crawl_offers(staff.root, "supplier.feed", {1: "500 Kč"}) == []
    [alert] = crawl_offers(staff.root, "one.example", dict.fromkeys(range(1, 7), "149 Kč"))
    assert "suspect" in alert
    assert staff.json("dearest")["products"] == []
