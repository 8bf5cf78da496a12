"""The lists' queries, on every database."""

import pytest

from shopcrawl.shop.formats.product import Attribute, ShopProduct
from shopcrawl.shop.importing import import_products
from shopcrawl.shop.search import parse_search
from shopcrawl.store import Store
from shopcrawl.store.studio.products import category_counts, crawled_products, shop_products
from shopcrawl.workspace import Workspace

NAMES = ["Čajová KONVICE", "cajova sada [2*]", "Łódź 100%", "Чайник a.b", "axb \\ ^"]


@pytest.fixture
def store(database_url):
    with Store(database_url) as store:
        yield store


def test_words_are_found_whatever_their_case_and_diacritics(store, operator):
    workspace, weight = Workspace(operator.root), (Attribute("Hmotnost", ("1 kg",)),)
    given = [ShopProduct(f"K-{number}", name, attributes=weight) for number, name in enumerate(NAMES)]
    import_products(store, workspace, given, print)
    search = parse_search(workspace.catalog, None, ["weight>=1 kg"])
    wanted = {"cajova": [0, 1], "konvice ČAJ": [0], "lodz": [2], "k-3": [3], "чайник": [3], "a.b": [3], "\0": []}
    wanted |= {"*": [1], "[2*]": [1], "%": [2], "?": [], "\\": [4], "^": [4], " ": [0, 1, 2, 3, 4]}
    with store.database.reading() as connection:
        for text, numbers in wanted.items():
            window, rows = shop_products(connection, search, text, 1)
            assert (window.total, [row.name for row in rows]) == (len(numbers), [NAMES[n] for n in numbers]), text
        assert category_counts(connection, is_shops=True) == {None: 5}
        assert crawled_products(connection, search, "cajova", 1)[1] == []
