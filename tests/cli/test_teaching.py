from shopcrawl.store import Store
from shopcrawl.store.shop.survey import survey_items
from tests.operating import product
from tests.runs import decide


def grid(name, **rows):
    cells = "".join(
        f"<div><span>{label.replace('_', ' ')}</span> <b>{value}</b></div>" for label, value in rows.items()
    )
    return f'<html lang="cs"><h1>{name}</h1><section>{cells}</section>'


def rules_of(operator):
    return operator.read("rules/127.0.0.1.yaml").partition("rules:")[2]


def test_several_layouts_keep_several_rules_and_the_files_comments(operator, shop):
    shop.stock({"/a": product("A", Tíha="1 kg"), "/b": grid("B", Těžkost="2 kg"), "/c": product("C", Tíha="3 kg")})
    operator.site(shop, "# my note\n")

    changes = [
        operator.json("learn", f"{shop.url}/{path}", f"Hmotnost={kg} kg")[0]["change"]
        for kg, path in enumerate("abc", 1)
    ]
    operator.crawl()

    assert changes == ["new", "new", "known"]
    assert operator.numbers() == {"/a": 1000, "/b": 2000, "/c": 3000}
    assert "# my note" in operator.read("rules/127.0.0.1.yaml")


def test_a_correction_wins_on_its_layout_and_keeps_the_earlier_example(operator, shop):
    shop.stock({"/a": product("A", Hmotnost="1 kg")})
    shop.stock({f"/{kg}": product("B", Hmotnost="9 kg", Čistá_váha=f"{kg} kg") for kg in (2, 3)})
    operator.site(shop, "")
    operator.shopcrawl("learn", f"{shop.url}/a", "weight=1 kg")

    operator.shopcrawl("learn", f"{shop.url}/2", "weight=2 kg")
    operator.crawl()

    assert operator.numbers() == {"/a": 1000, "/2": 2000, "/3": 3000}


def test_a_contradiction_is_refused_until_it_is_narrowed_to_a_category(operator, shop):
    shop.stock({"/a": product("A", Netto="1 kg", Brutto="2 kg"), "/foto/b": product("B", Netto="3 kg", Brutto="4 kg")})
    operator.site(shop, "categories: {url: /foto/, category: compacts}\n")
    operator.shopcrawl("learn", f"{shop.url}/a", "weight=1 kg")
    taught = rules_of(operator)

    assert "--category" in operator.shopcrawl("learn", f"{shop.url}/foto/b", "weight=4 kg", status=1).stderr
    assert rules_of(operator) == taught
    operator.shopcrawl("learn", f"{shop.url}/foto/b", "weight=4 kg", "--category", "cameras")
    operator.crawl()

    assert operator.numbers() == {"/a": 1000, "/foto/b": 4000}


def test_teaching_the_same_page_again_replaces_the_mistake(operator, shop):
    shop.stock({"/a": product("A", Netto="1 kg", Brutto="2 kg")})
    operator.site(shop, "")
    operator.shopcrawl("learn", f"{shop.url}/a", "weight=2 kg")

    operator.shopcrawl("learn", f"{shop.url}/a", "weight=1 kg")

    assert "Netto" in rules_of(operator)
    assert "Brutto" not in rules_of(operator)


def test_an_unclear_place_is_the_operators_choice(operator, shop):
    shop.stock(
        {"/a": product("A", Strana_A="10 cm", Strana_B="10 cm"), "/b": product("B", Strana_A="1 cm", Strana_B="2 cm")}
    )
    operator.site(shop, "")

    listing = operator.shopcrawl("learn", f"{shop.url}/a", "width=10 cm", status=1).stderr
    operator.shopcrawl("learn", f"{shop.url}/a", "width=10 cm", "--place", "width=2")
    operator.crawl()

    assert "1. Strana A" in listing
    assert "2. Strana B" in listing
    assert operator.numbers("width") == {"/a": 100, "/b": 20}


def test_a_picked_alternative_teaches_the_rule(operator, shop):
    def sections(name, first, second):
        return product(
            name, f"<h2>Stojan</h2><p>Šířka: {first}<h2>Displej</h2><p>Šířka: {second}<p>Barva rámečku: černá"
        )

    shop.stock({"/a": sections("A", "10 cm", "20 cm"), "/b": sections("B", "30 cm", "40 cm")})
    operator.site(shop, "rules:\n  width: {label: Šířka}\n")

    operator.shopcrawl("learn", f"{shop.url}/a", "--alternative", "width=1")
    operator.crawl()

    assert operator.numbers("width") == {"/a": 200, "/b": 400}


def test_a_file_of_examples_settles_places_and_reports_bad_rows(operator, shop):
    sides = {"/a": ("10 cm", "10 cm"), "/b": ("1 cm", "2 cm"), "/c": ("3 cm", "4 cm")}
    shop.stock({path: product("A", Strana_A=one, Strana_B=other) for path, (one, other) in sides.items()})
    operator.site(shop, "")
    operator.write("x.csv", f"URL;Šířka\n{shop.url}/a;10 cm\n{shop.url}/b;2 cm\n{shop.url}/c;5 cm\n{shop.url}/d;1 cm\n")

    errors = operator.shopcrawl("learn", "--from", "x.csv", status=1).stderr
    operator.crawl()

    assert "x.csv:4: width: '5 cm' is not on the page" in errors
    assert "x.csv:5: width:" in errors
    assert operator.numbers("width") == {"/a": 100, "/b": 20, "/c": 40}


def test_repair_after_a_redesign_then_reextract_with_no_download(operator, shop, database_url):
    operator.env["SHOPCRAWL_DATABASE_URL"] = database_url
    shop.stock({f"/{n}": product(f"P{n}", Tíha=f"{n} kg", Rozpětí=f"{n}0 cm") for n in range(1, 6)})
    operator.site(shop, "products: /\\d\n")
    operator.shopcrawl("learn", f"{shop.url}/1", "weight=1 kg", "width=10 cm")
    operator.crawl()
    shop.stock({f"/{n}": grid(f"P{n}", Nosnost="1000 g", Těžkost=f"{n}000 g", Rozpětí=f"{n}0 cm") for n in range(1, 7)})
    operator.crawl()
    assert operator.numbers() == {}
    before = rules_of(operator)

    weight, width = operator.json("repair", "127.0.0.1")
    assert (weight["before"]["agree"], weight["after"]["agree"], width["verdict"]) == (0, 5, "sound")
    assert rules_of(operator) == before
    operator.shopcrawl("repair", "127.0.0.1", "--apply")
    shop.hits.clear()
    operator.shopcrawl("reextract", "127.0.0.1")

    assert operator.numbers() == {f"/{n}": n * 1000 for n in range(1, 7)}
    assert "Tíha" not in rules_of(operator)
    assert not shop.hits


def test_products_that_have_gone_are_not_repaired_on_read_again_or_sampled(operator, shop):
    shop.stock({f"/{n}": product(f"P{n}", Tíha=f"{n} kg", Vyřazeno="ano") for n in range(1, 6)})
    operator.site(shop, "products: /\\d$\nrules:\n  weight: {label: Tíha}\n")
    operator.crawl()
    shop.pages |= {f"/{n}": (410, {}, "") for n in (1, 2, 3)}
    shop.pages |= {f"/{n}": grid(f"P{n}", Těžkost=f"{n} kg") for n in (4, 5)}
    operator.crawl()
    shop.hits.clear()

    [weight] = operator.json("repair", "127.0.0.1", "--pages", 2, "--apply")
    operator.shopcrawl("reextract", "127.0.0.1")

    assert (weight["verdict"], set(shop.hits)) == ("repaired", {"/robots.txt", "/4", "/5"})
    assert operator.numbers() == {"/4": 4000, "/5": 5000}
    assert "Vyřazeno" not in operator.shopcrawl("suggest", "127.0.0.1").stdout
    with Store(operator.database_url) as store, store.database.reading() as connection:
        assert survey_items(connection, "127.0.0.1", 9)[1] == 2
        # A review of its values still shows where they came from.
        assert "Vyřazeno" in next(store.stored_pages("127.0.0.1", [f"{shop.url}/1"])).html


def test_evaluate_against_a_file_and_against_confirmed_values(operator, shop):
    shop.stock({f"/{n}": product("P", Hmotnost=f"{n} kg") for n in (1, 2, 3)} | {"/4": product("P", Tíha="4 kg")})
    operator.site(shop)
    operator.crawl()
    rows = [("/1", "1000 g"), ("/2", "2 kg"), ("/3", "-"), ("/4", "4 kg")]
    operator.write(
        "x.csv", "url,parameter,value\n" + "".join(f"{shop.url}{path},weight,{value}\n" for path, value in rows)
    )

    (score,) = operator.json("evaluate", "--from", "x.csv")

    assert (score["precision"], score["recall"]) == (2 / 3, 2 / 3)
    assert sorted((miss["url"][-1], miss["given"]) for miss in score["misses"]) == [("3", "3 kg"), ("4", None)]
    assert "no values are confirmed" in operator.shopcrawl("evaluate", status=1).stderr
    with Store(operator.database_url) as store:
        decide(store, f"{shop.url}/1", "weight", "confirmed")
    assert "1.000" in operator.shopcrawl("evaluate", "127.0.0.1").stdout


def test_replace_drops_the_rules_of_the_pages_own_category(operator, shop):
    shop.stock({"/foto/a": product("A", Netto="1 kg", Brutto="2 kg")})
    operator.site(
        shop, "categories: {url: /foto/, category: compacts}\nrules: {weight: {label: Brutto, category: cameras}}\n"
    )

    operator.shopcrawl("learn", f"{shop.url}/foto/a", "weight=1 kg", "--replace")

    assert "Brutto" not in rules_of(operator)
    assert "Netto" in rules_of(operator)
    assert "category: cameras" in rules_of(operator)
