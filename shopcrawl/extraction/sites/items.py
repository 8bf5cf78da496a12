"""The values of each variant or model on a page, in the catalog's parameters."""

from collections.abc import Mapping
from dataclasses import replace

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import GUESSED
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.item import Item, Values
from shopcrawl.extraction.products.items import find_items
from shopcrawl.extraction.products.labels import match_rows
from shopcrawl.extraction.products.sharing import Sharing
from shopcrawl.extraction.products.variants import doubted_if_unread
from shopcrawl.extraction.reading import ItemReading
from shopcrawl.extraction.sites.site import Site
from shopcrawl.extraction.sites.values import gather_values


def gather_items(page: Page, site: Site, category: str | None) -> tuple[Values, list[ItemReading]]:
    """The page's values, which are the shown item's or else what all share, and its items."""
    values, items = page.once(gather_values, site, category), page.once(find_items)
    parameters = site.catalog.parameters(category)
    labels = {key: parameters[key].labels for key in values}
    if not items:
        return doubted_if_unread(page, values, labels), []
    sharing = Sharing(items)
    readings = [
        ItemReading(
            item.key, _values_of(page, item, values, parameters, sharing), item.parent, item.options, item.shown
        )
        for item in items
    ]
    if shown := next((each.values for each in readings if each.shown), None):
        return shown, readings
    shared = sharing.of_parent(values, [each.values for each in readings], GUESSED)
    return doubted_if_unread(page, shared, labels), readings


def copied(items: list[ItemReading]) -> list[ItemReading]:
    """For a reading to change, while the page keeps the originals."""
    return [replace(item, values=dict(item.values)) for item in items]


def _values_of(page: Page, item: Item, values: Values, parameters: Mapping[str, Parameter], sharing: Sharing) -> Values:
    inherited = {key: sharing.inherited(item, key, found, parameters[key].labels) for key, found in values.items()}
    own = match_rows(page, parameters, item.rows) | item.findings
    combined = sharing.combined(item, own, {key: found for key, found in inherited.items() if found})
    return {key: combined[key] for key in parameters if key in combined}
