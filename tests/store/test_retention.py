from datetime import UTC, datetime, timedelta

import pytest

from shopcrawl.extraction.findings import Finding
from shopcrawl.extraction.sites.steps import read_page
from shopcrawl.store import Store, models
from shopcrawl.store.compacting import compact, page_usage
from shopcrawl.store.leases import BusyError
from shopcrawl.store.snapshots import DISCARDED, unpack
from shopcrawl.workspace import Workspace
from tests.operating import product
from tests.runs import Crawl


def night(shop, html, **values):
    """A whole run, which ends by applying the retention."""
    shop.save(shop.reading(html=html, values=values, fetched_at=datetime.now(UTC)))
    shop.next_run()


def kept(shop):
    return [unpack(row.body) for row in shop.rows(models.snapshots) if row.digest != DISCARDED]


def test_only_the_page_before_the_latest_change_is_kept_and_only_for_a_month(shop):
    found = {"weight": "1 kg", "name": "A", "brand": "A", "price": "100 Kč"}
    for number, change in enumerate([{}, {"name": "B"}, {"brand": "B"}, {"price": "110 Kč"}, {}, {}]):
        found |= change
        night(shop, f"night {number}", **found)
    assert kept(shop) == ["night 2", "night 5"]
    assert [row.text for row in shop.rows(models.history)] == ["A", "A", "100 Kč"]
    with shop.database.writing() as connection:
        long_ago = datetime.now(UTC) - timedelta(days=31)
        connection.execute(models.history.update().values(replaced_at=long_ago))
        connection.execute(models.values.update().values(found_at=long_ago))
    shop.next_run()
    assert kept(shop) == ["night 5"]


def test_the_page_that_a_person_decided_on_is_kept_for_ever(shop):
    night(shop, "first", weight="1 kg")
    night(shop, "decided", weight="1 kg")
    shop.decide("confirmed")
    for number, weight in enumerate(["1 kg", "2 kg", "3 kg", "4 kg"]):
        night(shop, f"night {number}", weight=weight)
    assert kept(shop) == ["decided", "night 2", "night 3"]


@pytest.mark.parametrize("broken", [{}, {"weight": "900 kg"}, {"weight": Finding("2 kg", 0.6)}])
def test_the_page_from_before_a_redesign_is_kept_until_the_value_is_back(shop, broken):
    night(shop, "old design", weight="1 kg", price="100 Kč")
    for number in range(4):
        night(shop, f"new {number}", price=f"10{number + 1} Kč", **broken)
    assert kept(shop) == ["old design", "new 2", "new 3"]
    assert {each.parameter: each.text for each in shop.store.known_values("foto.example")}["price"] == "104 Kč"
    night(shop, "repaired", weight="1 kg", price="105 Kč")
    assert kept(shop) == ["new 3", "repaired"]


def test_what_an_earlier_release_stored_goes_only_on_command(shop, database_url):
    for number in range(5):
        shop.save(shop.reading(html=f"old {number}", values={"weight": f"10{number} g", "name": "Foto"}))
    shop.current.kill()
    # That release left a value on the page of its first finding.
    shop.sql(f"UPDATE shopcrawl_values SET snapshot_id = {shop.rows(models.snapshots)[0].id} WHERE parameter = 'name'")
    shop.sql("UPDATE shopcrawl_version SET version_num = '0009'")
    Store(database_url).close()
    shop.start_run()
    shop.next_run()
    assert len(kept(shop)) == 5
    with pytest.raises(BusyError, match=r"foto\.example"):
        compact(shop.database)
    shop.current.kill()

    before, usage = shop.shown, page_usage(shop.database)
    assert (usage.pages, usage.surplus_pages, len(kept(shop))) == (5, 3, 5)
    assert compact(shop.database) == usage
    assert kept(shop) == ["old 3", "old 4"]
    assert (shop.shown, len(shop.rows(models.history))) == (before, 4)
    assert {row.snapshot_id for row in shop.rows(models.values)} == {shop.rows(models.pages)[0].snapshot_id}
    assert compact(shop.database).surplus_pages == 0


def test_a_cache_buster_is_no_change_of_a_picture(shop):
    night(shop, "1", image="https://foto.example/a.jpg?id=1&v=1")
    night(shop, "2", image="https://foto.example/a.jpg?id=1&v=2")
    assert (shop.value.text, shop.rows(models.history)) == ("https://foto.example/a.jpg?id=1&v=2", [])
    night(shop, "3", image="https://foto.example/a.jpg?id=2&v=2")
    assert len(shop.rows(models.history)) == 1


def test_the_page_behind_a_decision_on_the_shops_product_is_kept(operator):
    operator.write("products.csv", "code,name,url,Hmotnost\nP1,Foto,https://foto.example/a,5 kg\n")
    operator.write("rules/foto.example.yaml", "start_urls: [https://foto.example/]\nproducts: [/]\nsource: primary\n")
    operator.shopcrawl("import", "products.csv")
    workspace = Workspace(operator.root)
    site = workspace.site("foto.example")
    with Store(operator.database_url) as store:
        for weight in ("1 kg", "2 kg", "3 kg", "4 kg"):
            with Crawl(store, site, workspace) as crawl:
                crawl.save([read_page(site, site.page(product("Foto", Hmotnost=weight), "https://foto.example/a"))])
                crawl.finish()
            if weight == "1 kg":
                [item] = operator.json("review", "--kind", "replacement")
                operator.shopcrawl("review", item["id"], "--accept", "--by", "tester")
    pages = "".join(unpack(body) for (body,) in operator.sql("SELECT body FROM shopcrawl_snapshots"))
    assert [weight in pages for weight in ("1 kg", "2 kg", "3 kg", "4 kg")] == [True, False, True, True]
