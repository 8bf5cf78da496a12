"""Specification rows as parameters, and the labels that the catalog lacks."""

from shopcrawl.extraction.products.labels.matching import match_rows

__all__ = ["match_rows"]
