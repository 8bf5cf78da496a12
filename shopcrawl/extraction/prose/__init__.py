"""Values in a product's name and description."""

from shopcrawl.extraction.prose.reader import METHODS, prose_values, with_prose

__all__ = ["METHODS", "prose_values", "with_prose"]
