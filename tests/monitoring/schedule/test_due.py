"""When a crawl is due and when a site is unwell, with runs that are moved into the past."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa

from shopcrawl.extraction.sites.schedule import Schedule
from shopcrawl.monitoring.health.status import domain_statuses, recent_runs
from shopcrawl.monitoring.record import AT_ONCE, Record
from shopcrawl.monitoring.schedule.crawls import Crawls
from shopcrawl.monitoring.schedule.scheduler import Scheduler
from shopcrawl.store import Store, models
from shopcrawl.store.leases import take_lease
from shopcrawl.store.watch.attempts import Attempt, begin_attempt
from shopcrawl.workspace import Workspace
from tests.monitoring.health.nights import webhook
from tests.runs import Crawl

DOMAIN = "foto.example"
NIGHTLY = Schedule(cron="0 3 * * *", timezone="UTC")
NIGHT = datetime(2020, 3, 5, 3, tzinfo=UTC)
MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


class Past:
    def __init__(self, operator, store):
        self.operator, self.store, self.workspace = operator, store, Workspace(operator.root)
        self.site("schedule: 0 3 * * * UTC")

    def site(self, rest, domain=DOMAIN):
        self.operator.write(f"rules/{domain}.yaml", f"start_urls: [https://{domain}/]\n{rest}\n")

    def run(self, status, at=NIGHT, *, leased=False, **summary):
        with Crawl(self.store, DOMAIN) as crawl:
            run = crawl.id
        ended = {} if status == "running" else {"finished_at": at + MINUTE, "summary": summary}
        with self.store.database.writing() as connection:
            connection.execute(sa.update(models.runs).filter_by(id=run).values(status=status, started_at=at, **ended))
            if leased:
                take_lease(connection, DOMAIN, run, 60)

    def attempt(self, streak, exit_status=1, at=NIGHT):
        attempt = Attempt(DOMAIN, 7, streak, at)
        with self.store.database.writing() as connection:
            ended = attempt if exit_status is None else replace(attempt, ended_at=at + MINUTE, exit_status=exit_status)
            begin_attempt(connection, ended)

    @property
    def due_at(self):
        with self.store.database.reading() as connection:
            return Record.load(connection, DOMAIN).due_at(NIGHTLY)

    def status(self, **options):
        [found] = domain_statuses(self.workspace, self.store.database, **options)
        return found.state, [alert.kind for alert in found.alerts]


@pytest.fixture
def past(operator, monkeypatch):
    monkeypatch.delenv("SHOPCRAWL_WEBHOOK_URL", raising=False)
    with Store(operator.database_url) as store:
        yield Past(operator, store)


def test_a_new_site_is_due_at_once_and_missed_nights_are_made_up_once(past):
    assert past.due_at == AT_ONCE
    past.run("finished")
    assert past.due_at == NIGHT + DAY
    past.run("finished", NIGHT + 9 * DAY + 5 * HOUR)
    assert past.due_at == NIGHT + 10 * DAY


@pytest.mark.parametrize(
    ("status", "summary", "serves"),
    [
        ("incomplete", {"reason": "closespider_pagecount"}, True),
        ("incomplete", {"reason": "shutdown"}, False),
        ("finished", {"partial": True}, False),
        ("failed", {}, False),
        ("running", {}, False),
    ],
)
def test_which_runs_serve_the_schedule(past, status, summary, serves):
    past.run("finished", NIGHT - DAY)
    past.run(status, **summary)
    assert past.due_at == NIGHT + DAY * serves


@pytest.mark.parametrize("recorded", [True, False])
def test_a_site_that_keeps_failing_is_tried_ever_less_often(past, recorded):
    if recorded:
        past.run("failed")
    for streak, wait in enumerate([15 * MINUTE, HOUR, 4 * HOUR, DAY - MINUTE, DAY - MINUTE], 1):
        past.attempt(streak)
        assert past.due_at == NIGHT + MINUTE + wait
    past.run("finished", NIGHT + HOUR)
    assert past.due_at == NIGHT + DAY


def test_a_killed_crawl_is_taken_up_at_once_but_not_for_ever(past):
    past.attempt(1, None)
    assert past.due_at == NIGHT + 2 * MINUTE
    past.run("running")
    assert past.due_at == NIGHT
    past.attempt(2, -9)
    assert past.due_at == NIGHT + MINUTE
    past.attempt(3, -9)
    assert past.due_at == NIGHT + 16 * MINUTE


def test_a_site_that_refuses_us_is_left_alone(past):
    past.attempt(1)
    past.run("blocked")
    assert past.due_at == NIGHT + DAY
    past.run("blocked", partial=True, retry_after=(NIGHT + 3 * DAY).isoformat())
    assert past.due_at == NIGHT + 3 * DAY


def test_an_attempt_that_another_has_made_is_not_repeated(past):
    past.attempt(1)
    assert Crawls(past.workspace.root, past.store.database).attempt(DOMAIN, 7)
    assert recent_runs(past.workspace, past.store.database, DOMAIN, 5) == []


def test_states(past):
    now = datetime.now(UTC)
    assert past.status() == ("new", [])
    past.run("finished", now - 3 * DAY)
    assert past.status() == ("unwell", ["overdue"])
    past.site("")
    assert past.status() == ("ok", [])
    assert past.status(max_age=DAY) == ("unwell", ["overdue"])
    for status, kind in (("failed", "failed"), ("blocked", "blocked"), ("running", "failed")):
        past.run(status, now)
        assert past.status() == ("unwell", [kind])
    assert recent_runs(past.workspace, past.store.database, None, 1)[0].status == "interrupted"
    past.run("running", now, leased=True)
    assert past.status() == ("running", [])
    assert recent_runs(past.workspace, past.store.database, None, 1)[0].status == "running"
    past.site("schedule: never")
    assert past.status() == ("unwell", ["file"])
    past.workspace.site_path(DOMAIN).unlink()
    assert past.status() == ("removed", [])


def test_a_crawl_that_hangs_is_overdue(past):
    past.run("finished")
    past.run("running", NIGHT + DAY, leased=True)
    assert past.status() == ("unwell", ["overdue"])
    assert Scheduler(past.workspace, past.store.database, None).due() == []


def test_the_scheduler_sends_what_no_crawl_can_and_sees_edits(past, monkeypatch, capsys):
    past.run("finished")
    past.site("schedule: never", "vadny.example")
    scheduler = Scheduler(past.workspace, past.store.database, None)
    with webhook() as hook:
        monkeypatch.setenv("SHOPCRAWL_WEBHOOK_URL", hook.url)
        monkeypatch.setenv("no_proxy", "*")
        for _ in range(2):
            assert [due.domain for due in scheduler.due()] == [DOMAIN]
        past.site("schedule: daily", "vadny.example")
        assert [due.domain for due in scheduler.due()] == ["vadny.example", DOMAIN]
    assert [alert["kind"] for post in hook.posts for alert in post["alerts"]] == ["overdue", "file"]
    assert capsys.readouterr().out.count("vadny.example.yaml:2: ") == 1
