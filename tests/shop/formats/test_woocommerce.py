"""WooCommerce's CSV, held to what the source of its importer does."""

import pytest

from shopcrawl.shop.formats.exporting.woocommerce_names import can_be_global
from shopcrawl.shop.formats.product import Attribute, ShopProduct
from tests.shop.formats.samples import read
from tests.shop.formats.test_export import export, rows_of


def product(code, *attributes, type="simple", name="x"):
    fields = {"woocommerce.attributes": "all", "woocommerce.type": type}
    return ShopProduct(code, name, attributes=attributes, fields=fields)


def global_cells(path):
    return ["".join(cell for title, cell in row.items() if title.endswith("global")) for row in rows_of(path)]


@pytest.mark.parametrize("name", ["Type", "YEAR", "Author", "Náme", "Tag:", "W", "post_type", "?", "a" * 29, "ж" * 15])
def test_a_reserved_or_long_slug_cannot_be_global(name):
    assert not can_be_global(name)


@pytest.mark.parametrize("name", ["Typ", "Post type", "Years", "ž" * 28, "Hmotnost (s podstavcem) [kg]:"])
def test_any_other_can(name):
    assert can_be_global(name)


def test_a_filter_is_global_unless_woocommerce_would_refuse_the_row(tmp_path):
    color, weight = Attribute("Barva", ("černá",), filter=True), Attribute("Váha", ("1 kg",), filter=False)
    year, author = (Attribute(name, ("1",), filter=True) for name in ("Year", "Author"))
    # The shop has made this one by hand, with a slug of its own.
    known = Attribute("Author", ("2",), {"global": "1"}, filter=True)
    path, warnings = export(tmp_path, "woocommerce", [product("A", color, weight, year, author), product("B", known)])
    assert global_cells(path) == ["1001", "1"]
    assert len(warnings) == 1 and warnings[0].endswith("catalog: Year")


def test_the_shops_own_attribute_becomes_a_filter_unless_variations_may_hang_on_it(tmp_path):
    local = Attribute("Barva", ("černá",), {"global": "0"}, filter=True)
    path, _ = export(tmp_path, "woocommerce", [product("A", local), product("B", local, type="variable")])
    assert global_cells(path) == ["1", "0"]


def test_an_apostrophe_stands_only_where_the_importer_removes_it(tmp_path):
    path, _ = export(tmp_path, "woocommerce", [product("-A", Attribute("+Plus", ("-5 °C",)), name="@home Mug")])
    (row,) = rows_of(path)
    cells = [row[title] for title in ("SKU", "Name", "Attribute 1 name", "Attribute 1 value(s)")]
    assert cells == [" -A", " @home Mug", " +Plus", "'-5 °C"]
    assert [(each.code, each.name) for each in read(path)[0]] == [("-A", "@home Mug")]
