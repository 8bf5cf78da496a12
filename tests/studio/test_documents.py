"""PDFs and a page's items in the studio."""

import html
import re

from tests.datasheets import BROKEN, datasheet, served
from tests.operating import wait_until

SHEET = datasheet("Alfa 1", Hmotnost="100 g", Bok="30 mm")
URL = "https://dodavatel.local/list%20a.pdf"


def upload(client, name, **files):
    return client.submit("/sites/files", files=[("files", pair) for pair in files.items()], name=name)


def test_uploaded_pdfs_are_read_taught_and_opened_at_their_page(studio, operator):
    manager = studio.client()
    assert upload(studio.client("operator"), "Dodavatel", a=SHEET).status_code == 403
    assert "b.pdf is not a PDF" in upload(manager, "Dodavatel", a=SHEET, b=b"text").text
    assert studio.workspace.domains() == []

    shown = upload(manager, "Dodavatel", **{"../list a.pdf": SHEET, "b.pdf": BROKEN}).text
    wait_until(lambda: not studio.app.state.crawler.is_running("dodavatel.local"))

    assert "list a.pdf" in shown
    assert sorted(path.name for path in (studio.root / "data/files").rglob("*.pdf")) == ["b.pdf", "list a.pdf"]
    assert operator.numbers() == {"/list%20a.pdf": 100}
    assert "PDF je poškozené" in studio.client(language="cs").get("/sites/dodavatel.local").text
    page = manager.get("/products/page", params={"url": URL}).text
    link = re.search(r'href="([^"]*)#page=2"[^>]*>page 2 of the PDF', page)[1]
    assert manager.get(html.unescape(link)).content == SHEET
    for other in ("https://dodavatel.local/%2E%2E/%2E%2E/catalog.yaml", "https://elsewhere.local/a.pdf"):
        assert manager.get("/original", params={"url": other}, follow_redirects=False).status_code == 404

    opened = manager.post("/teach/view", json={"url": URL}).json()
    step = {"url": URL, "digest": opened["digest"], "parameter": "width", "value": "30 mm"}
    manager.post("/teach/save", json={"url": URL, "steps": [step], "seen": opened["versions"]})

    assert "page 2 of the PDF" in opened["panel"]
    width = manager.post("/api/extract", json={"url": URL}).json()["values"]["width"]
    assert (width["numbers"], width["method"], width["pdf_page"]) == ([30], "rule", 2)

    manager.submit("/sites/dodavatel.local/files/remove", url="https://dodavatel.local/b.pdf")
    wait_until(lambda: not studio.app.state.crawler.is_running("dodavatel.local"))
    assert "last file" in manager.submit("/sites/dodavatel.local/files/remove", url=URL).text
    assert [path.name for path in (studio.root / "data/files").rglob("*.pdf")] == ["list a.pdf"]


def test_a_pdf_on_the_web_is_extracted_or_its_fault_named(studio, operator, shop):
    shop.pages = {"/a.pdf": served(SHEET), "/b.pdf": served(BROKEN)}
    operator.site(shop, "rules:\n  weight: {css: h1}\n")
    client = studio.client()

    good, bad = (client.post("/api/extract", json={"url": shop.url + path}) for path in shop.pages)

    assert (good.json()["values"]["weight"]["numbers"], good.json()["values"]["weight"]["status"]) == (
        [100],
        "accepted",
    )
    assert (bad.status_code, bad.json()["reason"]) == (502, "pdf")
    assert "damaged" in client.post("/teach/view", json={"url": f"{shop.url}/b.pdf"}).text


def test_datasheets_are_switched_off_and_on_in_the_settings(studio, operator, shop):
    operator.site(shop)
    before, fields = operator.read("rules/127.0.0.1.yaml"), {"start_urls": f"{shop.url}/"}

    studio.client().submit("/sites/127.0.0.1/settings", **fields, no_datasheets="true")
    assert not studio.workspace.site("127.0.0.1").file.datasheets

    studio.client().submit("/sites/127.0.0.1/settings", **fields, **{"base.no_datasheets": "true"})
    assert operator.read("rules/127.0.0.1.yaml") == before


def test_the_api_the_command_and_teach_show_a_pages_items(studio, operator):
    operator.use_samples()
    url, client = "https://varnela.example/konvice/duha-12.html", studio.client()

    items = client.post("/api/extract", json={"url": url}).json()["items"]
    path = "data/sites/varnela.example/konvice/duha-12.html"

    for each in (items, operator.json("extract", path)["items"]):
        assert [(item["options"], item["shown"], item["values"]["mpn"]["text"]) for item in each] == [
            ([["Barva", "černá"]], True, "VD12-C"),
            ([["Barva", "bílá"]], False, "VD12-B"),
            ([["Barva", "červená"]], False, "VD12-R"),
        ]
    assert re.search("Barva: červená .*940", operator.shopcrawl("extract", path).stdout)
    assert "VD12-R" in client.post("/teach/view", json={"url": url}).json()["panel"]
