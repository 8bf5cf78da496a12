import pytest

from tests.operating import Operator, product


def test_init_makes_a_valid_workspace_and_overwrites_nothing(tmp_path):
    outside, inside = Operator(tmp_path), Operator(tmp_path / "new")
    assert "shopcrawl init" in outside.shopcrawl("check", status=1).stderr

    outside.shopcrawl("init", "new")
    assert inside.json("check") == []
    inside.write("data/catalog.yaml", "# mine\n")
    outside.shopcrawl("init", "new")

    assert inside.read("data/catalog.yaml") == "# mine\n"


def test_add_site_names_the_file_after_the_document_class(operator):
    assert operator.json("add-site", "WWW.Obchod.example/foto")["domain"] == "obchod.example"
    operator.shopcrawl("add-site", "https://www.obchod.example/knihy")
    assert (
        operator.json("add-site", "https://a.obchod.example", "--domain", "a.obchod.example")["domain"]
        == "a.obchod.example"
    )

    assert operator.read("rules/obchod.example.yaml").count("https://www.obchod.example/") == 2
    assert "not a web address" in operator.shopcrawl("add-site", "ftp://x.example/", status=1).stderr


def test_check_names_each_bad_file_with_its_line(operator):
    operator.write("rules/a.example.yaml", "start_urls: [https://a.example/]\nskip: ['(']\n")
    operator.write("rules/b.example.yaml", "# empty\n")

    faults = operator.json("check", status=1)

    assert [(fault["file"], fault["line"]) for fault in faults] == [
        ("rules/a.example.yaml", 2),
        ("rules/b.example.yaml", 1),
    ]


def test_extract_shows_alternatives_and_stores_nothing(operator, shop):
    page = product(
        "A [bold]\x1b[31m", "<h2>Balení</h2><ul><li>Hmotnost: 2 kg<li>Materiál obalu: papír</ul>", Hmotnost="1 kg"
    )
    shop.stock({"/a": page})
    operator.site(shop, "rules:\n  weight: {label: Hmotnost}\n  name: {css: h1}")
    operator.write("saved.html", page)

    weight = operator.json("extract", f"{shop.url}/a")["values"]["weight"]
    table = operator.shopcrawl("extract", "saved.html").stdout

    assert (weight["numbers"], weight["status"]) == ([1000], "accepted")
    assert [(each["text"], each["status"]) for each in weight["alternatives"]] == [("2 kg", "suggested")]
    assert "1000 g" in table
    assert "A [bold]" in table
    assert "\x1b" not in table
    assert not (operator.root / "data/shopcrawl.db").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["values"], "nothing has been crawled"),
        (["extract", "missing.html"], "No such file"),
        (["learn", "https://a.example/"], "give a URL with values"),
        (["learn", "https://a.example/", "weight=1,2", "kg"], "in quotes"),
        (["learn", "https://a.example/", "wieght=1"], "did you mean 'weight'"),
        (["learn", "https://a.example/", "weight=1"], "shopcrawl add-site"),
    ],
)
def test_mistakes_get_a_message(operator, arguments, message):
    assert message in operator.shopcrawl(*arguments, status=1).stderr
