"""From the shop's file to its database and its platform, with real commands, crawls and servers."""

from decimal import Decimal

import pytest

from shopcrawl.shop.formats.importing import read_products
from tests.operating import CHECKOUT

MAPPING = "table: goods\nkey: sku\nname: title\ncolumns:\n  weight: {column: kilos, unit: kg}\n"
WEIGHTS = {
    "F-101": ("0.104", "104 g"),  # The manufacturer's page, found by brand and code.
    "F-102": ("0.150", "150 g"),  # The shop's old value, while the manufacturer's waits.
    "F-103": ("0.171", "171 g"),
    "F-104": ("0.312", "312 g"),  # Two shops disagree, and a person decides.
    "F-105": ("0.112", "112 g"),  # A given address.
    "F-201": ("0.470", "0,47 kg"),  # The shop's own, as it wrote it.
    "F-202": ("0.543", "543 g"),
    "F-203": ("1.200", "1200 g"),  # Two shops agree.
}


@pytest.mark.parametrize("database_url", ["postgresql", "mariadb"], indirect=True)
def test_the_whole_story(operator, table):
    operator.use_samples()
    if table.url.startswith("postgresql"):
        operator.env["SHOPCRAWL_DATABASE_URL"] = table.url
    assert operator.json("import", CHECKOUT / "data/sample-products.csv")["new"] == 9
    for domain in ("zorvex.example", "foto.example", "elektro.example"):
        operator.crawl(domain=domain)

    [conflict] = operator.json("review", "--kind", "conflict")
    assert (conflict["code"], conflict["parameter"], conflict["current"]) == ("F-104", "weight", None)
    assert [each["value"] for each in conflict["options"]] == ["340 g", "312 g"]
    operator.shopcrawl("review", conflict["id"], "--pick", 2, "--by", "tester")
    history = operator.json("history", "F-104", "weight")
    assert [(each["event"], each["value"], each["by"]) for each in history] == [
        ("settled", "312 g", None),
        ("withdrawn", "312 g", None),
        ("accepted", "312 g", "tester"),
        ("settled", "312 g", None),
    ]
    view = "SELECT code, origin, review FROM shopcrawl_settled_values WHERE parameter = 'weight' ORDER BY code"
    assert operator.sql(view) == [
        ("F-101", "primary", None),
        ("F-102", "shop", "replacement"),
        ("F-103", "primary", None),
        ("F-104", "person", None),
        ("F-105", "single", None),
        ("F-201", "shop", None),
        ("F-202", "primary", None),
        ("F-203", "agreement", None),
    ]

    table.sql("CREATE TABLE goods (sku VARCHAR(20) PRIMARY KEY, title VARCHAR(80), kilos NUMERIC(8, 3))")
    operator.write("data/push.yaml", MAPPING)
    assert len(operator.json("push", table.url, "--add")["added"]) == 9
    pushed = {code: Decimal(kilos) for code, (kilos, _) in WEIGHTS.items()}
    assert dict(table.sql("SELECT sku, kilos FROM goods")) == pushed | {"F-106": None}

    operator.shopcrawl("columns", "--publish", "Záruka")
    for format in ("csv", "xlsx", "jsonl", "heureka", "shoptet", "woocommerce"):
        operator.shopcrawl("export", "--format", format, "--output", format)
        products = {each.code: each for each in read_products(operator.root / format, pytest.fail)}
        texts = {code: {each.name: each.values[0] for each in one.attributes} for code, one in products.items()}
        weights = {code: own["Hmotnost"] for code, own in texts.items() if "Hmotnost" in own}
        assert len(products) == 9
        assert weights == {code: text for code, (_, text) in WEIGHTS.items()}, format
        assert texts["F-202"]["Záruka"] == "3 roky", format
