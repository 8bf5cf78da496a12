import gzip
from contextlib import suppress
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shopcrawl.base.errors import InputError
from shopcrawl.crawl.sitemap_formats import read_sitemap
from tests.operating import Shop, product

SHOP = "https://shop.example"
A, B = f"{SHOP}/%C4%8Daj?id=1&copy=2", f"{SHOP}/b?x=1&y=2"


def urlset(*locs):
    entries = "".join(f"<url><loc>{loc}</loc><image:loc>{SHOP}/foto</image:loc></url>" for loc in locs)
    return f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</urlset>'


def read(body):
    return read_sitemap(body if isinstance(body, bytes) else body.encode(), f"{SHOP}/map")


CLEAN = urlset(escape(A), escape(B))
FORMS = {
    "clean": CLEAN,
    "bare": urlset(A, escape(B)),
    "entities": urlset(f"&nbsp;{SHOP}/&ccaron;aj?id=1&#38;copy=2", B.replace("&", "&#x26;")),
    "twice": urlset(escape(escape(A)), f"\n <![CDATA[{B}]]>\n"),
    "litter": f"\ufeff\n<?xml version='1.0'?><!-- a & b -->{CLEAN.replace('foto', chr(11))}<br>Warning",
    "utf-16": f"<?xml version='1.0' encoding='UTF-16'?>{CLEAN}".encode("utf-16"),
    "cp1250": f"<?xml version='1.0' encoding='windows-1250'?>{CLEAN.replace('%C4%8D', 'č')}".encode("cp1250"),
    "text": gzip.compress(f"\ufeff{A}\r\n\r\n {B}".encode()),
    "rss": f"<rss><channel><link>{SHOP}</link><item><link>{A}</link></item>"
    f"<item><guid>{B}</guid></item></channel></rss>",
    "atom": f'<feed xmlns="http://www.w3.org/2005/Atom"><link href="/"/><entry><link rel="edit" href="/x"/>'
    f'<link href="{A}"/></entry><entry xml:base="/b"><link rel="alternate" href="?x=1&amp;y=2"/></entry></feed>',
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_addresses(form):
    sitemap = read(FORMS[form])
    assert (list(sitemap.pages), sitemap.is_damaged, sitemap.is_feed) == ([A, B], False, form in ("rss", "atom"))


@pytest.mark.parametrize("body", ["", "Not found", "<html><p>Hello</html>", "<", CLEAN[:-9], b"\x1f\x8b\x08 junk" * 9])
def test_what_is_no_whole_sitemap_is_refused(body):
    with pytest.raises(InputError, match="sitemap"):
        read(body)


def test_damage_in_the_middle_is_admitted():
    assert read(urlset(f"{SHOP}/a<b", B)).is_damaged
    assert read(f"{A}\nFatal error").is_damaged


@given(st.data())
def test_a_cut_or_corrupt_archive_never_gives_other_addresses(data):
    packed = gzip.compress(CLEAN.encode(), mtime=0)
    at = data.draw(st.integers(0, len(packed) - 1))
    with pytest.raises(InputError):
        read(packed[:at])
    with suppress(InputError):
        assert list(read(packed[:at] + bytes([packed[at] ^ 0x55]) + packed[at + 1 :]).pages) == [A, B]


def test_a_sitemap_on_another_host_counts_for_this_site_only_and_its_loss_makes_nothing_gone(operator, shop):
    goods = {f"/p{n}": product(f"P{n}", Hmotnost="1 kg") for n in range(3)}
    with Shop() as cdn:
        shop.pages = goods | {"/": '<a href="/p0">x</a>', "/robots.txt": f"Sitemap: {cdn.url}/index"}
        cdn.pages = {
            "/robots.txt": f"Sitemap: {cdn.url}/its-own",
            "/index": f"<sitemapindex><sitemap><loc>{cdn.url}/map</loc></sitemap></sitemapindex>",
            "/map": f"{shop.url}/p1\n{shop.url}/p2\n{cdn.url}/foreign",
        }
        operator.site(shop)
        operator.crawl()
        assert set(operator.numbers()) == set(goods)

        cdn.pages["/map"] = (403, {}, "")
        assert "a sitemap on another host: HTTP 403" in operator.crawl().stderr
        cdn.pages["/map"] = f"<rss><channel><item><link>{shop.url}/p2</link></item></channel></rss>"
        operator.crawl()
    assert set(operator.numbers()) == set(goods)
    assert set(cdn.hits) == {"/robots.txt", "/index", "/map"}


def test_a_public_site_cannot_point_at_a_private_address(operator, shop):
    # The shop is the proxy too, and so gets every request, for whatever host. Only loopback's names resolve.
    operator.write(
        "patched.py",
        "import socket\nfrom shopcrawl.settings import *\n"
        "def resolve(name):\n"
        "    if name in ('localhost', '127.0.0.1'): return '127.0.0.1'\n"
        "    raise socket.gaierror(name)\n"
        "socket.gethostbyname = resolve\n",
    )
    operator.write("scrapy.cfg", "[settings]\ndefault = patched\n")
    operator.env["http_proxy"] = shop.url
    operator.write("rules/shop.example.yaml", "start_urls: http://shop.example/\npace: {delay: 0}\n")
    local = shop.url.replace("127.0.0.1", "localhost")
    maps = [f"{shop.url}/a", f"{local}/a", "http://intranet/a", "http://cdn.example/away", "http://cdn.example/map"]
    shop.pages = {
        "http://shop.example/robots.txt": "".join(f"Sitemap: {url}\n" for url in maps),
        "http://cdn.example/away": (302, {"Location": f"{local}/a"}, ""),
        "http://cdn.example/map": "http://shop.example/a",
        "http://shop.example/a": "<p>A",
        "http://shop.example/": "<p>Home",
    }
    assert "4 errors: a sitemap on another host: leads to a private" in operator.crawl(domain="shop.example").stderr
    assert shop.hits["http://shop.example/a"]

    shop.pages["http://shop.example/robots.txt"] = (302, {"Location": f"{local}/a"}, "")
    assert "could not be read: leads to a private address" in operator.crawl(domain="shop.example", status=1).stderr
    assert {url.split("/")[2] for url in shop.hits} == {"shop.example", "cdn.example"}
