import re
from datetime import UTC, datetime
from unicodedata import normalize

import pytest
import sqlalchemy as sa
from fastapi.routing import iter_route_contexts

from shopcrawl.store.studio.keys import Kind, holder
from shopcrawl.store.studio.tables import keys, users
from shopcrawl.studio.account.credentials import first_link
from shopcrawl.studio.account.throttle import TRIES_A_NAME, TRIES_AN_ADDRESS, WINDOW_SECONDS, Throttle
from tests.studio.serving import PASSWORD, served, set_up


@pytest.fixture
def owner(studio):
    """A manager who has come by the first link."""
    client = studio.client(None)
    client.submit(first_link(studio.store), name="Správa", password=PASSWORD)
    return client


def is_in(client):
    return client.get("/account").url.path == "/account"


def signed_in(studio, password=PASSWORD):
    client = studio.client(None)
    client.submit("/login", name="správa", password=password)
    return client


def stored(studio, query):
    with studio.store.database.reading() as connection:
        return connection.execute(query).all()


def expire_keys(studio):
    with studio.store.database.writing() as connection:
        connection.execute(sa.update(keys).values(expires_at=datetime.now(UTC)))


def test_the_first_link_makes_one_manager(studio):
    replaced, link, client = first_link(studio.store), first_link(studio.store), studio.client(None)
    assert client.get(replaced).status_code == client.get("/setup/guess").status_code == 400
    assert client.submit(link, name="a", password="krátké").status_code == 400
    assert client.submit(link, name=" ", password=PASSWORD).status_code == 400
    assert "Welcome" in client.submit(link, name="a", password=PASSWORD).text
    assert studio.client(None).submit(link, name="b", password=PASSWORD).status_code == 400
    assert stored(studio, sa.select(users.c.name, users.c.role)) == [("a", "manager")]
    assert first_link(studio.store) is None


def test_links_and_sessions_expire(studio):
    link, client = first_link(studio.store), studio.client()
    expire_keys(studio)
    assert client.submit(link, name="a", password=PASSWORD).status_code == 400
    assert not is_in(client)


def test_no_secret_is_stored(studio, owner):
    token = re.search(r'id="secret" value="([\w-]+)"', owner.submit("/account/tokens", label="a").text)[1]
    rows = repr([stored(studio, sa.select(table)) for table in (users, keys)])
    assert "$argon2id$" in rows
    assert not any(secret in rows for secret in (PASSWORD, token, owner.cookies[studio.cookie]))


def test_signing_in(studio, owner):
    client = studio.client(None)
    wrong, unknown = (client.submit("/login", name=name, password="x") for name in ("správa", "nikdo"))
    assert wrong.status_code == unknown.status_code == 401
    assert wrong.text.replace("správa", "nikdo") == unknown.text
    reply = client.submit("/login", name=" SPRÁVA ", password=normalize("NFD", PASSWORD), next="/account?a=1")
    assert (reply.url.path, reply.url.query) == ("/account", b"a=1")
    assert {"HttpOnly", "SameSite=lax"} <= set(reply.history[0].headers["set-cookie"].split("; "))


def test_guessing_is_stopped_even_with_the_right_password(studio, owner):
    client = studio.client(None)
    tries = [client.submit("/login", name="správa", password="x").status_code for _ in range(TRIES_A_NAME)]
    reply = client.submit("/login", name="SPRÁVA", password=PASSWORD)
    assert (set(tries), reply.status_code) == ({401}, 429)
    assert 0 < int(reply.headers["retry-after"]) <= WINDOW_SECONDS
    assert is_in(owner) and not is_in(client)


def test_the_throttle_counts_names_and_addresses_for_a_while():
    now = 0
    throttle = Throttle(lambda: now)
    assert not any(throttle.wait("a", f"address {number}") for number in range(TRIES_A_NAME))
    assert not any(throttle.wait(f"name {number}", "x") for number in range(TRIES_AN_ADDRESS))
    now = 100
    throttle.forgive("b")
    assert throttle.wait("a", "y") == throttle.wait("b", "x") == WINDOW_SECONDS - 100
    now = WINDOW_SECONDS
    assert throttle.wait("a", "x") == 0


def test_every_route_that_changes_something_needs_the_csrf_token(studio):
    client, routes = studio.client(), iter_route_contexts(studio.app.routes)
    changing = [
        (method, each.path) for each in routes for method in each.methods or () if method not in "GET HEAD OPTIONS"
    ]
    assert {("POST", "/login"), ("POST", "/users/remove")} <= set(changing)
    for method, path in changing:
        assert client.request(method, re.sub(r"{.*?}", "1", path)).status_code == 403, path


def test_signing_out_ends_only_that_session(studio, owner):
    other, thief = signed_in(studio), studio.client(None)
    thief.cookies.update(owner.cookies)
    assert is_in(thief)
    owner.submit("/logout")
    assert [is_in(each) for each in (owner, thief, other)] == [False, False, True]


def test_other_browsers_are_signed_out_on_request_and_by_a_new_password(studio, owner):
    other = signed_in(studio)
    owner.submit("/account/sessions/revoke")
    assert is_in(owner) and not is_in(other)
    other = signed_in(studio)
    assert "is wrong" in owner.submit("/account/password", current="x", password="úplně nové heslo").text
    assert is_in(other)
    owner.submit("/account/password", current=PASSWORD, password="úplně nové heslo")
    assert is_in(owner) and not is_in(other)
    assert is_in(signed_in(studio, "úplně nové heslo")) and not is_in(signed_in(studio))


def test_a_token_is_shown_once_and_only_its_owner_revokes_it(studio):
    def works():
        with studio.store.database.reading() as connection:
            return holder(connection, Kind.TOKEN, token) is not None

    client = studio.client("operator")
    token = re.search(r'id="secret" value="([\w-]+)"', client.submit("/account/tokens", label="e-shop").text)[1]
    listed = client.get("/account").text
    key = re.search(r'name="key" value="(\w+)"', listed)[1]
    assert "e-shop" in listed and token not in listed
    studio.client().submit("/account/tokens/revoke", key=key)
    assert works()
    client.submit("/account/tokens/revoke", key=key)
    assert not works()


def test_the_command_from_the_first_start_to_a_lost_password(operator):
    httpx = pytest.importorskip("httpx2")
    with served(operator) as (link, home), httpx.Client(trust_env=False, timeout=60) as client:
        assert set_up(client, link).status_code == 303
        assert client.get(f"{home}users").status_code == 200
        assert "is taken" in operator.shopcrawl("studio", "--port", httpx.URL(home).port, status=1).stderr
    with served(operator, "--allow-host", "studio.example") as (home,), httpx.Client(trust_env=False) as client:
        printed = operator.shopcrawl("studio", "--port", httpx.URL(home).port, "--reset", "Správa").stdout
        client.timeout = 60
        reply = set_up(client, printed.split()[-1], **{"Host": "studio.example", "X-Forwarded-Proto": "https"})
        assert reply.status_code == 303
        assert all("Secure" in cookie for cookie in reply.headers.get_list("set-cookie"))
    assert "did you mean 'správa'" in operator.shopcrawl("studio", "--reset", "sprava", status=1).stderr
