import json
import re

import pytest

from shopcrawl.monitoring.delivery.courier import Courier
from shopcrawl.monitoring.delivery.steps import deliver_now
from shopcrawl.spiders.feed_download import feed_content
from shopcrawl.store.deliveries.rounds import own_turn
from tests.operating import wait_until
from tests.shop.goods import CATALOG


def feed(weight):
    rows = (f"A{n};Mini {n};{'Konvice' if n % 2 else 'Kompakty'};{weight + n} g\n" for n in range(6))
    return "code;name;category;Hmotnost\n" + "".join(rows)


def deliver(studio):
    """What the button's process does, without the seconds that it takes to start. Says whether all is well."""
    with Courier(studio.store, studio.workspace, feed_content) as courier:
        return all(each.is_well for each in deliver_now(courier))


@pytest.fixture
def manager(studio, operator):
    operator.write("data/catalog.yaml", CATALOG)
    operator.write("own.csv", feed(100))
    client = studio.client()
    client.submit("/deliveries/settings", feed="own.csv", schedule="30 2 * * *")
    client.submit("/deliveries/edit", name="list", is_new="yes", format="csv")
    assert deliver(studio)
    return client


def address(manager):
    return re.search(r"/out/\w{48}/list\.csv", manager.submit("/deliveries/address", name="list").text)[0]


def test_an_address_needs_no_sign_in_and_lasts_until_it_is_revoked(studio, manager, operator):
    path, platform = address(manager), studio.client(None)
    served = platform.get(path)
    assert (served.status_code, "105 g" in served.text) == (200, True)
    assert platform.head(path).headers["Content-Length"] == str(len(served.content))
    assert platform.get(path, headers={"If-None-Match": served.headers["ETag"]}).status_code == 304
    assert platform.get(path, headers={"If-Modified-Since": served.headers["Last-Modified"]}).status_code == 304
    for wrong in (f"/out/{'0' * 48}/list.csv", "/out/ž/list.csv", path.replace("list", "feed"), f"{path[:-8]}%00"):
        assert platform.get(wrong).status_code == 404
    assert address(manager) == path
    assert path not in studio.client("operator").get("/deliveries").text
    assert path.split("/")[2] not in operator.read("data/delivery.yaml")

    plan = operator.read("data/delivery.yaml")
    operator.write("data/delivery.yaml", "deliveries: [")
    assert platform.get(path).status_code == 200
    assert "not valid YAML" in manager.get("/deliveries").text
    operator.write("data/delivery.yaml", "")
    assert "Nothing is delivered yet" in manager.submit("/deliveries/run").text
    assert platform.get(path).status_code == 404
    operator.write("data/delivery.yaml", plan)
    assert platform.get(path).status_code == 200

    manager.submit("/deliveries/revoke", name="list")
    assert platform.get(path).status_code == 404
    path = address(manager)
    assert platform.get(path).status_code == 200
    manager.submit("/deliveries/remove", name="list")
    assert platform.get(path).status_code == 404


def test_a_held_delivery_is_shown_and_released(studio, manager, operator):
    path, platform = address(manager), studio.client(None)
    tag = {"If-None-Match": platform.get(path).headers["ETag"]}

    def held(weight):
        operator.write("own.csv", feed(weight))
        assert not deliver(studio)
        page = manager.get("/deliveries/changes?name=list").text
        assert f"{weight} g" in page
        return re.search(r'name="edition" value="(\w+)"', page)[1]

    earlier, edition = held(200), held(300)
    assert platform.get(path, headers=tag).status_code == 304
    assert "is held back or has failed" in manager.get("/products").text
    assert "would be held back" in studio.client("operator").submit("/deliveries/preview", name="list").text
    assert "a later delivery" in manager.submit("/deliveries/release", name="list", edition=earlier).text
    manager.submit("/deliveries/release", name="list", edition=edition)
    assert "305 g" in platform.get(path, headers=tag).text
    assert "is held back or has failed" not in manager.get("/products").text


def test_the_webhook_hears_of_a_held_delivery_once(studio, manager, operator, monkeypatch):
    posted = []
    monkeypatch.setenv("SHOPCRAWL_WEBHOOK_URL", "http://127.0.0.1/")
    monkeypatch.setattr("shopcrawl.monitoring.health.webhook._post", lambda _, alerts: posted.extend(alerts))
    operator.write("own.csv", feed(200))
    deliver(studio)
    deliver(studio)
    assert [(each.domain, each.kind, each.parameter) for each in posted] == [("delivery", "held", "list")]
    assert "delivery.held" in json.dumps(posted[0].plain())


def test_only_a_manager_changes_deliveries(studio, manager):
    client = studio.client("operator")
    for path in ("settings", "edit", "remove", "run", "release", "address", "revoke"):
        assert client.submit(f"/deliveries/{path}", name="list", edition="x").status_code == 403
    assert client.get("/deliveries/settings").status_code == 403


def test_a_form_with_a_fault_saves_nothing(manager, operator):
    before = operator.read("data/delivery.yaml")
    for path, fields, said in (
        ("settings", {"feed": "../other.csv"}, "must be in the workspace"),
        ("settings", {"schedule": "at night"}, "five fields"),
        ("edit", {"name": "list", "is_new": "yes", "format": "csv"}, "of this name already"),
        ("edit", {"name": "b", "is_new": "yes", "format": "csv", "where": "heavy"}, "is no condition"),
    ):
        base = {"base.feed": "own.csv", "feed": "own.csv", "base.schedule": "30 2 * * * Europe/Prague"}
        answer = manager.submit(f"/deliveries/{path}", **base | fields)
        assert (answer.status_code, said in answer.text) == (400, True)
    assert operator.read("data/delivery.yaml") == before


def test_the_filtered_list_is_exported(studio, manager, browse):
    page = browse(studio, "operator", "en")
    page.goto("/products?category=kettles&min.weight=102&q=mini")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export these products").click()
    rows = download.value.path().read_text("utf-8-sig").splitlines()
    assert [row.split(";")[0] for row in rows[1:]] == ["A3", "A5"]


def test_the_list_shows_what_a_delivered_file_warns_of(studio, manager):
    manager.submit("/deliveries/edit", name="details", is_new="yes", format="google")
    deliver(studio)
    assert re.search("<details open>.*not imported from a Google feed", manager.get("/deliveries").text)


@pytest.mark.slow
def test_delivering_now_goes_on_beside_the_request_and_says_when_it_breaks_off(studio, manager, monkeypatch):
    with own_turn(studio.store.database):
        assert "try again when it ends" in manager.submit("/deliveries/run").text
    monkeypatch.setenv("SHOPCRAWL_DATABASE_URL", "no database")
    studio.app.state.dispatcher.start()
    assert studio.app.state.dispatcher.is_running
    wait_until(lambda: not studio.app.state.dispatcher.is_running)
    monkeypatch.delenv("SHOPCRAWL_DATABASE_URL")
    assert re.search("broke off.*a database URL looks like", manager.get("/deliveries").text)
