import json
import shutil
import subprocess
import sys

import pytest

from shopcrawl.base.errors import ShopcrawlError
from shopcrawl.monitoring.schedule.cluster import ClusterRunner, cluster_app
from shopcrawl.monitoring.schedule.scheduler import Due
from tests.monitoring.schedule.processes import YEARLY, Gate, free_port, kill_with_children, running, stocked, wait_for

redis = pytest.importorskip("redis")


@pytest.fixture
def broker(tmp_path):
    program, port = shutil.which("redis-server") or pytest.skip("redis-server is not installed"), free_port()
    command = [program, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert any("Ready to accept" in line for line in server.stdout)
            yield f"redis://127.0.0.1:{port}/0"
        finally:
            server.kill()


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_two_workers_share_the_domains_and_one_is_killed(operator, shop, broker, database_url):
    weights = stocked(shop, 80)
    gate = shop.pages = Gate(shop.pages, after=60)
    operator.site(shop, YEARLY)
    operator.env |= {"SHOPCRAWL_DATABASE_URL": database_url, "SHOPCRAWL_BROKER_URL": broker}
    worker = "shopcrawl", "worker", "--jobs", "1"

    def runs():
        return operator.sql("SELECT domain, status FROM shopcrawl_runs ORDER BY id")

    with running(operator, *worker) as doomed:
        operator.shopcrawl("schedule", "--once")
        wait_for(lambda: gate.reached.is_set() and operator.numbers())
        (operator.root / "kopie").mkdir()
        operator.write("kopie/index.html", gate["/p0"])
        operator.write("rules/foto.example.yaml", f"start_urls: [https://foto.example/]\nmirror: kopie\n{YEARLY}")
        with running(operator, *worker) as survivor:
            operator.shopcrawl("schedule", "--once")
            wait_for(lambda: ("foto.example", "finished") in runs())
            assert "127.0.0.1: crawl started" not in survivor.output()

            kill_with_children(doomed)
            gate.opened.set()
            assert "127.0.0.1: handed to the workers" in operator.shopcrawl("schedule", "--once").stdout
            wait_for(lambda: "127.0.0.1: crawl ended" in survivor.output())
            survivor.terminate()
            assert survivor.wait(60) == 0
    assert runs() == [("127.0.0.1", "interrupted"), ("foto.example", "finished"), ("127.0.0.1", "finished")]
    assert operator.numbers() == weights | {"/": 100}
    assert min(shop.hits[path] for path in weights) == 1


def test_a_waiting_domain_is_sent_once_and_as_json(broker):
    app = cluster_app(broker, "postgresql://")
    runner = ClusterRunner(app)
    for number in (1, 1, 2):
        runner.start([Due(None, "foto.example", number)])
    runner.stop()
    with redis.Redis.from_url(broker) as client:
        messages = [json.loads(message) for message in client.lrange("shopcrawl", 0, -1)]
    assert [message["content-type"] for message in messages] == ["application/json"] * 2
    assert app.conf.accept_content == ["json"]


def test_a_broker_that_refuses_is_an_error_that_shows_no_password(broker):
    runner = ClusterRunner(cluster_app(broker.replace("//", "//:s3cret@"), "postgresql://"))
    with pytest.raises(ShopcrawlError, match="the broker cannot be used") as raised:
        runner.start([Due(None, "foto.example", 1)])
    assert "s3cret" not in str(raised.value)


def test_what_is_missing_is_named_with_its_remedy(monkeypatch):
    with pytest.raises(ShopcrawlError, match="cannot share SQLite"):
        cluster_app("redis://", "sqlite:///shopcrawl.db")
    with pytest.raises(ShopcrawlError, match="set SHOPCRAWL_BROKER_URL"):
        cluster_app("", "postgresql://")
    with pytest.raises(ShopcrawlError, match="%2F") as raised:
        cluster_app("redis://:s3cret/x@127.0.0.1", "postgresql://")
    assert "s3cret" not in str(raised.value)
    monkeypatch.setitem(sys.modules, "celery", None)
    with pytest.raises(ShopcrawlError, match=r"pip install 'shopcrawl\[cluster\]'"):
        cluster_app("redis://", "postgresql://")
