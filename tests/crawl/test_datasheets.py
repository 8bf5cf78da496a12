import json
from datetime import UTC, datetime, timedelta

import pytest

from shopcrawl.extraction.pdf import MAX_BYTES
from shopcrawl.workspace import Workspace
from tests.datasheets import BROKEN, datasheet, served
from tests.operating import Shop, product

SITE = "categories: [{url: /p/, category: cameras}]\nproducts: [/p/]\n"


@pytest.fixture
def maker():
    with Shop() as server:
        yield server


def crawl(operator, domain="127.0.0.1", status=0):
    """The run's summary."""
    operator.crawl("-s", "RETRY_TIMES=0", domain=domain, status=status)
    return json.loads(operator.sql("SELECT summary FROM shopcrawl_runs ORDER BY id DESC LIMIT 1")[0][0])


def links(**texts):
    return "".join(f'<p><a href="{url}">{text.replace("_", " ")}</a></p>' for text, url in texts.items())


def causes(summary):
    return {each["cause"].removeprefix("a datasheet was not read: ") for each in summary["errors"]}


def test_datasheets_are_followed_politely_and_read_once(operator, shop, maker):
    first = links(Technický_list="/a.pdf", Návod="/m.pdf", Bezpečnostní_list="/s.pdf", Datasheet=f"{maker.url}/get/7")
    second = links(PDF=f"{maker.url}/closed/c.pdf", Stáhnout="/bad.pdf", Technické_listy="/listy")
    shop.stock({"/p/a": product("Alfa 1", first, Hmotnost="1 kg"), "/p/b": product("Beta 2", second, Hmotnost="2 kg")})
    shop.pages["/"] += links(Datasheet="/of-no-product.pdf")
    shop.pages |= {
        "/a.pdf": served(datasheet("Alfa 1", Hmotnost="1010 g", Rozlišení="12 Mpx"), ETag='"a"'),
        "/bad.pdf": served(BROKEN),
        "/listy": '<a href="/p/c">c</a>',
        "/p/c": product("Gama 3", Hmotnost="3 kg"),
    }
    maker.pages = {
        "/robots.txt": "User-agent: *\nDisallow: /closed/",
        "/get/7": (302, {"Location": "/signed?token=1"}, ""),
        "/signed?token=1": (200, {}, datasheet("Brasna B7", Hmotnost="70 g")),
    }
    operator.site(shop, SITE)

    summary = crawl(operator)

    assert operator.numbers() == {"/p/a": 1000, "/p/b": 2000, "/p/c": 3000, "/a.pdf": 1010, "/get/7": 70}
    assert operator.numbers("resolution") == {"/a.pdf": 12}
    assert not {"/m.pdf", "/s.pdf", "/of-no-product.pdf"} & set(shop.hits)
    assert "/closed/c.pdf" not in maker.hits
    assert (summary["pages"]["product"], summary["fill"]["weight"]["products"], summary["complete"]) == (3, 3, True)
    assert causes(summary) == {"the PDF is damaged or cut off"}
    assert summary["skipped"] == {"a datasheet was not read: forbidden by robots.txt": 1}
    assert operator.json("status")[0]["products"] == 3

    again = crawl(operator)

    assert again["datasheets"] == {"stored": 3, "products": 2, "unchanged": 3, "unreadable": 1}
    assert [status for path, status, _ in shop.log if path == "/a.pdf"] == [200, 304]

    operator.shopcrawl("reextract", "127.0.0.1")
    assert operator.numbers("resolution") == {"/a.pdf": 12}
    operator.shopcrawl("learn", f"{maker.url}/get/7", "weight=70 g", "name=Brasna B7")
    assert {"weight", "name"} == set(Workspace(operator.root).site("127.0.0.1").file.rules)

    operator.site(shop, SITE + "datasheets: false\n")
    shop.hits.clear()
    assert crawl(operator)["gone"] == 0
    assert "/a.pdf" not in shop.hits
    assert set(operator.numbers()) == {"/p/a", "/p/b", "/p/c"}


def test_trouble_with_datasheets_costs_nothing(operator, shop, maker):
    paths = [f"/{number}.pdf" for number in range(5)]
    page = product("Alfa 1", "".join(links(PDF=maker.url + path) for path in paths), Hmotnost="1 kg")
    shop.stock({"/p/a": page})
    maker.pages = {path: served(datasheet(f"Alfa {path[1]}", Hmotnost="500 g")) for path in paths}
    operator.site(shop, SITE)
    crawl(operator)
    before = operator.numbers()
    assert len(before) == 6
    troubles = [
        served(BROKEN),
        served(b"%PDF-1.4", **{"Content-Length": MAX_BYTES + 1}),
        (404, {}, ""),
        "<h1>Odstávka</h1>",
        (503, {"Retry-After": "86400"}, ""),
    ]
    maker.pages = dict(zip(paths, troubles, strict=True))

    summary = crawl(operator)

    assert (summary["failure"], summary["outage"], summary["retry_after"]) == (None, None, None)
    assert len(causes(summary)) == 5
    assert "the PDF is larger than 30 MB" in causes(summary)
    assert operator.numbers() == before
    assert operator.json("status")[0]["alerts"] == []

    long_ago = datetime.now(UTC) - timedelta(days=15)
    operator.sql(f"UPDATE shopcrawl_pages SET seen_at = '{long_ago:%Y-%m-%d %H:%M:%S}' WHERE url LIKE '%.pdf'")
    crawl(operator)
    assert set(operator.numbers()) == {"/p/a", "/0.pdf", "/1.pdf"}


def test_a_datasheet_serves_only_the_product_that_it_names(operator, shop):
    own, bag = "2014800010402", "2014800010778"
    shop.stock({"/p/a": product("Zorvex Mini 10", links(PDF="/a.pdf", Datasheet="/bag.pdf"), EAN=own)})
    shop.pages["/a.pdf"] = served(datasheet("Zorvex Mini 10", EAN=own, Hmotnost="150 g"))
    shop.pages["/bag.pdf"] = served(datasheet("Brasna Zorvex B7", EAN=bag, Hmotnost="70 g", Šířka="200 mm"))
    operator.write("own.csv", f"code;name;gtin;url\nF-1;Zorvex Mini 10;{own};{shop.url}/p/a\n")
    operator.site(shop, SITE)
    operator.shopcrawl("import", "own.csv")

    crawl(operator)

    settled = operator.sql("SELECT parameter, number FROM shopcrawl_settled_values WHERE number IS NOT NULL")
    assert settled == [("weight", 150)]


def test_a_folder_is_a_source(operator):
    folder = operator.root / "Listy výrobce"
    (folder / "řada").mkdir(parents=True)
    (folder / "a.pdf").write_bytes(datasheet("Alfa 1", Hmotnost="100 g", Bok="30 mm"))
    (folder / "řada" / "B.PDF").write_bytes(datasheet("Beta 2", Hmotnost="200 g", Bok="40 mm"))
    (folder / "c.pdf").write_bytes(BROKEN)
    assert "in no source" in operator.shopcrawl("learn", folder / "a.pdf", "width=30 mm", status=1).stderr
    assert "no PDF at" in operator.shopcrawl("add-site", "data/listy", status=1).stderr
    assert "damaged" in operator.shopcrawl("extract", folder / "c.pdf", status=1).stderr

    domain = operator.json("add-site", "Listy výrobce")["domain"]
    operator.shopcrawl("learn", folder / "a.pdf", "width=30 mm")
    summary = crawl(operator, domain)

    assert (domain, summary["pages"]["product"], len(summary["errors"])) == ("listy-vyrobce.local", 2, 1)
    assert operator.numbers("width") == {"/a.pdf": 30, "/%C5%99ada/B.PDF": 40}
    assert operator.json("status")[0]["products"] == 2
    width = operator.json("extract", folder / "a.pdf")["values"]["width"]
    assert (width["method"], width["pdf_page"]) == ("rule", 2)

    (folder / "a.pdf").write_bytes(datasheet("Alfa 1", Hmotnost="110 g"))
    (folder / "řada" / "B.PDF").unlink()
    assert crawl(operator, domain)["gone"] == 1
    assert operator.numbers() == {"/a.pdf": 110}

    folder.rename(operator.root / "unmounted")
    assert "there is no PDF at" in crawl(operator, domain, status=1)["failure"]
    assert operator.numbers() == {"/a.pdf": 110}


def test_a_start_url_may_be_a_pdf_with_no_such_ending(operator, shop):
    shop.pages["/"] = (200, {}, datasheet("Alfa 1", Hmotnost="100 g"))
    operator.site(shop, "")

    assert [crawl(operator)["pages"] for _ in range(2)] == [{"product": 1}] * 2
    assert operator.numbers() == {"/": 100}


def test_public_sites_share_a_datasheet_and_reach_no_private_one(operator, shop):
    # The shop is the proxy too, and so gets every request, for whatever host. Only loopback's names resolve.
    operator.write(
        "patched.py",
        "import socket\nfrom shopcrawl.settings import *\n"
        "def resolve(name):\n"
        "    if name == '127.0.0.1': return name\n"
        "    raise socket.gaierror(name)\n"
        "socket.gethostbyname = resolve\n",
    )
    operator.write("scrapy.cfg", "[settings]\ndefault = patched\n")
    operator.env["http_proxy"] = shop.url
    found = links(PDF="http://cdn.example/a.pdf", List=f"{shop.url}/b.pdf", Datasheet="http://cdn.example/away")
    shop.pages = {
        "http://cdn.example/a.pdf": served(datasheet("Alfa 1", Hmotnost="100 g")),
        "http://cdn.example/away": (302, {"Location": f"{shop.url}/b.pdf"}, ""),
    }
    for domain in ("one.example", "two.example"):
        shop.pages[f"http://{domain}/p/a"] = product("Alfa 1", found, Hmotnost="1 kg")
        operator.write(f"rules/{domain}.yaml", f"start_urls: http://{domain}/p/a\npace: {{delay: 0}}\n{SITE}")

    first, second = crawl(operator, "one.example"), crawl(operator, "two.example")

    assert first["skipped"] == {"a datasheet was not read: leads to a private address": 2}
    assert second["skipped"]["datasheets that another site's crawl reads"] == 1
    assert {url.split("/")[2] for url in shop.hits} == {"one.example", "two.example", "cdn.example"}
    assert operator.sql("SELECT DISTINCT domain FROM parameter_values WHERE url LIKE '%.pdf'") == [("one.example",)]
