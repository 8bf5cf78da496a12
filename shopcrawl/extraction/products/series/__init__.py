"""The models of a series, from a table with a column or a row for each."""

from shopcrawl.extraction.products.series.finder import find_models

__all__ = ["find_models"]
