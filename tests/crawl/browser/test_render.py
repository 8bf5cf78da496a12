import gzip
import json
import shutil
import socket

import pytest
from scrapy.settings import Settings

from shopcrawl.base.errors import InputError
from shopcrawl.crawl.browser import chromium
from shopcrawl.crawl.browser.resources import is_public
from shopcrawl.studio.fetching import Fetcher
from shopcrawl.workspace import Workspace
from tests.operating import Shop

needs_chromium = pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not installed")
RULES = "render: true\nrules:\n  weight: {label: Hmotnost}\n"
SCRIPT = {"Content-Type": "text/javascript"}
APP = """
fetch('/api' + location.pathname).then(reply => reply.json()).then(item => setTimeout(() => {
    document.body.innerHTML = `<h1>${item.name}</h1><table><tr><th>Hmotnost</th><td>${item.weight}</td></tr></table>`
}, 100))
"""
SHELL = '<html lang="cs"><title>Obchod</title><body>Načítám…<script src="/app.js"></script>'


def data(name, weight):
    return 200, {"Content-Type": "application/json"}, json.dumps({"name": name, "weight": weight})


def script(code):
    return f"<html><title>Obchod</title><body><p>Stránka</p><script>{code}</script>"


def shown(weight):
    return f"document.body.innerHTML = `<h1>Foto</h1><table><tr><th>Hmotnost</th><td>${{{weight}}} g</td></tr></table>`"


@pytest.fixture
def app(shop):
    shop.pages |= {
        "/app.js": (200, SCRIPT | {"Content-Encoding": "gzip"}, gzip.compress(APP.encode())),
        "/a": (200, {"ETag": '"shell"'}, SHELL),
        "/api/a": data("Zorvex Žula", "1,2 kg"),
    }
    return shop


@needs_chromium
def test_learn_extract_and_the_crawl_see_the_same_rendered_page(operator, app):
    app.pages |= {
        "/": script("document.body.innerHTML = ['a', 'stara', 'neni', 'c'].map(p => `<a href=/${p}>x</a>`).join('')"),
        "/robots.txt": (200, {"Content-Type": "text/html"}, f"Sitemap: {app.url}/mapa"),
        "/mapa": (200, {"Content-Type": "text/html"}, f"<urlset><url><loc>{app.url}/d</loc></url></urlset>"),
        "/stara": script("location.replace('/b')"),
        "/b": SHELL,
        "/api/b": (302, {"Location": "/api/v2/b"}, ""),
        "/api/v2/b": data("Clonika", "300 g"),
        "/c": (200, {"Content-Type": "text/html; charset=windows-1250"}, SHELL.encode("cp1250")),
        "/api/c": [(429, {"Retry-After": "1"}, ""), data("Jasnar", "450 g")],
        "/d": (200, {"Set-Cookie": "w=700"}, script(shown("document.cookie.split('w=')[1]"))),
    }
    operator.site(app, "render: true\n")
    operator.shopcrawl("learn", f"{app.url}/a", "weight=1,2 kg")
    app.hits.clear()
    assert "1200" in operator.shopcrawl("extract", f"{app.url}/a").stdout
    assert app.hits["/a"] == 1
    app.hits.clear()
    done = operator.crawl("-s", "CONCURRENT_REQUESTS_PER_DOMAIN=1")
    assert operator.numbers() == {"/a": 1200, "/b": 300, "/c": 450, "/d": 700}
    assert "HTTP 404" in done.stderr
    assert [app.hits[path] for path in ("/", "/a", "/stara", "/b", "/d", "/app.js")] == [1] * 6
    [agent] = app.agents
    assert agent.startswith("shopcrawl/")

    app.pages["/api/a"] = data("Zorvex Žula", "1,3 kg")
    operator.crawl("-a", f"url={app.url}/a")
    assert operator.numbers()["/a"] == 1300


@needs_chromium
def test_the_studio_downloads_a_rendered_page_once_and_keeps_its_cookies(operator, shop, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    cookies = shown("document.cookie.split('; ').sort().join(' ')")
    shop.pages |= {
        "/vstup": (302, {"Location": "/a", "Set-Cookie": "a=1"}, ""),
        "/a": (200, {"Set-Cookie": "b=2", "Content-Encoding": "gzip"}, gzip.compress(script(cookies).encode())),
        "/stara": script("location.replace('/b')"),
        "/b": script(shown("300")),
    }
    operator.site(shop, "render: true\n")
    fetcher = Fetcher(Workspace(operator.root))

    assert "<td>a=1 b=2 g</td>" in fetcher.page(f"{shop.url}/vstup").html
    assert "<td>300 g</td>" in fetcher.page(f"{shop.url}/stara").html
    assert [shop.hits[path] for path in ("/vstup", "/a", "/stara", "/b")] == [1] * 4


@needs_chromium
def test_the_browser_stays_on_the_site_and_a_page_that_hangs_stops_no_other(operator, app):
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        other = f"127.0.0.1:{tcp.getsockname()[1]}"
        reaching = f"""
            <link rel=stylesheet href=/styl.css><link rel=preconnect href=http://{other}><img src=/foto.jpg>
            <iframe src=http://{other}/></iframe><script src=http://{other}/x.js></script><script>
            for (const url of ['http://{other}/', '/odskok', '/tajne']) fetch(url)
            new WebSocket('ws://{other}/'); window.open('http://{other}/'); navigator.sendBeacon('http://{other}/')
            new Worker(URL.createObjectURL(new Blob(["fetch('http://{other}/')"])))
            const peer = new RTCPeerConnection({{iceServers: [{{urls: 'stun:127.0.0.1:{udp.getsockname()[1]}'}}]}})
            peer.createDataChannel('x'); peer.setLocalDescription(); alert('Ahoj'); {shown(500)}</script>"""
        app.pages |= {
            "/": "".join(f"<a href=/{path}>x</a>" for path in ("a", "b", "pryc", "ven", "smycka", "obri", "pul")),
            "/robots.txt": (200, {"Content-Type": "text/plain"}, "User-agent: *\nDisallow: /tajne"),
            "/b": f"<title>Foto</title><body>{reaching}",
            "/odskok": (302, {"Location": f"http://{other}/"}, ""),
            "/pryc": (302, {"Location": f"http://{other}/"}, ""),
            "/ven": script(f"location.href = 'http://{other}/ven'"),
            "/pul": SHELL,
            "/api/pul": (200, {"Content-Encoding": "gzip"}, gzip.compress(data("Půl", "1 g")[2].encode())[:-9]),
            "/smycka": script("while (true) {}"),
            "/obri": script("document.body.textContent = 'x '.repeat(1e5)"),
        }
        operator.site(app, RULES)
        done = operator.crawl("-s", "DOWNLOAD_TIMEOUT=12", "-s", "RETRY_TIMES=0", "-s", "DOWNLOAD_MAXSIZE=100000")
        for listener, receive in ((tcp, tcp.accept), (udp, lambda: udp.recv(1))):
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                receive()
    assert operator.numbers() == {"/a": 1200, "/b": 500}
    assert "the answer broke off" in done.stderr
    assert not {"/tajne", "/foto.jpg", "/styl.css"} & set(app.hits)
    for words in ("2 skipped: leads off the site", "did not finish in time", "larger than", "robots.txt forbids"):
        assert words in done.stderr


@needs_chromium
def test_a_script_may_come_from_a_public_host(operator, app):
    # No test may reach a public address, so loopback passes for one.
    patch = (
        "from shopcrawl.crawl.browser import resources\nresources.is_public = lambda address: address == '127.0.0.1'"
    )
    operator.write("patched.py", f"from shopcrawl.settings import *\n{patch}\n")
    operator.write("scrapy.cfg", "[settings]\ndefault = patched\n")
    with Shop() as cdn:
        cdn.pages["/app.js"] = app.pages.pop("/app.js")
        app.pages["/a"] = SHELL.replace("/app.js", f"{cdn.url}/app.js")
        operator.site(app, RULES)
        operator.crawl("-a", f"url={app.url}/a")
    assert operator.numbers() == {"/a": 1200}


@needs_chromium
def test_a_mirror_is_rendered_too(operator):
    (operator.root / "kopie").mkdir()
    operator.write("kopie/index.html", SHELL)
    operator.write("kopie/app.js", shown(250))
    operator.write("rules/foto.example.yaml", f"start_urls: [https://foto.example/]\nmirror: kopie\n{RULES}")
    operator.crawl(domain="foto.example")
    assert operator.numbers() == {"/": 250}


def test_private_addresses_are_told_from_public_ones():
    assert not any(map(is_public, ["127.0.0.1", "10.1.2.3", "192.168.0.1", "169.254.0.1", "100.64.0.1", "::1"]))
    assert is_public("77.75.0.1")


def test_what_is_missing_is_named_with_its_remedy(operator, shop, monkeypatch):
    operator.site(shop, RULES)
    operator.env["SHOPCRAWL_CHROMIUM"] = "/neni/chromium"
    assert "/neni/chromium, which is no program" in operator.crawl(status=1).stderr
    assert "which is no program" in operator.shopcrawl("extract", shop.url, status=1).stderr
    monkeypatch.setenv("PATH", "")
    with pytest.raises(InputError, match="apt install chromium"):
        chromium.browser_settings(Settings())
    monkeypatch.setattr(chromium, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"pip install 'shopcrawl\[render\]'"):
        chromium.browser_settings(Settings())
