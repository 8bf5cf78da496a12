"""A new category gets pages, and its parameters get values, with no terminal."""

import threading

import lxml.html
import pytest

from shopcrawl.studio import kept
from shopcrawl.studio.catalog import suggestions
from tests.operating import product, wait_until
from tests.studio.forms import Form, text_of

CATEGORY = "/catalog?category=vareni"


def page(name, step, **rows):
    trail = f"<p class=breadcrumb><a href='/'>Úvod</a> › <a href='/'>{step}</a></p>"
    return product(name, Hmotnost="1 kg", Šířka="20 cm", **rows).replace("<h1>", f"{trail}<h1>")


@pytest.fixture
def manager(studio, operator, shop):
    pages = {f"/k/p{n}": page(f"Vařík {n}", "Horká <i>voda", Příkon=f"{n}00 W", Madlo="ano") for n in (1, 2, 3)}
    shop.stock(pages | {f"/v/p{n}": page(f"Větřík {n}", "Vánek", Příkon="40 W") for n in (4, 5)})
    operator.site(shop)
    operator.crawl()
    client = studio.client()
    Form(client, "/catalog/category").send(name="Vaření")
    return client


def reread(studio):
    wait_until(lambda: not studio.app.state.rereader.state("127.0.0.1"), 180)


def link(response, text):
    return lxml.html.fromstring(response.text).xpath("//main//a[contains(., $text)]/@href", text=text)[0]


def test_a_parameter_of_a_new_category_is_led_to_its_values(manager, studio, operator):
    added = Form(manager, "/catalog/parameter?category=vareni").send(name="Příkon", type="number", unit="W")
    assert "nowhere to take values from" in text_of(added)
    reread(studio)
    shown = manager.get(CATEGORY)
    assert "no page is in this category" in text_of(shown)

    offers = manager.get(link(shown, "Put a site's pages"))
    assert "Addresses in /v/ 2" in text_of(offers)
    preview = manager.get(link(offers, "Addresses in /k/"))
    assert "Vařík 2" in text_of(preview) and "Příkon: 200 W" in text_of(preview)
    Form(manager, preview).send()
    reread(studio)
    assert operator.numbers("prikon") == {"/k/p1": 100, "/k/p2": 200, "/k/p3": 300}

    added = Form(manager, "/catalog/parameter?category=vareni").send(name="Jas")
    assert "being sought in the stored pages" in text_of(added)
    reread(studio)
    shown = manager.get(CATEGORY)
    assert "Jas no values" in text_of(shown)
    assert "Madlo" in text_of(manager.get(link(shown, "Labels that the pages print")))
    assert "Fewer values" not in text_of(manager.get("/sites/127.0.0.1"))

    fields = {"category": "vareni", "domain": "127.0.0.1", "by": "address"}
    assert "nothing was saved" in text_of(manager.submit("/catalog/pages", **fields, text="(.*"))
    manager.submit("/catalog/pages", **fields, text="/k/", remove="1")
    reread(studio)
    assert studio.workspace.site("127.0.0.1").file.categories == ()


def test_slow_suggestions_arrive_by_themselves_and_go_into_a_chosen_category(manager, studio, browse, monkeypatch):
    ready, propose = threading.Event(), suggestions.propose
    monkeypatch.setattr(kept, "PATIENCE", 0)
    monkeypatch.setattr(suggestions, "propose", lambda *given, **named: ready.wait() and propose(*given, **named))
    tab = browse(studio)
    assert tab.goto("/catalog/suggestions").status == 202
    ready.set()

    tab.get_by_label("Kategorie: Madlo").focus()
    tab.get_by_label("Kategorie: Madlo").select_option(label="Vaření")
    tab.get_by_role("button", name="Přidat vybrané").click()

    tab.get_by_text("v kategorii Vaření není žádná uložená stránka").wait_for()
    assert list(studio.workspace.catalog.categories["vareni"].own) == ["madlo"]
    reread(studio)


def test_a_renamed_label_leads_from_its_alert_to_a_repair(studio, operator, shop):
    shop.stock({f"/p{n}": product(f"Vařík {n}", Hmotnost=f"{n} kg", Šířka="20 cm") for n in (1, 2, 3)})
    operator.site(shop)
    operator.crawl()
    shop.stock({f"/p{n}": product(f"Vařík {n}", Těžkost=f"{n} kg", Šířka="20 cm") for n in (1, 2, 3)})
    operator.crawl()
    client = studio.client("operator")

    repair = client.get(link(client.get("/sites/127.0.0.1"), "Propose a repair"))
    assert "The label is now “Těžkost”" in text_of(repair) and "0 / 3 3 / 3" in text_of(repair)
    Form(client, repair).send()
    reread(studio)

    assert operator.numbers() == {"/p1": 1000, "/p2": 2000, "/p3": 3000}
    assert "Fewer values" not in text_of(client.get("/sites/127.0.0.1"))
