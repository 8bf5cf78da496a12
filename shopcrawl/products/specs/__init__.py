"""The rows of a product's specifications, found with no rule."""

from shopcrawl.products.specs.blocks import find_rows
from shopcrawl.products.specs.row import Row

__all__ = ["Row", "find_rows"]
