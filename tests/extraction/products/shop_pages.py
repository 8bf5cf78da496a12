"""Small shop pages for the tests of offers and kinds."""

import json

from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.offer import find_offer

NAME = "Mlýnek Drtivka 300"
URL = "https://obchod.example/drtivka-300"
BUY = "<button>Do košíku</button>"


def shop_page(body, *, head="", url=URL, lang="cs", heading=f"<h1>{NAME}</h1>", title=f"{NAME} | Kuchyňka"):
    return Page(
        f"""<html lang="{lang}"><head><title>{title}</title>{head}</head><body>
        <div class="top"><a href="/">Kuchyňka</a> <p>Doprava zdarma nad 2 000 Kč</p></div>
        <div class="content">{heading}{body}</div><footer>Dobírka 39 Kč</footer></body></html>""",
        url,
    )


def offer_of(body, **page):
    return find_offer(shop_page(body, **page))


def json_ld(*things):
    return "".join(f'<script type="application/ld+json">{json.dumps(thing)}</script>' for thing in things)


def product(price="890", *, offer=None, **fields):
    offers = {"@type": "Offer", "price": price, "priceCurrency": "CZK", **(offer or {})}
    return {"@type": "Product", "name": NAME, "offers": offers, **fields}


def tiles(count=4, extra=""):
    boxes = (
        f'<div class="box"><a href="/p{n}">Konvice Bublava {n}</a><b class="price">{n}90 Kč</b>{extra}</div>'
        for n in range(1, count + 1)
    )
    return f"<div>{''.join(boxes)}</div>"
