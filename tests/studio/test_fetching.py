"""What the studio will and will not fetch. Names are resolved by a mock that leads only to the test's own servers."""

import gzip
import html
import os
import re
import socket
import ssl
import subprocess
import threading
import time
from types import SimpleNamespace

import pytest

from shopcrawl.base.errors import InputError
from shopcrawl.base.translation import translate
from shopcrawl.studio.fetching import Fetcher, FetchError, RefusedError, download, fetcher, guard
from shopcrawl.studio.fetching.hosts import Turns
from shopcrawl.workspace import Workspace
from tests.operating import Shop, product

LOOPBACK = "127.0.0.1"
PUBLIC = "public-address"
"""Passes the guard as a public address does, and then leads to loopback."""


class Names:
    def __init__(self, *servers):
        self.ports = {server.server_port for server in servers}
        self.addresses = {"obchod.example": [PUBLIC], "cdn.example": [PUBLIC], "intranet.example": [LOOPBACK]}
        self.addresses |= {name: [LOOPBACK] for name in (PUBLIC, LOOPBACK, "localhost", "uvnitr.obchod.example")}
        self.asked = []

    def __call__(self, host, port, *_, **__):
        self.asked.append(host)
        if host not in self.addresses or port not in self.ports:
            raise socket.gaierror("no such name")
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", (address, port)) for address in self.addresses[host]]


@pytest.fixture
def intranet():
    with Shop() as server:
        server.pages["/"] = "tajné"
        yield server


@pytest.fixture(autouse=True)
def names(monkeypatch, shop, intranet):
    names, is_public = Names(shop, intranet), guard.is_public
    monkeypatch.setattr(socket, "getaddrinfo", names)
    monkeypatch.setattr(guard, "is_public", lambda address: address == PUBLIC or is_public(address))
    return names


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    """Nor is a proxy of the machine's used."""
    monkeypatch.setattr(fetcher, "time", SimpleNamespace(monotonic=time.monotonic, sleep=lambda _: None))
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
def fetch(operator, monkeypatch):
    monkeypatch.setattr(fetcher.settings, "DOWNLOAD_DELAY", 0)
    return lambda url: Fetcher(Workspace(operator.root)).page(url)


def at(server, host="obchod.example"):
    return f"http://{host}:{server.server_port}"


def reason(fetch, url, kind=FetchError):
    with pytest.raises(kind) as caught:
        fetch(url)
    return caught.value.reason


def test_addresses_are_told_apart_in_every_form_that_carries_a_private_one():
    private = "127.0.0.1 127.9.9.9 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 224.0.0.1 240.0.0.1"
    private += " :: ::1 fe80::1 fd00::1 fec0::1 ff02::1 ::127.0.0.1 ::ffff:10.1.2.3 64:ff9b::a01:203 2002:a01:203::1"
    public = "172.32.0.1 100.128.0.1 2a00::1 ::ffff:172.32.0.1 64:ff9b::ac20:1"
    assert list(filter(guard.is_public, f"{private} {public}".split())) == public.split()


def test_a_public_page_is_read_through_a_redirect_in_its_own_encoding(fetch, shop):
    headers = {"Content-Type": "text/html; charset=windows-1250", "Content-Encoding": "gzip"}
    shop.pages["/a"] = (302, {"Location": "/b"}, "")
    shop.pages["/b"] = (200, headers, gzip.compress("<h1>Žluťoučký</h1>".encode("cp1250")))
    page = fetch(f"{at(shop)}/a")
    assert (page.url, page.visible.text.strip()) == (f"{at(shop)}/b", "Žluťoučký")


@pytest.mark.parametrize("host", [LOOPBACK, "localhost", "intranet.example"])
def test_a_private_address_is_refused_before_any_request(fetch, intranet, host):
    assert reason(fetch, at(intranet, host), RefusedError) == "private"
    assert not intranet.hits


def test_one_private_address_among_public_ones_is_enough_to_refuse(fetch, shop, names):
    names.addresses["obchod.example"] = [PUBLIC, LOOPBACK]
    assert reason(fetch, at(shop)) == "private"
    assert not shop.hits


def test_a_name_is_resolved_once_for_a_connection_and_checked_anew_for_the_next(fetch, shop, names):
    def robots():
        names.addresses["obchod.example"] = [LOOPBACK]
        return ""

    shop.pages |= {"/robots.txt": robots, "/": "stránka"}
    assert reason(fetch, at(shop)) == "private"
    assert names.asked == ["obchod.example", PUBLIC, "obchod.example"]
    assert list(shop.hits) == ["/robots.txt"]


@pytest.mark.parametrize("way", ["header", "meta", "robots"])
def test_no_redirect_leads_to_a_private_address(fetch, shop, intranet, way):
    redirect = (302, {"Location": f"{intranet.url}/"}, "")
    meta = f'<meta http-equiv="refresh" content="0; url={intranet.url}/">'
    shop.pages |= {"header": {"/": redirect}, "meta": {"/": meta}, "robots": {"/robots.txt": redirect}}[way]
    assert reason(fetch, at(shop), RefusedError) == "private"
    assert not intranet.hits


def test_a_start_url_opens_its_own_host_and_port_and_no_other(fetch, operator, shop, intranet):
    operator.site(shop)
    shop.pages |= {"/a": "stránka", "/pryc": (302, {"Location": intranet.url}, "")}
    assert fetch(f"{shop.url}/a").visible.text.strip() == "stránka"
    for url in (intranet.url, f"{shop.url}/pryc", at(shop, "localhost")):
        assert reason(fetch, url) == "private"
    assert not intranet.hits


def test_a_subdomain_of_a_public_site_opens_no_private_address(fetch, operator, shop):
    operator.write("rules/obchod.example.yaml", f"start_urls: {at(shop)}/\n")
    assert reason(fetch, at(shop, "uvnitr.obchod.example")) == "private"
    assert not shop.hits


def test_only_http_and_https_are_fetched(fetch, shop, tmp_path):
    (tmp_path / "a.html").write_text("tajné", "utf-8")
    for url in ((tmp_path / "a.html").as_uri(), at(shop).replace("http", "ftp"), "data:text/html,a"):
        with pytest.raises(InputError, match="http"):
            fetch(url)
        shop.pages["/"] = (302, {"Location": url}, "")
        assert reason(fetch, at(shop), RefusedError) == "scheme"


def test_a_mirror_serves_its_folder_and_nothing_beside_it(fetch, operator, names):
    folder = operator.root / "data" / "kopie"
    (folder / "foto").mkdir(parents=True)
    operator.write("data/kopie/foto/index.html", "kopie")
    operator.write("data/tajne.html", "tajné")
    (folder / "odkaz.html").symlink_to(folder.parent / "tajne.html")
    operator.write("rules/obchod.example.yaml", "start_urls: https://obchod.example/\nmirror: data/kopie\n")
    assert fetch("https://obchod.example/foto").visible.text.strip() == "kopie"
    for path in ("../tajne.html", "..%2Ftajne.html", "%2e%2e/tajne.html", "odkaz.html", "a%00"):
        assert reason(fetch, f"https://obchod.example/{path}") == "status"
    with pytest.raises(RefusedError):
        Fetcher(Workspace(operator.root)).file("https://cdn.example/a.css", "obchod.example")
    assert not names.asked


@pytest.mark.parametrize(
    ("pages", "expected"),
    [
        ({}, "status"),
        ({"/robots.txt": "User-agent: *\nDisallow: /", "/": "a"}, "robots"),
        ({"/robots.txt": (503, {}, ""), "/": "a"}, "status"),
        ({"/": (302, {"Location": "/"}, "")}, "redirects"),
        ({"/": (200, {"Content-Type": "application/pdf"}, b"%PDF\0")}, "not_html"),
        ({"/": "a" * 2000}, "large"),
        ({"/": (200, {"Content-Encoding": "gzip"}, gzip.compress(b"a" * 2000))}, "large"),
        ({"/": (200, {"Content-Length": 500}, "<h1>Půl")}, "unreachable"),
        ({"/": (200, {"Content-Encoding": "gzip"}, gzip.compress(product("Půl").encode())[:-20])}, "unreachable"),
    ],
)
def test_each_failure_has_its_reason(fetch, shop, monkeypatch, pages, expected):
    monkeypatch.setattr(download, "MAX_BYTES", 1000)
    shop.pages |= pages
    assert reason(fetch, at(shop)) == expected


def test_a_server_that_does_not_answer_is_given_up(fetch, shop, monkeypatch):
    monkeypatch.setattr(fetcher, "PAGE_SECONDS", 0.3)
    released = threading.Event()
    shop.pages["/"] = lambda: str(released.wait())
    assert reason(fetch, at(shop)) == "slow"
    released.set()


def test_teach_says_why_it_refuses_and_opens_no_frame(studio, intranet):
    client = studio.client("operator")
    answer = client.post("/teach/view", json={"url": intranet.url})
    assert "is on a private network" in answer.json()["detail"]
    assert client.get("/teach/frame", params={"url": intranet.url, "digest": "0"}).status_code == answer.status_code
    assert not intranet.hits


def test_a_pages_files_pass_the_same_guard_and_only_those_that_it_names(studio, operator, shop, intranet):
    # Even an address that another site file opens stays closed to this site's pages.
    operator.site(intranet)
    cdn, picture = at(shop, "cdn.example"), (200, {"Content-Type": "image/png"}, "PNG")
    intranet.pages["/a.png"] = picture
    shop.pages |= {"/a.png": picture, "/pryc.png": (302, {"Location": f"{intranet.url}/a.png"}, "")}
    sources = (f"{cdn}/a.png", f"{intranet.url}/a.png", "/pryc.png", "/")
    shop.pages["/"] = "".join(f'<img src="{source}">' for source in sources)
    client = studio.client("operator")
    view = client.post("/teach/view", json={"url": at(shop)}).json()
    frame = client.get("/teach/frame", params={key: view[key] for key in ("url", "digest")})
    assert frame.headers["Content-Security-Policy"].startswith("sandbox allow-same-origin; default-src 'none';")
    proxied = list(map(html.unescape, re.findall('src="(.*?)"', frame.text)))
    assert [client.get(each).status_code for each in proxied] == [200, 404, 404, 404]
    assert client.get(proxied[0].replace("a.png", "b.png")).status_code == 403
    assert not intranet.hits


def test_robots_txt_is_read_as_in_a_crawl(fetch, shop):
    rules = "User-agent: Crawler\nDisallow: /\n\nUser-agent: *\nDisallow: /b"
    shop.pages |= {"/robots.txt": (301, {"Location": f"{at(shop, 'cdn.example')}/r"}, ""), "/r": rules, "/a": "a"}
    assert fetch(f"{at(shop)}/a").visible.text.strip() == "a"
    with pytest.raises(RefusedError) as caught:
        fetch(f"{at(shop)}/b")
    assert translate(caught.value.args[0], "cs").endswith("se nepodařilo stáhnout: zakázáno v robots.txt")


@pytest.mark.parametrize(("pace", "crawl_delay"), [(600, 0), (0, 600)])
def test_a_host_is_asked_at_the_sites_pace_or_its_own(fetch, operator, shop, pace, crawl_delay):
    operator.write("rules/obchod.example.yaml", f"start_urls: {at(shop)}/\npace: {{delay: {pace}}}")
    shop.pages |= {
        "/robots.txt": f"User-agent: *\nCrawl-delay: {crawl_delay}",
        "/": (302, {"Location": "/a"}, ""),
        "/a": "a",
    }
    fetch(at(shop))
    assert reason(fetch, f"{at(shop)}/a", RefusedError) == "busy"
    assert shop.hits["/a"] == 1


def test_turns_are_spaced_and_a_refused_one_is_not_booked():
    now = 0
    turns = Turns(lambda: now)
    assert [turns.take(2, 5) for _ in range(5)] == [0, 2, 4, 6, 6]
    now = 5
    assert turns.take(2, 5) == 1


def test_a_proxy_gets_public_addresses_only(fetch, shop, intranet, monkeypatch):
    monkeypatch.setenv("http_proxy", shop.url)
    shop.pages |= {"http://only-the-proxy-knows.example/": "přes proxy", "/": "přímo"}
    shop.pages["http://only-the-proxy-knows.example/pryc"] = (302, {"Location": intranet.url}, "")
    assert fetch("http://only-the-proxy-knows.example/").visible.text.strip() == "přes proxy"
    private = [intranet.url, at(intranet, "intranet.example"), "http://router/", "http://nas.lan/"]
    for url in (*private, "http://only-the-proxy-knows.example/pryc"):
        assert reason(fetch, url, RefusedError) == "private"
    assert {url.split("/")[2] for url in shop.hits} == {"only-the-proxy-knows.example"}

    monkeypatch.setenv("no_proxy", "obchod.example")
    assert fetch(at(shop)).visible.text.strip() == "přímo"
    monkeypatch.setenv("http_proxy", "socks5://user:secret@localhost")
    with pytest.raises(FetchError, match=r"http_proxy is not of the form http://host:port$"):
        fetch(at(shop, "cdn.example"))
    assert not intranet.hits


def test_https_is_tunnelled_and_only_the_proxy_sees_its_password(fetch, shop, monkeypatch, tmp_path):
    key, certificate, seen = tmp_path / "key.pem", tmp_path / "cert.pem", []
    make = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=x -addext subjectAltName=DNS:tls.example"
    subprocess.run([*make.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)

    class Tunnel(shop.RequestHandlerClass):
        """Plays the far end itself."""

        def do_CONNECT(self):  # noqa: N802
            self.send_response(200)
            self.end_headers()
            with context.wrap_socket(self.connection, server_side=True) as inner:
                Tunnel(inner, self.client_address, self.server)

        def log_request(self, *_):
            seen.append((self.path, self.headers["Proxy-Authorization"]))

    shop.RequestHandlerClass, shop.pages["/"] = Tunnel, "v tunelu"
    monkeypatch.setattr(download, "_tls", lambda: ssl.create_default_context(cafile=certificate))
    monkeypatch.setenv("https_proxy", shop.url.replace("//", "//a:b%40@"))
    assert fetch("https://tls.example/").visible.text.strip() == "v tunelu"
    assert seen[-2:] == [("tls.example:443", "Basic YTpiQA=="), ("/", None)]


def test_without_remote_files_no_host_is_asked_for_them(studio, shop):
    studio.app.state.remote_files = False
    shop.pages["/"] = '<link rel="stylesheet" href="/a.css"><img src="/a.png">'
    client = studio.client("operator")
    view = client.post("/teach/view", json={"url": at(shop)}).json()
    frame = client.get("/teach/frame", params={key: view[key] for key in ("url", "digest")})
    assert [client.get(html.unescape(url)).status_code for url in re.findall('"(/embedded/.*?)"', frame.text)] == [
        404
    ] * 2
    assert set(shop.hits) == {"/robots.txt", "/"}


def test_teach_names_the_cause_in_czech(studio, shop):
    shop.pages["/"] = (200, {"Content-Encoding": "gzip"}, gzip.compress(b"<h1>Konvice")[:-9])
    answer = studio.client("operator", "cs").post("/teach/view", json={"url": at(shop)})
    assert "odpověď nedorazila celá" in answer.json()["detail"]
