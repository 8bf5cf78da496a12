"""Page kinds and products, read with no rule."""

from shopcrawl.extraction.products.kinds import classify, is_missing
from shopcrawl.extraction.products.product import Product, extract_product, extract_products

__all__ = ["Product", "classify", "extract_product", "extract_products", "is_missing"]
