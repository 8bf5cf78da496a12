"""The schedule imports, crawls and delivers, in that order."""

from datetime import UTC, datetime, timedelta

import pytest

from shopcrawl.monitoring.delivery.progress import Progress
from shopcrawl.shop.delivery.plan import Plan
from shopcrawl.store.deliveries.rounds import Round
from tests.monitoring.schedule.processes import running, stocked, wait_for
from tests.monitoring.schedule.test_cluster import broker  # noqa: F401

NOW = datetime(2027, 3, 5, 12, tzinfo=UTC)


def prepare(operator, shop, feed):
    stocked(shop, 3)
    operator.site(shop)
    rows = "code;name;urls\n" + "".join(f"A{n};Foto {n};{shop.url}/p{n}\n" for n in range(3))
    shop.pages["/own.csv?key=secret"] = rows
    operator.write("own.csv", rows)
    plan = f"feed: {feed}\nschedule: yearly\ndeliveries:\n  list: {{format: csv, output: list.csv}}\n"
    operator.write("data/delivery.yaml", plan)


def test_one_scheduler_goes_the_whole_way_once(operator, shop):
    prepare(operator, shop, f"{shop.url}/own.csv?key=secret")

    log = operator.shopcrawl("schedule", "--once").stdout

    assert log.index("feed: imported") < log.index("crawl started") < log.index("list: delivered")
    assert "secret" not in log
    assert "102" in operator.read("list.csv")
    assert "nothing is due; next is delivery" in operator.shopcrawl("schedule", "--once").stdout
    assert [each["state"] for each in operator.json("status")] == ["ok", "ok"]


def test_one_command_does_the_same(operator, shop):
    prepare(operator, shop, "own.csv")
    assert [each["state"] for each in operator.json("deliver")] == ["imported", "delivered"]
    assert "102" in operator.read("list.csv")


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_workers_go_the_whole_way(operator, shop, broker, database_url):  # noqa: F811
    prepare(operator, shop, "own.csv")
    operator.env |= {"SHOPCRAWL_DATABASE_URL": database_url, "SHOPCRAWL_BROKER_URL": broker}
    with running(operator, "shopcrawl", "worker") as worker:
        for done in ("feed: imported", "crawl ended", "list: delivered"):
            assert "handed to the workers" in operator.shopcrawl("schedule", "--once").stdout
            wait_for(lambda done=done: done in worker.output(), 120)
    assert "102" in operator.read("list.csv")


@pytest.mark.parametrize(
    ("stage", "tries", "minutes", "due"),
    [
        ("deliver", 0, 0, "deliver"),
        ("deliver", 1, 14, None),
        ("deliver", 1, 15, "deliver"),
        ("import", 2, 60, "import"),
        ("deliver", 4, 600, None),
        ("deliver", 4, 1440, "import"),
        ("done", 0, 600, None),
        ("done", 0, 1440, "import"),
    ],
)
def test_a_step_that_failed_is_tried_again_until_the_next_round(stage, tries, minutes, due):
    progress = Progress(Plan(schedule="daily"), None, Round(1, stage, NOW, NOW, tries), NOW)
    assert progress.next_stage(NOW + timedelta(minutes=minutes)) == due


def test_a_round_that_nobody_makes_is_overdue():
    progress = Progress(Plan(schedule="0 13 * * * UTC"), None, Round(1, "done", NOW, NOW), NOW)
    assert progress.alerts(NOW + timedelta(hours=6)) == []
    assert [each.kind for each in progress.alerts(NOW + timedelta(hours=8))] == ["overdue"]
