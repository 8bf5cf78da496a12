"""A shop that is built as real ones are, served over HTTPS on loopback."""

import base64
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.operating import Shop

PAGE = """<!doctype html><html lang="cs" class="no-scroll"><head><meta charset="utf-8"><title>{name} | Foto Lom</title>
<link rel="stylesheet" href="/assets/css/main.css?v=3">
<link rel="stylesheet" href="/assets/css/print.css" media="print">
<script>top.document.title = "ran"</script></head>
<body class="consent-open"><div id="app">
<header class="top"><a href="/">Foto Lom</a><nav><ul><li>Nabídka<ul class="submenu">
  <li><a href="/foto/">Fotoaparáty, objektivy, stativy a všechno ostatní příslušenství</a></ul></ul></nav></header>
<main><h1>{name}</h1>
<div class="gallery"><picture><source data-srcset="/img/{code}-small.svg 1x, /img/{code}.svg 2x">
  <img id="photo" class="lazyload" alt="{name}" width="240" height="160"
    src="data:image/gif;base64,{pixel}"></picture>
  <img id="side" class="lazyload" data-src="/img/{code}-bok.svg" src="/img/wait.svg" width="120" height="80" alt="">
  <img id="seal" src="/img/seal" width="20" height="20" alt=""><span class="zoom"></span></div>
<p class="price">Cena: 4 990 Kč</p><button>Do košíku</button><p class="sold-out">Vyprodáno</p>
<div class="filler"></div>
<ul class="tabs" role="tablist">
  <li><a href="#about" role="tab">Popis</a><li><a href="#specs" role="tab">Parametry</a></ul>
<div class="tab-content"><section id="about" class="pane active"><div class="clamped"><p>Lehký přístroj na cesty.</p>
  <p>Vejde se do každé kapsy.</p><p>Vydrží celý den.</p><p>Snímač: <b>{megapixels} Mpx</b></p></div></section>
<section id="specs" class="pane fade"><div class="filler"></div>
  <table><tr><th>Tělo<td>{grams} g<tr><th>Barva<td>černá</table></section></div>
<div class="faq"><button class="q">Míry</button><div class="a"><p>Bok: <span>{millimetres} mm</span></p></div></div>
</main><footer>Foto Lom</footer></div>
<div class="veil"></div>
<div class="consent"><p>Používáme cookies, aby vám web dobře sloužil.</p><button>Souhlasím</button></div>
"""
STYLES = {
    "main.css?v=3": """@import "parts/base.css"; @import url(parts/wide.css) screen and (min-width: 600px);
        .top { position: sticky; top: 0; z-index: 5; height: 90px; background: #234; } .top a { color: #fff; }
        .submenu, .sold-out, .pane:not(.active) { display: none; } .fade { opacity: 0; transition: opacity .2s; }
        .a { max-height: 0; overflow: hidden; visibility: hidden; } .clamped { max-height: 3em; overflow: hidden; }
        .lazyload { opacity: 0; } .gallery { position: relative; } .zoom { position: absolute; inset: 0; }
        .filler { height: 900px; }
        .no-scroll, .consent-open { overflow: hidden !important; height: 100%; }
        .consent-open { position: fixed; width: 100%; }
        .consent-open #app { filter: blur(3px); pointer-events: none; }
        .consent-open::after, .veil { content: ""; position: fixed; inset: 0; z-index: 9; background: #0006; }
        .consent { position: fixed; inset: 30% 20%; z-index: 10; padding: 2em; background: #fff; }""",
    "parts/base.css": """@font-face { font-family: Lom; src: url('../../fonts/lom.ttf?v=1#x') format("truetype"); }
        body { margin: 0; font-family: Lom, serif; } main { padding: 1em; }""",
    "parts/wide.css": "@media (min-width: 700px) { h1 { color: rgb(1, 2, 3); } }",
    "print.css": "main { display: none; }",
}
PIXEL = "R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="
CAMERAS = {"a": ("Zorvex Mini", 160, 30, 20), "b": ("Clonika Z3", 230, 45, 16)}


def _picture(colour):
    circle = f'<circle cx="120" cy="80" r="70" fill="{colour}"/>'
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg" width="240" height="160">{circle}</svg>'
    return 200, {"Content-Type": "image/svg+xml"}, drawing


def _pages():
    pages = {f"/assets/css/{name}": (200, {"Content-Type": "text/css"}, css) for name, css in STYLES.items()}
    pages["/img/seal"] = (200, {"Content-Type": "application/octet-stream"}, base64.b64decode(PIXEL))
    font = min(Path("/usr/share/fonts").rglob("*.ttf"), key=lambda path: path.stat().st_size, default=None)
    if font:
        pages["/assets/fonts/lom.ttf?v=1"] = (200, {"Content-Type": "application/octet-stream"}, font.read_bytes())
    for code, (name, grams, millimetres, megapixels) in CAMERAS.items():
        facts = {"name": name, "grams": grams, "millimetres": millimetres, "megapixels": megapixels}
        pages[f"/foto/{code}"] = PAGE.format(code=code, pixel=PIXEL, **facts)
        pages |= {f"/img/{code}.svg": _picture("teal"), f"/img/{code}-bok.svg": _picture("orange")}
    return pages


@contextmanager
def styled_shop(folder):
    """The shop, and the certificate that a client has to trust."""
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    make = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=shop -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*make.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    shop = Shop()
    shop.socket = context.wrap_socket(shop.socket, server_side=True, do_handshake_on_connect=False)
    shop.url, shop.pages = shop.url.replace("http:", "https:"), _pages()
    with shop:
        yield shop, certificate
