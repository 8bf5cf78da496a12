from shopcrawl.extraction.catalog import Catalog
from shopcrawl.store import Store
from shopcrawl.store.studio.widget_units import first_unit


def weights(**units):
    defined = {key: {"parameters": {"weight": {"type": "number", "unit": unit}}} for key, unit in units.items()}
    return Catalog({"categories": defined})


def test_each_category_keeps_the_unit_that_it_had_at_first(database_url):
    first, later = weights(cameras="g", fridges="kg"), weights(cameras="kg", fridges="g", tents="kg", cars="t")
    with Store(database_url) as store:
        assert first_unit(store.database, first, "cameras", "weight") == "g"
        found = {key: first_unit(store.database, later, key, "weight") for key in later.categories if key}
    assert found == {"cameras": "g", "fridges": "kg", "tents": "kg", "cars": "g"}
