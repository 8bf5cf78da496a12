"""Page kinds and products, read with no rule."""

from shopcrawl.products.kinds import classify
from shopcrawl.products.product import Product, extract_product

__all__ = ["Product", "classify", "extract_product"]
