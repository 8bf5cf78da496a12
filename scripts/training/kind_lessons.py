"""Small generated pages of each kind, since real ones seldom have so few signs. No figure counts them."""

import json
import random
from collections.abc import Iterator

from shopcrawl.extraction.page import Page

_PRODUCTS = ["Mlýnek Drtivo D3", "Konvice Bublava", "Orla K20", "Tričko s kapsou", "Tavin Duo 5 Pro", "Deka"]
_CATEGORIES = ["Konvice", "Mlýnky na kávu", "Novinky", "Notebooky 15", "Výprodej"]
_ARTICLES = [
    "Jak vybrat mlýnek",
    "Co jsme letos zkoušeli v naší kuchyni",
    "Novinky z dílny",
    "O nás",
    "Orla K20 v testu",
]
_SERVICES = ["Nákupní košík", "Kontakt", "Doprava a platba", "Ceník", "Obchodní podmínky"]
_ROWS = [("Příkon", "150 W"), ("Hmotnost", "700 g"), ("Barva", "bílá"), ("Šířka", "12 cm"), ("Objem", "2 l")]
_TEXT = "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor incididunt ut labore. "
_BUY = "<button>Do košíku</button>"


def lessons(count: int = 900) -> Iterator[tuple[Page, bool]]:
    """Each page, and whether it is a product's."""
    chance = random.Random(0)
    writers = (_product, _product, _product, _listing, _article, _service, _event)
    for _ in range(count):
        name, body = (writer := chance.choice(writers))(chance)
        language = "cs"
        if writer is _product and 'class="price"' in body and chance.random() < 0.1:
            language, body = "hu", _price(chance) + "<button>Kosárba</button>"
        html = f"<html lang={language}><title>{name}</title><main><h1>{name}</h1>{body}</main>"
        if body.startswith("<script") and writer is _product and chance.random() < 0.6:
            html = html.replace(f"<h1>{name}</h1>", "").replace(f"<title>{name}", "<title>Obchod")
        path = "zbozi" if "__NEXT_DATA__" in body or chance.random() < 0.8 else ""
        yield Page(html, f"https://shop.example/{path}"), writer is _product


def _product(chance: random.Random) -> tuple[str, str]:
    name, price, rows = chance.choice(_PRODUCTS), _price(chance), _rows(chance.randint(3, 9))
    code, stock = chance.choice(["<p>Kód: D3-200</p>", "<p>EAN: 8590000000015</p>"]), "<p>Skladem</p>"
    gone = chance.choice(["<p>Vyprodáno</p>", "<p>Prodej skončil</p>"])
    markup = _markup({"@type": "Product", "name": name, "offers": chance.choice([None, {"price": 890}])})
    variants = [{"code": f"D3-{n}", "price": 890 + n, "attributes": {"Velikost": str(n)}} for n in (20, 30)]
    own = {"name": name, "slug": "zbozi"} | chance.choice(
        [{"variants": variants}, {"sku": "D3-200", "price": 890, "currency": "CZK"}]
    )
    data = f'<script id="__NEXT_DATA__" type="application/json">{json.dumps({"product": own})}</script>'
    enough = [
        data, data, data + _BUY, gone + _tiles(1),
        price + _BUY, price + stock, price + rows, price + code, "<p>890 Kč</p>" + stock + _BUY, code + rows,
        "<p>Cena na dotaz</p>" + chance.choice([rows, code]), gone + chance.choice([code + rows, markup]),
        markup, markup + price, _rows(20) + chance.choice(["", code]),
    ]  # fmt: skip
    more = [each for each in (rows, code, f"<p>{_TEXT * 3}</p>", _tiles(6)) if chance.random() < 0.2]
    return name, chance.choice(enough) + "".join(more)


def _listing(chance: random.Random) -> tuple[str, str]:
    name, count = chance.choice(_CATEGORIES), chance.choice([2, 3, 6, 12])
    sorting = chance.choice(["<p>Řadit podle</p>", "<p>Řadit: Nejlevnější</p>"])
    tiles = _tiles(count, chance.choice(["", _BUY, f"<p>Skladem</p><p>Kód: B2-100</p>{_BUY}"]))
    whole = _markup({"@type": "Product", "name": name, "offers": {"@type": "AggregateOffer", "lowPrice": 190}})
    each = _markup([{"@type": "Product", "name": f"Hrnec Varnela {n}"} for n in range(count)])
    slider = f"<p>Cena {_price(chance, 'span')} – {_price(chance, 'span')}</p>"
    one = "<p>Řadit: Nejlevnější</p>" + _tiles(1, _BUY)
    return name, chance.choice(
        [tiles, tiles, sorting + tiles, sorting + tiles + whole, tiles + each, slider + sorting + tiles, one]
    )


def _article(chance: random.Random) -> tuple[str, str]:
    aside = chance.choice(["", "", "<p>Dobrý kus seženete i za 890 Kč, pokud nespěcháte.</p>", _tiles(3), _rows(2)])
    return chance.choice(_ARTICLES + _PRODUCTS[:2]), f"<p>{_TEXT * chance.choice([0, 1, 3, 12])}</p>{aside}"


def _service(chance: random.Random) -> tuple[str, str]:
    fees = "".join(f"<tr><td>{way}<td>{_price(chance, 'span')}" for way in ("Kurýr", "Pošta", "Výdejna"))
    if chance.random() < 0.3:
        return chance.choice(["Jak k vám zboží dovezeme", "Jak posíláme"]), f"<table>{fees}</table>"
    total = f"<p>Cena celkem</p>{_price(chance)}<button>Objednat</button>"
    return chance.choice(_SERVICES), chance.choice([f"<table>{fees}</table>", total, "<p>IČO: 12345678</p>"])


def _event(chance: random.Random) -> tuple[str, str]:
    name, button = chance.choice(["Trio Lomoz", "Ples 2031", "Večer při svíčkách"]), "<button>Koupit</button>"
    markup = _markup({"@type": "MusicEvent", "name": name, "startDate": "2031-03-12", "offers": {"price": 250}})
    dated = f"<p>12. 3. 2031 ve 20:00, Brno</p><p>Vstupné: {_price(chance, 'b')}</p>"
    return name, chance.choice([markup + _price(chance), dated, dated + markup]) + chance.choice(["", button, button])


def _price(chance: random.Random, tag: str = "p") -> str:
    return f'<{tag} class="price">{chance.randrange(90, 990)} Kč</{tag}>'


def _rows(count: int) -> str:
    rows = ((f"{label} {'dílu ' * (n // 5)}", value) for n, (label, value) in enumerate((_ROWS * 4)[:count]))
    return f"<h2>Parametry</h2><table>{''.join(f'<tr><th>{label}<td>{value}' for label, value in rows)}</table>"


def _tiles(count: int, rest: str = "") -> str:
    tile = '<div class="tile"><h3><a href="/p/{0}">Hrnec Varnela {0}</a></h3><p class="price">{0}90 Kč</p>{1}</div>'
    return f"<div>{''.join(tile.format(n + 1, rest) for n in range(count))}</div>"


def _markup(things: object) -> str:
    return f'<script type="application/ld+json">{json.dumps(things)}</script>'
