import html
import re

import pytest

from shopcrawl.shop.formats.exporting import FORMATS

SCRIPT = "<img src=x onerror=alert(1)>"


def listed(client, **asked):
    reply = client.get("/products", params=asked)
    assert reply.status_code == 200
    return [html.unescape(name) for name in re.findall(r'href="/products/(?:product|page)\?[^"]*">([^<]*)', reply.text)]


def plain(reply):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", reply.text)).split())


def upload(client, text, name="zbozi.csv", path="/products/import"):
    return client.submit(path, files={"file": (name, text if isinstance(text, bytes) else text.encode())})


def test_a_category_shows_its_subtree_and_is_filtered_by_its_parameters(sample_studio):
    client = sample_studio.client("operator")
    assert len(listed(client)) == len(listed(client, category="cameras")) == 9
    assert listed(client, category="dslrs") == ["Zorvex Z100", "Zorvex Z300", "Jasnar Ateliér A8"]
    assert listed(client, category="dslrs", **{"max.weight": "0,5 kg"}) == ["Zorvex Z100"]
    assert listed(client, **{"min.weight": "500", "max.weight": "1 kg"}) == ["Zorvex Z300"]
    assert listed(client, **{"is.brand": "jasnar"}) == ["Jasnar Výlet", "Jasnar Ateliér A8"]
    assert "min.optical_zoom" in client.get("/products?category=compacts").text
    assert "min.optical_zoom" not in client.get("/products?category=dslrs").text
    assert "min.water_column" not in client.get("/products?category=tents").text  # The shop sells no tents.
    assert "min.water_column" in client.get("/products?category=tents&of=pages").text
    assert client.get("/products?category=boats").status_code == 404


def test_every_choice_that_the_form_offers_can_be_searched(sample_studio):
    client = sample_studio.client()
    form = client.get("/products?category=cameras&of=pages").text
    found = {
        (name, value): len(listed(client, category="cameras", of="pages", **{name: value}))
        for name, options in re.findall(r'<select name="([^"]+)"(.*?)</select>', form, re.DOTALL)
        for value in re.findall(r'value="([^"]+)"', options)
    }
    assert all(found[each] for each in [("is.wifi", "yes"), ("is.wifi", "no"), ("is.availability", "InStock")])
    assert found["is.color", "černá"]
    assert listed(client, of="pages", q="foto.example mini", **{"max.price": "4 000 Kč"}) == ["Zorvex Mini 10"]


@pytest.mark.parametrize("typed", ["lehký", "3 litry", "<5", "1.250 kg", "\0", "9" * 500])
def test_a_filter_that_cannot_be_read_is_marked_and_shows_no_products(sample_studio, typed):
    reply = sample_studio.client().get("/products", params={"max.weight": typed})
    assert reply.status_code == 400
    assert 'id="error-weight"' in reply.text
    assert "Zorvex" not in reply.text


def test_a_product_shows_each_values_sources_and_history(sample_studio):
    client = sample_studio.client()
    reply = client.get("/products/product?code=F-104")
    row = reply.text.split('id="value-weight"')[1].split("</tr>")[0]
    assert all(each in row for each in ("312 g", "elektro.example", "foto.example", "decided in review", "demo"))
    link = html.unescape(re.search(r'href="(/products/page[^"#]*)', row)[1])
    assert "F-104 Zorvex Cesta 30" in plain(client.get(link))
    assert "Záruka 2 roky" in plain(reply)
    assert client.get("/products/product?code=none").status_code == 404
    assert client.get("/products/page?url=https://foto.example/none").status_code == 404


def test_an_import_tells_what_it_did_and_which_rows_are_faulty(studio):
    client = studio.client()
    assert "No products yet" in client.get("/products").text
    refused = upload(client, "Kód;Název\nA;Stan\nA;Spacák\n")
    assert refused.status_code == 400
    assert re.search(r"Nothing was imported\. zbozi\.csv.*3.*2 has the code 'A' too", plain(refused))
    assert upload(client, b"").status_code == 400
    assert listed(client) == []

    done = plain(upload(client, f"Kód;Název;EAN\nA/1;Čajová konvice;123\nB;{SCRIPT};\n".encode("cp1250")))
    assert "2 new, 0 changed" in done
    assert re.search(r"2: left blank: the EAN 123", done)
    assert listed(client) == ["Čajová konvice", SCRIPT]
    assert "Čajová konvice" in client.get("/products/product", params={"code": "A/1"}).text
    assert SCRIPT not in client.get("/products/product?code=B").text
    assert upload(studio.client("operator"), "Kód;Název\nC;Stan\n").status_code == 403


def test_pages_hold_each_product_once(studio):
    client = studio.client()
    upload(client, "Kód;Název;Hmotnost\n" + "".join(f"K{n};Stan {n};{1 + n % 2} kg\n" for n in range(120)))
    pages = [listed(client, page=page, **{"min.weight": "1 kg"}) for page in (1, 2, 3)]
    assert list(map(len, pages)) == [50, 50, 20]
    assert len({name for page in pages for name in page}) == 120
    assert listed(client, page=10**30) == listed(client, page=3)
    assert "min.weight=1+kg&amp;page=2" in client.get("/products?min.weight=1+kg").text


def test_every_format_is_downloaded_and_warnings_come_first(sample_studio):
    client = sample_studio.client("operator")
    warned = set()
    for each in FORMATS:
        reply = client.submit("/products/export", format=each)
        if link := re.search(rb'href="(/products/export/[^"]+)"', reply.content):
            warned.add(each)
            reply = client.get(link[1].decode())
        assert reply.headers["content-disposition"].startswith("attachment")
        assert reply.content.startswith(b"PK") if each == "xlsx" else b"F-104" in reply.content
    assert "woocommerce" in warned
    assert "csv" not in warned
    assert client.submit("/products/export", format="pdf").status_code == 400
    assert sample_studio.client("manager").get("/products/export/products.csv").status_code == 404


def test_parameters_are_added_to_an_uploaded_feed(sample_studio):
    client = sample_studio.client()
    feed = "<SHOP><SHOPITEM><ITEM_ID>F-104</ITEM_ID><PRODUCTNAME>Cesta</PRODUCTNAME></SHOPITEM></SHOP>"
    upload(client, feed, "feed.xml", "/products/feed")
    assert "312 g" in client.get("/products/export/feed.xml").text
    broken = upload(client, feed[:-3], "muj.xml", "/products/feed")
    assert broken.status_code == 400
    assert "muj.xml" in broken.text


def test_without_an_import_the_crawled_products_are_shown_and_exported(studio, operator, shop):
    from tests.operating import product

    shop.stock({"/a": product("Stan Alfa", Hmotnost="1,2 kg"), "/b": product("Stan Beta", Hmotnost="400 g")})
    operator.site(shop)
    operator.crawl()
    client = studio.client()
    assert listed(client, **{"max.weight": "0,5 kg"}) == ["Stan Beta"]
    assert listed(client, q="ALFA") == ["Stan Alfa"]
    assert "Stan Alfa" in client.submit("/products/export", format="csv").text
    assert client.submit("/products/export", format="shoptet").status_code == 400


@pytest.mark.parametrize("has_scripts", [True, False])
def test_filtering_in_a_browser(sample_studio, browse, has_scripts):
    page = browse(sample_studio, "operator", java_script_enabled=has_scripts)
    page.goto("/products")
    page.get_by_role("link", name="Fotoaparáty").click()
    page.get_by_role("link", name="Zrcadlovky").click()
    page.get_by_label("Hmotnost do").fill("0,5 kg")
    page.get_by_role("button", name="Filtrovat").click()
    page.wait_for_url("**/*max.weight=0*")
    assert page.locator("tbody a").all_inner_texts() == ["Zorvex Z100"]
    assert page.get_by_label("Hmotnost do").input_value() == "0,5 kg"
    if has_scripts:
        page.keyboard.press("j")
        page.keyboard.press("Enter")
    else:
        page.locator("tbody a").click()
    page.wait_for_url("**/product?code=F-201")
    assert "470 g" in page.locator("#value-weight").inner_text()
