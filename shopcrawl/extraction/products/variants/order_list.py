"""Shopify's quick order list: a table in which a variant's name and code share a cell, and cells repeat for phones."""

from collections.abc import Iterator
from itertools import islice

from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.products.variants.model import MOST_VARIANTS, Source, Variant
from shopcrawl.extraction.products.variants.naming import parse_options
from shopcrawl.extraction.products.variants.tables import with_price

_ROW = "variant-item"


def in_order_list(page: Page) -> Iterator[Source]:
    if _ROW not in page.html:
        return
    rows = [row for row in page.visible.tagged("tr") if _ROW in row.get("class").split()]
    # Several lists are those of a collection's products.
    if len(rows) > 1 and len({row.parent for row in rows}) == 1:
        yield Source("page", [_variant(page, row) for row in rows[: MOST_VARIANTS + 1]])


def _variant(page: Page, row: Node) -> Variant:
    nodes = list(islice(row.subtree(), 300))
    parts = {name.removeprefix(f"{_ROW}__"): node for node in reversed(nodes) for name in node.get("class").split()}
    name, sku = (page.visible.of(parts[key]) if key in parts else "" for key in ("name", "sku"))
    can_order = any(node.tag == "input" and "disabled" not in node.element.attrib for node in nodes)
    variant = Variant(
        options=parse_options(name, labelled=False),
        id=row.get("data-variant-id") or row.get("id").rpartition("-")[2],
        sku=sku,
        availability="OutOfStock" if "sold-out" in parts else "InStock" if can_order else None,
    )
    cell = next((node for node in row.children if f"{_ROW}__price" in node.get("class").split()), None)
    return with_price(page, variant, cell) if cell else variant
