import json
import os
import zlib

from shopcrawl.store.snapshots import unpack
from tests.operating import CHECKOUT, product


def tagged(html):
    return 200, {"ETag": f'"{zlib.crc32(html.encode())}"'}, html


def crawl(operator, shop, *arguments):
    """The run's summary."""
    shop.log.clear()
    operator.crawl(*arguments)
    [(summary,)] = operator.sql("SELECT summary FROM shopcrawl_runs ORDER BY id DESC LIMIT 1")
    return json.loads(summary) if isinstance(summary, str) else summary


def answered(shop, status):
    return {path for path, given, _ in shop.log if given == status and path != "/robots.txt"}


def gone(operator):
    rows = operator.sql("SELECT url FROM shopcrawl_pages WHERE gone_at IS NOT NULL")
    return {"/" + url.split("/", 3)[3] for (url,) in rows}


def test_unchanged_pages_are_not_downloaded_or_read_but_lead_on(operator, shop, database_url):
    operator.env["SHOPCRAWL_DATABASE_URL"] = database_url
    shop.pages = {
        "/": tagged('<a href="/a">a</a><a href="/b">b</a><a href="/c">c</a><a href="/d">d</a>'),
        "/a": tagged(product("A", '<a href="/deep">x</a>', Hmotnost="1 kg")),
        "/b": (200, {"Last-Modified": "Fri, 05 Mar 2021 10:00:00 GMT"}, product("B", Hmotnost="2 kg")),
        "/c": product("C", Hmotnost="3 kg"),
        "/d": product("D", Hmotnost="4 kg"),
        "/deep": tagged(product("E", Hmotnost="5 kg")),
    }
    operator.site(shop)
    crawl(operator, shop)
    [(seen_at,)] = operator.sql("SELECT MAX(seen_at) FROM parameter_values")
    shop.pages["/deep"] = tagged(product("E", Hmotnost="6 kg"))
    shop.pages["/d"] = (410, {}, "")

    summary = crawl(operator, shop)

    assert answered(shop, 304) == {"/", "/a", "/b"}
    assert (summary["unchanged"], summary["gone"], summary["complete"]) == (4, 1, True)
    assert summary["fill"]["weight"] == {"products": 4, "accepted": 4, "review": 0}
    assert operator.numbers() == {"/a": 1000, "/b": 2000, "/c": 3000, "/deep": 6000}
    assert operator.sql("SELECT MIN(seen_at) FROM parameter_values WHERE status = 'accepted'")[0][0] > seen_at
    assert set(operator.sql("SELECT note FROM parameter_values WHERE url LIKE '%/d'")) == {("The product has gone.",)}


def test_a_snapshot_is_read_again_when_its_reading_may_differ(operator, shop):
    shop.stock({"/a": tagged(product("A", Hmotnost="1 kg", Bok="5 cm"))})
    operator.site(shop)
    crawl(operator, shop, "-a", "city=Brno")
    assert crawl(operator, shop)["unchanged"] == 0

    operator.site(shop, "rules:\n  weight: {label: Hmotnost}\n  width: {label: Bok}\n")
    assert crawl(operator, shop)["unchanged"] == 0
    assert operator.numbers("width") == {"/a": 50}

    operator.write("data/catalog.yaml", operator.read("data/catalog.yaml").replace("unit: mm", "unit: cm"))
    assert crawl(operator, shop)["unchanged"] == 0
    assert answered(shop, 304) == {"/a"}
    assert crawl(operator, shop)["unchanged"] == 2

    crawl(operator, shop, "-o", "items.jsonl")
    assert len(operator.read("items.jsonl").splitlines()) == 2


def test_a_new_version_of_shopcrawl_reads_snapshots_again(operator, shop):
    shop.stock({"/a": tagged(product("A", Hmotnost="1 kg"))})
    operator.site(shop)
    crawl(operator, shop)
    # Found before the installed one.
    (operator.root / "newer" / "shopcrawl-99.dist-info").mkdir(parents=True)
    operator.write("newer/shopcrawl-99.dist-info/METADATA", "Name: shopcrawl\nVersion: 99\n")
    operator.env["PYTHONPATH"] = os.pathsep.join([str(operator.root / "newer"), str(CHECKOUT)])

    assert crawl(operator, shop)["unchanged"] == 0
    assert answered(shop, 304) == {"/a"}
    assert crawl(operator, shop)["unchanged"] == 2


def sitemap(shop, dates):
    entries = "".join(f"<url><loc>{shop.url}{path}</loc><lastmod>{day}</lastmod></url>" for path, day in dates.items())
    shop.pages["/map.xml"] = (200, {"Content-Type": "text/xml"}, f"<urlset>{entries}</urlset>")


def test_sitemap_dates_save_requests_until_they_prove_false(operator, shop):
    shop.pages = {"/": "<p>Obchod"} | {f"/{name}": product(name, Hmotnost="1 kg") for name in "abc"}
    sitemap(shop, {"/a": "2021-01-01", "/b": "2021-01-01", "/c": "2999-01-01"})
    operator.site(shop, f"sitemaps: {shop.url}/map.xml\nrules:\n  weight: {{label: Hmotnost}}\n")
    crawl(operator, shop)
    sitemap(shop, {"/a": "2021-01-01", "/b": "2021-02-01", "/c": "2999-01-01"})

    assert crawl(operator, shop)["unchanged"] == 4
    assert answered(shop, 200) == {"/", "/map.xml", "/b", "/c"}

    shop.pages["/a"] = product("a", Hmotnost="2 kg")
    operator.sql("UPDATE shopcrawl_pages SET checked_at = '2022-01-01 00:00:00.000000'")
    assert crawl(operator, shop)["stale_sitemap"]
    assert operator.numbers()["/a"] == 2000
    crawl(operator, shop)
    assert {"/a", "/b"} < answered(shop, 200)


def test_only_a_complete_crawl_takes_a_missing_link_for_a_gone_product(operator, shop):
    shop.pages = {"/": '<a href="/a">a</a><a href="/list">x</a>', "/list": '<a href="/b">b</a><a href="/c">c</a>'}
    shop.pages |= {f"/{name}": product(name, Hmotnost="1 kg") for name in "abc"}
    operator.site(shop)
    crawl(operator, shop)

    shop.pages |= {"/list": (500, {}, ""), "/c": (404, {}, "")}
    assert not crawl(operator, shop)["complete"]
    assert gone(operator) == {"/c"}

    shop.pages |= {"/list": '<a href="/c">c</a>', "/c": product("c", Hmotnost="1 kg")}
    for limit in (["-s", "DEPTH_LIMIT=1"], ["-a", "city=Brno"]):
        assert not crawl(operator, shop, *limit)["complete"]
        assert "/b" not in gone(operator)
    assert crawl(operator, shop)["complete"]
    assert gone(operator) == {"/b"}
    assert set(operator.numbers()) == {"/a", "/c"}


def test_an_empty_home_page_is_no_proof_that_all_has_gone(operator, shop):
    shop.stock({f"/{name}": product(name, Hmotnost="1 kg") for name in "abc"})
    operator.site(shop)
    crawl(operator, shop)
    shop.pages |= {"/": "<p>Probíhá údržba", "/c": (302, {"Location": "https://other.example/"}, "")}

    crawl(operator, shop)

    assert gone(operator) == set()
    assert (set(operator.numbers()), set(operator.numbers(status="review"))) == ({"/a", "/b"}, {"/c"})


def test_the_database_grows_with_changes_and_not_with_nights(operator, shop):
    operator.site(shop)
    for night, weight in enumerate(["1 kg", "1 kg", "2 kg", "2 kg"]):
        shop.stock({"/a": product("A", f"<!-- {night} -->", Hmotnost=weight), "/b": f"<p>Noc {night}"})
        crawl(operator, shop)

    counts = [operator.sql(f"SELECT COUNT(*) FROM shopcrawl_{table}")[0][0] for table in ("files", "frontier")]
    bodies = [unpack(body) for (body,) in operator.sql("SELECT body FROM shopcrawl_snapshots")]
    assert counts == [2, 0]
    # The last copy before the change, and the latest.
    assert [night for night in range(4) if any(f"<!-- {night} -->" in body for body in bodies)] == [1, 3]
    assert [body for body in bodies if "Noc" in body] == ["<p>Noc 3"]
