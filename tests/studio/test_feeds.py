import re

from shopcrawl.extraction.sites.feed import Feed

PRICE_LIST = "".join(f"Zorvex {n}50B;{n}50B;{n}290;{n},5\n" for n in range(1, 6)).encode()
FEED = "<SHOP><SHOPITEM><ITEM_ID>A1</ITEM_ID><PRODUCTNAME>Vrtačka</PRODUCTNAME></SHOPITEM></SHOP>"


def test_an_uploaded_price_list_has_its_columns_confirmed(studio):
    client = studio.client(language="cs")
    page = client.submit("/feeds", files={"file": ("Ceník Zorvex.csv", PRICE_LIST)})
    assert page.url.path == "/feeds/cenik-zorvex.feed/columns"
    assert "jen odhad" in page.text
    assert "Zorvex 150B" in page.text
    assert not studio.workspace.site("cenik-zorvex.feed").file.feed.confirmed

    fields = {"role0": "name", "role1": "skip", "role2": "price", "role3": "parameter", "title3": "Hmotnost (kg)"}
    refused = client.submit(page.url.path, first_row="1", **fields)
    assert (refused.status_code, "jeden ze sloupců musí být" in refused.text) == (400, True)
    client.submit(page.url.path, first_row="1", brand="Zorvex", **fields | {"role1": "mpn"})
    saved = Feed(path="data/feeds/cenik-zorvex.feed", brand="Zorvex", columns=["name", "mpn", "price", "Hmotnost (kg)"])
    assert studio.workspace.site("cenik-zorvex.feed").file.feed.model_dump() == saved.model_dump()

    for upload, name, cause in [
        (b"<html>500</html>", "cenik-zorvex.feed", "webová stránka"),
        (PRICE_LIST, "", "jiný feed"),
    ]:
        assert cause in client.submit("/feeds", name=name, files={"file": ("Ceník Zorvex.csv", upload)}).text
    assert (studio.root / saved.path).read_bytes() == PRICE_LIST


def test_only_a_manager_adds_an_address_and_sees_it(studio, shop):
    shop.pages["/feed?key=tajne"] = FEED
    fields = {"url": f"{shop.url}/feed?key=tajne", "name": "Dodavatel"}
    assert studio.client("operator").submit("/feeds", **fields).status_code == 403
    assert not shop.hits

    assert studio.client().submit("/feeds", **fields).url.path == "/sites/dodavatel.feed"

    assert studio.workspace.site("dodavatel.feed").file.feed.url == fields["url"]
    assert 'name="render"' not in studio.client().get("/sites/dodavatel.feed/settings").text
    studio.client().submit(
        "/sites/dodavatel.feed/settings", start_urls="https://dodavatel.feed/", schedule="30 2 * * *"
    )
    assert studio.workspace.site("dodavatel.feed").file.schedule.cron == "30 2 * * *"
    for path in ("/sites", "/sites/dodavatel.feed", "/teach"):
        page = studio.client("operator").get(path)
        assert (page.status_code, "tajne" in page.text) == (200, False)


def test_review_shows_an_entry_with_its_value_marked(studio, operator):
    operator.write("a.csv", "Kód;Název;Hmotnost\nA/1;Pila <script>;1,250 kg\n")
    operator.shopcrawl("add-feed", "a.csv")
    operator.crawl(domain="a.feed")
    [question] = operator.json("review")

    page = studio.client().get("/review/source", params={"url": question["url"], "parameter": "weight"}).text

    assert "Pila &lt;script&gt;" in page
    assert re.search(r"shopcrawl-value[^>]*>1,250 kg", page)
    assert "A supplier&#39;s feed" in studio.client().get("/sites/a.feed").text
