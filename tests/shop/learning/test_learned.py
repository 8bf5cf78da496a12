"""Learned values in a shop's work: they arrive, stay, correct, and can be refused or pinned."""

import pytest

from shopcrawl.extraction.sites.steps import read_page
from shopcrawl.shop.learning import learner
from shopcrawl.store import Store
from shopcrawl.workspace import Workspace
from tests.runs import Crawl
from tests.shop.goods import ean, page

WEIGHTS = [round(100 * 1.2**n) for n in range(12)]


def sell(staff, known=8, column="Hmotnost", unit="g", category=""):
    cells = [f"{each} {unit}" for each in WEIGHTS[:known]] + [""] * 12
    staff.imports(f"Kód;EAN;Kategorie;{column}", *(f"P{n};{ean(n)};{category};{cells[n]}" for n in range(12)))


def crawl(staff, domain="a.example", **forms):
    """Each label's form is a function of the product's weight."""
    if not (staff.root / f"rules/{domain}.yaml").exists():
        staff.site(domain)
    workspace = Workspace(staff.root)
    site = workspace.site(domain)
    rows = [{label: form(each) for label, form in forms.items()} for each in WEIGHTS]
    pages = [site.page(page(f"Zorvex {n}", ean(n), **each), f"https://{domain}/{n}") for n, each in enumerate(rows)]
    with Store(workspace.database_url) as store, Crawl(store, site, workspace) as run:
        store.sync_catalog(workspace.catalog)
        run.save([read_page(site, each) for each in pages])
        run.finish()


def right(weight):
    return f"{weight} g"


def wrong(weight):
    return f"{weight * 1.5:.0f} g"


def last(staff, parameter="weight"):
    return staff.settled(parameter).get("P11", [None])[0]


def test_a_lesson_fills_the_shop_and_outlives_crawls(staff_anywhere):
    staff = staff_anywhere
    sell(staff)
    crawl(staff, Schwerkraft=right)
    [lesson] = staff.json("learned")
    assert (lesson["label"], lesson["values"], lesson["evidence"]["agreed"]) == ("Schwerkraft", 12, 8)
    assert last(staff) == WEIGHTS[-1]

    crawl(staff, Schwerkraft=right)
    staff.run("reextract", "a.example")
    assert (last(staff), staff.json("review")) == (WEIGHTS[-1], [])

    staff.run("learned", "--refuse", lesson["id"], "--by", "tester")
    assert last(staff) is None
    crawl(staff, Schwerkraft=right, Neu=str)
    assert [(each["label"], each["state"]) for each in staff.json("learned") if each["id"] == lesson["id"]] == [
        ("Schwerkraft", "refused")
    ]
    staff.run("learned", "--allow", lesson["id"])
    assert (last(staff), staff.json("review")) == (WEIGHTS[-1], [])


def test_extract_shows_the_value_with_its_method_and_reason(staff):
    crawl(staff, Schwerkraft=right)
    sell(staff)
    staff.write("new.html", page(Schwerkraft="2 kg"))
    found = staff.json("extract", "new.html", "--url", "https://a.example/new")["values"]["weight"]
    assert (found["numbers"], found["method"], found["reason"]["code"]) == ([2000], "learned", "learned.agrees")
    assert "8 of 8 agree" in staff.run("learned", "a.example").output


def test_a_later_site_improves_an_earlier_one(staff):
    sell(staff, known=0)
    crawl(staff, Schwerkraft=right)
    assert staff.json("learned") == []
    crawl(staff, "b.example", Hmotnost=right)
    assert staff.settled()["P11"] == (WEIGHTS[-1], "agreement")


def test_evidence_overrules_a_name_until_it_is_refused(staff):
    sell(staff)
    crawl(staff, Hmotnost=wrong, Schwerkraft=right)
    assert (last(staff), staff.json("review")) == (WEIGHTS[-1], [])
    ids = {each["label"]: each["id"] for each in staff.json("learned")}

    staff.run("learned", "--refuse", ids["Schwerkraft"], "--by", "tester")
    crawl(staff, Hmotnost=wrong, Schwerkraft=right)
    assert (last(staff), staff.json("review")) == (None, [])
    staff.run("learned", "--refuse", ids["Hmotnost"], "--by", "tester")
    assert last(staff) == round(WEIGHTS[-1] * 1.5)


def test_a_renamed_label_is_known_by_the_values_that_it_had(staff):
    sell(staff, known=0)
    crawl(staff, Hmotnost=right)
    crawl(staff, Schwerkraft=right)
    assert staff.json("review") == []
    crawl(staff, Schwerkraft=lambda weight: right(weight + 1), Neu=lambda _: "ano")
    assert (last(staff), staff.json("review")) == (WEIGHTS[-1] + 1, [])


def test_a_pinned_lesson_needs_no_evidence_and_ends_with_its_lines(staff):
    sell(staff)
    crawl(staff, Schwerkraft=right)
    [lesson], before = staff.json("learned"), staff.read("rules/a.example.yaml")
    assert staff.json("learned", "--pin", lesson["id"])[0]["state"] == "pinned"
    assert "label: Schwerkraft" in staff.read("rules/a.example.yaml")
    assert "it is pinned" in staff.refusal("learned", "--refuse", lesson["id"], "--by", "tester")
    staff.run("remove-products", *(f"P{n}" for n in range(8)))
    assert last(staff) == WEIGHTS[-1]

    staff.write("rules/a.example.yaml", before)
    assert (last(staff), staff.json("learned")) == (None, [])


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("wieght: {label: A}", "no such parameter"),
        ("weight: {label: A, unit: lbz}", "lbz"),
        ("weight: {take: first}", "label"),
    ],
)
def test_a_faulty_pin_is_named(staff, lines, cause):
    sell(staff)
    staff.site("a.example", f"labels:\n  {lines}\n")
    assert cause in staff.refusal("learned", "a.example")


def test_an_inherited_parameter_is_learned_for_the_category_that_defines_it(staff):
    sell(staff, column="Rozlišení", unit="Mpx", category="Kompakty")
    crawl(staff, Punktmenge=lambda number: f"{number} Mpx")
    assert last(staff, "resolution") == WEIGHTS[-1]
    assert [each["category"] for each in staff.json("learned")] == ["cameras"]


def test_learned_values_follow_a_change_of_unit(staff):
    sell(staff)
    crawl(staff, Schwerkraft=lambda weight: f"{weight}")
    staff.write("data/catalog.yaml", staff.read("data/catalog.yaml").replace("unit: g}", "unit: kg}"))
    assert (last(staff), staff.json("review")) == (WEIGHTS[-1] / 1000, [])
    crawl(staff, Schwerkraft=lambda weight: f"{weight}")
    assert (last(staff), staff.json("review")) == (WEIGHTS[-1] / 1000, [])


def test_a_crawl_that_changes_no_row_studies_nothing(staff, monkeypatch):
    sell(staff)
    crawl(staff, Schwerkraft=right)
    monkeypatch.setattr(learner, "Study", None)
    crawl(staff, Schwerkraft=right)
    assert last(staff) == WEIGHTS[-1]


def test_a_label_that_is_proved_to_be_one_parameter_is_not_asked_about_for_the_other(staff_anywhere):
    staff = staff_anywhere
    names = {"weight": "Hmotnost", "load": "Nosnost"}
    sizes = (f"  {key}: {{name: {name}, type: number, unit: g, synonyms: [Tíha]}}\n" for key, name in names.items())
    staff.write("data/catalog.yaml", "parameters:\n" + "".join(sizes))
    sell(staff)

    crawl(staff, Tíha=right)

    assert (last(staff), staff.settled("load"), staff.json("review")) == (WEIGHTS[-1], {}, [])
