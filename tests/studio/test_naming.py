from shopcrawl.shop.search import parse_search
from shopcrawl.store.studio.edits import CATALOG, note_edit
from tests.studio.test_products import plain


def test_a_message_has_names_on_a_screen_and_keys_for_programs(studio):
    def refuse():
        parse_search(studio.workspace.catalog, "phones", ["resolution>1"])

    with studio.workspace.catalog_path.open("a") as file:
        file.write("  phones: {name: Telefony}\n")
    for path in ("/probe", "/api/probe"):
        studio.app.get(path)(refuse)
    client = studio.client(language="cs")

    assert "„Telefony“ nemá parametr „Rozlišení“" in plain(client.get("/probe"))
    assert "„phones“ nemá parametr „resolution“" in client.get("/api/probe?language=cs").text


def test_recent_changes_name_what_was_changed(studio, operator, shop):
    operator.site(shop)
    note_edit(studio.store.database, CATALOG, "vedouci", "parameter_changed", "weight")
    note_edit(studio.store.database, CATALOG, "vedouci", "category_added", "compacts")
    note_edit(studio.store.database, "127.0.0.1", "vedouci", "rules", "price, width")
    client = studio.client(language="cs")

    catalog = plain(client.get("/catalog"))

    assert "upraven parametr Hmotnost" in catalog
    assert "přidána kategorie Kompakty" in catalog
    assert "změněna pravidla Cena, Šířka" in plain(client.get("/sites/127.0.0.1"))
