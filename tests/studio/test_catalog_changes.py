"""What becomes of labels and stored values when a parameter is renamed, deleted, or given another unit."""

import pytest

from shopcrawl.extraction.catalog import Catalog
from shopcrawl.shop.settling.claims import typed_claim
from shopcrawl.studio.products.wording import Wording
from shopcrawl.studio.words import Words
from tests.operating import CATALOG as START
from tests.operating import product
from tests.studio.forms import Form, text_of

FILE = "data/catalog.yaml"
WEIGHT, WIDTH = "/catalog/parameter?key=weight", "/catalog/parameter?key=width"
OFFER = '<p class="price">990 Kč</p><p>Skladem</p><button>Přidat do košíku</button>'


def crawl(operator, shop, **rows):
    shop.stock(
        {"/p": product("Konvice K1", OFFER, **{"Barva": "bílá", "Příkon": "900 W", "EAN": "4006381333931"} | rows)}
    )
    operator.site(shop, "")
    operator.crawl()


def stored(operator, key):
    return operator.sql(f"SELECT number, unit, status FROM shopcrawl_values WHERE parameter = '{key}'")


def settled(operator):
    return {each["parameter"]: each["numbers"] for each in operator.json("values", "--of", "shop") if each["numbers"]}


def test_a_name_replaced_in_the_studio_becomes_a_synonym_that_can_be_deleted(studio, operator):
    manager = studio.client()
    Form(manager, WIDTH).send(synonyms="Width")
    Form(manager, WIDTH).send(name="Rozpětí")
    assert "{name: Rozpětí, type: number, unit: mm, synonyms: [Width, Šířka]}" in operator.read(FILE)
    Form(manager, WIDTH).send(synonyms="")
    assert studio.workspace.catalog.parameters(None)["width"].labels == ("Rozpětí",)


def test_a_name_replaced_by_hand_is_remembered_and_the_file_left_alone(studio, operator, shop):
    def labels():
        return studio.workspace.catalog.parameters(None)["width"].labels

    crawl(operator, shop, Šířka="30 mm")
    operator.write("own.csv", "Kód;Název;Šířka\nA;Hrnek;8 cm\n")
    operator.shopcrawl("import", "own.csv")
    for name, width in (("Rozpětí", 31), ("Záběr", 32)):
        operator.write(FILE, text := START.replace("Šířka", name))
        crawl(operator, shop, Šířka=f"{width} mm")
        assert (stored(operator, "width"), operator.read(FILE)) == ([(width, "mm", "accepted")], text)
    assert settled(operator) == {"width": [80]}

    operator.write(FILE, text.replace("Hmotnost", "Rozpětí"))
    assert labels() == ("Záběr", "Šířka")
    operator.write(FILE, text)
    form = Form(studio.client(), WIDTH)
    assert form.fields["synonyms"].split() == ["Rozpětí", "Šířka"]
    form.send(synonyms="")
    assert labels() == ("Záběr",)


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        (WIDTH, {"name": "HMOTNOST (kg)"}),
        (WIDTH, {"name": "Váha"}),
        (WIDTH, {"name": "Rozlišení"}),
        (WIDTH, {"synonyms": "Hmotnost"}),
        (WIDTH, {"synonyms": "Váha", "unit": "kg"}),
        ("/catalog/parameter?category=compacts", {"name": "vaha"}),
    ],
)
def test_a_label_that_is_taken_is_refused(studio, operator, path, fields):
    operator.write(FILE, text := START.replace("unit: g", "unit: g, synonyms: [Váha]"))
    page = Form(studio.client(language="cs"), path).send(**fields)
    assert (page.status_code, operator.read(FILE)) == (400, text)
    assert "už používá parametr" in text_of(page)
    assert "width" not in text_of(page).partition("už používá parametr")[2][:25]


def test_a_synonym_may_be_shared_where_the_unit_tells(studio, operator):
    operator.write(FILE, START.replace("unit: g", "unit: g, synonyms: [Velikost]"))
    assert "is saved" in text_of(Form(studio.client(), WIDTH).send(synonyms="Velikost"))


def test_equal_names_that_were_stored_still_open_and_new_ones_do_not(studio, operator):
    operator.write(FILE, START.replace("Šířka", "Hmotnost"))
    studio.store.sync_catalog(studio.workspace.catalog)
    assert "warning: data/catalog.yaml: rename 'width'" in operator.shopcrawl("check").stderr
    manager = studio.client()
    assert "are both named 'Hmotnost'" in text_of(manager.get("/catalog"))
    assert "is saved" in text_of(Form(manager, WIDTH).send(unit="cm"))
    Form(manager, WIDTH).send(name="Šířka")
    assert studio.workspace.catalog.parameters(None)["width"].labels == ("Šířka",)

    operator.write(FILE, START.replace("Rozlišení", "Šířka"))
    error = operator.shopcrawl("check", status=1).stderr
    assert "catalog.yaml:8: categories.cameras.parameters.resolution.name: 'Šířka' is already here" in error


def test_a_mistaken_unit_is_taken_back_in_the_studio(studio, operator, shop):
    crawl(operator, shop, Hmotnost="12", Šířka="3 cm")
    manager = studio.client()
    question = Form(manager, WEIGHT).send(unit="kg")
    assert "1 stored value is printed with no unit" in text_of(question)
    Form(manager, question).send(confirmed="1")
    assert stored(operator, "weight") == [(0.012, "kg", "review")]
    Form(manager, WEIGHT).send(mistaken_unit="1")
    assert stored(operator, "weight") == [(12, "kg", "review")]
    Form(manager, WIDTH).send(unit="cm", mistaken_unit="1")
    assert stored(operator, "width") == [(3, "cm", "accepted")]


def test_a_mistaken_unit_is_taken_back_in_decided_and_imported_values(operator, shop):
    operator.write(FILE, START.replace("unit: g", "unit: kg").replace("unit: mm", "unit: m"))
    operator.write("own.csv", "Kód;Název;EAN;Šířka\nA;Konvice K1;4006381333931;30\n")
    operator.shopcrawl("import", "own.csv")
    crawl(operator, shop, Hmotnost="1200", Šířka="30 mm")
    for where in (("--page", f"{shop.url}/p"), ("--product", "A")):
        operator.shopcrawl("review", *where, "--parameter", "weight", "--accept")
    operator.write(FILE, START)
    assert settled(operator) == {"weight": [1200000], "width": [30]}

    assert operator.json("correct-unit", "Hmotnost") == {"parameter": "weight", "values": 2}
    crawl(operator, shop, Hmotnost="1200", Šířka="30 mm", Barva="černá")
    assert stored(operator, "weight") == [(1200, "g", "confirmed")]
    assert (settled(operator), operator.json("review")) == ({"weight": [1200], "width": [30]}, [])


def test_the_questions_about_a_deleted_parameter_go_and_return_with_it(operator, shop):
    def asked():
        return sorted(each["parameter"] for each in operator.json("review"))

    operator.write("own.csv", "Kód;Název;EAN;Šířka\nA;Konvice K1;4006381333931;5 cm\n")
    operator.shopcrawl("import", "own.csv")
    crawl(operator, shop, Hmotnost="1200", Šířka="30 mm")
    assert asked() == ["weight", "width"]
    operator.write(FILE, "parameters: {}\n")
    assert asked() == []
    crawl(operator, shop, Hmotnost="1300")
    assert asked() == []
    operator.write(FILE, START)
    assert asked() == ["weight", "width"]


@pytest.mark.parametrize(
    ("unit", "shown", "czech"),
    [
        ("inch", "1 inch", "1 palec"),
        ("inch", "2–6,5 inch", "2–6,5 palce"),
        ("kWh/year", "150 kWh/year", "150 kWh/rok"),
        ("kWh/100 cycles", "52 kWh/100 cycles", "52 kWh/100 cyklů"),
        ("rpm", "1200 rpm", "1200 ot./min"),
        ("kg", "5 kg", "5 kg"),
    ],
)
def test_units_show_in_czech_and_can_be_typed_so(unit, shown, czech):
    catalog = Catalog({"parameters": {"size": {"type": "range", "unit": unit}}})
    assert Wording(Words("cs"), catalog).answer(shown, "size") == czech
    size = catalog.parameters(None)["size"]
    assert typed_claim(size, czech).numbers == typed_claim(size, shown).numbers
