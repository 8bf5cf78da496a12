"""A site: its file, and the steps that turn one of its pages into values."""

from shopcrawl.extraction.sites.site import Site

__all__ = ["Site"]
