import lxml.html
import pytest

from shopcrawl.store.studio.edits import CATALOG, last_edits
from tests.operating import CATALOG as START
from tests.operating import product, wait_until
from tests.studio.forms import Form, text_of

FILE = "data/catalog.yaml"
WEIGHT = "/catalog/parameter?key=weight"
RESOLUTION = "/catalog/parameter?category=cameras&key=resolution"
SUGGESTIONS = "/catalog/suggestions?domain=127.0.0.1"


@pytest.fixture
def manager(studio):
    return studio.client()


@pytest.fixture
def crawled(operator, shop):
    rows = {
        "Hmotnost": "1,2 kg",
        "Šířka": "30 mm",
        "Příkon": "900 W",
        "Tíha": "2 kg",
        "Plášť": "<b>ocel</b> &lt;i&gt;",
    }
    shop.stock({f"/p{number}": product(f"Konvice {number}", **rows) for number in range(3)})
    operator.site(shop)
    operator.crawl()


def edits(studio):
    return [(each.made_by, each.action, each.detail) for each in last_edits(studio.store.database, CATALOG)]


def choose(client, **labels):
    """The fields that tick these suggestions, each with what it is to become."""
    rows = lxml.html.fromstring(client.get(SUGGESTIONS).text).xpath("//label[@class='check']")
    marks = {row.text_content(): row.find("input").name.removeprefix("take.") for row in rows}
    return {
        name: text
        for label, key in labels.items()
        for name, text in ((f"take.{marks[label]}", "on"), (f"as.{marks[label]}", key))
    }


@pytest.mark.parametrize("language", ["cs", "en"])
def test_a_category_shows_its_own_and_inherited_parameters(studio, language):
    text = text_of(studio.client("operator", language).get("/catalog?category=compacts"))
    assert text.index("Rozlišení") < text.index("Hmotnost") < text.index("EAN")


def test_a_makers_code_that_a_category_defines_is_shown_there_and_below(studio, operator, manager):
    operator.write(FILE, "categories:\n  tools:\n    parameters: {mpn: {name: Typ stroje}}\n    categories: {saws: }\n")
    assert all("Typ stroje" in text_of(manager.get(f"/catalog?category={key}")) for key in ("tools", "saws"))


def test_a_parameter_is_added_with_a_key_from_its_name(studio, operator, manager):
    operator.write(FILE, f"# Náš katalog\n{START}")
    form = Form(manager, "/catalog/parameter?category=compacts")
    page = form.send(name=" Optický  zoom ", type="number", unit="mm", synonyms="Zoom\n\n Zoom \nPřiblížení")
    assert "Optický zoom number, mm Zoom, Přiblížení" in text_of(page)
    assert studio.workspace.catalog.categories["compacts"].own["opticky_zoom"].unit == "mm"
    assert operator.read(FILE).startswith("# Náš katalog\n")
    assert edits(studio) == [("vedouci", "parameter_added", "opticky_zoom")]
    assert "is already here" in text_of(form.send(name="Optický zoom"))


def test_choices_keep_their_colons_and_commas(studio, operator, manager):
    operator.write(FILE, "parameters:\n  ratio: {type: choice, choices: ['a=b']}\n")
    form = Form(manager, "/catalog/parameter?key=ratio")
    form.send(choices=form.fields["choices"] + "\n16:9 = 1,78; wide\n16:9 = širokoúhlý\n4:3", unit="g")
    choices = studio.workspace.catalog.parameters(None)["ratio"].choices
    assert choices == (("a=b", ()), ("16:9", ("1,78", "wide", "širokoúhlý")), ("4:3", ()))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"name": " "}, "Fill in the name"),
        ({"name": "???"}, "A key is up to"),
        ({"name": "a" * 201}, "up to 200 printable"),
        ({"name": "a\0b"}, "up to 200 printable"),
        ({"key": "a b"}, "A key is up to"),
        ({"key": "Weight"}, "is taken"),
        ({"key": "price"}, "is taken"),
        ({"type": "price"}, "Choose a type"),
        ({"type": "number", "unit": "bžum"}, "no known unit"),
        ({"type": "choice"}, "at least one choice"),
        ({"type": "choice", "choices": "= black"}, "at least one choice"),
        ({"category": "gone"}, "no category 'gone'"),
        ({"type": "choice", "choices": "\n".join(map(str, range(1001)))}, "at most 1000 lines"),
    ],
)
def test_a_bad_parameter_is_refused_and_the_form_keeps_what_was_typed(operator, manager, fields, message):
    page = Form(manager, "/catalog/parameter").send(**{"name": "Nový", "synonyms": "<b>psáno</b>"} | fields)
    assert (page.status_code, operator.read(FILE)) == (400, START)
    assert message in text_of(page)
    assert Form(manager, page).fields["synonyms"] == "<b>psáno</b>"


def test_a_built_in_parameter_takes_only_a_name_and_synonyms(studio, operator, manager):
    form = Form(manager, "/catalog/parameter?key=price")
    form.send()
    assert operator.read(FILE) == START
    form.send(name="Naše cena", synonyms="Za kus", type="number", unit="g", category="cameras")
    assert "  price: {name: Naše cena, synonyms: [Za kus]}\n" in operator.read(FILE)
    assert "cannot be removed" in text_of(form.send(remove="1", confirmed="1"))


def test_two_managers_lose_nothing(studio, manager):
    first, second, third = (Form(manager, WEIGHT) for _ in range(3))
    first.send(unit="kg", synonyms="Váha")
    second.send(name="Hmotnost výrobku", synonyms="Weight")
    disputed = third.send(unit="mg")
    assert disputed.status_code == 409
    assert "Unit: kg" in text_of(disputed)
    assert studio.workspace.catalog.parameters(None)["weight"].unit == "kg"
    Form(manager, disputed).send()
    weight = studio.workspace.catalog.parameters(None)["weight"]
    assert (weight.name, weight.unit, weight.synonyms) == ("Hmotnost výrobku", "mg", ("Váha", "Weight"))


def test_a_parameter_that_has_moved_meanwhile_is_not_made_again(studio, manager):
    late = Form(manager, RESOLUTION)
    Form(manager, RESOLUTION).send(category="compacts")
    assert "moved or removed" in text_of(late.send(name="Megapixely"))
    assert list(studio.workspace.catalog.definitions("resolution")) == ["compacts"]


def test_a_move_overwrites_no_other_definition(operator, manager):
    operator.write(FILE, text := START.replace("resolution:", "weight:"))
    assert "is taken" in text_of(Form(manager, WEIGHT).send(category="cameras"))
    assert operator.read(FILE) == text


def test_a_new_unit_converts_the_stored_values_and_a_misfit_is_asked_about(crawled, operator, manager):
    assert "is saved" in text_of(Form(manager, WEIGHT).send(unit="kg"))
    assert set(operator.numbers().values()) == {1.2}
    question = Form(manager, WEIGHT).send(unit="W", synonyms="a\nb")
    assert "3 stored values cannot be converted" in text_of(question)
    assert "unit: kg" in operator.read(FILE)
    Form(manager, question).send(confirmed="1")
    assert "unit: W, synonyms: [a, b]" in operator.read(FILE)
    assert (operator.numbers(), len(operator.numbers(status="review"))) == ({}, 3)


def test_removal_is_asked_about_and_deletes_no_value(crawled, studio, operator, manager):
    question = Form(manager, "/catalog/parameter?key=width").send(remove="1")
    assert "3 stored values would be left" in text_of(question)
    assert operator.read(FILE) == START
    Form(manager, question).send(confirmed="1")
    assert "width" not in studio.workspace.catalog.parameter_keys
    Form(manager, "/catalog/parameter").send(name="Šířka", key="width", type="number", unit="cm")
    assert list(operator.numbers("width").values()) == [3, 3, 3]


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        (RESOLUTION, {"remove": "1"}),
        ("/catalog/category?key=compacts", {"remove": "1"}),
        ("/catalog/category?key=compacts", {"parent": ""}),
    ],
)
def test_no_change_breaks_a_site_file(operator, shop, manager, path, fields):
    operator.site(shop, "rules:\n  resolution: {label: Rozlišení, category: compacts}\n")
    operator.write("rules/faulty.example.yaml", "start_urls: [")
    page = Form(manager, path).send(confirmed="1", **fields)
    assert "rely on what would go: 127.0.0.1." in text_of(page)
    assert operator.read(FILE) == START


def test_a_category_is_added_renamed_moved_and_removed(studio, operator, manager):
    Form(manager, "/catalog/category?parent=cameras").send(name="Zrcadlovky")
    assert "resolution" in studio.workspace.catalog.parameters("zrcadlovky")
    Form(manager, "/catalog/category?key=zrcadlovky").send(name="DSLR", parent="compacts")
    moved = studio.workspace.catalog.categories["zrcadlovky"]
    assert (moved.name, moved.lineage) == ("DSLR", ("zrcadlovky", "compacts", "cameras", None))
    question = Form(manager, "/catalog/category?key=zrcadlovky").send(remove="1")
    assert "Remove DSLR?" in text_of(question)
    Form(manager, question).send(confirmed="1")
    assert list(studio.workspace.catalog.categories) == [None, "cameras", "compacts"]
    assert [action for _, action, _ in edits(studio)] == ["category_removed", "category_changed", "category_added"]


@pytest.mark.parametrize(
    ("query", "fields", "message"),
    [
        ("key=cameras", {"parent": "compacts"}, "under itself"),
        ("key=cameras", {"name": ""}, "Fill in the name"),
        ("key=cameras", {"remove": "1", "confirmed": "1"}, "subcategories first"),
        ("parent=cameras", {"name": "kompakty"}, "already here"),
        ("", {"name": "Jiné", "key": "COMPACTS"}, "is taken"),
    ],
)
def test_a_bad_category_is_refused(operator, manager, query, fields, message):
    assert message in text_of(Form(manager, f"/catalog/category?{query}").send(**fields))
    assert operator.read(FILE) == START


def test_suggestions_are_taken_up_and_their_values_arrive(crawled, studio, operator, manager):
    assert "Plášť 3 ocel <i>" in text_of(manager.get(SUGGESTIONS))
    assert "at least one" in text_of(manager.submit(SUGGESTIONS))
    assert "nothing was saved" in text_of(manager.submit(SUGGESTIONS, **choose(manager, Tíha="price")))
    fields = choose(manager, Příkon="", Tíha="weight")
    assert "2 suggestions are in the catalog" in text_of(manager.submit(SUGGESTIONS, **fields))
    assert studio.workspace.catalog.parameters(None)["weight"].synonyms == ("Tíha",)
    assert edits(studio) == [("vedouci", "suggestions", "Příkon, Tíha → Hmotnost")]
    assert "nothing was saved" in text_of(manager.submit(SUGGESTIONS, **fields))
    wait_until(lambda: list(operator.numbers("prikon").values()) == [900] * 3)


def test_all_the_advised_are_taken_at_once_unless_they_have_changed(crawled, studio, operator, manager):
    shown = lxml.html.fromstring(manager.get("/catalog/suggestions").text).xpath("//button[@name='all']/@value")[0]
    assert "nothing was saved" in text_of(manager.submit("/catalog/suggestions", all="stale"))
    manager.submit("/catalog/suggestions", all=shown)
    assert {"prikon", "tiha"} <= studio.workspace.catalog.parameters(None).keys()
    wait_until(lambda: list(operator.numbers("tiha").values()) == [2] * 3)


def test_suggestions_need_a_crawled_site(operator, shop, manager):
    assert "No product page is stored" in text_of(manager.get("/catalog/suggestions"))
    assert manager.get("/catalog/suggestions?domain=nowhere.example").status_code == 400
    operator.site(shop)
    assert "No product page is stored" in text_of(manager.get(SUGGESTIONS))


def test_editing_by_keyboard_in_the_browser(crawled, studio, browse):
    page = browse(studio)
    page.goto("/catalog?category=cameras")
    page.keyboard.press("n")
    page.get_by_label("Název").first.fill("Výdrž")
    assert not page.locator("[name=unit]").is_visible()
    page.locator("[name=type]").select_option("number")
    page.locator("[name=unit]").fill("min")
    page.keyboard.press("Control+s")
    page.get_by_text("Parametr je přidaný").wait_for()
    assert studio.workspace.catalog.categories["cameras"].own["vydrz"].unit == "min"

    page.goto("/catalog/suggestions")
    page.get_by_label("Přidat jako: Tíha").select_option("weight")
    page.keyboard.press("Control+s")
    page.get_by_text("přibyl 1 návrh").wait_for()
    assert studio.workspace.catalog.parameters(None)["weight"].synonyms == ("Tíha",)
