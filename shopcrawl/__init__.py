"""The public API. Every other module is internal and may change."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from shopcrawl.extraction.catalog import Parameter as Parameter
    from shopcrawl.extraction.comparing import compare_products as compare_products
    from shopcrawl.extraction.events import find_event as find_event
    from shopcrawl.extraction.events import find_events as find_events
    from shopcrawl.extraction.page import Page as Page
    from shopcrawl.extraction.products import classify as classify
    from shopcrawl.extraction.products import extract_product as extract_product
    from shopcrawl.extraction.products import extract_products as extract_products
    from shopcrawl.extraction.rules import learn_rule as learn_rule
    from shopcrawl.extraction.values import parse_quantity as parse_quantity
    from shopcrawl.extraction.values.dates import find_dates as find_dates

# Imported on first use, so that the command line starts quickly.
_HOMES = {
    "Page": "shopcrawl.extraction.page",
    "Parameter": "shopcrawl.extraction.catalog",
    "classify": "shopcrawl.extraction.products",
    "compare_products": "shopcrawl.extraction.comparing",
    "extract_product": "shopcrawl.extraction.products",
    "extract_products": "shopcrawl.extraction.products",
    "find_dates": "shopcrawl.extraction.values.dates",
    "find_event": "shopcrawl.extraction.events",
    "find_events": "shopcrawl.extraction.events",
    "learn_rule": "shopcrawl.extraction.rules",
    "parse_quantity": "shopcrawl.extraction.values",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'shopcrawl' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
