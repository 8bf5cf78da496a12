"""Specification rows as parameters."""

from shopcrawl.extraction.products.labels.matching import match_rows

__all__ = ["match_rows"]
