"""Nothing that a person has typed or taught is lost on the way to saving it."""

import pytest

from tests.studio.teach_screen import SITE, Screen, expect, stock_cameras

LANGUAGE = "a[href^='/language/']"


@pytest.fixture
def screen(studio, browse, operator, shop):
    return Screen(browse(studio), f"{stock_cameras(operator, shop).url}/foto/a")


def test_typing_is_saved_or_explained_and_has_its_own_undo(studio, operator, screen):
    page = screen.page
    screen.teach("weight", "160 g")
    page.click("#field-width")
    page.type("#value-width", "3")
    page.keyboard.press("Control+z")
    expect(page.locator("#value-width")).to_have_value("")
    screen.shows("weight", "160 g")
    page.click("#undo")
    screen.shows("weight", "–")
    page.keyboard.press("Control+y")
    screen.shows("weight", "160 g")

    page.fill("#value-width", "99 mm")
    page.click("#save")
    expect(page.locator("#failure")).to_contain_text("Nic se neuložilo. Šířka: „99 mm“ na stránce není")
    expect(page.locator("#value-width")).to_have_value("99 mm")
    assert "rules" not in operator.read(SITE)
    page.fill("#value-width", "30 mm")
    screen.save()
    assert set(studio.workspace.site("127.0.0.1").file.rules) == {"weight", "width"}


def test_a_draft_outlives_a_change_of_language_and_signing_in_again(studio, operator, screen):
    page, asked = screen.page, []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))

    def sign_in():
        page.context.add_cookies([{"name": studio.cookie, "value": studio.key("manager"), "url": studio.url}])

    screen.teach("weight", "160 g")
    screen.click("druhý")
    screen.shows("name", "Clonika")
    page.click("#field-width")
    page.fill("#value-width", "30 mm")
    page.click(LANGUAGE)
    expect(page.locator("#save")).to_have_text("Save rules")
    screen.shows("weight", "230 g")
    expect(page.locator("#value-width")).to_have_value("30 mm")

    page.context.clear_cookies(name=studio.cookie)
    page.click("#save")
    page.click("#sign-in")
    page.wait_for_url("**/login?*")
    sign_in()
    page.reload()
    screen.shows("weight", "230 g")
    sign_in()  # In another tab, this time.
    screen.save()
    assert set(studio.workspace.site("127.0.0.1").file.rules) == {"weight", "width"}
    assert not asked


def test_a_parameter_is_sought_added_taught_and_denied_in_its_place(studio, screen):
    page = screen.page
    names = page.locator(".field:visible .name")
    expect(names.first).to_have_text("Rozlišení")
    page.fill("#search", "SIRK")
    expect(names).to_have_text(["Šířka"])
    page.fill("#search", "Hloubka")
    expect(page.locator("#no-match")).to_be_visible()
    page.click("#add")
    page.select_option("#adding [name=type]", "number")
    page.fill("#adding [name=unit]", "loket")
    page.keyboard.press("Enter")
    expect(page.locator("#adding .notice")).to_contain_text("loket")
    page.fill("#adding [name=unit]", "cm")
    page.keyboard.press("Enter")
    expect(page.locator("#field-hloubka")).to_have_attribute("aria-expanded", "true")
    assert "hloubka" in studio.workspace.catalog.categories["cameras"].own

    order = "fields => fields.map(field => field.dataset.parameter)"
    before = page.locator(".field").evaluate_all(order)
    screen.click("30 mm")
    screen.shows("hloubka", "3 cm")
    page.click("#field-price")
    page.click("#absent-price")
    screen.shows("price", "na stránce není")
    assert page.locator(".field").evaluate_all(order) == before
    screen.save()
    assert list(studio.workspace.site("127.0.0.1").file.absent) == ["price"]


def test_other_screens_keep_their_forms_across_languages(studio, browse):
    page = browse(studio)
    page.goto("/catalog/parameter?category=cameras")
    page.fill("[name=name]", "Výdrž")
    page.select_option("[name=type]", "number")
    page.fill("[name=unit]", "loket")
    # The second time, the screen is the answer to a form that was refused.
    for language in ("en", "cs"):
        page.click(LANGUAGE)
        expect(page.locator("html")).to_have_attribute("lang", language)
        expect(page.locator("[name=name]")).to_have_value("Výdrž")
        expect(page.locator("[name=unit]")).to_have_value("loket")
        assert page.url.endswith("/catalog/parameter?category=cameras")
        page.press("[name=unit]", "Enter")
        expect(page.locator("main .notice.bad")).to_contain_text("loket")
