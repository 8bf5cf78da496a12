from shopcrawl.workspace import DATABASE_SETTING
from tests.operating import product, wait_until
from tests.studio.conftest import Studio
from tests.studio.forms import Form, text_of


def test_a_crawl_and_a_change_of_the_catalog_on_each_database(database_url, operator, shop, monkeypatch):
    monkeypatch.setenv(DATABASE_SETTING, database_url)
    operator.env[DATABASE_SETTING] = database_url
    shop.stock({f"/p{n}": product(f"Konvice {n}", Hmotnost="1,2 kg", Příkon="900 W") for n in range(3)})
    operator.site(shop)
    with Studio(operator.root) as studio:
        client = studio.client()
        client.submit("/sites/127.0.0.1/crawl")
        wait_until(lambda: client.get("/sites/127.0.0.1/progress").json() is None, 120)
        assert "Hmotnost 3 / 3" in text_of(client.get("/sites/127.0.0.1"))
        assert "the rule works" in text_of(client.get("/sites/127.0.0.1/repair"))
        assert "Příkon 3 900 W" in text_of(client.get("/catalog/suggestions"))
        form = Form(client, "/catalog/parameter?key=weight")
        assert "3 stored values cannot be converted" in text_of(form.send(unit="W"))
        assert "vedouci changed the parameter Hmotnost" in text_of(form.send(unit="kg"))
    assert list(operator.numbers().values()) == [1.2] * 3
