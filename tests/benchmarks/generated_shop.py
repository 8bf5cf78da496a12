"""A shop of any size on loopback, whose pages are made on request and have the bulk of real ones."""

import json
import random
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PER_LISTING = 40
WORDS = [
    "kvalitní",
    "odolný",
    "lehký",
    "výkonný",
    "displej",
    "baterie",
    "nabíjení",
    "materiál",
    "provedení",
    "snadno",
    "použití",
    "každý",
    "den",
]
MENU = "".join(f'<li class="menu-item"><a href="/seznam/0#{n}"><span>Kategorie {n}</span></a></li>' for n in range(150))
FOOTER = "".join(f'<li><a href="https://other.example/{n}">Informace {n}</a></li>' for n in range(30))
SCRIPT = "<script>" + "window.layer.push({event: 'view', list: [1, 2, 3]});" * 400 + "</script>"


def framed(title, body):
    return (
        f'<!doctype html><html lang="cs"><head><meta charset="utf-8"><title>{title} | Obchod</title>{SCRIPT}</head>'
        f"<body><header><nav><ul>{MENU}</ul></nav></header><main>{body}</main><footer><ul>{FOOTER}</ul></footer>"
    )


def tile(number):
    price = f'<span class="price">{1000 + number % 900} Kč</span>'
    return f'<div class="tile"><a href="/zbozi/{number}"><img src="/{number}.jpg"> Přístroj {number}</a>{price}</div>'


def product(number, size):
    dice = random.Random(number)
    name, price = f"Přístroj {number}", 1000 + number % 900
    rows = {"Hmotnost": f"{dice.randint(100, 999)} g", "Šířka": f"{dice.randint(5, 30)},5 cm", "Záruka": "24 měsíců"}
    rows |= {f"Vlastnost {word}": dice.choice(WORDS) for word in WORDS}
    table = "".join(f"<tr><th>{label}</th><td>{value}</td></tr>" for label, value in rows.items())
    text = "".join(f"<p>{' '.join(dice.choices(WORDS, k=60))}.</p>" for _ in range(6))
    offer = {"@type": "Offer", "price": price, "priceCurrency": "CZK", "availability": "https://schema.org/InStock"}
    markup = {"@context": "https://schema.org", "@type": "Product", "name": name, "sku": f"P{number}", "offers": offer}
    return framed(
        name,
        f'<script type="application/ld+json">{json.dumps(markup)}</script><h1>{name}</h1>'
        f'<div class="price">{price} Kč</div><p>Skladem</p><button>Do košíku</button>{text}<table>{table}</table>'
        f"<h2>Související zboží</h2>{''.join(tile(dice.randrange(size)) for _ in range(8))}",
    )


def listing(number, size):
    last = min((number + 1) * PER_LISTING, size)
    onward = f'<a href="/seznam/{number + 1}">Další</a>' * (last < size)
    return framed("Zboží", f"<h1>Zboží</h1>{''.join(map(tile, range(number * PER_LISTING, last)))}{onward}")


class GeneratedShop(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, size, host="127.0.0.1"):
        super().__init__((host, 0), _Handler)
        self.size, self.url = size, f"http://{host}:{self.server_port}/seznam/0"
        self.hits = 0
        threading.Thread(target=self.serve_forever, args=[0.2], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.server.hits += 1
        kind, _, number = self.path[1:].partition("/")
        make = {"zbozi": product, "seznam": listing}.get(kind)
        body = make(int(number), self.server.size).encode() if make else b""
        self.send_response(200 if make else 404)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
