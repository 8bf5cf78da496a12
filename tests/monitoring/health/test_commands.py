from tests.monitoring.health.nights import webhook
from tests.monitoring.schedule.processes import stocked
from tests.operating import product


def test_a_night_on_which_the_site_changes(operator, shop):
    operator.site(shop, "rules:\n  weight: {label: Hmotnost}\n  width: {label: Rozchod}\n")
    shop.stock({f"/p{n}": product(f"Foto {n}", Hmotnost=f"{100 + n} g", Rozchod="90 mm") for n in range(10)})
    operator.crawl()

    shop.pages = {}
    stocked(shop, 6, "kg")
    with webhook() as hook:
        operator.env["SHOPCRAWL_WEBHOOK_URL"] = hook.url
        assert "weight: 6 suspect values wait for review" in operator.crawl().stderr
    [post] = hook.posts
    found = {(alert["kind"], alert["parameter"]): alert["url"].removeprefix(shop.url) for alert in post["alerts"]}
    assert set(found) == {("suspect", "weight"), ("fill", "width"), ("shrank", None)}
    assert found["fill", "width"] in shop.pages
    assert found["shrank", None] not in shop.pages
    assert operator.numbers() == {}

    shown = operator.shopcrawl("status", status=1).stdout
    assert "width: found on 0 of 6 products" in shown
    assert "shopcrawl accept-changes 127.0.0.1" in shown
    assert len(operator.json("accept-changes", "127.0.0.1")) == 3
    assert operator.numbers() == {f"/p{n}": 1000 * (100 + n) for n in range(6)}
    operator.crawl()
    [state] = operator.json("status")
    assert (state["state"], state["products"], state["alerts"]) == ("ok", 6, [])


def test_a_first_crawl_with_no_products_gives_advice_until_some_are_found(operator, shop):
    operator.site(shop, "")
    shop.pages["/"] = '<html lang="cs"><title>Obchod</title><div id="app">Načítám…</div>'
    assert "alert: 127.0.0.1: no product or event was found on 1 page; add the address" in operator.crawl().stderr
    [state] = operator.json("status", status=1)
    assert (state["state"], [alert["reason"]["code"] for alert in state["alerts"]]) == ("unwell", ["alert.empty"])
    operator.site(shop)
    stocked(shop, 2, "g")
    assert "alert" not in operator.crawl().stderr
    assert operator.json("status")[0]["state"] == "ok"


def test_a_parameter_that_moved_into_a_category_is_counted_only_there(operator, shop):
    operator.site(shop, "rules:\n  width: {label: Šířka}\n")
    shop.stock({f"/p{n}": product(f"Foto {n}", Hmotnost=f"{100 + n} g", Šířka="90 mm") for n in range(6)})
    operator.crawl()
    assert len(operator.numbers()) == 6
    weight = "weight: {name: Hmotnost, type: number, unit: g}\n"
    catalog = operator.read("data/catalog.yaml").replace(f"  {weight}", "")
    operator.write("data/catalog.yaml", catalog.replace("resolution:", f"{weight}      resolution:"))
    for _ in range(2):
        assert "weight" not in operator.shopcrawl("reextract", "127.0.0.1").stderr
    shown = operator.crawl().stderr
    assert "7 unchanged" in shown
    assert "weight" not in shown
