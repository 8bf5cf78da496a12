"""`shopcrawl status --overview`, which has the figures of the studio's home screen."""

from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from shopcrawl.base.messages import as_message
from shopcrawl.monitoring.overview.actions import next_actions
from shopcrawl.monitoring.overview.backlog import backlog_of
from shopcrawl.monitoring.overview.news import day_ago
from shopcrawl.monitoring.overview.summary import summary_of
from shopcrawl.shop.proposals import Proposals
from shopcrawl.store import Store
from shopcrawl.store.shop.fill import CHANGES, Gap, differences
from shopcrawl.store.shop.search import Search
from shopcrawl.store.shop.tables import settled
from shopcrawl.store.studio.products import listed_keys
from shopcrawl.store.watch.alerts import Alert, Trouble, add_alert
from shopcrawl.workspace import Workspace
from tests.shop.goods import ean, page

HEADER = "code,name,ean,category"


def kettles(count):
    return [f"K{n},Varnela K{n},{ean(n)},Konvice" for n in range(1, count + 1)]


def offers(numbers, domain="maker.example", **rows):
    return {f"{domain}/{n}": page(f"Varnela K{n}", ean(n), **rows) for n in numbers}


def opened(staff):
    return Store(Workspace(staff.root).database_url)


def actions(staff):
    return [(each["kind"], each["values"], each["count"]) for each in staff.json("status", "--overview")["actions"]]


def test_an_empty_workspace_is_told_where_to_begin(staff):
    assert actions(staff) == [("import", None, 1), ("crawl", None, 1)]
    assert "shopcrawl import FILE" in staff.run("status", "--overview").stdout


def test_each_category_counts_its_own_products_and_the_parameters_in_use(staff_anywhere):
    staff = staff_anywhere
    staff.imports(f"{HEADER},Hmotnost", *(f"{row}," for row in kettles(4)), "F,Foto,,Fotoaparáty,těžký", "X,Věc,,,5 g")
    staff.crawl(offers([1, 2, 3], Hmotnost="900 g"))
    found = {each.pop("category"): each for each in staff.json("status", "--overview")["categories"]}
    assert found == {
        "kettles": {"products": 4, "without_source": 1, "filled": {"weight": 3, "power": 0}},
        "cameras": {"products": 1, "without_source": 1, "filled": {"resolution": 0}},
        None: {"products": 1, "without_source": 1, "filled": {"weight": 1}},
    }
    with opened(staff) as store, store.database.reading() as connection:
        lacking = [listed_keys(connection, Search(gap=Gap(each, "weight")), "", True) for each in found]
    assert dict(zip(found, lacking, strict=True)) == {"kettles": {"K4"}, "cameras": {"F"}, None: set()}


def test_the_last_day_is_compared_with_the_day_before(staff_anywhere):
    staff = staff_anywhere
    staff.imports(HEADER, *kettles(5))
    staff.crawl(offers([1, 2, 3, 4], "a.example", Hmotnost="900 g"))
    assert staff.json("status", "--overview")["values"] == {"added": 4, "changed": 0, "lost": 0}
    with opened(staff) as store, store.database.writing() as connection:
        connection.execute(sa.update(settled).values(settled_at=datetime.now(UTC) - timedelta(days=2)))

    staff.crawl(offers([1, 2], "a.example", Hmotnost="950 g") | offers([5], "a.example", Hmotnost="700 g"))
    staff.settled()
    # K2 returns to what it was, and K5 changes on its first day.
    staff.crawl(offers([2, 5], "a.example", Hmotnost="900 g"))
    staff.run("review", "--product", "K3", "--page", "https://a.example/3", "--reject", "--by", "tester")
    assert staff.json("status", "--overview")["values"] == {"added": 1, "changed": 1, "lost": 1}
    with opened(staff) as store, store.database.reading() as connection:
        rows = [row for change in CHANGES for row in differences(connection, change, day_ago(), 0, 10)]
    shown = [(row.code, row.old and row.old.number, row.new and row.new.number) for row in rows]
    assert shown == [("K5", None, 900), ("K1", 900, 950), ("K3", 900, None)]


def test_actions_are_ranked_by_the_values_that_they_would_fill(staff):
    staff.imports(HEADER, *kettles(7))
    staff.crawl(offers(range(1, 7), Hmotnost="900 g", Příkon="2000 W") | offers([1, 2, 3], "a.example", Barva="lila"))
    ranked = actions(staff)
    # Every page prints a warranty; three have an unknown colour; the seventh kettle would gain two values.
    assert ranked[:3] == [("proposals", 6, 1), ("question", 3, 1), ("unmatched", 2, 1)]
    assert "[about 2 values]" in staff.run("status", "--overview").stdout


def test_a_parameter_that_a_site_has_stopped_giving_is_to_be_mended(staff_anywhere):
    staff = staff_anywhere
    staff.imports(HEADER, *kettles(3))
    staff.crawl(offers([1, 2, 3], Hmotnost="900 g", Příkon="2000 W"))
    staff.crawl(offers([1, 2], Příkon="2000 W"))
    staff.settled()
    with opened(staff) as store:
        with store.database.writing() as connection:
            for domain in ("maker.example", "removed.example"):
                add_alert(connection, Alert(domain, Trouble.FILL, as_message("fewer"), "weight"))
        backlog = backlog_of(store, Workspace(staff.root))
        summary = summary_of(Workspace(staff.root), store.database)
    assert [alert.domain for alert in summary.news.alerts] == ["maker.example"]
    found = next_actions(summary, backlog, Proposals())
    repairs = [(each.domain, each.parameter, each.values) for each in found if each.kind == "repair"]
    assert repairs == [("maker.example", "weight", 2)]
