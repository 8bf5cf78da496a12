"""The health check and a label that is learned after the same crawl."""

from shopcrawl.store import Store
from shopcrawl.store.watch.alerts import open_alerts, unsent_alerts
from shopcrawl.workspace import Workspace
from tests.shop.learning.test_learned import crawl, right, sell


def alerted(staff):
    with Store(Workspace(staff.root).database_url) as store, store.database.reading() as connection:
        return [[each.parameter for each in find(connection, "a.example")] for find in (open_alerts, unsent_alerts)]


def test_values_that_a_renamed_label_still_gives_raise_no_alert(staff):
    sell(staff, known=0)
    crawl(staff, Hmotnost=right)

    crawl(staff, Schwerkraft=right)
    assert alerted(staff) == [[], []]

    crawl(staff, Neu=lambda _: "ano")
    assert alerted(staff) == [["weight"], ["weight"]]
