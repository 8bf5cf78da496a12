import socket
import sys
import traceback

import pytest

from shopcrawl.store import Store, StoreError

PASSWORD = "tajne-heslo"


def refusal(url):
    with pytest.raises(StoreError) as raised:
        Store(url)
    assert "heslo" not in "".join(traceback.format_exception(raised.value))
    return str(raised.value)


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        (f"shop:{PASSWORD}", "looks like"),
        (f"postgresql://shop:{PASSWORD}/shop", "looks like"),
        (f"oracle://shop:{PASSWORD}@127.0.0.1:PORT/shop", "no supported database"),
        (f"postgresql+nothing://shop:{PASSWORD}@127.0.0.1:PORT/shop", "unknown driver"),
        (f"postgresql://shop:p@{PASSWORD}@127.0.0.1:PORT/shop", "%40"),
        (f"mariadb://shop:{PASSWORD}@127.0.0.1:PORT", "needs a database name"),
        ("sqlite://", "needs a file"),
    ],
)
def test_a_bad_url_is_explained(url, cause, closed_port):
    assert cause in refusal(url.replace("PORT", str(closed_port)))


@pytest.mark.parametrize(
    ("scheme", "driver", "extra"),
    [("postgresql", "psycopg", "postgresql"), ("mysql", "pymysql", "mariadb"), ("mariadb", "pymysql", "mariadb")],
)
class TestServers:
    def test_a_missing_driver_names_its_extra(self, scheme, driver, extra, closed_port, monkeypatch):
        monkeypatch.setitem(sys.modules, driver, None)
        assert f"pip install 'shopcrawl[{extra}]'" in refusal(f"{scheme}://shop@127.0.0.1:{closed_port}/shop")

    def test_a_server_that_is_down_is_named(self, scheme, driver, extra, closed_port):
        pytest.importorskip(driver)
        host = f"127.0.0.1:{closed_port}/shop"
        for url in (f"{scheme}://shop:{PASSWORD}@{host}", f"{scheme}://shop@{host}?password={PASSWORD}"):
            assert host in refusal(url)


def test_a_file_that_is_no_database_is_left_as_it_is(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("poznámky " * 100)
    assert "not a database" in refusal(f"sqlite:///{path}")
    assert path.read_text() == "poznámky " * 100


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_sqlite_is_set_up_for_several_processes(shop):
    assert shop.sql("PRAGMA journal_mode") == [("wal",)]
    assert shop.sql("PRAGMA busy_timeout")[0][0] > 0
