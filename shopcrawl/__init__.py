"""The public API. Every other module is internal and may change."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from shopcrawl.catalog import Parameter as Parameter
    from shopcrawl.events import find_event as find_event
    from shopcrawl.events import find_events as find_events
    from shopcrawl.page import Page as Page
    from shopcrawl.products import classify as classify
    from shopcrawl.products import extract_product as extract_product
    from shopcrawl.rules import learn_rule as learn_rule
    from shopcrawl.values import parse_quantity as parse_quantity
    from shopcrawl.values.dates import find_dates as find_dates

# Imported on first use, so that the command line starts quickly.
_HOMES = {
    "Page": "shopcrawl.page",
    "Parameter": "shopcrawl.catalog",
    "classify": "shopcrawl.products",
    "extract_product": "shopcrawl.products",
    "find_dates": "shopcrawl.values.dates",
    "find_event": "shopcrawl.events",
    "find_events": "shopcrawl.events",
    "learn_rule": "shopcrawl.rules",
    "parse_quantity": "shopcrawl.values",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'shopcrawl' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
