"""The built-in parameters of a page's product."""

from dataclasses import dataclass
from decimal import Decimal

from shopcrawl.extraction.findings import ANSWERED, Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.identity.brand import find_brand
from shopcrawl.extraction.products.identity.gtin import find_gtin
from shopcrawl.extraction.products.identity.name import find_name
from shopcrawl.extraction.products.identity.sku import find_sku
from shopcrawl.extraction.products.item import Values
from shopcrawl.extraction.products.mpn import find_mpn
from shopcrawl.extraction.products.presentation import find_description, find_image
from shopcrawl.extraction.products.price import find_price
from shopcrawl.extraction.products.stock import find_stock
from shopcrawl.extraction.products.variants import find_variants, with_own_values

_FINDERS = {
    "name": find_name,
    "price": find_price,
    "availability": find_stock,
    "sku": find_sku,
    "gtin": find_gtin,
    "mpn": find_mpn,
    "brand": find_brand,
    "description": find_description,
    "image": find_image,
}


@dataclass(frozen=True)
class Offer:
    """Each value is None where it is unknown or only a suggestion."""

    findings: dict[str, list[Finding]]
    """By built-in parameter: the best finding, then its alternatives."""
    price: Decimal | None = None
    currency: str | None = None
    name: str | None = None
    availability: str | None = None
    sku: str | None = None
    gtin: str | None = None
    brand: str | None = None
    description: str | None = None
    image: str | None = None
    mpn: str | None = None


def find_offer(page: Page) -> Offer:
    """The name, price, stock, codes and so on, found with no rule. Get it with `page.once(find_offer)`."""
    findings = {key: found for key, finder in _FINDERS.items() if (found := page.once(finder))}
    variants = page.once(find_variants)
    if shown := next((each for each in variants if each.is_described), None):
        findings = with_own_values(findings, shown, variants)
    best = answers({key: found for key, found in findings.items() if key in _FINDERS})
    price = best.pop("price", None)
    texts = {key: finding.value or finding.text for key, finding in best.items()}
    return Offer(findings, price.numbers[0] if price else None, price.unit if price else None, **texts)


def answers(values: Values) -> dict[str, Finding]:
    """The best finding for each parameter, unless it is only a suggestion."""
    return {key: found[0] for key, found in values.items() if found[0].relevance >= ANSWERED}
