"""A product's variants, from its markup, the data in the page's source and its pickers. No script is run."""

from shopcrawl.extraction.products.variants.finder import find_variants
from shopcrawl.extraction.products.variants.shown import with_own_values
from shopcrawl.extraction.products.variants.sources import find_sources
from shopcrawl.extraction.products.variants.unread import doubted_if_unread

__all__ = ["doubted_if_unread", "find_sources", "find_variants", "with_own_values"]
