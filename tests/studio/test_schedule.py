"""The studio runs the schedules, beside any other scheduler."""

import pytest
from fastapi.testclient import TestClient

from shopcrawl.studio.app import create_app
from shopcrawl.studio.schedule import StudioScheduler
from tests.operating import product, wait_until
from tests.studio.serving import served


@pytest.mark.slow
def test_two_studios_crawl_a_due_site_once(studio, operator, shop):
    shop.stock({"/a": product("Mini", Hmotnost="100 g")})
    operator.site(shop, 'schedule: "30 2 1 1 *"\nproducts: [/a]\n')
    apps = [create_app(studio.workspace, schedules=True) for _ in range(2)]
    with TestClient(apps[0]), TestClient(apps[1]):
        wait_until(lambda: operator.sql("SELECT id FROM shopcrawl_runs WHERE status = 'finished'"), 120)
    assert (shop.hits["/a"], len(operator.sql("SELECT id FROM shopcrawl_runs"))) == (1, 1)
    assert not any(app.state.scheduler.is_running for app in apps)


@pytest.mark.slow
def test_the_command_crawls_a_due_site_in_a_fork(operator, shop):
    shop.stock({"/a": product("Mini", Hmotnost="100 g")})
    operator.site(shop, 'schedule: "30 2 1 1 *"\nproducts: [/a]\n')

    with served(operator):
        wait_until(lambda: operator.sql("SELECT id FROM shopcrawl_runs WHERE status = 'finished'"), 120)

    assert operator.numbers() == {"/a": 100}


def test_a_crawl_that_a_person_has_stopped_is_not_started_again_at_once(studio, operator, shop):
    operator.site(shop, "schedule: daily\n")
    scheduler = StudioScheduler(studio.workspace, studio.store.database, studio.app.state.crawler)
    assert [each.domain for each in scheduler.due()] == ["127.0.0.1"]
    studio.client().submit("/sites/127.0.0.1/stop")
    assert scheduler.due() == []
