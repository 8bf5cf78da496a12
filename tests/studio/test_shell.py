import pytest
from fastapi import Request, Response

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.store import StoreError
from shopcrawl.studio.access import ApiUser
from shopcrawl.studio.guard import MAX_BODY, POLICY
from shopcrawl.studio.pages import redirect


def test_a_visitor_is_sent_to_sign_in_and_a_script_gets_401(studio):
    client = studio.client(None)
    assert client.get("/account?a=1", follow_redirects=False).headers["location"] == "/login?next=%2Faccount%3Fa%3D1"
    assert client.fetch("GET", "/account").status_code == 401


def test_the_api_takes_a_token_or_a_session(studio):
    @studio.app.post("/api/probe")
    def probe(user: ApiUser):
        return user.name

    def ask(client, **headers):
        reply = client.request("POST", "/api/probe", headers=headers)
        return reply.status_code, reply.json()

    visitor, member = studio.client(None), studio.client("operator")
    assert ask(visitor) == (401, {"detail": "Sign in first, or send an API token."})
    assert ask(visitor, Authorization=f"Bearer {studio.token()}") == (200, "obsluha")
    assert ask(visitor, Authorization=f"Bearer {studio.key('operator')}")[0] == 401
    assert ask(member)[0] == 403
    assert member.post("/api/probe").json() == "obsluha"


def test_a_form_needs_its_own_sessions_token(studio):
    client, other = studio.client(), studio.client()
    for token in ("", "ž", other.csrf):
        assert client.submit("/account/tokens", label="a", csrf=token).status_code == 403
    foreign = client.post("/account/tokens", data={"label": "a"}, headers={"Sec-Fetch-Site": "same-site"})
    assert foreign.status_code == 403
    assert client.submit("/account/tokens", label="a").status_code == 200


def test_only_the_studios_own_host_names_are_answered(studio):
    client = studio.client()
    assert client.get("/account", headers={"Host": "localhost:8765"}).status_code == 200
    assert client.get("/account", headers={"Host": "rebound.example:8765"}).status_code == 400


def test_a_large_request_is_refused(studio):
    assert studio.client(None).submit("/login", name="a" * MAX_BODY).status_code == 413


def test_the_policy_is_strict_unless_a_route_has_its_own(studio):
    studio.app.get("/own")(lambda: Response(headers={"Content-Security-Policy": "sandbox"}))
    client = studio.client()
    assert client.get("/account").headers["content-security-policy"] == POLICY
    assert client.get("/own").headers["content-security-policy"] == "sandbox"


def test_messages_stay_text_and_a_flash_shows_once(studio):
    @studio.app.get("/bad")
    def bad():
        raise InputError("<b>špatně</b>")

    @studio.app.get("/good")
    def good(request: Request):
        return redirect(request, "/account", "<b>dobře</b>")

    client = studio.client()
    refusal = client.get("/bad")
    assert (refusal.status_code, "&lt;b&gt;špatně" in refusal.text) == (400, True)
    assert client.fetch("GET", "/bad").json() == {"detail": "<b>špatně</b>"}
    assert "&lt;b&gt;dobře" in client.get("/good").text
    assert "dobře" not in client.get("/account").text


@pytest.mark.parametrize(
    "target", ["//other.example", "/\\other.example", "https://other.example", "/\t/other.example"]
)
def test_a_redirect_never_leaves_the_studio(studio, target):
    reply = studio.client().get("/login", params={"next": target}, follow_redirects=False)
    assert reply.headers["location"] == "/"


def test_keys_work_in_the_browser(studio, browse):
    page = browse(studio)
    page.goto("/account")
    page.keyboard.press("?")
    assert page.get_by_role("dialog", name="Klávesové zkratky").is_visible()


def test_a_form_outlives_signing_out_and_in_again_in_another_tab(studio, browse):
    page = browse(studio)
    page.goto("/catalog/category")
    page.get_by_label("Název").fill("Čelovky")
    other = page.context.new_page()
    other.goto("/account")
    with other.expect_navigation():
        other.locator("#sign-out button").click()

    page.get_by_role("button", name="Uložit").click()
    page.get_by_text("Nic se neodeslalo").wait_for()
    page.context.add_cookies([{"name": studio.cookie, "value": studio.key("manager"), "url": studio.url}])
    other.goto("/account")
    page.get_by_role("button", name="Uložit").click()

    page.get_by_text("Kategorie je přidaná.").wait_for()
    assert "celovky" in studio.workspace.catalog.categories


def test_a_failure_of_the_database_is_told_in_czech(studio):
    @studio.app.get("/failing")
    def failing():
        raise StoreError(message("database.too_new", "schema {schema}, {known}", schema="9", known="8"))

    assert "databáze pochází z novější verze" in studio.client(language="cs").get("/failing").text
