"""The guide of a new workspace."""

import threading
from types import SimpleNamespace

import httpx2
import pytest

from shopcrawl.monitoring.schedule.crawls import Crawls
from shopcrawl.workspace import Workspace
from tests.datasheets import datasheet
from tests.operating import CHECKOUT, Operator, wait_until
from tests.runs import Crawl
from tests.studio.forms import text_of
from tests.studio.serving import PASSWORD, served

SAMPLE = CHECKOUT / "data" / "tool-shop"
PRODUCTS = {"file": ("produkty.csv", "code;name\nA1;Mini 1\n")}
BACK = "Carry on in the guide"


@pytest.fixture
def crawls(monkeypatch):
    """Crawls that only note their domain, and last until they are let go."""
    crawls = SimpleNamespace(started=[], end=threading.Event())
    monkeypatch.setattr(Crawls, "attempt", lambda _, domain, number: (crawls.started.append(domain), crawls.end.wait()))
    yield crawls
    crawls.end.set()


def test_the_guide_resumes_where_the_workspace_stands_until_it_is_left(studio):
    manager, operator = studio.client(), studio.client("operator")
    assert "A manager first uploads" in text_of(operator.get("/"))
    assert manager.get("/").url.path == "/start/products"
    assert BACK in manager.submit("/products/import", files=PRODUCTS).text
    assert studio.client().get("/").url.path == "/start/sources"
    assert BACK not in operator.get("/products").text
    assert operator.get("/start").status_code == operator.submit("/start/feed", format="heureka").status_code == 403
    assert "nothing to propose from" in text_of(manager.get("/start/catalog"))

    assert manager.submit("/start/pass", step="ended").url.path == "/"
    assert BACK not in manager.get("/products").text


def test_an_old_workspace_is_not_sent_through_it(studio, operator, shop):
    operator.site(shop)
    with Crawl(studio.store, studio.workspace.site("127.0.0.1"), studio.workspace) as crawl:
        crawl.finish()
    home = studio.client().get("/")
    assert (home.url.path, BACK in home.text) == ("/", False)


def test_each_kind_of_source_is_crawled_at_once_or_waits_its_turn(studio, shop, crawls):
    manager = studio.client()
    manager.get("/")
    feed = "<SHOP><SHOPITEM><ITEM_ID>1</ITEM_ID><PRODUCTNAME>Mini 1</PRODUCTNAME></SHOPITEM></SHOP>"
    replies = [
        manager.submit("/sites", url=shop.url),
        manager.submit("/feeds", name="velkoobchod", files={"file": ("feed.xml", feed)}),
        manager.submit("/sites/files", name="listy", files={"files": ("a.pdf", datasheet("Mini 1", Hmotnost="1 g"))}),
        manager.submit("/sites/files", name="dalsi", files={"files": ("b.pdf", datasheet("Mini 2", Hmotnost="2 g"))}),
    ]
    assert {each.url.path for each in replies} == {"/start/sources"}
    wait_until(lambda: "waits until another crawl ends" in text_of(manager.get("/start/sources")))
    assert len(crawls.started) == 3
    crawls.end.set()
    wait_until(lambda: sorted(crawls.started) == studio.workspace.domains())


def test_a_feed_needs_products_and_a_platform(studio):
    manager = studio.client()
    assert "Import your own products first" in text_of(manager.submit("/start/feed", format="heureka"))
    manager.submit("/products/import", files=PRODUCTS)
    assert manager.submit("/start/feed", format="push").url.path == "/start/feed"
    assert not (studio.root / "data" / "delivery.yaml").exists()


def test_a_form_leads_back_only_within_the_studio(studio):
    reply = studio.client().post("/start/pass?then=//other.example", data={"step": "catalog"}, follow_redirects=False)
    assert reply.headers["location"] == "/"


def test_the_whole_way_from_the_first_link_to_the_feed(tmp_path, shop, browse):
    Workspace(tmp_path).create()
    shop.pages = {f"/{path.name}": path.read_text("utf-8") for path in (SAMPLE / "pages").iterdir()}
    shop.pages["/"] = shop.pages.pop("/index.html") + '<a href="/porucha.html">Neu</a>'
    shop.pages["/porucha.html"] = (500, {}, "Fehler")
    # A number with no unit makes a question.
    shop.pages["/av1210.html"] = shop.pages["/av1210.html"].replace("</table>", "<tr><th>Breite<td>73</table>")

    with served(Operator(tmp_path)) as (link, home):
        page = browse(SimpleNamespace(url=home), None)
        page.set_default_timeout(180_000)
        main = page.locator("main")
        page.goto(link)
        page.locator("[name=name]").fill("vedouci")
        page.locator("[name=password]").fill(PASSWORD)
        page.keyboard.press("Enter")

        page.locator("[name=file]").set_input_files(SAMPLE / "products.csv")
        page.get_by_role("button", name="Importovat").click()
        page.get_by_role("link", name="Pokračovat", exact=True).click()

        page.locator("[name=url]").fill(shop.url)
        page.get_by_role("button", name="Přidat web").click()
        page.get_by_role("progressbar").wait_for()
        page.locator("[name=url]").fill("rozepsáno")
        main.get_by_text("Produktů s nalezenou stránkou: 9 z 9").wait_for()
        assert "porucha.html" in page.locator("#sources").inner_text()
        assert page.locator("[name=url]").input_value() == "rozepsáno"

        page.goto("/")
        main.get_by_text("Krouticí moment").wait_for()
        page.get_by_role("button", name="Přidat všechny doporučené").click()

        page.get_by_role("link", name="Odpovědět").click()
        page.locator("main button[value=accepted]:visible").last.click()
        page.locator("#queue").wait_for(state="detached")
        page.get_by_role("link", name="Pokračovat v průvodci").click()

        page.get_by_label("Heureka").check()
        page.get_by_role("button", name="Vytvořit feed").click()
        address = page.get_by_label("Adresa pro platformu").input_value()
        feed = httpx2.get(address, trust_env=False).text
        assert feed.count("<SHOPITEM>") == feed.count("Krouticí moment") == 9
        assert "73 mm" in feed

        page.get_by_role("link", name="Přejít na přehled").click()
        assert "2:30" in page.locator("#news").inner_text()
        page.locator("#fill li", has_text="Šířka").get_by_role("link", name="chybí: 8").click()
        main.get_by_text("8 produktů").wait_for()
        assert page.locator("#guide").count() == 0
    assert shop.hits["/av1210.html"] == 1
