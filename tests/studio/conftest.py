"""`studio` is an empty workspace (that of `operator`), `sample_studio` one with the sample sites crawled.

studio.client("manager" | "operator" | None)   in-process; sends the CSRF header only with .post(), .put(), .fetch()
studio.token(role)   studio.store   studio.workspace   studio.url (a live server, started on first use)
browse(studio, role)                           a Chromium page, signed in, that reaches only loopback
"""

import shutil
import socket
import threading
from functools import cached_property

import pytest
import uvicorn
from fastapi.testclient import TestClient
from filelock import FileLock

from shopcrawl.store.studio.keys import Kind, issue_key
from shopcrawl.store.studio.users import Role, add_user, set_password_hash, user_named
from shopcrawl.studio import kept
from shopcrawl.studio.app import create_app
from shopcrawl.workspace import DATABASE_SETTING, Workspace
from tests.operating import Operator, wait_until

NAMES = {"manager": "vedouci", "operator": "obsluha"}
FLAGS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


class Client(TestClient):
    """`submit` posts a form as a browser does; `fetch` and the other methods with a body go as a script's do."""

    @property
    def csrf(self):
        return self.get("/no-such-page").text.split('name="csrf-token" content="')[1].split('"')[0]

    def submit(self, path, /, files=None, **fields):
        return super().post(path, data={"csrf": self.csrf} | fields, files=files)

    def fetch(self, method, path, headers=None, **options):
        return self.request(method, path, headers={"X-CSRF-Token": self.csrf} | (headers or {}), **options)

    def post(self, path, **options):
        return self.fetch("POST", path, **options)

    def put(self, path, **options):
        return self.fetch("PUT", path, **options)


class Studio:
    def __init__(self, root):
        self.root = root
        self.app = create_app(Workspace(root))
        self.store = self.app.state.store
        self.cookie = f"shopcrawl_session_{self.app.state.mark}"
        self._server = None

    @property
    def workspace(self):
        return Workspace(self.root)

    def key(self, role, kind=Kind.SESSION):
        with self.store.database.writing() as connection:
            user = user_named(connection, NAMES[role])
            if not user:
                user = add_user(connection, NAMES[role], Role(role))
                set_password_hash(connection, user, "no password matches this")
            return issue_key(connection, kind, user, "test")

    def token(self, role="operator"):
        return self.key(role, Kind.TOKEN)

    def client(self, role="manager", language="en"):
        client = Client(self.app, base_url="http://127.0.0.1", headers={"Accept-Language": language})
        if role:
            client.cookies.set(self.cookie, self.key(role), domain="127.0.0.1")
        return client

    @cached_property
    def url(self):
        listener = socket.create_server(("127.0.0.1", 0))
        self._server = uvicorn.Server(uvicorn.Config(self.app, log_level="warning", timeout_graceful_shutdown=1))
        self._thread = threading.Thread(target=self._server.run, args=[[listener]], daemon=True)
        self._thread.start()
        wait_until(lambda: self._server.started)
        return f"http://127.0.0.1:{listener.getsockname()[1]}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self._server:
            self._server.should_exit = True
            self._thread.join()
        self.store.close()


@pytest.fixture(autouse=True)
def _own_database(monkeypatch):
    monkeypatch.delenv(DATABASE_SETTING, raising=False)


@pytest.fixture(autouse=True)
def _slow_screens_are_waited_for(monkeypatch):
    monkeypatch.setattr(kept, "PATIENCE", 120)


@pytest.fixture
def studio(operator):
    with Studio(operator.root) as studio:
        yield studio


@pytest.fixture(scope="session")
def crawled_samples(tmp_path_factory, worker_id):
    """The demo's workspace, made once for all workers: sites crawled, the shop's products imported. Only copy it."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "samples"
    with FileLock(f"{folder}.lock"):
        if not (folder / "done").exists():
            folder.mkdir(exist_ok=True)
            Operator(folder).shopcrawl("demo")
            (folder / "done").touch()
    return folder / "demo"


@pytest.fixture
def sample_studio(crawled_samples, tmp_path):
    with Studio(shutil.copytree(crawled_samples, tmp_path / "samples")) as studio:
        yield studio


@pytest.fixture(scope="module")
def chromium():
    """For one module only: while Playwright runs, no other event loop can in this thread."""
    if not shutil.which("chromium"):
        pytest.skip("chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)


@pytest.fixture
def browse(chromium):
    """A script's uncaught error fails the test."""
    contexts, errors = [], []

    def open_page(studio, role="manager", language="cs", **options):
        options = {"viewport": {"width": 1360, "height": 860}} | options
        context = chromium.new_context(base_url=studio.url, locale=language, **options)
        contexts.append(context)
        context.set_default_timeout(20_000)
        context.on("weberror", lambda event: errors.append(event.error))
        if role:
            context.add_cookies([{"name": studio.cookie, "value": studio.key(role), "url": studio.url}])
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
