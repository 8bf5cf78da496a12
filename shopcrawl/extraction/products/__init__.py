"""Page kinds and products, read with no rule."""

from shopcrawl.extraction.products.kinds import classify
from shopcrawl.extraction.products.product import Product, extract_product

__all__ = ["Product", "classify", "extract_product"]
