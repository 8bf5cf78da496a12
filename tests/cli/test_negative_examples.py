"""`learn --absent`, and a dash in a CSV of examples."""

from tests.operating import product

STORIES = {
    "/a": "Přístroj váží 1 kg.",
    "/b": "Krosna váží 300 g.",
    "/c": "Lehká krosna váží 250 g.",
    "/d": "Váží 4 kg.",
}


def stocked(operator, shop):
    offer = "<p>Cena: 990 Kč</p><button>Do košíku</button><div class=story><p>{}</p></div>"
    shop.stock({path: product(f"Mixér {path[1].upper()}ron", offer.format(text)) for path, text in STORIES.items()})
    operator.site(shop, "")


def test_stored_values_are_withdrawn_from_the_page_and_from_like_ones(operator, shop):
    stocked(operator, shop)
    operator.shopcrawl("learn", f"{shop.url}/a", "weight=1 kg")
    operator.crawl()
    assert len(operator.numbers()) == 4

    (denial,) = operator.json("learn", f"{shop.url}/b", "--absent", "Hmotnost")
    operator.shopcrawl("reextract", "127.0.0.1")

    assert (denial["change"], denial["refused"], denial["alike"]) == ("absent", ["300 g"], [{"words": ["Krosna"]}])
    assert operator.numbers() == {"/a": 1000, "/d": 4000}


def test_a_dash_in_a_csv_is_learned_where_the_page_gives_a_value(operator, shop):
    stocked(operator, shop)
    (operator.root / "examples.csv").write_text(f"url;weight;width\n{shop.url}/b;-;-\n{shop.url}/a;1 kg;-\n")

    printed = operator.shopcrawl("learn", "--from", "examples.csv").stdout

    assert "not on this page, nor by words: Krosna" in " ".join(printed.split())
    assert "width" not in operator.read("rules/127.0.0.1.yaml")
