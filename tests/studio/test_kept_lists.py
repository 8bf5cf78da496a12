"""The lists that are worked out beside the request must not outlive what they were made from."""

from tests.shop.offers import crawl_offers, own_products
from tests.studio.conftest import Studio
from tests.studio.test_products import plain, upload


def test_an_import_that_only_changes_products_shows_at_once(operator, database_url, monkeypatch):
    monkeypatch.setenv("SHOPCRAWL_DATABASE_URL", database_url)
    with Studio(operator.root) as studio:
        client = studio.client()
        crawl_offers(operator.root, "a.example", {1: "100 Kč"})
        upload(client, "\n".join(own_products("125")))
        assert "25 %" in plain(client.get("/products/prices"))
        assert "Dárek" not in plain(client.get("/products/columns"))

        upload(client, "kód;cena;Dárek\nP1;137;vak")

        assert "37 %" in plain(client.get("/products/prices"))
        assert "Dárek" in plain(client.get("/products/columns"))
