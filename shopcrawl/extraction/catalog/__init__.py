"""The category tree and its typed parameters."""

from shopcrawl.extraction.catalog.parameter import BUILT_IN, Parameter
from shopcrawl.extraction.catalog.tree import Catalog, Category, load_catalog

__all__ = ["BUILT_IN", "Catalog", "Category", "Parameter", "load_catalog"]
