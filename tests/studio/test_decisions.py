import html
import re
from datetime import date

import lxml.html
import pytest

from shopcrawl.store.events.deciding import decide_events
from tests.datasheets import datasheet
from tests.operating import product, wait_until
from tests.store.events.conftest import Venue
from tests.studio.forms import Form

PAGE = "/products/product?code=A"
KINDS = """\
parameters:
  weight: {name: Hmotnost, type: number, unit: g}
  color: {name: Barva, type: choice, choices: {černá: [black], bílá: []}}
  ports: {name: Konektory, type: choice, multiple: true, choices: [HDMI, USB, USB-C]}
  wifi: {name: Wi-Fi, type: boolean}
  size: {name: Rozměry, type: dimensions, unit: mm}
  heat: {name: Provozní teplota, type: range, unit: °C}
"""


@pytest.fixture
def tent(studio, shop, operator):
    """A product with no source yet, and a site that has its page."""
    shop.stock({"/a": product("Bouda", "<p>Cena: 990 Kč</p><button>Do košíku</button>", Hmotnost="1,2 kg")})
    operator.site(shop)
    rows = "Kód;Název\nA;<i>Stan</i> Žofie\n"
    studio.client().submit("/products/import", files={"file": ("zbozi.csv", rows.encode())})
    return f"{shop.url}/a"


def weight(operator):
    return dict(operator.sql("SELECT code, number FROM shopcrawl_settled_values WHERE parameter = 'weight'")).get("A")


def offered(reply):
    return re.findall(r'name="ids" value="(d[0-9]+)"', reply.text)


def notice(reply):
    return html.unescape(re.search(r'<p class="notice[^>]*>([^<]*)', reply.text)[1])


def test_a_product_gets_a_source_and_a_value_and_loses_them_again(studio, operator, tent, browse):
    def press(name, then):
        page.get_by_role("button", name=name).first.click()
        page.locator("main > .notice", has_text=then).wait_for()

    page = browse(studio, "operator")
    page.goto(PAGE)
    page.get_by_label("Adresa stránky s tímto produktem").fill(tent)
    press("Přidat zdroj", "spárovaná")
    assert weight(operator) == 1200

    row = page.locator("#value-weight")
    row.get_by_text("Změnit").click()
    row.get_by_label("Hmotnost").fill("5 m")
    press("Uložit", "není jednoznačná")
    assert row.get_by_label("Hmotnost").input_value() == "5 m"
    row.get_by_label("Hmotnost").fill("1,5 kg")
    press("Uložit", "uložena")
    assert weight(operator) == 1500
    press("Vzít zpět", "vzato zpět")
    assert weight(operator) == 1200

    page.goto("/decisions?q=zofie+obsluha")
    assert page.locator(".decisions li").count() == 2
    assert "<i>Stan</i> Žofie (A)" in page.locator(".decisions li").first.inner_text()
    press("Vzít zpět", "vzato zpět")
    assert weight(operator) is None


def test_a_value_is_not_replaced_unseen_and_a_source_passes_the_guards(studio, operator, shop, tent):
    client, form = studio.client("operator"), {"code": "A", "parameter": "weight", "action": "corrected"}
    seen = re.search(r'value="weight"><input type="hidden" name="seen" value="(\w+)"', client.get(PAGE).text)[1]
    studio.client().submit("/products/value", **form, text="1 kg", seen=seen)
    late = client.submit("/products/value", **form, text="2 kg", seen=seen)
    assert (late.status_code, 'value="2 kg"' in late.text, weight(operator)) == (409, True, 1000)
    assert len(offered(client.get("/decisions?q=hmotnost&kind=values"))) == 1
    assert not offered(client.get("/decisions?kind=matches"))

    elsewhere = tent.replace("127.0.0.1", "localhost")
    assert "only a manager" in notice(client.submit("/products/source", code="A", url=elsewhere))
    refused = studio.client().submit("/products/source", code="A", url=elsewhere)
    assert (refused.status_code, f'value="{elsewhere}"' in refused.text) == (400, True)
    assert studio.workspace.domains() == ["127.0.0.1"]


def test_only_a_manager_brings_a_removed_site_back(studio, operator, shop):
    operator.site(shop)
    before = {path.name: path.read_bytes() for path in studio.root.glob("rules/[!.]*")}
    ids = offered(studio.client().submit("/sites/127.0.0.1/remove"))

    assert not offered(studio.client("operator").get("/decisions"))
    assert "only a manager" in notice(studio.client("operator").submit("/decisions/undo", ids=ids))
    assert notice(studio.client().submit("/decisions/undo", ids=ids)) == "The decision is undone."
    assert {path.name: path.read_bytes() for path in studio.root.glob("rules/[!.]*")} == before


def test_undoing_a_decision_on_an_event_restores_the_one_before(studio):
    def answer(city):
        return offered(client.submit("/events/answer", domain="akce.example", city=city))[0]

    def undo(made):
        return notice(client.submit("/decisions/undo", ids=made)), *((each.city, each.status) for each in venue.events)

    venue, client = Venue(studio.store), studio.client("operator")
    venue.crawl({"program": [venue.event(start=date(date.today().year + 1, 4, 14), city=None)]})
    first, second = answer("Brno"), answer("Praha")
    assert "has decided on the same thing" in undo(first)[0]
    assert undo(second)[1][0] == "Brno"

    for status in ("confirmed", "rejected"):
        decide_events(studio.store.database, [venue.events[0].id], status, "obsluha")
    assert undo(offered(client.get("/decisions?kind=events"))[0])[1] == ("Brno", "confirmed")


def test_an_undone_name_and_unit_are_forgotten(studio, operator, shop):
    shop.stock({"/a": product("Bouda", Hmotnost="1200", Barva="černá")})
    operator.site(shop)
    operator.crawl()
    before = studio.workspace.catalog.parameters(None)["weight"], operator.numbers(status="review")
    client = studio.client()
    form = Form(client, "/catalog/parameter?key=weight")
    ids = offered(form.send(name="Nosnost", unit="kg", mistaken_unit="1", confirmed="1"))

    client.submit("/decisions/undo", ids=ids)

    assert (studio.workspace.catalog.parameters(None)["weight"], operator.numbers(status="review")) == before


@pytest.mark.parametrize("language", ["cs", "en"])
def test_a_form_gives_back_the_value_that_it_shows(studio, operator, tent, language):
    def form(key):
        [found] = lxml.html.fromstring(client.get(PAGE).text).xpath(f"//tr[@id='value-{key}']//form")
        return found

    def sent(key):
        fields = dict(form(key).form_values()) | {"ticked": form(key).xpath(".//*[@checked]/@value")}
        return client.submit("/products/value", **fields, action="corrected")

    operator.write("data/catalog.yaml", KINDS)
    client = studio.client("operator", language)
    typed = {"color": "black", "ports": "USB-C, HDMI", "wifi": "ano", "size": "1,25 x 2 x 3 m", "heat": "-5 až 40 °C"}
    for key, text in typed.items():
        client.submit("/products/value", code="A", parameter=key, action="corrected", text=text)
    before = operator.sql(query := "SELECT parameter, number, number2, value FROM shopcrawl_settled_values ORDER BY 1")

    assert [sent(key).status_code for key in typed] == [200] * len(typed)
    assert (operator.sql(query), len(before)) == (before, len(typed))


def test_an_upload_goes_with_all_that_was_read_from_it(studio, operator):
    client, sheet = studio.client(), datasheet("Alfa 1", Hmotnost="100 g", Bok="30 mm")
    ids = offered(client.submit("/sites/files", files=[("files", ("a.pdf", sheet))], name="Dodavatel"))
    assert "is being read" in notice(client.submit("/decisions/undo", ids=ids))
    wait_until(lambda: not studio.app.state.crawler.is_running("dodavatel.local"))
    assert operator.numbers()

    client.submit("/decisions/undo", ids=ids)

    assert (operator.numbers(), studio.workspace.domains(), list(studio.root.rglob("*.pdf"))) == ({}, [], [])


def test_the_command_adds_a_source_too(operator, tent):
    made = operator.json("review", "--product", "A", "--add-source", tent, "--by", "tester")
    assert (made["action"], len(made["decisions"]), weight(operator)) == ("linked", 1, 1200)
