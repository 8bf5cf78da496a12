"""Suppliers' feeds, added and read with the real commands."""

import gzip
import sqlite3
import threading

import pytest

from shopcrawl.crawl.feeds.reading import FeedReading, FeedSummary
from shopcrawl.crawl.run import Run, Terms
from shopcrawl.store import Store
from shopcrawl.workspace import Workspace
from tests.operating import product

EANS = ["8590000000015", "8590000000022", "8590000000039", "8590000000046", "8590000000053"]
SECRET = "tajny-klic"
HEADER = "Kód;Název;EAN;Hmotnost (kg);Nákupní cena;Cena\n"
ROWS = [f"A{n};Vrtačka V{n}0;{ean};{n},5;7{n}1;9{n}9\n" for n, ean in enumerate(EANS, 1)]


def heureka(*numbers):
    items = (
        f"<SHOPITEM><ITEM_ID>A/{n}</ITEM_ID><PRODUCTNAME>Vrtačka V{n}0 &lt;b&gt;</PRODUCTNAME><EAN>{EANS[n - 1]}</EAN>"
        f"<PRICE_VAT>4321</PRICE_VAT><PARAM><PARAM_NAME>Hmotnost</PARAM_NAME><VAL>{n},5 kg</VAL></PARAM>"
        "<PARAM><PARAM_NAME>Rozlišení</PARAM_NAME><VAL>12 Mpx</VAL></PARAM></SHOPITEM>"
        for n in numbers
    )
    return f"<SHOP>{''.join(items)}</SHOP>"


def read(operator, status=0, name="dodavatel.feed"):
    return operator.crawl(domain=name, status=status).stderr


def settled(operator):
    rows = operator.sql("SELECT code, parameter, number, origin FROM shopcrawl_settled_values WHERE number > 0")
    return {(code, parameter): (float(number), origin) for code, parameter, number, origin in rows}


def test_a_feed_by_address_gives_parameters_and_keeps_its_secret(operator, shop):
    shop.pages[f"/feed?sid={SECRET * 2}"] = (302, {"Location": f"/{SECRET}.gz"}, "")
    shop.pages[f"/{SECRET}.gz"] = (
        200,
        {"Content-Encoding": "gzip"},
        gzip.compress(gzip.compress(heureka(1, 2, 3).encode())),
    )
    operator.shopcrawl("add-feed", f"{shop.url}/feed?sid={SECRET * 2}", "--name", "Dodavatel")
    assert "3 products" in read(operator)
    operator.shopcrawl("export", "-o", "crawled.csv")
    assert "Vrtačka V10" in operator.read("crawled.csv")
    assert "4321" not in operator.read("crawled.csv")

    operator.write("own.csv", f"Kód;Název;EAN;Kategorie\nX1;Vrtačka V10;{EANS[0]};Fotoaparáty\n")
    operator.shopcrawl("import", "own.csv")
    assert "2 unchanged" in read(operator)
    expected = {("X1", "weight"): (1500, "feed"), ("X1", "resolution"): (12, "feed")}
    assert settled(operator) == expected
    operator.shopcrawl("reextract", "dodavatel.feed")
    assert settled(operator) == expected
    assert operator.sql("SELECT count(*) FROM shopcrawl_products") == [(1,)]
    assert operator.sql("SELECT count(*) FROM shopcrawl_history") == [(0,)]

    whole = operator.numbers()
    for answer, cause in [
        ((503, {}, "Údržba"), "HTTP 503"),
        ("<!DOCTYPE html><html><h1>Přihlaste se</h1>", "a web page and no feed"),
        (heureka(1, 2, 3)[:-200], "ends too early"),
        ("<SHOP></SHOP>", "no entry"),
        ((200, {"Content-Length": 9000}, heureka(1)), "the answer broke off"),
        ((200, {"Content-Length": 300_000_000}, heureka(1)), "larger than 200 MB"),
        ((302, {"Location": f"/{SECRET}/private"}, ""), "robots.txt"),
    ]:
        shop.pages |= {f"/{SECRET}.gz": answer, "/robots.txt": "User-agent: *\nDisallow: /*/private"}
        output = read(operator, status=1)
        assert cause in output
        assert SECRET not in output
    assert operator.numbers() == whole

    shop.pages[f"/{SECRET}.gz"] = heureka(1, 3)
    assert "1 gone" in read(operator)
    assert operator.numbers(status="review") == {"/A%2F2": 2500}
    assert SECRET not in "".join(sqlite3.connect(operator.root / "data" / "shopcrawl.db").iterdump())


def test_a_feed_ranks_between_the_maker_and_other_sites(operator, shop):
    shop.stock({"/v10": product("Vrtačka V10", "<p>Cena 999 Kč</p>", Hmotnost="2 kg")})
    operator.site(shop)
    operator.write("own.csv", f"Kód;Název;EAN;Zdroj\nX1;Vrtačka V10;{EANS[0]};{shop.url}/v10\n")
    operator.write("dodavatel.csv", HEADER + ROWS[0])
    operator.shopcrawl("import", "own.csv")
    operator.shopcrawl("add-feed", "dodavatel.csv")
    operator.crawl()
    read(operator)
    assert settled(operator) == {("X1", "weight"): (1500, "feed")}

    operator.write("rules/127.0.0.1.yaml", operator.read("rules/127.0.0.1.yaml") + "source: primary\n")
    read(operator)
    assert settled(operator) == {("X1", "weight"): (2000, "primary")}


@pytest.mark.parametrize("cut", ["".join(ROWS[:3]), "".join(ROWS)[:-2]], ids=["between rows", "in the last cell"])
def test_a_cut_csv_withdraws_nothing_until_it_is_accepted(operator, cut):
    operator.write("dodavatel.csv", HEADER + "".join(ROWS))
    operator.shopcrawl("add-feed", "dodavatel.csv")
    read(operator)

    operator.write("dodavatel.csv", HEADER + cut)
    assert "seems to be cut off" in read(operator, status=1)
    assert len(operator.numbers()) == 5

    operator.shopcrawl("accept-changes", "dodavatel.feed")
    read(operator)
    assert len(operator.numbers()) == len(cut.splitlines())


def test_a_row_that_goes_bad_is_reported_and_keeps_its_values(operator):
    operator.write("dodavatel.csv", HEADER + "".join(ROWS))
    operator.shopcrawl("add-feed", "dodavatel.csv")
    read(operator)
    twice = ROWS[2] + ROWS[2].replace("3,5", "9,5")
    operator.write("dodavatel.csv", HEADER + ROWS[0].replace(",", ";") + ROWS[1] + twice + "".join(ROWS[3:]))

    output = read(operator)

    assert "row 2: the number of cells is 7, and not 6" in output
    assert "row 5: the code 'A3' is there again" in output
    assert operator.numbers() == {f"/A{n}": n * 1000 + 500 for n in range(1, 6)}
    assert not operator.sql("SELECT text FROM parameter_values WHERE text = '711'")

    operator.write("dodavatel.csv", HEADER + ROWS[0].replace("A1", "A2") + "".join(ROWS[1:]))
    read(operator)
    assert operator.numbers().items() >= {f"/A2~{EANS[0]}": 1500, f"/A2~{EANS[1]}": 2500}.items()
    assert operator.numbers(status="review").keys() == {"/A1", "/A2"}


def test_proposed_columns_are_used_only_once_confirmed(operator):
    operator.write("dodavatel.csv", "".join(f"Zorvex {n}50B;{n}50B;{n}290\n" for n in range(1, 6)))
    operator.write("own.csv", "Kód;Název;Značka;Kód výrobce\nX1;Zorvex 250B;Zorvex;250B\n")
    operator.shopcrawl("import", "own.csv")

    assert "this is a guess" in operator.shopcrawl("add-feed", "dodavatel.csv").stdout
    assert "columns: [name, mpn, price]" in operator.read("rules/dodavatel.feed.yaml")
    assert "only proposed" in read(operator, status=1)

    assert operator.json("add-feed", "dodavatel.csv", "--confirm")["brand"] == "Zorvex"
    read(operator)
    assert operator.numbers("price")["/250B"] == 2290
    assert operator.sql("SELECT method, doubt FROM shopcrawl_matches") == [("code", None)]


def test_a_feed_taken_for_a_site_or_for_the_shops_own_is_pointed_to_its_command(operator, shop):
    shop.pages["/"] = (200, {"Content-Type": "application/xml"}, heureka(1))
    operator.site(shop)
    operator.write("google.xml", "<rss><channel/></rss>")
    for done in (operator.crawl(status=1), operator.shopcrawl("import", "google.xml", status=1)):
        assert "shopcrawl add-feed" in done.stderr


def test_every_database_tells_unchanged_entries_from_changed_and_gone(tmp_path, database_url):
    (workspace := Workspace(tmp_path, database_url)).create()
    workspace.site_path("a.feed").write_text("feed: {path: a.xml}")
    site = workspace.site("a.feed")
    with Store(database_url) as store:
        store.sync_catalog(site.catalog)
        for content in (heureka(1, 2, 3), heureka(1, 2).replace("2,5 kg", "2,6 kg")):
            (tmp_path / "a.xml").write_text(content, "utf-8")
            summary = FeedSummary(site, reason="finished")
            run = Run(store, workspace, summary, Terms())
            FeedReading(run, summary, site.file.feed, threading.Event()).read(tmp_path / "a.xml")
            run.finish()
    assert (summary.status, summary.kinds.total(), summary.unchanged, summary.gone) == ("finished", 2, 1, 1)
