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
