"""Neither a site file's pattern nor a taught rule makes a tip's values those of a product that is gone."""

import pytest

from shopcrawl.extraction.sites.steps import read_page
from shopcrawl.workspace import Workspace

OFFER = '<p class="price">{price} Kč</p><p>Hmotnost: {weight} kg</p><button>Do košíku</button>'
TIP = f'<div><h3><a href="/p/konvice-bublava">Konvice Bublava</a></h3>{OFFER.format(price=1290, weight=2)}</div>'
RULES = "rules:\n  price: {element: p.price}\n  weight: {label: Hmotnost}\n"


@pytest.mark.parametrize("settings", ["products: /p/\n", RULES, f"products: /p/\n{RULES}"])
def test_a_tip_gives_no_value(operator, settings):
    operator.write("rules/shop.example.yaml", f"start_urls: [https://shop.example/]\n{settings}")
    site = Workspace(operator.root).site("shop.example")

    def read(body):
        reading = read_page(
            site, site.page(f'<html lang="cs"><main>{body}</main>', "https://shop.example/p/drtivka-300")
        )
        found = {key: reading.values[key][0] for key in ("price", "weight") if key in reading.values}
        return reading.kind == "product", {key: each.text for key, each in found.items() if each.relevance >= 0.5}

    assert read(f"<h1>Produkt nenalezen</h1>{TIP}") == (False, {})
    assert read(f"<h1>Tady nic není</h1>{TIP}") == (False, {})
    assert read(f"<h1>Drtivka 300</h1><p>Již není v prodeji</p>{TIP}") == (True, {})
    assert read(f"<h1>Drtivka 300</h1>{OFFER.format(price=890, weight=1)}{TIP}")[1]["price"] == "890 Kč"
