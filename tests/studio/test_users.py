import re
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from shopcrawl.store import Store
from shopcrawl.store.shop.decisions import Decision, record
from shopcrawl.store.shop.tables import decisions
from shopcrawl.store.studio.keys import Kind, holder, issue_key
from shopcrawl.store.studio.tables import keys
from shopcrawl.store.studio.users import Role, all_users, user_named
from shopcrawl.studio.account import credentials, entrance
from shopcrawl.studio.users import staff
from shopcrawl.studio.words import RefusalError

PASSWORD = "správné heslo"


def roles(store):
    with store.database.reading() as connection:
        return {user.name: user.role for user in all_users(connection)}


def link_in(reply):
    assert reply.headers["cache-control"] == "no-store"
    return re.search(r'value="http://127.0.0.1(/setup/[\w-]+)"', reply.text)[1]


def signs_in(studio, name, password=PASSWORD):
    return studio.client(None).submit("/login", name=name, password=password).status_code == 200


def test_a_user_is_added_by_a_link_or_with_a_password(studio):
    manager = studio.client()
    link = link_in(manager.submit("/users", name="Sklad", role="operator"))
    assert not signs_in(studio, "sklad", "")
    studio.client(None).submit(link, name="another name", password=PASSWORD)
    manager.submit("/users", name="<b>nákup</b>", role="manager", password=PASSWORD)
    assert roles(studio.store) == {"<b>nákup</b>": "manager", "Sklad": "operator", "vedouci": "manager"}
    assert signs_in(studio, "sklad") and signs_in(studio, "<b>nákup</b>")
    assert "<b>" not in manager.get("/users").text


@pytest.mark.parametrize(
    ("fields", "status"),
    [({"name": " VEDOUCI "}, 400), ({"name": " "}, 400), ({"password": "krátké"}, 400), ({"role": "owner"}, 422)],
)
def test_a_bad_user_is_not_added(studio, fields, status):
    reply = studio.client().submit("/users", **{"name": "sklad", "role": "operator"} | fields)
    assert (reply.status_code, list(roles(studio.store))) == (status, ["vedouci"])


def test_an_operator_can_do_none_of_it(studio):
    studio.client()
    client = studio.client("operator")
    assert client.get("/users").status_code == 403
    for path in ("/users", "/users/role", "/users/reset", "/users/remove"):
        assert client.submit(path, name="obsluha", role="manager").status_code == 403
    assert roles(studio.store) == {"obsluha": "operator", "vedouci": "manager"}


def test_a_new_role_holds_at_once(studio):
    first, second = studio.client(), studio.client("operator")
    first.submit("/users/role", name="obsluha", role="manager")
    assert second.submit("/users/role", name="vedouci", role="operator").status_code == 200
    assert first.get("/users").status_code == 403


def test_the_last_manager_who_can_sign_in_stays(studio):
    client = studio.client()
    client.submit("/users", name="pozvaný", role="manager")
    for path in ("/users/role", "/users/reset", "/users/remove"):
        reply = client.submit(path, name="vedouci", role="operator")
        assert (reply.status_code, "only manager" in reply.text) == (400, True)
    assert client.get("/users").status_code == 200


def test_a_reset_ends_the_password_and_its_sessions(studio):
    manager, member = studio.client(), studio.client(None)
    manager.submit("/users", name="sklad", role="operator", password=PASSWORD)
    member.submit("/login", name="sklad", password=PASSWORD)
    stale, link = (link_in(manager.submit("/users/reset", name="sklad")) for _ in range(2))
    assert member.get("/account").url.path == "/login"
    assert not signs_in(studio, "sklad")
    assert member.get(stale).status_code == 400
    member.submit(link, password="úplně nové heslo")
    assert signs_in(studio, "sklad", "úplně nové heslo")


def works(studio, token):
    return studio.client(None).get("/api/values", headers={"Authorization": f"Bearer {token}"}).status_code != 401


@pytest.mark.parametrize("way", ["studio", "command"])
def test_a_reset_ends_tokens_at_once(studio, operator, way):
    member, token, others = studio.client("operator"), studio.token(), studio.token("manager")
    assert works(studio, token)
    if way == "studio":
        studio.client().submit("/users/reset", name="obsluha")
    else:
        operator.shopcrawl("studio", "--reset", "obsluha")
    assert (works(studio, token), works(studio, others)) == (False, True)
    assert member.get("/account").url.path == "/login"


def test_changing_ones_own_password_keeps_tokens_and_says_so(studio):
    studio.client().submit("/users", name="obsluha", role="operator", password=PASSWORD)
    token, member = studio.token(), studio.client("operator")
    assert "tokens still work" in member.submit("/account/password", current=PASSWORD, password=PASSWORD * 2).text
    assert works(studio, token)


@pytest.mark.parametrize("path", ["/users/role", "/users/reset", "/users/remove"])
def test_the_links_that_a_manager_has_seen_end_with_their_office(studio, path):
    staying, leaving = studio.client(), studio.client("operator")
    staying.submit("/users/role", name="obsluha", role="manager")
    seen, other = (
        link_in(each.submit("/users", name=n, role="manager")) for n, each in (("a", leaving), ("b", staying))
    )
    staying.submit(path, name="obsluha", role="operator")
    assert [studio.client(None).get(link).status_code for link in (seen, other)] == [400, 200]


def test_a_reset_during_a_sign_in_leaves_no_session(studio, monkeypatch):
    def overtaken(store, name, password):
        proof = credentials.authenticate(store, name, password)
        staff.reset(store, name)
        return proof

    staff.add(studio.store, "sklad", Role.OPERATOR, PASSWORD)
    monkeypatch.setattr(entrance, "authenticate", overtaken)
    client = studio.client(None)
    client.submit("/login", name="sklad", password=PASSWORD)
    assert client.get("/account").url.path == "/login"


def test_removal_ends_sessions_and_tokens_and_keeps_decisions(studio):
    manager, member, token = studio.client(), studio.client("operator"), studio.token()
    with studio.store.database.writing() as connection:
        record(connection, Decision("value", "accepted", "obsluha"))
    manager.submit("/users/remove", name="obsluha")
    # SQLite gives the next user the same number.
    manager.submit("/users", name="obsluha", role="operator")
    assert member.get("/account").url.path == "/login"
    with studio.store.database.reading() as connection:
        assert holder(connection, Kind.TOKEN, token) is None
        assert connection.scalar(sa.select(decisions.c.decided_by)) == "obsluha"


def test_of_two_managers_who_remove_each_other_one_stays(database_url):
    def remove(name):
        try:
            staff.remove(store, name)
        except RefusalError as refusal:
            return refusal.key

    with Store(database_url) as store:
        for name in "ab":
            staff.add(store, name, Role.MANAGER, PASSWORD)
            with store.database.writing() as connection:
                issue_key(connection, Kind.TOKEN, user_named(connection, name))
        with ThreadPoolExecutor() as pool:
            assert set(pool.map(remove, "ab")) == {None, "users.errors.last"}
        with store.database.reading() as connection:
            assert len(all_users(connection)) == len(connection.execute(sa.select(keys)).all()) == 1
