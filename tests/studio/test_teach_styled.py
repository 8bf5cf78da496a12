"""Clicks on a page with style sheets, a cookie banner and tabs, over HTTPS."""

from shopcrawl.studio.fetching import download
from tests.studio.styled_shop import styled_shop
from tests.studio.teach_screen import CATEGORIES, Screen, expect


def test_all_that_a_visitor_could_reach_can_be_clicked(studio, browse, operator, tmp_path, monkeypatch, request):
    request.addfinalizer(download._tls.cache_clear)
    with styled_shop(tmp_path) as (shop, certificate):
        operator.site(shop, CATEGORIES)
        refused = studio.client().post("/teach/view", json={"url": f"{shop.url}/foto/a"})
        assert "certificate" in refused.json()["detail"]
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        download._tls.cache_clear()
        screen = Screen(browse(studio), f"{shop.url}/foto/a")
        page, frame = screen.page, screen.frame

        expect(frame.locator("h1")).to_have_css("color", "rgb(1, 2, 3)")
        for hidden in (".consent", ".veil", ".submenu", ".sold-out"):
            expect(frame.locator(hidden)).to_be_hidden()
        expect(frame.locator("#app")).to_have_css("filter", "none")
        expect(frame.locator("header")).to_have_css("position", "relative")
        assert frame.locator("html").evaluate("root => root.scrollHeight > 2 * root.clientHeight")
        for picture in ("#photo", "#side"):
            expect(frame.locator(picture)).to_have_js_property("naturalWidth", 240)
            expect(frame.locator(picture)).to_have_css("opacity", "1")
        expect(frame.locator("#seal")).to_have_js_property("naturalWidth", 1)

        page.click("#field-weight")
        screen.click("Parametry")
        expect(frame.locator("#specs")).to_be_in_viewport()
        screen.click("160 g")
        screen.shows("weight", "160 g")
        screen.teach("width", "30 mm")
        screen.teach("resolution", "20 Mpx")
        page.click("#field-image")
        frame.locator("#side").click()
        screen.shows("image", "a-bok.svg")
        expect(screen.field("image").locator(".picture")).to_have_js_property("naturalWidth", 240)

        page.fill("#address", f"{shop.url}/foto/b")
        page.keyboard.press("Enter")
        for key, text in (("weight", "230 g"), ("width", "45 mm"), ("resolution", "16 Mpx"), ("image", "b-bok.svg")):
            screen.shows(key, text)
        assert page.title() == "Učení · shopcrawl"
        assert all(shop.hits[path] for path in shop.pages if "/fonts/" in path)
