"""A page's product, as the public API gives it."""

from dataclasses import dataclass
from decimal import Decimal

from shopcrawl.extraction.page import Page, PageError
from shopcrawl.extraction.products.offer import find_offer
from shopcrawl.extraction.products.specs import find_rows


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


def extract_product(page: Page) -> Product:
    """What the page says about its product. It does not ask whether there is one; `classify` does."""
    try:
        offer = page.once(find_offer)
    except PageError:
        return Product()
    specs = tuple((row.label, row.value) for row in page.once(find_rows))
    return Product(
        offer.name, offer.price, offer.currency, offer.sku, offer.gtin, offer.brand, offer.availability, specs
    )
