import re

import psutil

from shopcrawl.monitoring.schedule.crawls import Crawls
from shopcrawl.store import Store
from tests.monitoring.health.nights import webhook
from tests.monitoring.schedule.processes import YEARLY, Gate, running, stocked, wait_for


def statuses(operator):
    return [status for (status,) in operator.sql("SELECT status FROM shopcrawl_runs ORDER BY id")]


def crawl_of(operator, domain):
    [(pid,)] = operator.sql(f"SELECT pid FROM shopcrawl_leases WHERE domain = '{domain}'")
    return psutil.Process(pid)


def test_two_schedulers_crawl_each_site_once_whatever_else_is_wrong(operator, shop):
    weights = stocked(shop, 5)
    operator.site(shop, YEARLY)
    (operator.root / "prazdno").mkdir()
    operator.write(
        "rules/padly.example.yaml", "start_urls: [https://padly.example/x]\nmirror: prazdno\nschedule: yearly"
    )
    operator.write("rules/rucni.example.yaml", "start_urls: [https://rucni.example/]\nmirror: prazdno")
    operator.write("rules/vadny.example.yaml", "start_urls: [https://vadny.example/]\nschedule: 0 25 * * *")
    once = "shopcrawl", "schedule", "--once", "--jobs", "1"
    with running(operator, *once) as first, running(operator, *once) as second:
        assert (first.wait(90), second.wait(90)) == (1, 1)
    assert "rules/vadny.example.yaml:2: schedule.cron: bad hour" in first.output()
    assert operator.numbers() == weights
    runs = operator.json("runs")
    assert sorted((run["domain"], run["status"]) for run in runs) == [
        ("127.0.0.1", "finished"),
        ("padly.example", "failed"),
    ]
    states = {each["domain"]: (each["state"], each["products"]) for each in operator.json("status", status=1)}
    assert list(states.values()) == [("ok", 5), ("unwell", 0), ("new", 0), ("unwell", 0)]

    (operator.root / "rules" / "vadny.example.yaml").unlink()
    assert "nothing is due; next is " in operator.shopcrawl("schedule", "--once").stdout


def test_it_says_when_no_site_has_a_schedule(operator, shop):
    operator.site(shop)

    assert "no site file has a line such as schedule:" in operator.shopcrawl("schedule", "--once").stdout


def test_only_so_many_crawls_run_at_a_time(operator, shop):
    weights = stocked(shop, 2)
    gate = shop.pages = Gate(shop.pages, after=0)
    operator.site(shop, YEARLY)
    (operator.root / "kopie").mkdir()
    operator.write("kopie/index.html", "<h1>Obchod</h1>")
    for name in "ab":
        operator.write(f"rules/{name}.example.yaml", f"start_urls: [https://{name}.example/]\nmirror: kopie\n{YEARLY}")
    with running(operator, "shopcrawl", "schedule", "--once", "--jobs", "2") as scheduler:
        wait_for(lambda: "b.example: crawl ended" in scheduler.output(), 180)
        gate.opened.set()
        assert scheduler.wait(90) == 0
    # The stalled crawl keeps one place, and the others take the second in turn.
    turns = re.findall(r"([ab]).example: crawl (started|ended)", scheduler.output())
    assert turns == [("a", "started"), ("a", "ended"), ("b", "started"), ("b", "ended")]
    assert operator.numbers() == weights


def test_a_killed_crawl_is_taken_up_and_a_stopped_scheduler_carries_on(operator, shop):
    weights = stocked(shop, 80)
    gate = shop.pages = Gate(shop.pages, after=2)
    operator.write("rules/127.0.0.1.yaml", f"start_urls: [{shop.url}/]\npace: {{delay: 0.02}}\n{YEARLY}")
    with running(operator, "shopcrawl", "schedule") as scheduler:
        wait_for(gate.reached.is_set)
        gate.reached.clear()
        crawl_of(operator, "127.0.0.1").kill()
        wait_for(gate.reached.is_set)
        scheduler.terminate()
        wait_for(lambda: "stopping" in scheduler.output())
        gate.opened.set()
        assert scheduler.wait(90) == 0
    assert statuses(operator) == ["interrupted", "incomplete"]
    operator.shopcrawl("schedule", "--once")
    assert statuses(operator) == ["interrupted", "incomplete", "finished"]
    assert operator.numbers() == weights
    assert "interrupted" in operator.shopcrawl("runs", "127.0.0.1").stdout


def test_a_crawl_outlives_another_and_the_process_that_both_are_forked_from(operator, shop):
    weights = stocked(shop, 3)
    gate = shop.pages = Gate(shop.pages, after=0)
    operator.site(shop, YEARLY)
    operator.write("rules/localhost.yaml", f"start_urls: [http://localhost:{shop.server_port}/]\n{YEARLY}")
    with running(operator, "shopcrawl", "schedule", "--once") as scheduler:
        wait_for(lambda: shop.hits["/robots.txt"] >= 2, 180)
        doomed, survivor = crawl_of(operator, "localhost"), crawl_of(operator, "127.0.0.1")
        origin = survivor.parent()
        assert doomed.parent() == origin != psutil.Process(scheduler.pid)
        doomed.kill()
        wait_for(lambda: "localhost: crawl was killed by signal 9" in scheduler.output())
        origin.kill()
        gate.opened.set()
        scheduler.wait(90)
    states = {each["domain"]: each["state"] for each in operator.json("status", status=1)}
    assert (states, operator.numbers()) == ({"127.0.0.1": "ok", "localhost": "unwell"}, weights)


def test_a_crawl_that_cannot_start_raises_an_alert(operator, monkeypatch):
    with webhook() as hook, Store(operator.database_url) as store:
        monkeypatch.setenv("SHOPCRAWL_WEBHOOK_URL", hook.url)
        monkeypatch.setenv("no_proxy", "*")
        assert not Crawls(operator.root, store.database).attempt("foto.example", 1)
    [post] = hook.posts
    assert "ended with status 1: error: there is no rules/foto.example.yaml" in post["text"]
