"""The fixture `database_url`: a new, empty database on each of SQLite, PostgreSQL and MariaDB."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import pytest
import sqlalchemy as sa

# Neither server runs as root.
USER = "nobody" if os.geteuid() == 0 else None
START_SECONDS = 60


@pytest.fixture(params=["sqlite", "postgresql", "mariadb"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'shopcrawl.db'}"
        return
    server = request.getfixturevalue(f"{request.param}_server")
    name = f"test_{uuid4().hex}"
    with server.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
    yield server.url.set(drivername=request.param, database=name).render_as_string(hide_password=False)
    with server.connect() as connection:
        connection.exec_driver_sql(f"DROP DATABASE {name}" + (" WITH (FORCE)" if request.param == "postgresql" else ""))


@pytest.fixture
def strict_database_url(database_url, request):
    """One whose transactions by default fail on a row that another has changed since they began, as MariaDB's do."""
    if database_url.startswith("postgresql"):
        with request.getfixturevalue("postgresql_server").connect() as connection:
            name = sa.make_url(database_url).database
            connection.exec_driver_sql(f"ALTER DATABASE {name} SET default_transaction_isolation = 'repeatable read'")
    return database_url


@pytest.fixture(scope="session")
def postgresql_server():
    pytest.importorskip("psycopg")
    initdb, postgres = _program("initdb"), _program("postgres")
    with _folder() as folder:
        _run(folder, initdb, "-D", "data", "-U", "shop", "--auth=trust", "--no-sync", "-E", "UTF8", "--no-locale")
        port = _free_port()
        command = [postgres, "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        yield from _serve(folder, command, f"postgresql+psycopg://shop@127.0.0.1:{port}/postgres", signal.SIGQUIT)


@pytest.fixture(scope="session")
def mariadb_server():
    pytest.importorskip("pymysql")
    install, mariadbd = _program("mariadb-install-db"), _program("mariadbd")
    with _folder() as folder:
        options = ["--no-defaults", f"--datadir={folder}/data", f"--tmpdir={folder}", "--innodb-log-file-size=16M"]
        _run(folder, install, *options, "--auth-root-authentication-method=normal", "--skip-test-db")
        port = _free_port()
        command = [mariadbd, *options, "--bind-address=127.0.0.1", f"--port={port}", f"--socket={folder}/socket"]
        command += ["--innodb-flush-log-at-trx-commit=0", "--innodb-file-per-table=0", "--debug-no-sync"]
        # The default since 11.6.2; a server that lacks the option ignores it.
        command += ["--loose-innodb-snapshot-isolation=ON"]
        yield from _serve(folder, command, f"mysql+pymysql://root@127.0.0.1:{port}", signal.SIGKILL)


def _program(name):
    debian = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]
    path = os.pathsep.join([os.environ.get("PATH", ""), *map(str, debian)])
    return shutil.which(name, path=path) or pytest.skip(f"{name} is not installed")


@contextmanager
def _folder():
    # Not tmp_path, which another user cannot enter.
    with tempfile.TemporaryDirectory(prefix="shopcrawl-db-") as folder:
        if USER:
            shutil.chown(folder, USER)
        yield Path(folder)


def _run(folder, *command):
    done = subprocess.run(command, cwd=folder, user=USER, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _serve(folder, command, url, stop_signal):
    engine = sa.create_engine(url, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool)
    log = folder / "log"
    with log.open("w") as out, subprocess.Popen(command, cwd=folder, user=USER, stdout=out, stderr=out) as process:
        try:
            deadline = time.monotonic() + START_SECONDS
            while not _answers(engine):
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
            yield engine
        finally:
            process.send_signal(stop_signal)


def _answers(engine):
    try:
        with engine.connect():
            return True
    except sa.exc.OperationalError:
        return False
