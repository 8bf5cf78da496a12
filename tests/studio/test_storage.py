from random import Random

from shopcrawl.store import models
from shopcrawl.store.snapshots import Snapshots


def test_a_manager_sees_what_would_be_freed_and_frees_it(studio, operator):
    with studio.store.database.writing() as connection:
        ids = Snapshots(Random(n).randbytes(500_000).hex() for n in range(4)).store(connection)
        connection.execute(models.inherited_snapshots.insert(), [{"snapshot_id": key} for key in ids.values()])

    def on_disk():
        return sum(path.stat().st_size for path in (operator.root / "data").glob("shopcrawl.db*"))

    assert "Would delete 4 pages (2." in operator.shopcrawl("compact").stdout
    assert studio.client("operator").submit("/storage").status_code == 403
    manager = studio.client(language="cs")
    assert 'href="/storage"' in manager.get("/sites").text
    assert "4 (2" in manager.get("/storage").text
    assert on_disk() > 2_000_000
    assert "jsou smazané" in manager.submit("/storage").text
    assert on_disk() < 1_000_000
    assert operator.json("compact", "--apply")["pages"] == 0


def test_a_site_with_no_products_is_explained_in_czech(studio, operator, shop):
    operator.site(shop, "products: [/zbozi/]\n")
    shop.pages["/"] = '<html lang="cs"><title>Obchod</title><p>Vítejte'
    operator.crawl()
    shown = studio.client(language="cs").get("/sites/127.0.0.1").text
    assert "Na 1 stránce se nenašel žádný produkt ani akce. Zkontrolujte" in shown
    assert "v pořádku" not in shown
