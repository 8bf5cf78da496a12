"""The widget in Chromium, on a page that another loopback server gives."""

import threading
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.operating import Shop, product, wait_until

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=20_000)

CATALOG = """\
parameters:
  weight: {name: Hmotnost, type: number, unit: g}
  width: {name: Šířka, type: number, unit: mm}
  zoom: {name: Zoom, type: number}
  focus: {name: Ohnisko, type: range, unit: mm}
  wifi: {name: Wi-Fi, type: boolean}
  color: {name: Barva, type: choice, choices: {černá: [black], bílá: [white]}}
"""
RULES = """\
products: /p
rules:
  name: {css: h1}
  price: {label: Cena}
  weight: [{label: Hmotnost}, {label: Váha}]
  zoom: {label: Zoom}
  focus: {label: Ohnisko}
  wifi: {label: WiFi}
  color: {label: Barva}
"""
WEIGHT = "<input name=weight data-shopcrawl=weight>"


class Admin:
    """A shop's admin page, under a strict content security policy."""

    def __init__(self, studio, shop, server, page):
        self.studio, self.shop, self.server, self.page = studio, shop, server, page
        self.status = page.get_by_role("status")

    def open(self, fields, language="cs", token=None):
        html = f"""<!doctype html><html lang={language}><script src="{self.studio.url}/api/widget.js"></script><form>
            <input type=hidden data-shopcrawl-token value="{token or self.studio.token()}">
            <input name=source data-shopcrawl-url>{fields}</form>"""
        self.server.pages["/"] = (200, {"Content-Security-Policy": f"default-src {self.studio.url}"}, html)
        self.page.goto(self.server.url)

    def ask(self, path):
        self.page.fill("[name=source]", self.shop.url + path)
        self.page.press("[name=source]", "Enter")

    def fill(self, path="/p", name="Foťák", **rows):
        self.shop.pages[path] = product(name, **rows)
        self.ask(path)
        expect(self.status).to_contain_text("Vyplněná pole")

    def row(self, key):
        return self.page.locator(f"li[data-parameter={key}]")

    @property
    def form(self):
        sent = self.page.evaluate("Object.fromEntries(new FormData(document.forms[0]))")
        return {name: value for name, value in sent.items() if value and name != "source"}


@pytest.fixture
def server():
    with Shop() as server:
        yield server


@pytest.fixture
def admin(studio, operator, shop, server, browse):
    operator.write("data/catalog.yaml", CATALOG)
    operator.site(shop, RULES)
    return Admin(studio, shop, server, browse(studio, None))


def test_the_example_fills_its_form_from_another_origin(sample_studio, server, browse):
    page = browse(sample_studio, None)
    server.pages["/"] = page.goto("/api/example").text()
    page.goto(server.url.replace("127.0.0.1", "localhost"))
    page.get_by_label("API token").fill(sample_studio.token())
    page.get_by_label("Adresa").fill("https://foto.example/kompakty/zorvex-mini-20.html")
    page.get_by_role("button", name="Vyplnit ze stránky").click()
    expect(page.get_by_role("status")).to_have_text("Vyplněná pole: 8 z 8.")
    assert Admin(sample_studio, None, server, page).form == {
        "title": "Zorvex Mini 20",
        "price": "4790",
        "ean": "2014800010778",
        "weight": "164",
        "side1": "101",
        "side2": "59",
        "side3": "24",
        "resolution": "20",
        "color": "1",
        "wifi": "on",
    }


def test_each_kind_of_control_gets_the_value_in_the_catalogs_unit(admin):
    admin.open(f"""{WEIGHT}<input name=low data-shopcrawl=focus><input name=high data-shopcrawl=focus>
        <select name=zoom data-shopcrawl=zoom><option><option value=3>8<option value=7>3</select>
        <select name=wifi data-shopcrawl=wifi><option><option value=1>Ano<option value=0>Ne</select>
        <input type=radio name=color value=w data-shopcrawl=color data-shopcrawl-value=bílá>
        <label><input type=radio name=color value=b data-shopcrawl=color> Černá</label>
        <input name=locked readonly data-shopcrawl=name>""")
    admin.page.evaluate("window.told = new Set(); addEventListener('change', (event) => told.add(event.target.name))")
    admin.fill(Hmotnost="1,2345 kg", Ohnisko="2,5–20 cm", Zoom="3×", WiFi="ne", Barva="black")
    assert admin.form == {"weight": "1234.5", "low": "25", "high": "200", "zoom": "7", "wifi": "0", "color": "b"}
    assert set(admin.page.evaluate("[...told]")) >= set(admin.form)


def test_a_doubtful_value_is_offered_with_its_alternatives(admin):
    admin.open(WEIGHT)
    admin.fill(Hmotnost="1,2 kg", Váha="900 g")
    assert admin.form == {}
    expect(admin.row("weight")).to_contain_text("zkontrolujte")
    admin.page.get_by_role("button", name="Použít: 900 g").click()
    assert admin.form == {"weight": "900"}
    admin.page.get_by_role("button", name="Nahradit: 1200 g").click()
    assert admin.form == {"weight": "1200"}
    admin.page.get_by_role("button", name="Vrátit").click()
    assert admin.form == {}


def test_what_a_person_entered_is_replaced_only_on_their_word(admin):
    admin.open(f"""{WEIGHT}<input type=checkbox name=wifi data-shopcrawl=wifi>
        <select name=color data-shopcrawl=color><option>bílá<option>černá</select>""")
    admin.page.fill("[name=weight]", "150")
    admin.page.check("[name=wifi]")
    admin.page.uncheck("[name=wifi]")
    admin.fill(Hmotnost="164 g", WiFi="ano", Barva="černá")
    assert admin.form == {"weight": "150", "color": "bílá"}
    expect(admin.status).to_contain_text("K vašemu rozhodnutí: 3")
    admin.row("weight").get_by_role("button", name="Nahradit").click()
    assert admin.form["weight"] == "164"
    admin.row("weight").get_by_role("button", name="Vrátit").click()
    assert admin.form["weight"] == "150"


def test_another_page_takes_back_the_last_ones_values_but_not_corrections(admin):
    admin.open(f"{WEIGHT}<input name=zoom data-shopcrawl=zoom><input name=title data-shopcrawl=name>")
    admin.fill("/p1", "První", Hmotnost="164 g", Zoom="3×")
    admin.page.fill("[name=zoom]", "4")
    admin.fill("/p2", "Druhý", Zoom="8×")
    assert admin.form == {"title": "Druhý", "zoom": "4"}


def test_a_slow_answer_does_not_overtake_a_later_one(admin):
    released = threading.Event()
    admin.shop.pages["/p1"] = lambda: released.wait(20) and product("První", Hmotnost="1 g")
    admin.open(WEIGHT)
    admin.ask("/p1")
    wait_until(lambda: admin.shop.hits["/p1"])
    with admin.page.expect_event("requestfailed"):
        admin.fill("/p2", Hmotnost="2 g")
    released.set()
    assert admin.form == {"weight": "2"}


def test_a_value_that_the_field_would_misstate_is_not_filled(admin):
    admin.open("""<input name=weight data-shopcrawl=weight data-shopcrawl-unit=mm>
        <input name=price data-shopcrawl=price data-shopcrawl-unit=CZK>
        <input name=focus type=number data-shopcrawl=focus><input name=title maxlength=3 data-shopcrawl=name>
        <select name=color data-shopcrawl=color><option><option>bílá</select>""")
    admin.fill(Hmotnost="164 g", Cena="199 €", Ohnisko="25–200 mm", Barva="černá")
    assert admin.form == {}
    expect(admin.page.get_by_text("do pole nepasuje")).to_have_count(5)


def test_a_field_keeps_its_unit_when_the_catalogs_changes(admin, operator):
    admin.open(f"""{WEIGHT}<label>Šířka <b>[cm]</b> <input name=width data-shopcrawl=width></label>
        <input name=focus data-shopcrawl=focus data-shopcrawl-unit=cm>""")
    rows = {"Hmotnost": "164 g", "Šířka": "101 mm", "Ohnisko": "25–200 mm"}
    admin.fill("/p1", **rows)
    assert admin.form == {"weight": "164", "width": "10.1", "focus": "2.5–20"}

    operator.write("data/catalog.yaml", CATALOG.replace("unit: g", "unit: kg").replace("unit: mm", "unit: m"))
    admin.fill("/p2", **rows)

    assert admin.form == {"width": "10.1", "focus": "2.5–20"}
    expect(admin.row("weight")).to_contain_text("změnila z g na kg")
    expect(admin.page.get_by_role("button", name="Použít: 0,164 kg")).to_be_visible()
    admin.page.get_by_role("button", name="Použít: 164 g").click()
    assert admin.form["weight"] == "164"


def test_a_form_with_ids_for_values_is_filled_and_a_failure_takes_that_back(admin, operator):
    cameras = "categories: {cameras: {name: Foťáky, parameters: {height: {name: Výška, type: number, unit: mm}}}}"
    operator.write("data/catalog.yaml", CATALOG + cameras)
    admin.open(f"""{WEIGHT}<input name=height data-shopcrawl=height>
        <select data-shopcrawl-category><option value=7>Dárky<option value=8>Foťáky</select>
        <select name=color data-shopcrawl=color><option value=0>-- Barva --<option value=1>černá</select>
        <select name=zoom data-shopcrawl=zoom><option value=0>Vyberte<option value=1>3</select>
        <select name=wifi data-shopcrawl=wifi><option value=0>Ne<option value=1>Ano</select>""")
    rows = {"Hmotnost": "164 g", "Výška": "59 mm", "Barva": "černá", "Zoom": "3×", "WiFi": "ano"}
    admin.fill(**rows)
    assert admin.form == {"weight": "164", "color": "1", "zoom": "1", "wifi": "0"}
    expect(admin.page.get_by_text("Kategorie „Dárky“ v katalogu není")).to_be_visible()
    admin.page.select_option("[data-shopcrawl-category]", "8")
    admin.fill(**rows)
    assert admin.form["height"] == "59"

    admin.ask("/nic")

    expect(admin.status).to_contain_text("Web odpověděl chybou")
    assert admin.form == {"color": "0", "zoom": "0", "wifi": "0"}
    assert admin.page.locator("[data-shopcrawl-outcome], li").count() == 0


def test_a_price_is_only_offered_to_a_field_with_no_currency(admin):
    admin.open("<input name=price data-shopcrawl=price>")
    admin.fill(Cena="199 €")
    assert admin.form == {}
    admin.page.get_by_role("button", name="Použít: 199 EUR").click()
    assert admin.form == {"price": "199"}


def test_teach_opens_where_a_rule_is_missing(admin):
    studio, context = admin.studio, admin.page.context
    context.add_cookies([{"name": studio.cookie, "value": studio.key("operator"), "url": studio.url}])
    admin.open(f"{WEIGHT}<input data-shopcrawl=width><label>Výška <input data-shopcrawl=height></label>")
    admin.fill("/p?a=1&b=2", Hmotnost="164 g")
    expect(admin.row("height")).to_have_text("Výškav této kategorii není")
    with context.expect_page() as opened:
        admin.page.get_by_role("link", name="Naučit").click()
    expect(opened.value.frame_locator("iframe").first.get_by_role("heading")).to_have_text("Foťák")
    asked = parse_qs(urlsplit(opened.value.url).query)
    assert asked == {"url": [f"{admin.shop.url}/p?a=1&b=2"], "parameter": ["width"]}


def test_a_pages_text_stays_text(admin):
    admin.open("<input name=title data-shopcrawl=name>")
    admin.fill(name="Foťák &lt;img src=x&gt; {text}")
    expect(admin.row("name")).to_contain_text("Foťák <img src=x> {text}")
    assert admin.page.locator("img").count() == 0


@pytest.mark.parametrize(
    ("language", "token", "message"),
    [("cs", None, "Web odpověděl chybou"), ("en", None, "answered with an error"), ("en", "old", "no longer valid")],
)
def test_a_failure_is_told_in_the_pages_language(admin, language, token, message):
    admin.open(WEIGHT, language, token)
    admin.ask("/nic")
    expect(admin.status).to_contain_text(message)
