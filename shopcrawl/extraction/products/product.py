"""A document's products, as the public API gives them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from shopcrawl.base.locales import fold
from shopcrawl.extraction.findings import DOUBTFUL, Kind
from shopcrawl.extraction.page import Page, PageError
from shopcrawl.extraction.products.item import Item, Options, Values
from shopcrawl.extraction.products.items import find_items
from shopcrawl.extraction.products.kinds import classify
from shopcrawl.extraction.products.offer import answers, find_offer
from shopcrawl.extraction.products.sharing import Sharing
from shopcrawl.extraction.products.specs import Row, find_rows
from shopcrawl.extraction.products.variants import doubted_if_unread

_TEXTS = ("name", "sku", "gtin", "brand", "availability", "mpn")


@dataclass(frozen=True)
class Product:
    """Each value is None where it is unknown."""

    name: str | None = None
    price: Decimal | None = None
    """What anyone pays now, with VAT."""
    currency: str | None = None
    """The ISO 4217 code."""
    sku: str | None = None
    gtin: str | None = None
    brand: str | None = None
    availability: str | None = None
    """InStock, OutOfStock, PreOrder or BackOrder."""
    specs: tuple[tuple[str, str], ...] = ()
    """Labels and values, as printed."""
    mpn: str | None = None
    """The maker's code."""
    options: Options = ()
    """What sets a variant apart: (("Barva", "černá"), ("Velikost", "XL"))."""
    relevance: Mapping[str, float] = field(default_factory=dict, compare=False)
    """For each value that is not None, how sure it is. A crawl accepts it from 0.9."""


def extract_product(page: Page) -> Product:
    """The product or variant that the page shows. It does not ask whether there is one; `classify` does."""
    try:
        values, rows, items = page.once(find_offer).findings, page.once(find_rows), page.once(find_items)
    except PageError:
        return Product()
    if not items:
        return _product(doubted_if_unread(page, values), rows)
    sharing = Sharing(items)
    if shown := next((item for item in items if item.shown), None):
        named = {"name": values["name"]} if "name" in values else {}
        # A variant's options correct the rows that the page prints, and add none.
        labels = {fold(row.label) for row in rows}
        printed = [row for row in sharing.rows_of(shown, rows) if shown.is_model or fold(row.label) in labels]
        return _product(_values_of(shown, values, sharing) | named, printed, shown.options)
    if items[0].is_model:
        rows = [row for row in items[0].rows if all(row in item.rows for item in items)]
    shared = sharing.of_parent(values, [_values_of(item, values, sharing) for item in items], DOUBTFUL)
    return _product(doubted_if_unread(page, shared), rows)


def extract_products(page: Page) -> list[Product]:
    """Each variant, or each model of a series. One for a plain product page; none where there is no product."""
    if classify(page) is not Kind.PRODUCT:
        return []
    if not (items := page.once(find_items)):
        return [extract_product(page)]
    values, rows, sharing = page.once(find_offer).findings, page.once(find_rows), Sharing(items)
    return [_product(_values_of(item, values, sharing), sharing.rows_of(item, rows), item.options) for item in items]


def _values_of(item: Item, values: Values, sharing: Sharing) -> Values:
    inherited = {key: found for key in values if (found := sharing.inherited(item, key, values[key]))}
    return sharing.combined(item, item.findings, inherited)


def _product(values: Values, rows: Iterable[Row], options: Options = ()) -> Product:
    best = answers(values)
    texts = {key: best[key].value or best[key].text for key in _TEXTS if key in best}
    relevance = {key: best[key].relevance for key in texts}
    if price := best.get("price"):
        relevance |= dict.fromkeys(("price", "currency") if price.unit else ("price",), price.relevance)
    return Product(
        price=price.numbers[0] if price else None,
        currency=price.unit if price else None,
        specs=tuple((row.label, row.value) for row in rows),
        options=options,
        relevance=relevance,
        **texts,
    )
