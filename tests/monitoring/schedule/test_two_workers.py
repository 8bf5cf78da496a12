"""Two workers whose crawls end at one moment match, learn, settle and deliver just as one worker does."""

import threading
from contextlib import ExitStack

import pytest

from tests.monitoring.schedule.processes import running, wait_for
from tests.monitoring.schedule.test_cluster import broker  # noqa: F401
from tests.operating import Shop
from tests.shop.goods import ean, page

WEIGHTS = [round(100 * 1.2**n) for n in range(12)]
LABELS = {"127.0.0.1": "Schwerkraft", "localhost": "Tíže"}
"""No vocabulary knows these, so each site's weights come only from a lesson."""
RESULTS = {
    "links": "SELECT code, url, method, doubt FROM shopcrawl_matches JOIN shopcrawl_products p ON p.id = product_id"
    " JOIN shopcrawl_pages s ON s.id = page_id",
    "lessons": "SELECT domain, parameter, state, CAST(lesson AS text) FROM shopcrawl_lessons",
    "values": "SELECT url, parameter, number, method, status FROM parameter_values",
    "settled": "SELECT code, parameter, number, origin FROM shopcrawl_product_values"
    " JOIN shopcrawl_products p ON p.id = product_id",
    "editions": "SELECT name, is_held FROM shopcrawl_editions",
    "runs": "SELECT domain, status FROM shopcrawl_runs",
}


def prepare(operator, shops, meet):
    for (domain, label), shop in zip(LABELS.items(), shops, strict=True):
        shop.stock({f"/p{n}": page(f"Zorvex {n}", ean(n), **{label: f"{each} g"}) for n, each in enumerate(WEIGHTS)})
        # Only the other products lead here, so it is the last page of the crawl.
        shop.pages["/p11"] += '<a href="/konec">Kontakt</a>'
        shop.pages["/konec"] = lambda: meet() or "<h1>Kontakt</h1>"
        site = f"start_urls: [http://{domain}:{shop.server_port}/]\npace: {{delay: 0}}\nproducts: [/p]\n"
        operator.write(f"rules/{domain}.yaml", site)
    rows = (f"P{n};{ean(n)};{f'{weight} g' * (n < 8)}" for n, weight in enumerate(WEIGHTS))
    operator.write("own.csv", "\n".join(["Kód;EAN;Hmotnost", *rows]))
    plan = "feed: own.csv\nschedule: yearly\ndeliveries:\n  list: {format: csv, output: list.csv}\n"
    operator.write("data/delivery.yaml", plan)


def one_round(operator, count):
    """Gives each worker's log, and what the round has left."""
    with ExitStack() as stack:
        workers = [stack.enter_context(running(operator, "shopcrawl", "worker", "--jobs", "1")) for _ in range(count)]
        wait_for(lambda: all("waiting for domains" in each.output() for each in workers), 180)
        for line, times in (("feed: imported", 1), ("crawl ended\n", 2), ("list: delivered", 1)):
            # Twice, as by two schedulers, so that every message is doubled.
            for _ in range(2):
                operator.shopcrawl("schedule", "--once")
            wait_for(lambda line=line, times=times: sum(each.output().count(line) for each in workers) >= times, 240)
            wait_for(lambda: not operator.sql("SELECT 1 FROM shopcrawl_attempts WHERE ended_at IS NULL"))
        logs = [each.output() for each in workers]
    results = {name: sorted(operator.sql(query), key=str) for name, query in RESULTS.items()}
    return logs, results | {"file": operator.read("list.csv")}


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_two_workers_leave_what_one_does(operator, shop, broker, database_url):  # noqa: F811
    operator.env |= {"SHOPCRAWL_DATABASE_URL": database_url, "SHOPCRAWL_BROKER_URL": broker}
    barrier = threading.Barrier(2)
    with Shop() as other:
        prepare(operator, [shop, other], lambda: barrier.wait(50) and None)
        logs, of_two = one_round(operator, 2)
        operator.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        (operator.root / "list.csv").unlink()
        prepare(operator, [shop, other], lambda: None)
        _, of_one = one_round(operator, 1)

    assert not barrier.broken
    assert [log.count("crawl started") for log in logs] == [1, 1]
    assert "".join(logs).count("list: delivered") == 1
    assert of_two == of_one
    assert (len(of_two["links"]), len(of_two["lessons"])) == (24, 2)
    assert ("P11", "weight", WEIGHTS[11], "agreement") in of_two["settled"]
    assert str(WEIGHTS[11]) in of_two["file"]
