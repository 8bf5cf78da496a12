import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient

from shopcrawl.store.studio.edits import last_edits

PATH = "/api/rules/foto.example"
FILE = """\
# Náš dodavatel
start_urls: [https://foto.example/]
pace: {delay: 2}
rules:
  weight:
    - label: Hmotnost  # bez baterie
    - {label: Váha, category: compacts}
  width: {label: Šířka}
"""


@pytest.fixture
def api(studio, operator):
    operator.write("rules/foto.example.yaml", FILE)
    return TestClient(studio.app, "http://127.0.0.1", headers={"Authorization": f"Bearer {studio.token()}"})


def labels(api, key="weight"):
    return [rule["label"] for rule in api.get(PATH).json()["rules"].get(key, ())]


def changed(loaded, **rules):
    return loaded | {"rules": loaded["rules"] | rules}


def test_rules_are_loaded_by_domain_and_category(api):
    narrow = {"label": "Váha", "category": "compacts"}
    assert api.get(PATH).json()["rules"] == {"weight": [{"label": "Hmotnost"}, narrow], "width": [{"label": "Šířka"}]}
    assert api.get(PATH, params={"category": "compacts"}).json()["rules"] == {"weight": [narrow]}
    assert api.get(PATH, params={"category": "cameras"}).json() == {"rules": {}, "revisions": {}}


def test_a_save_changes_its_rules_and_keeps_the_rest_of_the_file(api, operator):
    loaded = api.get(PATH).json()
    saved = api.put(PATH, json=changed(loaded, width=[], price=[{"css": ".cena"}]))
    assert saved.json() == api.get(PATH).json()
    assert saved.json()["rules"] == {"weight": loaded["rules"]["weight"], "price": [{"css": ".cena"}]}
    assert operator.read("rules/foto.example.yaml").startswith(FILE.partition("  width")[0])


def test_a_change_is_recorded_under_the_tokens_user(api, studio):
    api.put(PATH, json=api.get(PATH).json())
    api.put(PATH, json={"rules": {"price": [{"label": "Cena"}]}})
    [edit] = last_edits(studio.store.database, "foto.example")
    assert (edit.made_by, edit.action, edit.detail) == ("obsluha", "rules", "price")


def test_a_save_in_a_category_leaves_the_others_alone(api):
    path = f"{PATH}?category=compacts"
    assert api.put(path, json=changed(api.get(path).json(), weight=[{"label": "Tíha"}])).status_code == 200
    assert api.get(PATH).json()["rules"]["weight"] == [{"label": "Hmotnost"}, {"label": "Tíha", "category": "compacts"}]
    stray = api.put(path, json={"rules": {"width": [{"label": "Šíře", "category": "cameras"}]}})
    assert stray.status_code == 422


def test_the_order_of_rules_is_saved(api):
    loaded = api.get(PATH).json()
    first, second = loaded["rules"]["weight"]
    api.put(PATH, json=changed(loaded, weight=[{"label": "Tíha"}, second, first, first]))
    assert labels(api) == ["Tíha", "Váha", "Hmotnost"]


def test_taught_rules_survive_being_removed_and_saved_again(sample_studio):
    client = sample_studio.client("operator")
    for domain in sample_studio.workspace.domains():
        path, before = f"/api/rules/{domain}", sample_studio.workspace.site(domain).file
        loaded = client.get(path).json()
        assert client.put(path, json=loaded | {"rules": {key: [] for key in loaded["rules"]}}).json()["rules"] == {}
        assert client.put(path, json={"rules": loaded["rules"]}).json()["revisions"] == loaded["revisions"]
        assert sample_studio.workspace.site(domain).file == before


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"rules": {}, "mirror": "data"}, "mirror"),
        ({"rules": {}, "start_urls": ["https://foto.example/jinde"]}, "start_urls"),
        ({"rules": {"wieght": [{"label": "Váha"}]}}, "did you mean 'weight'"),
        ({"rules": {"Weight": [{"label": "Váha"}]}}, "did you mean 'weight'"),
        ({"rules": {"price": [{"lable": "Cena"}]}}, "'lable': unknown key; did you mean 'label'"),
        ({"rules": {"price": [{"css": "p >"}]}}, "not a valid selector"),
        ({"rules": {"price": [{"label": "Cena", "regex": "("}]}}, "not a regular expression"),
        ({"rules": {"price": [{}]}}, "a rule has one of"),
        ({"rules": {"price": [{"label": "Cena", "category": "auta"}]}}, "no category 'auta'"),
        ({"rules": {"price": [{"label": "Cena"}], "resolution": [{"label": "\ud800a"}]}}, "resolution"),
        ({"rules": {"price": "Cena"}}, "list"),
        ([], "body"),
    ],
)
def test_what_is_not_a_valid_rule_is_refused_with_the_cause(api, operator, body, cause):
    answer = api.put(PATH, content=json.dumps(body), headers={"Content-Type": "application/json"})
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]
    assert operator.read("rules/foto.example.yaml") == FILE


def test_text_in_a_rule_stays_text(api, studio):
    label = "Cena\nmirror: data\n# '\"{a}"
    api.put(PATH, json={"rules": {"price": [{"label": label}]}})
    assert (labels(api, "price"), studio.workspace.site("foto.example").mirror) == ([label], None)


def test_a_file_cannot_grow_too_large_to_be_read(api, monkeypatch):
    monkeypatch.setattr("shopcrawl.base.files.documents.MAX_YAML_BYTES", 1000)
    answer = api.put(PATH, json={"rules": {"price": [{"label": "a" * 1000}]}})
    assert (answer.status_code, labels(api, "price")) == (400, [])


def test_an_unknown_site_or_category(api, studio):
    assert "did you mean 'foto.example'" in api.get("/api/rules/fota.example").json()["detail"]
    assert api.put("/api/rules/novy.example", json={"rules": {}}).status_code == 404
    assert api.get(PATH, params={"category": "auta"}).status_code == 400
    assert api.put(f"{PATH}?categry=compacts", json={"rules": {}}).status_code == 422
    assert studio.workspace.domains() == ["foto.example"]


def test_two_who_loaded_the_same_rules_keep_each_others_changes(api):
    loaded = api.get(PATH).json()
    assert api.put(PATH, json=changed(loaded, weight=[{"label": "Tíha"}])).status_code == 200
    assert api.put(PATH, json=changed(loaded, width=[{"label": "Šíře"}])).status_code == 200
    assert (labels(api), labels(api, "width")) == (["Tíha"], ["Šíře"])


def test_a_change_that_was_not_loaded_is_never_overwritten(api):
    loaded = api.get(PATH).json()
    first = changed(loaded, weight=[{"label": "Tíha"}])
    assert [api.put(PATH, json=first).status_code for _ in range(2)] == [200, 200]
    late = changed(loaded, weight=[{"label": "Netto"}], price=[{"label": "Cena"}])
    for body in (late, {"rules": {"weight": [{"label": "Netto"}]}}, {"rules": {"weight": []}}):
        assert api.put(PATH, json=body).status_code == 409
    assert (labels(api), labels(api, "price")) == (["Tíha"], [])


def test_saves_at_the_same_moment_lose_nothing(api):
    def add(label):
        while True:
            loaded = api.get(PATH).json()
            answer = api.put(PATH, json=changed(loaded, width=[*loaded["rules"]["width"], {"label": label}]))
            if answer.status_code != 409:
                return answer.status_code

    added = [f"Šířka {number}" for number in range(6)]
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(add, added)) == {200}
    assert sorted(labels(api, "width")) == ["Šířka", *added]
