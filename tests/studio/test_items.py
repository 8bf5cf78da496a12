"""A page with variants, from a real crawl to the export, the API and the screens."""

import csv
import html
import json
import re

from tests.shop.goods import ean

COLORS = {"černá": ean(11), "červená": ean(13)}


def tent(shown="černá"):
    offer = {"price": 890, "priceCurrency": "CZK"}
    variants = [
        {"@type": "Product", "sku": f"ST-{number}", "color": color, "gtin13": gtin, "offers": offer}
        for number, (color, gtin) in enumerate(COLORS.items())
    ]
    group = json.dumps({"@type": "ProductGroup", "name": "Stan Zorvex", "hasVariant": variants})
    return f"""<html lang="cs"><meta charset="utf-8"><title>Stan Zorvex</title>
    <script type="application/ld+json">{group}</script><h1>Stan Zorvex</h1><p class="price">890 Kč</p>
    <p>Kód: ST-{list(COLORS).index(shown)}</p><button>Do košíku</button><h2>Parametry</h2>
    <table><tr><th>Barva<td>{shown}<tr><th>Hmotnost<td>0,8 kg<tr><th>Materiál<td>nylon</table>"""


def test_a_red_variant_is_not_exported_as_black(operator, shop, studio):
    url = f"{shop.url}/stan"
    operator.write("data/catalog.yaml", "parameters:\n  color: {name: Barva}\n  material: {name: Materiál}\n")
    operator.write("rules/127.0.0.1.yaml", f"start_urls: [{url}]\npace: {{delay: 0}}\n")
    rows = [f"ean;Stan Zorvex;{COLORS['červená']};", f"either;Stan Zorvex;;{url}", f"black;Stan Zorvex černý;;{url}"]
    operator.write("own.csv", "\n".join(["code;name;ean;url", *rows]))
    operator.shopcrawl("import", "own.csv")
    # The second crawl finds the page unchanged.
    for shown in ("černá", "černá", "červená"):
        shop.pages["/stan"] = tent(shown)
        operator.crawl()
        assert operator.sql("SELECT text FROM parameter_values WHERE parameter = 'color'") == [(shown,)]
        # The buy button tells the stock of the shown variant alone.
        seen = "SELECT COUNT(DISTINCT seen_at) FROM shopcrawl_item_values WHERE parameter <> 'availability'"
        assert operator.sql(seen) == [(1,)]
    operator.shopcrawl("reextract", "127.0.0.1")
    operator.shopcrawl("export", "--format", "csv", "--output", "out.csv")
    exported = csv.DictReader(operator.read("out.csv").lstrip("\ufeff").splitlines(), delimiter=";")
    assert {row["code"]: (row["Barva"], row["Materiál"]) for row in exported} == {
        "ean": ("červená", "nylon"),
        "either": ("", "nylon"),
        "black": ("černá", "nylon"),
    }

    client, token = studio.client(language="cs"), {"Authorization": f"Bearer {studio.token()}"}
    listed = client.get("/api/values?parameter=color&items=true", headers=token).json()["items"]
    assert [(each["text"], each["item"]["shown"]) for each in listed] == [("černá", False), ("červená", True)]
    [link] = re.findall(r'href="(/products/page[^"#]*)#value-color"', client.get("/products/product?code=black").text)
    screen = client.get(html.unescape(link)).text
    assert "Varianty a modely (2)" in screen and "<strong>černá</strong>" in screen
    assert client.get(html.unescape(re.search(r'<iframe[^>]* src="([^"#]*)', screen)[1])).status_code == 200
    assert "<strong>červená</strong>" in client.get("/products/page", params={"url": url}).text
    assert client.get("/products/page", params={"url": url, "item": "modrá"}).status_code == 404
    assert client.get("/products?of=pages").text.count("/products/page?") == 1

    operator.write("own.csv", f"code;name;ean;url\nother;Stan Zorvex červený;{ean(14)};{url}")
    operator.shopcrawl("import", "own.csv")
    queue = client.get("/review").text
    assert "Varianta nebo model na stránce: <strong>červená</strong>" in queue
    assert client.get(html.unescape(re.search(r'href="(/review/source[^"#]*)', queue)[1])).status_code == 200
