"""The rows of a product's specifications, found with no rule."""

from shopcrawl.extraction.products.specs.blocks import find_rows
from shopcrawl.extraction.products.specs.row import Row

__all__ = ["Row", "find_rows"]
