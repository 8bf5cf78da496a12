"""The items of a document."""

from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.item import Item
from shopcrawl.extraction.products.series import find_models
from shopcrawl.extraction.products.variants import find_variants


def find_items(page: Page) -> list[Item]:
    """Two or more, or none where the document has one product. Get them with `page.once(find_items)`."""
    variants = page.once(find_variants)
    return variants if len(variants) > 1 else page.once(find_models)
