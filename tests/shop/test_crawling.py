"""Real crawls of a site on loopback, with the shop's products imported."""

from tests.shop.goods import EAN, OTHER_EAN, ean, page


def settled(operator, parameter):
    return dict(operator.sql(f"SELECT code, number FROM shopcrawl_settled_values WHERE parameter = '{parameter}'"))


def test_a_known_crawl_visits_only_the_pages_of_the_shops_products(operator, shop):
    shop.stock({f"/{n}": page(f"Model {n}", ean(n), Hmotnost=f"10{n} g") for n in (1, 2, 3)})
    shop.pages["/unlinked"] = page("Model 4", None, Hmotnost="104 g")
    operator.site(shop)
    operator.crawl()
    assert "import their URLs" in operator.crawl("-a", "known=1", status=1).stderr
    operator.write("own.csv", f"Kód;EAN;Zdroj\nZ;;{shop.url}/dead\nA;{EAN};\nB;{OTHER_EAN};\nD;;{shop.url}/unlinked")
    operator.shopcrawl("import", "own.csv")
    shop.pages["/1"] = page("Model 1", EAN, Hmotnost="111 g")
    del shop.pages["/2"]
    shop.hits.clear()

    operator.crawl("-a", "known=1")

    assert set(shop.hits) == {"/robots.txt", "/dead", "/1", "/2", "/unlinked"}
    assert settled(operator, "weight") == {"A": 111, "D": 104}
    assert operator.numbers()["/3"] == 103


def test_an_import_reads_a_stored_page_in_the_category_of_its_product(staff_anywhere):
    staff = staff_anywhere
    staff.crawl({"one.example/a": page(Hmotnost="128 g", Rozlišení="20 Mpx")})

    staff.imports("Kód;EAN;Kategorie", f"A;{EAN};Kompakty")

    assert staff.settled("resolution") == {"A": (20, "single")}
    assert [run["status"] for run in staff.json("runs") if run["summary"]["reextracted"]] == ["finished"]


def test_a_crawl_reads_a_page_again_that_its_name_has_linked(staff):
    staff.imports("Kód;Název;Kategorie", "A;Zorvex ZX450D;Kompakty")

    staff.crawl({"one.example/a": page("Zorvex ZX450D", None, Hmotnost="128 g", Rozlišení="20 Mpx")})

    assert staff.settled("resolution") == {"A": (20, "single")}
    assert len(staff.json("runs")) == 1


def test_a_decision_reads_the_page_in_the_category_of_its_product(staff):
    staff.imports("Kód;Název;Kategorie", "A;Náš foťák;Kompakty")
    staff.crawl({"one.example/a": page(Hmotnost="128 g", Rozlišení="20 Mpx")})

    staff.run("review", "--product", "A", "--page", "https://one.example/a", "--accept", "--by", "tester")

    assert staff.settled("resolution") == {"A": (20, "single")}


def test_a_later_crawl_keeps_a_page_in_the_category_of_its_product(operator, shop):
    shop.stock({"/a": (200, {"ETag": '"1"'}, page(Hmotnost="128 g", Rozlišení="20 Mpx"))})
    operator.site(shop)
    operator.crawl()
    operator.write("own.csv", f"Kód;EAN;Kategorie\nA;{EAN};Kompakty")

    assert "reextract" not in operator.shopcrawl("import", "own.csv").stdout
    assert settled(operator, "resolution") == {"A": 20}
    assert operator.json("extract", f"{shop.url}/a")["category"] == "compacts"

    operator.crawl()
    assert ("/a", 304) in [entry[:2] for entry in shop.log]
    assert settled(operator, "resolution") == {"A": 20}
