from tests.shop.goods import ean
from tests.shop.offers import crawl_offers
from tests.studio.conftest import Studio
from tests.studio.test_products import listed, upload


def test_a_product_is_found_by_the_barcode_that_a_crawl_has_filled_in(operator, database_url, monkeypatch):
    monkeypatch.setenv("SHOPCRAWL_DATABASE_URL", database_url)
    with Studio(operator.root) as studio:
        client = studio.client()
        crawl_offers(operator.root, "a.example", {1: "100 Kč", 2: "200 Kč"})
        upload(client, "kód;název;zdroj\nA;Malý;https://a.example/1\nB;Velký;https://a.example/2\n")

        assert listed(client, q=ean(2)) == listed(client, q=f"velky {ean(2)}") == ["Velký"]
        assert listed(client, q=ean(2), of="pages") == ["Stan 2"]
