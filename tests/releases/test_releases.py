"""The two promises: what a release stored opens whole, and what it showed to programs is still shown.

Each folder here is a workspace that a release wrote; `write_workspace.py` makes one.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command, config
from fastapi.testclient import TestClient
from typer.testing import CliRunner

from shopcrawl.cli import app
from shopcrawl.store import Store
from shopcrawl.store.database import Database
from shopcrawl.store.migrations import FOLDER, VERSION_TABLE
from shopcrawl.studio.app import create_app
from shopcrawl.workspace import DATABASE_SETTING, Workspace
from tests.operating import Operator

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/shown.json"))
NEWLY_LINKED = "F-5"
"""The release asked about the page with this product's very name, which needs no person."""


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def root(request, tmp_path, monkeypatch):
    root = shutil.copytree(request.param, tmp_path / "workspace")
    for dump in root.rglob("*.sql"):
        with closing(sqlite3.connect(dump.with_suffix(".db"))) as database:
            database.executescript(dump.read_text("utf-8"))
    Workspace(root).create()
    monkeypatch.chdir(root)
    monkeypatch.delenv(DATABASE_SETTING, raising=False)
    return root


@pytest.fixture
def shown(root):
    shown = json.loads((root / "shown.json").read_text("utf-8"))
    shown["commands"]["review"] = without_newly_linked(shown["commands"]["review"])
    return shown


def without_newly_linked(rows):
    return [row for row in rows if row.get("code") != NEWLY_LINKED]


def ask(question):
    result = CliRunner().invoke(app, [*question.split(), "--json"], catch_exceptions=False)
    return json.loads(result.stdout)


def as_then(now, then):
    """Today's answer without the keys that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_then(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now


def copy_rows(root, url):
    """Gives another database the release's schema and rows."""
    source, target, tables = sa.create_engine(Workspace(root).default_database_url), Database(url), sa.MetaData()
    with source.connect() as old, target.writing() as new:
        settings = config.Config(attributes={"connection": new})
        settings.set_main_option("script_location", str(FOLDER))
        command.upgrade(settings, old.scalar(sa.text(f"SELECT version_num FROM {VERSION_TABLE}")))
        tables.reflect(old)
        for table in tables.sorted_tables:
            rows = [dict(row) for row in old.execute(table.select()).mappings()]
            if rows and table.name != VERSION_TABLE:
                if new.dialect.name == "postgresql":
                    new.exec_driver_sql("SET LOCAL TIME ZONE 'UTC'")
                new.execute(table.insert(), rows)
            if new.dialect.name == "postgresql" and "id" in table.c:
                next_id = f"pg_get_serial_sequence('{table.name}', 'id'), {max((row['id'] for row in rows), default=1)}"
                new.exec_driver_sql(f"SELECT setval({next_id})")
    source.dispose()
    target.close()


def test_the_commands_show_what_they_showed(root, shown, database_url, monkeypatch):
    copy_rows(root, database_url)
    monkeypatch.setenv(DATABASE_SETTING, database_url)
    for question, then in shown["commands"].items():
        assert then and as_then(without_newly_linked(ask(question)), then) == then, question
    assert [each["method"] for each in ask(f"matches {NEWLY_LINKED}")] == ["name"]


def test_questions_about_products_keep_their_ids_and_gain_codes(root, shown):
    items = ask("review")
    assert [each["id"] for each in items] == [each["id"] for each in shown["commands"]["review"]]
    assert {bool(each["reason"]) for each in items if each["code"]} == {True}


def test_the_views_have_the_same_rows_and_columns(root, shown):
    Store(Workspace(root).database_url).close()
    for view, then in shown["views"].items():
        assert sorted(map(list, Operator(root).sql(f"SELECT * FROM {view}")), key=str) == sorted(then, key=str)


def test_the_files_are_sound(root):
    assert Workspace(root).domains() and Workspace(root).faults() == []


def test_the_user_and_the_token_get_in_and_old_notes_show(root, shown):
    account, studio = shown["account"], create_app(Workspace(root))
    with closing(studio.state.store):
        client = TestClient(studio, base_url="http://127.0.0.1", headers={"Accept-Language": "cs"})
        assert client.get("/api/values").status_code == 401
        assert client.get("/api/values", headers={"Authorization": f"Bearer {account['token']}"}).json()["items"]
        csrf = client.get("/login").text.split('name="csrf" value="')[1].split('"')[0]
        client.post("/login", data={"csrf": csrf, "name": account["name"], "password": account["password"]})
        assert "Stránky se neshodují." in client.get("/review").text
        assert "Město není uvedeno jako místo konání" in client.get("/events/review").text


def test_decisions_and_pushed_cells_outlive_the_next_crawl(root, shown):
    operator, page = Operator(root), root / "pages" / "foto.example" / "1.html"
    for each in (page, root / "pages" / "elektro.example" / "1.html"):
        each.write_text(each.read_text("utf-8").replace("125 g", "130 g"), "utf-8")
    for domain in Workspace(root).domains():
        operator.crawl(domain=domain)

    def decided(values):
        return [(each["code"], each["parameter"], each["numbers"]) for each in values if each["origin"] == "person"]

    def statuses(events):
        return [(each["uid"], each["status"], each["note"]) for each in events]

    then = shown["commands"]
    assert decided(ask("values --of shop")) == decided(then["values --of shop"]) != []
    assert [(each["kind"], each["note"]) for each in ask("review")] == [
        (each["kind"], each["note"]) for each in then["review"]
    ]
    for question in ("events", "events --status rejected"):
        assert statuses(ask(question)) == statuses(then[question])
    # A pushed cell is remembered by a digest of its place, and the shop's file has moved with the workspace.
    target = sha256(f"{root / 'eshop.db'} goods.grams".lower().encode()).hexdigest()[:32]
    operator.sql(f"UPDATE shopcrawl_pushed_cells SET target = '{target}'")
    ask("push sqlite:///eshop.db")
    with closing(sqlite3.connect(root / "eshop.db")) as shop:
        assert shop.execute("SELECT * FROM goods").fetchall() == [("F-1", 130)]
