import pytest

from tests.operating import product


@pytest.fixture
def tents(studio, shop, operator):
    """One product that a name links, one that two pages fit alike, and one that only resembles a page."""
    names = {"/a": "Zorvex TK4500X", "/b": "Zorvex Bouda BD720Q", "/c": "Zorvex Bouda BD720Q", "/d": "Jasnar Iglú 3"}
    shop.stock({path: product(name, Hmotnost=f"{n}00 g") for n, (path, name) in enumerate(names.items(), 1)})
    operator.site(shop)
    operator.crawl()
    rows = "Kód;Název\nA;Zorvex TK4500X\nB;Zorvex Bouda BD720Q\nC;<i>Jasnar</i> Iglú 4\n"
    studio.client().submit("/products/import", files={"file": ("zbozi.csv", rows.encode())})


def weights(operator):
    return dict(operator.sql("SELECT code, number FROM shopcrawl_settled_values WHERE parameter = 'weight'"))


def test_links_are_picked_made_and_undone(studio, operator, shop, tents, browse):
    page = browse(studio, "operator")
    page.on("dialog", lambda dialog: dialog.accept())

    page.goto("/review?kind=match&product=B")
    second = page.locator(".option a").nth(1).get_attribute("title")
    page.locator(".option input").nth(1).check()
    page.get_by_role("button", name="Přijmout", exact=True).click()
    page.locator("main > .notice", has_text="Přijato").wait_for()
    assert weights(operator) == {"A": 100, "B": 200 if second.endswith("/b") else 300}

    page.goto("/products/unmatched")
    assert page.locator("section h2 a").all_inner_texts() == ["<i>Jasnar</i> Iglú 4"]
    page.get_by_role("button", name="Spárovat").click()
    page.get_by_text("Žádnému produktu nechybí zdroj.").wait_for()
    assert weights(operator)["C"] == 400

    page.goto("/products/product?code=A")
    assert "TK4500X" in page.locator("td small", has_text="Žádný jiný produkt").inner_text()
    page.get_by_role("button", name="Zrušit spárování").click()
    page.locator("main > .notice", has_text="nepatří").wait_for()
    assert "A" not in weights(operator)

    refused = studio.client().submit("/products/link", action="accepted", code="A", url=f"{shop.url}/none")
    assert "has not been crawled" in refused.text


def test_taking_another_products_page_is_said(studio, operator, shop, tents):
    client = studio.client()
    assert "It was the page of" not in client.submit("/products/source", code="C", url=f"{shop.url}/d").text

    assert "It was the page of A," in client.submit("/products/source", code="B", url=f"{shop.url}/a").text
    assert "A" not in weights(operator)
