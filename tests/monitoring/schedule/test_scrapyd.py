import json
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.monitoring.schedule.processes import free_port, running, stocked, wait_for

pytest.importorskip("scrapyd")


def test_scrapyd_runs_a_workspace_as_it_is(operator, shop):
    weights = stocked(shop, 5)
    operator.site(shop)
    port = free_port()
    operator.write("scrapyd.conf", f"[scrapyd]\nbind_address = 127.0.0.1\nhttp_port = {port}\npoll_interval = 0.2\n")
    with running(operator, "scrapyd") as daemon:
        wait_for(lambda: "Site starting" in daemon.output())

        def ask(path, **form):
            with build_opener(ProxyHandler({})).open(
                f"http://127.0.0.1:{port}/{path}", urlencode(form).encode() or None
            ) as reply:
                return json.load(reply)

        assert ask("listspiders.json?project=default")["spiders"] == ["127.0.0.1"]
        job = ask("schedule.json", project="default", spider="127.0.0.1")["jobid"]
        wait_for(lambda: ask(f"status.json?job={job}")["currstate"] == "finished")
    assert operator.numbers() == weights, daemon.output()
    assert operator.sql("SELECT status FROM shopcrawl_runs") == [("finished",)]
    assert operator.sql("SELECT domain FROM shopcrawl_baselines") == [("127.0.0.1",)]
