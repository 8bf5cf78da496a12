"""Deliveries at the command line: what is held back, what stays, and what a person can release."""

import gzip
import json

import pytest
from typer.testing import CliRunner

from shopcrawl.cli import app
from shopcrawl.shop.formats.exporting import FORMATS
from shopcrawl.store import Store
from shopcrawl.store.deliveries.rounds import own_turn
from shopcrawl.workspace import Workspace
from tests.shop.goods import ean, page

HEADER = "code;name;ean;price;category\n"


def feed(count=6, price=1290):
    rows = (f"A{n};Zorvex Mini {n};{ean(n)};{price};{'Konvice' if n % 2 else 'Kompakty'}\n" for n in range(count))
    return HEADER + "".join(rows)


def crawl(staff, weight=100, count=6):
    staff.crawl(
        {f"maker.example/{n}": page(f"Zorvex Mini {n}", ean(n), Hmotnost=f"{weight + n} g") for n in range(count)}
    )


def deliver(staff, *arguments):
    result = CliRunner().invoke(app, ["deliver", "--no-crawl", "--json", *arguments], catch_exceptions=False)
    outcomes = {each["name"]: each for each in json.loads(result.stdout)}
    assert result.exit_code == any(each["state"] in ("held", "failed") for each in outcomes.values())
    return outcomes


def states(outcomes):
    return {name: each["state"] for name, each in outcomes.items()}


def alerts(staff):
    found = json.loads(CliRunner().invoke(app, ["status", "--json"]).stdout)
    return [(each["kind"], each["parameter"]) for each in found[-1]["alerts"] if each["domain"] == "delivery"]


def start(staff):
    staff.write("own.csv", feed())
    staff.run("deliveries", "list", "--feed", "own.csv", "--format", "csv", "--output", "out/list.csv")
    crawl(staff)
    assert states(deliver(staff)) == {"feed": "imported", "list": "delivered"}
    return staff.read("out/list.csv")


def test_an_unusual_change_is_held_back_and_released_as_it_was(staff_anywhere):
    staff = staff_anywhere
    good = start(staff)
    assert "105" in good
    crawl(staff, 200)

    preview = deliver(staff, "--preview")["list"]
    assert preview["changes"][0] == {"code": "A0", "column": "Hmotnost", "old": "100 g", "new": "200 g"}
    assert (preview["changed"], preview["reason"]["code"], alerts(staff)) == (6, "delivery.unusual_column", [])

    assert deliver(staff)["list"]["state"] == "held"
    assert (staff.read("out/list.csv"), alerts(staff)) == (good, [("held", "list")])
    assert staff.json("deliveries", "list", "--changes")[0]["changes"] == preview["changes"]

    crawl(staff, 300)
    assert states(deliver(staff, "list", "--release")) == {"list": "delivered"}
    assert "205" in staff.read("out/list.csv")
    assert alerts(staff) == []
    assert "not held back" in staff.refusal("deliver", "list", "--release")
    assert staff.json("deliveries", "list", "--remove")[0]["name"] == "feed"


def test_a_held_delivery_passes_once_the_values_are_back(staff):
    start(staff)
    crawl(staff, 200)
    deliver(staff)
    crawl(staff)
    assert (deliver(staff)["list"]["state"], alerts(staff)) == ("delivered", [])


def test_new_prices_new_products_and_one_changed_value_are_usual(staff):
    start(staff)
    staff.write("own.csv", feed(12, price=990))
    crawl(staff, 150, count=1)
    assert deliver(staff)["list"]["state"] == "delivered"
    assert staff.read("out/list.csv").count("990") >= 12


def test_a_field_that_has_left_the_feed_is_not_delivered(staff):
    start(staff)
    staff.write("own.csv", feed().replace("\n", ";do 3 dnů\n").replace("do 3 dnů", "availability", 1))
    deliver(staff)
    assert staff.read("out/list.csv").count("do 3 dnů") == 6
    staff.write("own.csv", feed())
    assert deliver(staff)["list"]["dropped"] == 6
    assert "do 3 dnů" not in staff.read("out/list.csv")


def test_a_product_that_has_left_the_feed_is_not_delivered(staff):
    start(staff)
    staff.write("own.csv", feed(5))
    assert deliver(staff)["list"]["products"] == 5
    assert "A5" not in staff.read("out/list.csv")


@pytest.mark.parametrize(
    ("content", "state"),
    [
        (None, "failed"),
        (b"", "failed"),
        (HEADER.encode(), "failed"),
        (b"<SHOP><SHOPITEM><ITEM_ID>A0</ITEM_ID><PRODUCTNAME>Zorvex</PRODUCTNAME></SHOPITEM><SHOPI", "failed"),
        (b"<html><body>Maintenance</body></html>", "failed"),
        (gzip.compress(feed(price=1).encode())[:-9], "failed"),
        (feed(2, price=1).encode(), "held"),
        (feed(price=1).encode()[:-4], "held"),
        (feed(price="").encode(), "held"),
    ],
    ids=["missing", "empty", "header", "cut XML", "error page", "cut gzip", "few rows", "cut row", "no prices"],
)
def test_a_bad_feed_imports_and_delivers_nothing(staff, content, state):
    good, path = start(staff), staff.root / "own.csv"
    path.unlink() if content is None else path.write_bytes(content)

    outcomes = deliver(staff)

    assert states(outcomes) == {"feed": state, "list": "skipped"}
    assert "shopcrawl-own-feed" not in outcomes["feed"]["note"]
    assert (staff.read("out/list.csv"), alerts(staff)) == (good, [(state, "feed")])
    staff.run("export", "-o", "now.csv")
    assert staff.read("now.csv") == good
    path.write_bytes(gzip.compress(feed().encode()))
    assert (states(deliver(staff)), alerts(staff)) == ({"feed": "imported", "list": "delivered"}, [])


def test_a_feed_that_has_really_shrunk_is_released(staff):
    start(staff)
    staff.write("own.csv", feed(2))
    deliver(staff)
    assert states(deliver(staff, "feed", "--release")) == {"feed": "imported", "list": "held"}


def test_every_format_is_delivered_as_it_is_exported(staff):
    start(staff)
    lines = (f"  {each}: {{format: {each}, output: out/{each}}}\n" for each in FORMATS)
    staff.write("data/delivery.yaml", f"deliveries:\n{''.join(lines)}")
    assert states(deliver(staff)) == dict.fromkeys(FORMATS, "delivered")
    for each in set(FORMATS) - {"xlsx"}:
        staff.run("export", "--format", each, "-o", "exported")
        assert staff.read(f"out/{each}") == staff.read("exported"), each


def test_values_are_added_to_the_feed_itself(staff):
    item = "<SHOPITEM><ITEM_ID>A{0}</ITEM_ID><PRODUCTNAME>Zorvex Mini {0}</PRODUCTNAME><EAN>{1}</EAN></SHOPITEM>"
    staff.write("own.xml", f"<SHOP>{''.join(item.format(n, ean(n)) for n in range(6))}</SHOP>")
    staff.run("deliveries", "more", "--feed", "own.xml", "--format", "into", "-o", "more.xml")
    crawl(staff)
    deliver(staff)
    assert staff.read("more.xml").count("<PARAM_NAME>Hmotnost") == 6
    crawl(staff, 200)
    assert deliver(staff)["more"]["state"] == "held"


def test_a_push_is_held_back_and_only_what_was_seen_is_released(staff, local_table, monkeypatch):
    start(staff)
    local_table.sql("CREATE TABLE goods (code TEXT PRIMARY KEY, weight INTEGER)")
    staff.write("data/push.yaml", "table: goods\nkey: code\ncolumns:\n  weight: {column: weight, unit: g}\n")
    staff.run("deliveries", "eshop", "--format", "push", "--add")
    assert states(deliver(staff)) == {"feed": "imported", "list": "delivered", "eshop": "failed"}
    monkeypatch.setenv("SHOPCRAWL_PUSH_URL", local_table.url)

    def pushed(*arguments):
        state = deliver(staff, "eshop", *arguments)["eshop"]["state"]
        return state, local_table.sql("SELECT min(weight) FROM goods")[0][0]

    assert pushed("--preview") == ("previewed", None)
    assert pushed() == ("delivered", 100)
    crawl(staff, 200)
    assert pushed() == ("held", 100)
    crawl(staff, 300)
    assert pushed("--release") == ("held", 100)
    assert pushed("--release") == ("delivered", 300)
    assert alerts(staff) == []


def test_two_deliveries_do_not_run_at_once(staff):
    start(staff)
    with Store(Workspace(staff.root).database_url) as store, own_turn(store.database):
        assert "under way" in staff.refusal("deliver", "--no-crawl")


def test_a_filtered_list_is_exported_and_delivered(staff_anywhere):
    staff = staff_anywhere
    start(staff)

    def codes(*options):
        assert staff.json("export", "-o", "part.csv", *options)["warnings"] == []
        return [line.split(";")[0] for line in staff.read("part.csv").splitlines()[1:]]

    assert codes("--category", "Konvice") == ["A1", "A3", "A5"]
    assert codes("--category", "cameras", "--where", "weight>0,1 kg") == ["A2", "A4"]
    assert codes("--text", "zorvex a4") == ["A4"]
    staff.run("deliveries", "light", "--format", "jsonl", "--where", "weight<102")
    assert deliver(staff)["light"]["products"] == 2


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("deliveries:\n  a: heurka\n", ":2: deliveries.a.format: 'heurka' is no format; did you mean 'heureka'?"),
        ("deliveries:\n  Můj feed: csv\n", "a name is up to 40"),
        ("deliveries:\n  a: into\n", "name that under 'feed'"),
        ("deliveries:\n  a: {format: push, text: x}\n", "does not go with 'push'"),
        ("deliveries:\n  a: {format: csv, where: wieght<1}\n", "weight"),
        ("feed: own.csv\ndeliveries:\n  a: {format: csv, output: ./own.csv}\n", "in use already"),
        ("crawl: makr.example\n", "did you mean 'maker.example'"),
        ('feed: "a\\0"\n', "cannot have such characters"),
        ("version: 2\n", "needs an upgrade"),
    ],
)
def test_a_fault_in_the_file_is_named(staff, text, said):
    staff.write("data/delivery.yaml", text)
    assert said in staff.refusal("deliver")
    assert said in CliRunner().invoke(app, ["check"]).stderr
    assert alerts(staff) == [("file", None)]


def test_the_command_keeps_comments_and_removes_a_setting(staff):
    staff.write("data/delivery.yaml", "# Nightly.\nschedule: daily\ndeliveries:\n  a: csv\n")
    staff.run("deliveries", "a", "--text", "Mini", "--schedule", "", "--hold-above", "12,5 %")
    assert "# Nightly." in staff.read("data/delivery.yaml")
    assert "daily" not in staff.read("data/delivery.yaml")
    assert [(each["format"], each["state"]) for each in staff.json("deliveries")] == [("csv", "new")]


@pytest.mark.parametrize("rest", ["", "feed: own.csv\n", None])
def test_an_emptied_file_is_an_alert_until_its_deliveries_are_removed(staff, rest):
    start(staff)
    staff.write("data/delivery.yaml", rest or "")
    if rest is None:
        (staff.root / "data/delivery.yaml").unlink()
    assert alerts(staff) == [("file", None)]
    staff.run("deliveries", "list", "--remove")
    assert alerts(staff) == []


def test_a_purchase_price_that_stays_in_the_feed_is_named(staff):
    staff.write("own.xml", "<SHOP><SHOPITEM><CODE>A</CODE><PURCHASE_PRICE>7</PURCHASE_PRICE></SHOPITEM></SHOP>")
    staff.run("deliveries", "all", "--feed", "own.xml", "--format", "into")
    assert "keeps your feed's PURCHASE_PRICE" in deliver(staff)["all"]["warnings"][0]


def test_a_warning_of_several_deliveries_is_printed_once(staff):
    start(staff)
    staff.run("deliveries", "a", "--format", "google")
    staff.run("deliveries", "b", "--format", "google")
    assert staff.run("deliver", "--no-crawl").output.count("a, b: not imported from a Google feed") == 1
