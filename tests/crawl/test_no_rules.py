"""A site file with nothing but its start URL."""

from tests.operating import product

BUY = '<p class="price">1 299 Kč</p><p>Skladem</p><button>Do košíku</button>'


def methods(operator):
    return {
        (row["url"][-2:], row["parameter"]): (row["text"], row["method"], row["status"])
        for row in operator.json("values")
    }


def test_add_site_and_crawl_give_the_offer_and_the_parameters(operator, shop):
    shop.stock({"/a": product("Konvice A", BUY, HMOTNOST="1,2 kg", Sirka="20 cm"), "/kontakt": "<h1>Kontakt</h1>"})
    operator.shopcrawl("add-site", shop.url)

    operator.crawl()

    assert methods(operator) == {
        ("/a", "name"): ("Konvice A", "page", "accepted"),
        ("/a", "price"): ("1 299 Kč", "page", "accepted"),
        ("/a", "availability"): ("Skladem", "page", "accepted"),
        ("/a", "weight"): ("1,2 kg", "label", "accepted"),
        ("/a", "width"): ("20 cm", "label", "accepted"),
    }


def test_a_taught_rule_wins_and_what_it_corrected_is_no_longer_trusted(operator, shop):
    shop.stock(
        {"/a": product("A", BUY, Hmotnost="2 kg", Netto="1 kg"), "/b": product("B", BUY, Hmotnost="3 kg", Barva="bílá")}
    )
    operator.site(shop, "")
    operator.shopcrawl("learn", f"{shop.url}/a", "weight=1 kg")

    operator.crawl()

    found = methods(operator)
    assert found["/a", "weight"] == ("1 kg", "rule", "accepted")
    assert found["/b", "weight"] == ("3 kg", "label", "review")
