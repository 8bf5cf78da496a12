"""An outage costs nothing that is stored, whatever the site answers, while real changes still get through."""

import itertools
import json
import signal
from contextlib import closing

import pytest

from shopcrawl.crawl.run import Run, Terms
from shopcrawl.crawl.summary import Summary
from shopcrawl.store import Store
from shopcrawl.workspace import Workspace
from tests.crawl.test_events import publish
from tests.operating import product, wait_until

CART = "<p class=price>Cena: {} Kč</p><p>Skladem</p><button>Přidat do košíku</button>"
GONE = (404, {}, "Nenalezeno")
NONCES = itertools.count()


def kettle(n, grams=None):
    return product(f"Konvice Varel K{n}", CART.format(749), Hmotnost=f"{grams or 900 + n} g")


def stock(shop, count):
    shop.pages = {}
    shop.stock({f"/konvice-varel-k{n}": (200, {"ETag": f'"{n}"'}, kettle(n)) for n in range(count)})
    return [path for path in shop.pages if path != "/"]


def notice(heading, rest=""):
    return f'<html lang="cs"><title>{heading}</title><h1>{heading}</h1>{rest}'


def everything(operator):
    queries = (
        "SELECT url, kind, etag, sitemap_date, snapshot_id, gone_at, redirected_to FROM shopcrawl_pages",
        "SELECT url, parameter, text, status FROM parameter_values",
        "SELECT name, status FROM shopcrawl_events",
    )
    return [set(operator.sql(query)) for query in queries]


def last_summary(operator):
    return json.loads(operator.sql("SELECT summary FROM shopcrawl_runs ORDER BY id DESC LIMIT 1")[0][0])


def from_request(number, before, after):
    """Turns pages into one site that answers in another way from its nth request on."""
    requests = itertools.count(1)
    return {path: lambda path=path: (after if next(requests) >= number else before)[path] for path in before}


@pytest.mark.parametrize(("count", "rules"), [(8, "products: /konvice\n"), (2, "")])
def test_no_answer_of_a_broken_site_changes_what_is_stored(operator, shop, count, rules):
    paths = stock(shop, count)
    operator.site(shop, rules)
    operator.crawl()
    healthy, stored = dict(shop.pages), everything(operator)
    menu = "<nav>" + "".join(f'<a href="{path}">Konvice Varel K{n}</a>' for n, path in enumerate(paths)) + "</nav>"
    outages = {
        "the address and the menu": lambda path: notice(f"Pauza {path}", menu),
        "a teaser and a nonce": lambda _: lambda: product(f"Tip {next(NONCES)}", CART.format(99), Hmotnost="5 g"),
        "a script that dies": lambda path: notice(f"Konvice Varel K{path[-1]}", "Too many connections"),
        "no HTML": lambda _: (200, {"Content-Type": "application/json"}, "{}"),
        "410": lambda _: (410, {}, ""),
        "a redirect home": lambda _: (302, {"Location": "/"}, ""),
    }
    for name, answer in outages.items():
        shop.pages = healthy | {path: answer(path) for path in paths}
        assert "out of order" in operator.crawl(status=1).stderr, name
        assert everything(operator) == stored, name

    shop.pages = dict.fromkeys(healthy, notice("Hned jsme zpět"))
    operator.crawl(status=1)
    operator.crawl("-a", f"url={shop.url}{paths[0]}", status=1)
    assert everything(operator) == stored
    assert last_summary(operator)["failure_reason"]["code"] == "run.outage"

    shop.pages = healthy | {paths[0]: kettle(0, 950)}
    operator.crawl()
    assert operator.numbers()[paths[0]] == 950


def test_an_outage_that_begins_or_ends_in_the_middle_of_a_crawl(operator, shop):
    paths = stock(shop, 12)
    operator.site(shop)
    operator.crawl()
    healthy, stored = dict(shop.pages), everything(operator)

    shop.pages = from_request(11, healthy, dict.fromkeys(healthy, GONE))
    operator.crawl(status=1)
    assert everything(operator) == stored

    shop.pages = from_request(6, dict.fromkeys(healthy, notice("Pauza")), healthy)
    operator.crawl()
    assert everything(operator) == stored

    shop.pages = healthy | dict.fromkeys(paths[1:], kettle(0)) | {paths[2]: (408, {}, "")}
    assert "10 of 11 known pages" in operator.crawl(status=1).stderr
    assert everything(operator) == stored


def test_a_large_site_is_left_early_and_a_killed_crawl_has_withdrawn_nothing(operator, shop):
    paths = stock(shop, 90)
    operator.site(shop)
    operator.crawl()
    healthy, stored = dict(shop.pages), everything(operator)
    shop.pages |= dict.fromkeys(paths, GONE)
    shop.hits.clear()

    operator.crawl(status=1)
    assert len(shop.hits) < 70

    shop.hits.clear()
    with operator.start_crawl("-s", "DOWNLOAD_DELAY=0.1") as crawl:
        wait_until(lambda: operator.sql("SELECT COUNT(*) FROM shopcrawl_frontier") != [(0,)] and len(shop.hits) > 5)
        crawl.send_signal(signal.SIGKILL)
    assert everything(operator) == stored

    shop.pages = healthy | {paths[0]: GONE, paths[1]: notice("Nenalezeno"), paths[2]: (301, {"Location": "/"}, "")}
    operator.crawl()
    assert set(operator.numbers(status="review")) == set(paths[:3])

    shop.pages[paths[3]] = GONE
    operator.crawl("-a", f"url={shop.url}{paths[3]}", status=1)
    assert set(operator.numbers()) == set(paths[4:])


def test_a_site_that_has_really_dropped_most_products_is_believed_once(operator, shop, database_url):
    operator.env["SHOPCRAWL_DATABASE_URL"] = database_url
    stock(shop, 10)
    operator.site(shop)
    operator.crawl()
    kept = stock(shop, 2)
    assert "shopcrawl accept-changes 127.0.0.1" in operator.crawl(status=1).stderr
    assert len(operator.numbers()) == 10

    assert "outage" in operator.shopcrawl("accept-changes", "127.0.0.1").stdout
    operator.crawl()

    assert set(operator.numbers()) == set(kept)
    assert operator.json("status")[0]["state"] == "ok"
    shop.pages |= dict.fromkeys(kept, GONE)
    operator.crawl(status=1)


def test_pages_that_keep_their_offer_but_break_off_or_lose_all_parameters_are_an_outage(operator, shop):
    def publish_kettles(rest):
        shop.pages = {}
        shop.stock({f"/k{n}": notice(f"Konvice Varel K{n}", CART.format(749) + rest) for n in range(4)})

    rows = ["<dt>Hmotnost<dd>900 g", "<dt>Barva<dd>bílá", "<dt>Objem<dd>1,7 l"]
    (operator.root / "data/catalog.yaml").write_text(
        "parameters: {weight: {name: Hmotnost, type: number, unit: g}, color: {name: Barva}, volume: {name: Objem}}"
    )
    operator.site(shop, "")
    publish_kettles(f"<dl>{''.join(rows)}</dl></html>")
    operator.crawl()
    stored = everything(operator)

    for rest in (f"<dl>{rows[0]}</dl><b>Fatal error</b>: out of memory", "<p>Zkuste to později.</p></html>"):
        publish_kettles(rest)
        assert "out of order" in operator.crawl(status=1).stderr
        assert everything(operator) == stored

    publish_kettles("<p>Je bílá, pojme 1,7 l a má jen 900 g.")
    operator.crawl()
    assert len(operator.numbers(status="review")) == 4


def test_new_names_for_all_products_are_no_outage(operator, shop):
    paths = stock(shop, 4)
    operator.site(shop)
    operator.crawl()
    shop.pages |= {
        path: product(f"Varná nádoba {n}", CART.format(749), Hmotnost="1 kg") for n, path in enumerate(paths)
    }

    operator.crawl()

    assert operator.numbers() == dict.fromkeys(paths, 1000)


def test_stored_pages_of_an_outage_do_not_pass_for_unchanged(operator, shop):
    """Earlier releases stored them with their validators."""
    paths = stock(shop, 4)
    operator.site(shop, "products: /konvice\n")
    operator.crawl()
    healthy = {path: page if isinstance(page, str) else page[2] for path, page in shop.pages.items()}
    shop.pages = dict.fromkeys(healthy, notice("Pauza"))
    operator.crawl(status=1)
    operator.shopcrawl("accept-changes", "127.0.0.1")
    operator.crawl()
    assert operator.numbers() == {}
    operator.sql("UPDATE shopcrawl_pages SET etag = 'same'")
    shop.pages = {path: (200, {"ETag": "same"}, html) for path, html in healthy.items()}

    operator.crawl()

    assert set(operator.numbers()) == set(paths)


def test_events_outlive_an_outage(operator, shop):
    operator.site(shop, "")
    publish(shop, ("Duha", 14, "Brno", 300), ("Mlha", 15, "Praha", 200))
    operator.crawl()
    stored = everything(operator)
    shop.pages = dict.fromkeys(shop.pages, notice("Pauza"))

    assert "their events" in operator.crawl(status=1).stderr

    assert everything(operator) == stored


def test_a_killed_reextraction_is_no_killed_crawl(operator, shop):
    stock(shop, 1)
    operator.site(shop)
    operator.crawl()
    workspace = Workspace(operator.root)
    with closing(Store(operator.database_url)) as store:
        Run(store, workspace, Summary(workspace.site("127.0.0.1"), partial=True, reextracted=True), Terms())
    operator.sql("DELETE FROM shopcrawl_leases")

    assert operator.json("status")[0]["state"] == "ok"
    assert operator.json("runs")[0]["status"] == "interrupted"
