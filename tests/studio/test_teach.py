"""The requests that Teach's script sends."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from shopcrawl.store.studio.edits import last_edits
from shopcrawl.studio.teach.draft import MOST_STEPS
from tests.operating import Shop, product

SITE = "rules/127.0.0.1.yaml"


class Tab:
    def __init__(self, studio, url):
        self.client, self.steps = studio.client("operator"), []
        opened = self.client.post("/teach/view", json={"url": url}).json()
        self.page, self.seen = {key: opened[key] for key in ("url", "digest")}, opened["versions"]

    def step(self, parameter, value="", **more):
        self.steps.append(self.page | {"parameter": parameter, "value": value} | more)
        return self

    def send(self, route, **more):
        return self.client.post(f"/teach/{route}", json=self.page | {"steps": self.steps, "seen": self.seen} | more)


@pytest.fixture
def tab(studio, operator, shop):
    shop.stock(
        {
            "/a": product("Zorvex", Tělo="160 g", S_krabicí="410 g", Bok="30 mm", Značka="Zor"),
            "/b": product("Clonika", Přístroj="230 g", Bok="40 mm"),
        }
    )
    operator.site(shop, "# poznámka\ncategories: [{url: /a, category: compacts}]\n")
    return lambda path="/a": Tab(studio, shop.url + path)


def labels(studio):
    rules = studio.workspace.site("127.0.0.1").file.rules
    return {key: sorted(spec.label for spec in specs) for key, specs in rules.items() if specs}


def test_saves_at_the_same_moment_all_land_and_change_only_the_rules(studio, operator, tab):
    before = operator.read(SITE)
    tabs = [tab().step("weight", "160 g"), tab("/b").step("weight", "230 g"), tab().step("width", "30 mm")]
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda each: each.send("save", mirror="data").json(), tabs))
    assert all("message" in answer for answer in answers)
    assert labels(studio) == {"weight": ["Přístroj", "Tělo"], "width": ["Bok"]}
    assert operator.read(SITE).startswith(f"{before}rules:\n")
    assert {edit.made_by for edit in last_edits(studio.store.database, "127.0.0.1")} == {"obsluha"}


@pytest.mark.parametrize(
    ("step", "after"), [({"value": "410 g"}, {"weight": ["S krabicí"]}), ({"action": "forget"}, {})]
)
def test_a_colleagues_rule_is_undone_only_on_a_second_word(studio, tab, step, after):
    late = tab().step("weight", **step)
    tab().step("weight", "160 g").send("save")
    asked = late.send("save").json()
    assert "Hmotnost" in asked["question"]
    assert labels(studio) == {"weight": ["Tělo"]}
    late.send("save", seen=asked["seen"])
    assert labels(studio) == after


def test_a_saved_rule_is_narrowed(studio, tab):
    tab().step("width", "30 mm").send("save")
    tab().step("width", action="narrow", category="cameras").send("save")
    assert [spec.category for spec in studio.workspace.site("127.0.0.1").file.rules["width"]] == ["cameras"]
    assert "40 mm" not in tab("/b").send("view").json()["panel"]


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"value": "999 g"}, "is not on the page"),
        ({"value": "Zor"}, "is no number"),
        ({"value": "160 g", "label": "Není"}, "is not on the page"),
        ({"value": {"start": [9999, 0]}}, "no node 9999"),
        ({"value": {"start": [0, 9], "end": [0, 2]}}, "no text"),
        ({"value": "160 g", "category": "nic"}, "does not belong"),
        ({"value": "160 g", "digest": "0"}, "has changed meanwhile"),
        ({"parameter": "nic"}, "does not belong"),
        ({"parameter": "image"}, "no text"),
    ],
)
def test_one_bad_step_saves_nothing_and_says_why(studio, tab, step, cause):
    answer = tab().step("width", "30 mm").step(**{"parameter": "weight"} | step).send("save")
    assert cause in answer.json()["detail"]
    assert not labels(studio)


def test_too_many_steps_are_refused_in_words(tab):
    work = tab().step("weight", "160 g")
    assert "Save" in work.send("view", steps=work.steps * (MOST_STEPS + 1)).json()["detail"]


def test_the_preview_shows_what_a_correction_changes_on_stored_pages(operator, shop, tab):
    shop.stock({"/c": product("Třetí", Tělo="170 g", S_krabicí="420 g")})
    tab().step("weight", "410 g").send("save")
    operator.crawl()
    shop.hits.clear()
    preview = tab().step("weight", "160 g").send("preview", parameter="weight").text
    assert all(text in preview for text in ("answers on 1 of 1", "170 g", "so far: 420 g"))
    assert not shop.hits


def test_the_start_page_lists_and_searches_stored_pages(sample_studio):
    client = sample_studio.client("operator")
    found = client.get("/teach", params={"domain": "foto.example", "search": "mini-20"}).text
    assert "/kompakty/zorvex-mini-20.html" in found
    assert "/zrcadlovky/" not in found
    assert "No such page" in client.get("/teach", params={"search": "%'"}).text


def test_a_stranger_gets_no_page(studio, shop, tab):
    page = tab().page
    assert "Zorvex" not in studio.client(None).get("/teach/frame", params=page).text
    assert studio.client(None).post("/teach/view", json=page).status_code in (401, 403)


def test_an_address_written_into_a_rule_is_downloaded_only_from_its_own_site(operator, shop, tab):
    with Shop() as other:
        operator.site(shop, f"rules:\n  weight: {{label: Přístroj, taught_on: '{other.url}/'}}\n")
        operator.shopcrawl("learn", f"{shop.url}/a", "weight=160 g")
        assert not other.hits
