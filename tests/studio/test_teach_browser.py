"""Teach in Chromium."""

import re
import threading

import pytest

from tests.operating import Shop, product
from tests.studio.teach_screen import SITE, Screen, expect, stock_cameras


@pytest.fixture
def cameras(operator, shop):
    return stock_cameras(operator, shop)


def test_three_clicks_teach_a_rule_that_stored_pages_and_the_crawl_then_use(studio, browse, operator, cameras):
    operator.crawl()
    screen = Screen(browse(studio, "operator"), f"{cameras.url}/foto/a")
    screen.page.click("#field-weight")
    screen.click("160 g")
    expect(screen.page.locator("#label-weight")).to_have_value("Tělo")
    expect(screen.field("weight").locator(".preview .products tr")).to_contain_text(["230 g"])
    assert (screen.highlighted("current"), screen.highlighted("label")) == (["160 g"], ["Tělo"])
    expect(screen.field("weight").locator(".summary .badge")).to_have_text("1 z 1")
    assert "rules" not in operator.read(SITE)
    screen.save()
    expect(screen.page.locator("#outcome .got")).to_contain_text(re.compile(r"2 stránky hodnotu získaly.*230 g", re.S))
    assert operator.numbers() == {"/foto/a": 160, "/foto/b": 230}
    operator.crawl()
    assert operator.numbers() == {"/foto/a": 160, "/foto/b": 230}


def test_a_selection_across_elements_teaches_part_of_a_text(studio, browse, operator, cameras):
    screen = Screen(browse(studio), f"{cameras.url}/foto/a", "resolution")
    box = screen.frame.locator("#text b").bounding_box()
    # From the middle of the number to the middle of its unit.
    screen.drag(box["x"] + box["width"] / 2, box["x"] + box["width"] + 20, box["y"] + 8)
    expect(screen.page.locator("#unsaved")).to_be_visible()
    assert screen.highlighted("current") == ["20 Mpx"]
    screen.save()
    assert "example: 20 Mpx" in operator.read(SITE)
    screen.click("druhý")
    screen.shows("resolution", "16 Mpx")


def test_links_back_forward_and_the_address_bar_apply_the_rules_to_each_page(studio, browse, operator, cameras):
    operator.site(cameras, "rules:\n  weight: {label: Tělo}\n")
    screen = Screen(browse(studio), f"{cameras.url}/foto/a")
    assert "160 g" in screen.highlighted("found")
    screen.click("druhý")
    screen.shows("weight", "230 g")
    for button, path, grams in (("#back", "a", "160 g"), ("#forward", "b", "230 g")):
        screen.page.click(button)
        screen.shows("weight", grams)
        expect(screen.page.locator("#address")).to_have_value(f"{cameras.url}/foto/{path}")
        assert grams in screen.highlighted("found")
    for path, where, text in (("/neni", "#failure", "HTTP 404"), ("/foto/a", "#field-weight", "160 g")):
        screen.page.fill("#address", cameras.url + path)
        screen.page.keyboard.press("Enter")
        expect(screen.page.locator(where)).to_contain_text(text)
    expect(screen.page.locator("#failure")).to_be_hidden()


def test_a_label_is_pointed_at_the_rule_narrowed_and_a_bad_click_loses_nothing(studio, browse, operator, cameras):
    screen = Screen(browse(studio), f"{cameras.url}/foto/a", "weight")
    screen.page.click("#point-weight")
    screen.click("S krabicí")
    screen.click("160 g")
    expect(screen.page.locator("#failure")).to_contain_text("Od popisku „S krabicí“")
    screen.click("410 g")
    screen.shows("weight", "410 g")
    screen.click("30 mm")
    expect(screen.page.locator("#failure")).to_contain_text("„30 mm“ není číslo")
    screen.page.select_option("#scope-weight", "cameras")
    screen.save()
    [rule] = studio.workspace.site("127.0.0.1").file.rules["weight"]
    assert (rule.label, rule.category) == ("S krabicí", "cameras")


def test_the_keyboard_alone_picks_an_alternative_types_a_value_undoes_and_saves(studio, browse, operator, cameras):
    cameras.pages["/foto/a"] = product(
        "Zorvex", "<p>Cena: 990 Kč</p><button>Do košíku</button>", Hmotnost="1,2 kg", Bok="7 cm"
    )
    screen = Screen(browse(studio, language="en"), f"{cameras.url}/foto/a")
    keyboard = screen.page.keyboard
    keyboard.type("/hmot\n")
    expect(screen.field("weight").locator(".candidate")).to_contain_text("1,2 kg 1 200 g")
    for key in ("1", "/", "Control+a", "s", "i", "r", "Enter", "v"):
        keyboard.press(key)
        expect(screen.page.locator("#teach")).to_have_attribute("aria-busy", "false")
    keyboard.type("7 cm\n")
    screen.shows("width", "70 mm")
    keyboard.press("Control+z")
    screen.shows("width", "–")
    keyboard.press("Control+s")
    expect(screen.page.locator("#toasts")).to_contain_text("saved")
    rules = studio.workspace.site("127.0.0.1").file.rules
    assert {key: specs[0].label for key, specs in rules.items()} == {"weight": "Hmotnost"}


def test_leaving_with_unsaved_rules_asks_first(studio, browse, operator, cameras):
    other = cameras.url.replace("127.0.0.1", "localhost")
    operator.write("rules/localhost.yaml", f"start_urls: [{other}/]\n")
    screen = Screen(browse(studio), f"{cameras.url}/foto/a", "weight")
    page, asked = screen.page, []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    screen.click("160 g")
    screen.shows("weight", "160 g")
    screen.click("druhý")
    screen.shows("weight", "230 g")
    assert not asked
    page.fill("#address", f"{other}/foto/a")
    page.keyboard.press("Enter")
    expect(page.locator("#address")).to_have_value(f"{cameras.url}/foto/b")
    with page.expect_event("dialog"):
        page.click("header a[href='/account']", no_wait_after=True)
    screen.save()
    page.click("header a[href='/account']")
    page.wait_for_url("**/account")
    assert asked == ["confirm", "beforeunload"]
    assert "Tělo" in operator.read(SITE)


def test_a_pages_script_and_markup_stay_inert(studio, browse, operator, cameras):
    bold = "&lt;img src=x onerror=top.document.title='ran'&gt;<b>!</b>"
    ran = "top.document.title='ran'"
    with Shop() as other:
        cameras.pages["/styl.css"] = (200, {"Content-Type": "text/css"}, "h1 { color: rgb(1, 2, 3) }")
        cameras.pages["/foto/a"] = product(
            f"Zorvex {bold}",
            f"""<script>{ran}</script><script src="{other.url}/a.js"></script><img src="/neni" onerror="{ran}">
            <svg onload="{ran}"><script>{ran}</script></svg><iframe src="{other.url}/ram"></iframe>
            <link rel=stylesheet href=/styl.css><link rel=prefetch href="{other.url}/p"><img src="{other.url}/i.png">
            <style>p {{ background: image-set("{other.url}/s.png" 1x), image-set("/language/en" 1x) }}</style>
            <a href="javascript:{ran}" target=_top ping="{other.url}/ping">odkaz</a>
            <object data="{other.url}/o"></object>
            <form action="{other.url}/f"><input type=password><button>Do košíku</button></form><p>Cena: 990 Kč</p>""",
            Hmotnost="160 g",
        )
        page, answered = browse(studio), []
        page.on("response", lambda response: answered.append(response.url.removeprefix(studio.url)))
        screen = Screen(page, f"{cameras.url}/foto/a")
        expect(screen.frame.locator("h1")).to_have_css("color", "rgb(1, 2, 3)")
        screen.click("odkaz")
        screen.click("Do košíku")
        page.click("#field-name")
        screen.frame.locator("h1").click(position={"x": 5, "y": 10})
        expect(page.locator("#unsaved")).to_be_visible()
        screen.shows("name", "Zorvex <img src=x onerror=")
        assert page.title() == "Učení · shopcrawl"
        assert screen.frame.locator("script, iframe, object, [onerror], [onload], input:enabled").count() == 0
        assert page.locator("#panel img:not([src^='/embedded/']), #panel [onerror]").count() == 0
        assert page.get_attribute("iframe", "sandbox") == "allow-same-origin"
        assert all(url.startswith(("/teach", "/static/", "/embedded/")) for url in answered)
        assert not other.hits


def test_clicks_in_raw_markup_reach_the_right_node(studio, browse, operator, cameras):
    cameras.pages["/foto/a"] = """<h1>Zorvex<p>Cena: 990 Kč</h1><table><form><font>stray<tr><td>Tělo<td>1<wbr>60&shy; g
        <tr><td>Bok 📷<td><b>7 <i>cm</b></i></form></table></body></html><div/>Výrobce: <wbr>𝒵 Zorvex"""
    screen = Screen(browse(studio), f"{cameras.url}/foto/a")
    for key, target, text in (
        ("weight", "td >> nth=1", "160 g"),
        ("width", "td i", "7 cm"),
        ("brand", "div", "𝒵 Zorvex"),
    ):
        screen.page.click(f"#field-{key}")
        screen.frame.locator(target).click()
        expect(screen.field(key)).to_contain_class("unsaved")
        assert screen.highlighted("current") == [text]


def test_picking_another_alternative_corrects_the_rule(studio, browse, operator, cameras):
    for path, body, boxed in (("a", "0,16 kg", "0,41 kg"), ("b", "0,23 kg", "0,52 kg")):
        cameras.pages[f"/foto/{path}"] = product("Zorvex", Tělo=body, S_krabicí=boxed)
    operator.site(cameras, "rules:\n  weight: [{label: S krabicí}, {label: Tělo}]\n")
    screen = Screen(browse(studio), f"{cameras.url}/foto/a", "weight")
    alternative = screen.field("weight").locator(".candidate", has_text="Tělo")
    expect(alternative).to_contain_text(re.compile(r"0,16 kg\s+160\sg.*\d\d\s%", re.DOTALL))
    alternative.hover()
    assert screen.highlighted("current") == ["0,16 kg"]
    alternative.click()
    screen.shows("weight", "0,16 kg")
    screen.save()
    operator.crawl()
    assert operator.numbers() == {"/foto/a": 160, "/foto/b": 230}


def test_two_people_saving_at_once_lose_nothing(studio, browse, operator, cameras):
    one, other = (Screen(browse(studio, role), f"{cameras.url}/foto/a") for role in ("manager", "operator"))
    one.teach("weight", "160 g")
    other.teach("width", "30 mm")
    other.teach("weight", "410 g")
    one.save()
    with other.page.expect_event("dialog") as asked:
        other.page.once("dialog", lambda dialog: dialog.dismiss())
        other.page.click("#save")
    assert "Hmotnost" in asked.value.message
    assert "Šířka" not in asked.value.message
    other.field("weight").get_by_text("Zahodit změny").click()
    other.shows("weight", "160 g")
    other.save()
    rules = studio.workspace.site("127.0.0.1").file.rules
    assert {key: [spec.label for spec in rules[key]] for key in rules} == {"weight": ["Tělo"], "width": ["Hloubka"]}


def test_a_page_opens_at_its_product_and_what_scripts_would_show_can_be_taught(studio, browse, operator, cameras):
    menu = "<nav>" + "<p><a href=/>Oddělení</a></p>" * 80 + "</nav><h1>"
    rest = """<p>Cena: 990 Kč</p><button>Do košíku</button>
        <div style="display: none"><label>Provedení:</label><select><option>160 g</option></select></div>"""
    cameras.pages["/foto/a"] = product("Zorvex Mini", rest).replace("<h1>", menu)
    screen = Screen(browse(studio), f"{cameras.url}/foto/a")
    expect(screen.frame.locator("h1")).to_be_in_viewport()
    screen.page.check("#plain")
    screen.teach("weight", "160 g")
    screen.page.click("#field-brand")
    screen.frame.locator("h1").dblclick(position={"x": 20, "y": 15})
    expect(screen.page.locator("#value-brand")).to_have_value("Zorvex")


def test_a_click_while_the_next_page_loads_teaches_nothing_on_it(studio, browse, operator, cameras):
    released, html = threading.Event(), cameras.pages["/foto/b"]
    cameras.pages["/foto/b"] = lambda: released.wait(20) and html
    screen = Screen(browse(studio), f"{cameras.url}/foto/a", "weight")
    screen.page.fill("#address", f"{cameras.url}/foto/b")
    screen.page.keyboard.press("Enter")
    screen.click("160 g")
    released.set()
    screen.shows("name", "Clonika")
    expect(screen.page.locator("#teach")).to_have_attribute("aria-busy", "false")
    expect(screen.page.locator("#unsaved")).to_be_hidden()
