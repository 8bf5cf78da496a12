import json
import re

import pytest
from fastapi.testclient import TestClient

from shopcrawl.store.studio.keys import Kind
from tests.operating import CATALOG, Operator, Shop, product

ROUTES = [
    ("GET", "/api/rules/{domain}"),
    ("PUT", "/api/rules/{domain}"),
    ("POST", "/api/extract"),
    ("GET", "/api/values"),
    ("GET", "/api/events"),
    ("GET", "/api/prices"),
    ("GET", "/api/dearest"),
]
ORIGIN = {"Origin": "https://admin.example"}
ALLOWED = "access-control-allow-origin"
CAMERA = "https://foto.example/kompakty/zorvex-mini-20.html"


def with_token(studio):
    return TestClient(studio.app, "http://127.0.0.1", headers={"Authorization": f"Bearer {studio.token()}"})


@pytest.fixture
def api(sample_studio):
    return with_token(sample_studio)


def everything(api, path, **params):
    items, offset = [], 0
    while offset is not None:
        page = api.get(path, params=params | {"offset": offset}).json()
        items, offset = items + page["items"], page["next_offset"]
    return items


def timeless(rows):
    return [{key: cell for key, cell in row.items() if not key.endswith("_at")} for row in rows]


def test_every_route_needs_credentials(studio):
    client = studio.client(None)
    paths = client.get("/api/openapi.json").json()["paths"]
    assert [(method.upper(), path) for path in paths for method in paths[path]] == ROUTES
    for method, path in ROUTES:
        for token in (None, "wrong", studio.key("manager", Kind.SESSION)):
            answer = client.request(method, path, headers={"Authorization": f"Bearer {token}"} if token else {})
            assert (answer.status_code, answer.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_other_origins_are_answered_for_tokens_and_never_for_cookies(studio):
    asking = ORIGIN | {"Access-Control-Request-Method": "POST"}
    with_key = asking | {"Access-Control-Request-Headers": "authorization,content-type"}
    api, signed_in = with_token(studio), studio.client()
    for answer in (signed_in.options("/api/extract", headers=with_key), api.get("/api/events", headers=ORIGIN)):
        assert (answer.status_code, answer.headers[ALLOWED]) == (200, "*")
        assert "access-control-allow-credentials" not in answer.headers
    closed = (
        signed_in.get("/api/events", headers=ORIGIN),
        signed_in.options("/api/extract", headers=asking | {"Access-Control-Request-Headers": "x-csrf-token"}),
        signed_in.options("/account", headers=with_key),
    )
    assert [ALLOWED in answer.headers for answer in closed] == [False] * 3
    assert signed_in.get("/api/events", headers=ORIGIN | {"Authorization": "Bearer wrong"}).status_code == 401
    assert signed_in.request("POST", "/api/extract", json={}).status_code == 403


def test_extract_gives_what_the_command_gives(api, sample_studio):
    answer = api.post("/api/extract", json={"url": CAMERA}).json()
    parameters = answer.pop("parameters")
    assert answer == Operator(sample_studio.root).json("extract", CAMERA)
    assert answer["values"]["dimensions"]["numbers"] == [101, 59, 24]
    assert parameters["weight"] == {"name": "Hmotnost", "type": "number", "unit": "g", "has_rule": True}
    assert not parameters["brand"]["has_rule"]


def test_extract_gives_events(api):
    events = api.post("/api/extract", json={"url": "vstupenky.example"}).json()["events"]
    jazz = next(event for event in events if event["name"] == "Jarní jazz")
    assert [jazz[key] for key in ("time", "city", "price", "status")] == ["19:30", "Brno", 390, "accepted"]


def test_extract_gives_alternatives_and_takes_a_category(studio, operator, shop):
    operator.site(shop, "products: /p\nrules:\n  weight: [{css: .a}, {css: .b}]\n")
    shop.pages["/p"] = product("Foťák", "<p class=a>1,2 kg<p class=b>900 g", Rozlišení="20 Mpx")
    api, source = with_token(studio), {"url": f"{shop.url}/p"}
    values = api.post("/api/extract", json=source).json()["values"]
    assert [each["numbers"] for each in (values["weight"], *values["weight"]["alternatives"])] == [[1200], [900]]
    assert (values["weight"]["status"], "resolution" in values) == ("review", False)
    answer = api.post("/api/extract", json=source | {"category": "Kompakty"}).json()
    assert (answer["category"], answer["values"]["resolution"]["numbers"]) == ("compacts", [20])
    assert api.post("/api/extract", json=source | {"category": "auta"}).status_code == 400
    assert list(studio.store.values()) == []


def test_a_note_has_a_reason_and_comes_in_czech_on_request(studio, operator, shop):
    operator.site(shop, "products: /p\nrules:\n  weight: [{css: .a}, {css: .b}]\n")
    operator.write(
        "data/catalog.yaml", CATALOG.replace("width: {name: Šířka", "warranty: {name: Záruka").replace("mm}", "month}")
    )
    shop.pages["/p"] = product("Foťák", "<p class=a>1,2 kg<p class=b>900 g", Záruka="24 měsíců")
    api, source = with_token(studio), {"url": f"{shop.url}/p"}
    api.headers["Accept-Language"] = "cs"
    english, czech = (api.post(f"/api/extract{query}", json=source).json()["values"] for query in ("", "?language=cs"))
    assert (english["weight"]["note"], czech["weight"]["note"]) == (
        "2 different values fit",
        "Vyhovují 2 různé hodnoty.",
    )
    assert (
        english["weight"]["reason"] == czech["weight"]["reason"] == {"code": "rule.several_fit", "arguments": {"n": 2}}
    )
    assert (czech["warranty"]["unit"], czech["warranty"]["unit_name"]) == ("month", "měsíců")
    refusals = [api.post("/api/extract?language=cs", json=body).json() for body in (source | {"category": "auta"}, {})]
    assert refusals[0]["detail"].startswith("v katalogu není kategorie „auta“")
    assert "tento klíč je povinný" in refusals[1]["detail"]


def test_extract_reads_a_page_in_the_category_of_the_shops_product(studio, operator, shop):
    operator.site(shop, "products: /p")
    shop.pages["/p"] = product("Foťák", Rozlišení="20 Mpx")
    operator.write("own.csv", f"Kód;URL;Kategorie\nA;{shop.url}/p;Kompakty")
    operator.shopcrawl("import", "own.csv")
    answer = with_token(studio).post("/api/extract", json={"url": f"{shop.url}/p"}).json()
    assert (answer["category"], answer["values"]["resolution"]["numbers"]) == ("compacts", [20])


def test_extract_says_why_a_page_was_not_fetched(studio, operator, shop):
    operator.site(shop)
    api = with_token(studio)
    with Shop() as other:
        shop.pages["/jinam"] = (302, {"Location": other.url}, "")
        answers = [api.post("/api/extract", json={"url": url}) for url in (other.url, f"{shop.url}/jinam")]
        assert not other.hits
    answers.append(api.post("/api/extract", json={"url": f"{shop.url}/nic"}))
    assert [(each.status_code, each.json()["reason"]) for each in answers] == [*[(400, "private")] * 2, (502, "status")]
    own_file = api.post("/api/extract", json={"url": studio.workspace.catalog_path.as_uri()})
    assert "not a web address" in own_file.json()["detail"]


@pytest.mark.parametrize(
    "filters",
    [
        {"parameter": "weight", "status": "accepted"},
        {"of": "pages", "category": "cameras", "where": "weight<0,5 kg", "parameter": "price"},
        {"of": "shop", "where": "weight>150"},
        {"of": "offers"},
    ],
)
def test_values_are_those_of_the_command_page_by_page(api, sample_studio, filters):
    listed = Operator(sample_studio.root).json("values", *(f"--{key}={value}" for key, value in filters.items()))
    assert len(listed) > 7
    assert timeless(everything(api, "/api/values", limit=7, **filters)) == timeless(listed)


def test_values_meet_every_condition(api):
    where = ["weight>150", "weight<0,3 kg"]
    items = everything(api, "/api/values", domain="foto.example", parameter="Hmotnost", where=where)
    assert {(item["domain"], 150 < item["numbers"][0] < 300) for item in items} == {("foto.example", True)}


def test_events_are_those_of_the_command_page_by_page(api, sample_studio):
    listed = Operator(sample_studio.root).json("events")
    assert timeless(everything(api, "/api/events", limit=2)) == timeless(listed)
    day = next(event["start"] for event in listed if event["name"] == "Jarní jazz")
    found = everything(api, "/api/events", city="v Brně", domain="vstupenky.example", **{"from": day, "to": day})
    assert [event["name"] for event in found] == ["Jarní jazz"]
    assert everything(api, "/api/events", domain="foto.example") == []


def test_a_bad_filter_is_refused_with_the_cause(studio):
    causes = {
        "values?wher=weight<5": "wher",
        "values?where=weight": "is no condition",
        "values?parameter=wieght": "did you mean 'weight'",
        "values?category=auta": "no category",
        "values?of=shop&status=review": "'status' does not narrow",
        "values?of=shop&where=price<5": "only pages",
        "values?limit=1001": "limit",
        "values?domain=a%00": "domain",
        "events?offset=100001": "offset",
        "events?from=nikdy": "nikdy",
        "events?from=2027-05-01&to=2027-04-01": "is after",
    }
    api = with_token(studio)
    for query, cause in causes.items():
        answer = api.get(f"/api/{query}")
        assert (answer.status_code in (400, 422), cause in answer.json()["detail"]) == (True, True), query


@pytest.mark.parametrize("language", ["cs", "en"])
def test_the_page_shows_the_whole_document_and_loads_nothing_from_elsewhere(studio, language):
    client = studio.client(None, language)
    document, page = client.get("/api/openapi.json").json(), client.get("/api/docs").text
    models = set(document["components"]["schemas"])
    assert set(re.findall(r"#/components/schemas/([\w-]+)", json.dumps(document))) == models
    assert all(f'id="{name}"' in page for name in models)
    assert all(f'data-method="{method}" data-path="{path}"' in page for method, path in ROUTES)
    assert not re.search(r"<[^<>]*(?:src|href)=\"(?!/\w|/\"|#)", page)


def test_a_request_can_be_sent_from_the_page(sample_studio, browse):
    page = browse(sample_studio, "operator", "en")
    page.goto("/api/docs")
    route = page.locator("#load_rules")
    route.get_by_label("domain").fill("foto.example")
    route.get_by_role("button").click()
    assert json.loads(route.get_by_role("status").inner_text())["rules"]["weight"][0]["label"] == "Hmotnost"
