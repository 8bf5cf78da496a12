"""Page kinds and products, read with no rule."""

from shopcrawl.extraction.products.kinds import classify, is_missing
from shopcrawl.extraction.products.product import Product, extract_product

__all__ = ["Product", "classify", "extract_product", "is_missing"]
