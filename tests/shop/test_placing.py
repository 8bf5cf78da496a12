import pytest

from shopcrawl.extraction.sites.file import CategoryMatch
from shopcrawl.shop.placing.sections import Section
from tests.shop.goods import ean, page


def in_trail(step, name, number, **rows):
    trail = f"<p class=breadcrumb><a href='/'>Úvod</a> › <a href='/a'>{step}</a></p>"
    return page(name, ean(number), **rows).replace("<h1>", f"{trail}<h1>")


def test_pages_are_offered_previewed_put_into_a_category_and_taken_out(staff_anywhere):
    staff = staff_anywhere
    staff.imports("Kód;EAN;Kategorie", f"C;{ean(3)};Kompakty", f"K;{ean(9)};Konvice")
    assert staff.json("category", "kettles")["obstacle"] == "not_crawled"
    staff.site("one.example", "# Mine.\nrules:\n  weight: {label: Tíha}\n")
    pages = {f"one.example/čaj/{n}": in_trail("K čaji", f"Vařík {n}", n, Příkon=f"{n}00 W") for n in (1, 2, 3)}
    staff.crawl(pages | {"one.example/x/4": in_trail("Vánek", "Větřík", 4, Příkon="40 W")})
    assert "None of its products is matched" in staff.run("category", "Konvice").stdout
    assert staff.json("category", "cameras")["sites"] == {"one.example": 1}

    offers = {
        each["text"]: (each["pages"], each["foreign"]) for each in staff.json("category", "kettles", "one.example")
    }
    assert offers == {"Úvod": (4, 1), "K čaji": (3, 1), "/čaj/": (3, 1), "Vánek": (1, 0), "": (4, 1)}
    chosen = ("category", "kettles", "one.example", "--breadcrumb", "k caji")
    assert [(each["category"], each["values"]) for each in staff.json(*chosen)["examples"]] == [
        ("kettles", {"power": "100 W"}),
        ("kettles", {"power": "200 W"}),
        ("compacts", {}),
    ]
    assert "did you mean" in staff.refusal(*chosen[:-1], "K čajíi", "--apply")
    before = staff.read("rules/one.example.yaml")

    reach = staff.json(*chosen, "--apply")

    assert (reach["sites"], reach["obstacle"]) == ({"one.example": 2}, None)
    assert [each["numbers"] for each in staff.json("values", "--of", "pages", "--parameter", "power")] == [
        [100],
        [200],
    ]
    assert staff.json(*chosen, "--remove")["sites"] == {}
    assert staff.read("rules/one.example.yaml") == before


@pytest.mark.parametrize("section", [Section("all"), Section("breadcrumb", "A (b)"), Section("address", "/c++ a.b-c/")])
def test_an_entry_is_shown_as_it_was_chosen(section):
    assert Section.of(section.match("kettles")) == section
    assert Section.of(CategoryMatch(category="kettles", url="/k.*/")) is None
