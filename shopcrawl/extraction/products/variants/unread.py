"""Doubts a page's values where its variants could not be read."""

from collections.abc import Mapping, Sequence

from shopcrawl.extraction.findings import DOUBTFUL
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.item import Values
from shopcrawl.extraction.products.variants import notes
from shopcrawl.extraction.products.variants.axes import Axes
from shopcrawl.extraction.products.variants.sources import has_unread_variants

_OF_ALL = ("name", "brand", "description")
_OF_EACH = ("price", "availability", "sku", "gtin", "mpn", "image")


def doubted_if_unread(page: Page, values: Values, labels: Mapping[str, Sequence[str]] | None = None) -> Values:
    """Sends to review each value that may be only one variant's. `labels` are the parameters' names."""
    if not has_unread_variants(page):
        return values
    unknown = Axes([()])

    def may_differ(key: str) -> bool:
        best = values[key][0]
        names = (best.label or "", *(labels or {}).get(key, ()))
        return key in _OF_EACH or (key not in _OF_ALL and bool(unknown.deciding(names, best.text)))

    return {
        key: [each.at_most(DOUBTFUL, notes.UNREAD) for each in found] if found and may_differ(key) else found
        for key, found in values.items()
    }
