"""Teach as a person drives it in Chromium, and a small shop to teach on."""

import pytest

from tests.operating import product

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=20_000)
SITE = "rules/127.0.0.1.yaml"
CATEGORIES = "categories: [{url: /foto/, category: cameras}]\n"


def camera(name, grams, boxed, megapixels):
    prose = f"<p id=text>Lehký přístroj má snímač <b>{megapixels}</b> Mpx a vydrží 4 h.</p>"
    links = (
        '<a href="/foto/a">první</a> <a href="/foto/b">druhý</a> <p>Cena: <b>4 990</b> Kč</p><button>Do košíku</button>'
    )
    return product(name, prose + links, Tělo=f"{grams} g", S_krabicí=f"{boxed} g", Hloubka="30 mm")


def stock_cameras(operator, shop):
    shop.stock({"/foto/a": camera("Zorvex", 160, 410, 20), "/foto/b": camera("Clonika", 230, 520, 16)})
    operator.site(shop, CATEGORIES)
    return shop


class Screen:
    def __init__(self, page, url, parameter=""):
        self.page, self.frame = page, page.frame_locator("iframe[data-ready]")
        page.goto(f"/teach?url={url}&parameter={parameter}")
        self.frame.locator("body").wait_for(state="attached")

    def field(self, key):
        return self.page.locator(f".field[data-parameter={key}]")

    def shows(self, key, text):
        expect(self.field(key).locator(".summary")).to_contain_text(text)

    def click(self, text):
        self.frame.get_by_text(text, exact=True).click()

    def teach(self, key, text):
        self.page.click(f"#field-{key}")
        self.click(text)
        self.shows(key, text)

    def drag(self, left, right, y):
        """Playwright's own mouse would wait for a timer in each frame, and none runs in this one."""
        session = self.page.context.new_cdp_session(self.page)
        for kind, x in (("Pressed", left), ("Moved", (left + right) / 2), ("Moved", right), ("Released", right)):
            event = {"type": f"mouse{kind}", "x": x, "y": y, "button": "left", "buttons": 1, "clickCount": 1}
            session.send("Input.dispatchMouseEvent", event)

    def highlighted(self, name):
        self.frame.locator("body").wait_for()
        ranges = "name => [...document.querySelector('iframe').contentWindow.CSS.highlights.get(name)].map(String)"
        return self.page.evaluate(ranges, name)

    def save(self):
        """Waits until the stored pages are read again too, for a crawl cannot start before that."""
        self.page.click("#save")
        expect(self.page.locator("#unsaved")).to_be_hidden()
        expect(self.page.locator("#outcome[aria-busy=true]")).to_have_count(0, timeout=90_000)
