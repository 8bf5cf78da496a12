import ssl
import subprocess
import sys
from pathlib import Path

import pytest

from tests.operating import Shop, product


def test_no_request_for_a_page_leaves_the_site(operator, shop):
    with Shop() as other:
        away = (302, {"Location": f"{other.url}/x"}, "")
        by_name = other.url.replace("127.0.0.1", "localhost")
        shop.stock(
            {
                "/a": product("A", f'<a href="{other.url}/">x</a><a href="{by_name}/">y</a>', Hmotnost="1 kg"),
                "/away": away,
                "/later": [(503, {}, ""), away],
                "/refresh": f'<meta http-equiv="refresh" content="0; url={by_name}/">',
                "/local": (302, {"Location": f"file://{operator.root}/scrapy.cfg"}, ""),
            }
        )
        shop.pages["/robots.txt"] = f"Sitemap: {shop.url}/map"
        shop.pages["/map"] = f"{other.url}/listed"
        operator.site(shop)

        operator.crawl()
        refusal = operator.shopcrawl("extract", f"{shop.url}/away", status=1).stderr

    assert not other.hits
    assert operator.numbers() == {"/a": 1000}
    assert "leads off the site" in refusal


def test_robots_txt_is_obeyed_under_our_own_name(operator, shop):
    shop.stock({"/a": product("A", Hmotnost="1 kg"), "/tajne": "x"})
    shop.pages["/robots.txt"] = "User-agent: *\nAllow: /\n\nUser-agent: shopcrawl\nDisallow: /tajne"
    operator.site(shop)

    operator.crawl()

    assert set(shop.hits) == {"/", "/robots.txt", "/a"}
    assert [agent.split("/")[0] for agent in shop.agents] == ["shopcrawl"]


def test_a_failing_robots_txt_means_stay_out(operator, shop):
    shop.stock({"/a": product("A", Hmotnost="1 kg"), "/robots.txt": (503, {}, "")})
    operator.site(shop)

    assert "robots.txt could not be read: HTTP 503" in operator.crawl(status=1).stderr
    assert set(shop.hits) == {"/robots.txt"}


@pytest.mark.parametrize("throttle", [0, 1])
def test_crawl_delay_is_obeyed(operator, shop, throttle):
    shop.stock({f"/{n}": "x" for n in range(8)} | {"/robots.txt": "User-agent: *\nCrawl-delay: 0.5"})
    operator.site(shop)

    log = operator.crawl("-s", f"AUTOTHROTTLE_ENABLED={throttle}", "-L", "INFO").stderr

    assert "robots.txt asks for 0.5 s between requests" in log
    # Eight pauses follow the home page. A busy machine only lengthens them, but may log the first request late.
    assert shop.log[-1][2] - shop.log[1][2] > 3


def test_certificates_are_verified(operator, tmp_path):
    key = tmp_path / "key.pem"
    make = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=127.0.0.1"]
    make += ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*make, "-keyout", key, "-out", tmp_path / "cert.pem"], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert.pem", key)
    shop = Shop()
    shop.socket, shop.url = context.wrap_socket(shop.socket, server_side=True), shop.url.replace("http", "https")
    shop.stock({"/a": product("A", Hmotnost="1 kg")})
    operator.site(shop)

    with shop:
        assert "certificate" in operator.crawl(status=1).stderr
        assert not shop.hits
        operator.crawl("-s", "DOWNLOAD_VERIFY_CERTIFICATES=0")

    assert operator.numbers() == {"/a": 1000}


AUDITED_CRAWL = """
import sys
def report(event, args):
    if event == "socket.bind":
        print(event, args[1][0])
sys.addaudithook(report)
from scrapy.cmdline import execute
execute(["scrapy", "crawl", "localhost", "-s", "DOWNLOAD_DELAY=0"])
"""


@pytest.mark.parametrize("setting", ["ROBOTSTXT_OBEY", "AUTOTHROTTLE_ENABLED"])
def test_politeness_is_on(operator, setting):
    assert operator.run("scrapy", "settings", "--getbool", setting).stdout.strip() == "True"


def test_no_port_is_opened_and_a_cookie_downloads_no_suffix_list(operator, shop):
    shop.stock({"/a": (200, {"Set-Cookie": "id=1; Domain=localhost"}, '<a href="/b">b</a>')})
    operator.write("rules/localhost.yaml", f"start_urls: http://localhost:{shop.server_port}/\npace: {{delay: 0}}")
    operator.env["TLDEXTRACT_CACHE"] = str(operator.root / "cache")
    # Were the list asked for, the request would end at the shop.
    operator.env |= {"https_proxy": shop.url}

    events = operator.run(Path(sys.executable).name, "-c", AUDITED_CRAWL).stdout.splitlines()

    assert shop.hits["/b"]
    assert set(events) <= {"socket.bind ::1"}  # Importing urllib3 tries whether IPv6 works, and does not listen.
    assert not shop.tunnels
