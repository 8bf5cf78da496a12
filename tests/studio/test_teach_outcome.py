"""What Teach says of a rule on other pages, before it is saved and after."""

import re

import pytest

from shopcrawl.store.crawls.runs import start_run
from shopcrawl.store.leases import release_lease, take_lease
from shopcrawl.workspace import DATABASE_SETTING
from tests.operating import product, wait_until
from tests.studio.conftest import Studio
from tests.studio.test_teach import Tab

DOMAIN = "127.0.0.1"
OFFER = "<p>Cena: 990 Kč</p><button>Do košíku</button>"


def text_of(html):
    return " ".join(re.sub("<[^>]+>", " ", html).split())


@pytest.fixture
def each_studio(database_url, operator, monkeypatch):
    monkeypatch.setenv(DATABASE_SETTING, database_url)
    operator.env[DATABASE_SETTING] = database_url
    with Studio(operator.root) as studio:
        yield studio


def test_a_saved_rule_waits_for_a_crawl_and_reports_what_pages_got_changed_and_lost(each_studio, operator, shop):
    studio = each_studio
    cards = "".join(f'<li><a href="/{code}">Foťák {code}</a> <b>990 Kč</b>' for code in "abcdabcd")
    shop.stock(
        {
            "/a": product("Zorvex", OFFER, Tělo="160 g", S_krabicí="410 g"),
            "/b": product("Clonika", OFFER, Tělo="230 g"),
            "/c": product("Třetí", OFFER, S_krabicí="300 g"),
            "/vypis": f"<h1>Foťáky</h1><table><tr><th>Tělo<td>100 g</table><ul>{cards}</ul>",
        }
    )
    operator.site(shop, "products: ['/[abc]$']\nrules:\n  weight: {label: S krabicí}\n")
    operator.crawl()
    tab = Tab(studio, f"{shop.url}/a").step("weight", action="forget").step("weight", "160 g")

    preview = tab.send("preview", parameter="weight").text
    assert "would give a value on 1 such page" in preview
    url, digest = re.search(r'data-url="([^"]+/vypis)" data-digest="(\w+)"', preview).groups()
    denied = [*tab.steps, {"action": "absent", "parameter": "weight", "url": url, "digest": digest}]
    preview = text_of(tab.send("preview", parameter="weight", steps=denied).text)
    assert "would give" not in preview
    assert "not on this page" in preview

    def outcome():
        return tab.client.get("/teach/outcome", params={"domain": DOMAIN}).json()

    with studio.store.database.writing() as connection:
        take_lease(connection, DOMAIN, crawl := start_run(connection, DOMAIN, "", "", None), 60)
    assert tab.send("save").json()["applying"]
    wait_until(lambda: "being crawled" in outcome()["html"])
    with studio.store.database.writing() as connection:
        release_lease(connection, crawl)
    wait_until(lambda: outcome()["ended"], 120)
    shown = text_of(outcome()["html"])
    for part in (
        "Hmotnost pages with a value: 2",
        "1 page got a value Clonika 230 g",
        "1 page has another value Zorvex 410 g → 160 g",
        "1 page lost its value Třetí 300 g",
        "for review",
    ):
        assert part in shown


def test_only_a_manager_adds_a_parameter_and_no_name_twice(studio):
    fields = {"name": "sirka", "type": "text", "category": "cameras"}
    assert studio.client("operator").post("/teach/parameter", data=fields).status_code == 403
    assert "already has" in studio.client().post("/teach/parameter", data=fields).json()["detail"]
    assert studio.client().post("/teach/parameter", data=fields | {"name": "Bajonet"}).json()["key"] == "bajonet"
