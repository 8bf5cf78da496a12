"""The values of each variant or model on a page, in the catalog's parameters."""

from collections.abc import Mapping
from dataclasses import replace

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import GUESSED, Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.item import Item, Values
from shopcrawl.extraction.products.items import find_items
from shopcrawl.extraction.products.sharing import Sharing
from shopcrawl.extraction.products.variants import doubted_if_unread
from shopcrawl.extraction.prose import with_prose
from shopcrawl.extraction.reading import ItemReading
from shopcrawl.extraction.rules.absences import without_refused
from shopcrawl.extraction.sites.profiled import profiled
from shopcrawl.extraction.sites.site import Site
from shopcrawl.extraction.sites.values import gather_values


def gather_items(page: Page, site: Site, category: str | None) -> tuple[Values, list[ItemReading]]:
    """The page's values, which are the shown item's or else what all share, and its items."""
    values, items = _gathered(page, site, category)
    if not site.file.absent:
        return values, items
    return _allowed(page, site, category, values), [
        replace(item, values=_allowed(page, site, category, item.values)) for item in items
    ]


def _allowed(page: Page, site: Site, category: str | None, values: Values) -> Values:
    """Negative examples also hold for what is found with no rule."""
    keys = (key for key in site.catalog.parameters(category) if key in site.file.absent)
    judged = {key: without_refused(page, site.file.absent[key], values.get(key, ())) for key in keys}
    return {key: findings for key, findings in (values | judged).items() if findings}


def _gathered(page: Page, site: Site, category: str | None) -> tuple[Values, list[ItemReading]]:
    values, items = page.once(gather_values, site, category), page.once(find_items)
    parameters = site.catalog.parameters(category)
    taught = site.rules_for(category)
    if not items:
        values = with_prose(values, parameters, page.language, taught)
    labels = {key: parameters[key].labels for key in values}
    if not items:
        return doubted_if_unread(page, values, labels), []
    sharing = Sharing(items)
    read = page.once(profiled, site, category)
    owns = [read.row_values(page, parameters, item.rows) | item.findings for item in items]
    for_models = _beside_table(values, items, owns)
    readings = []
    for item, own in zip(items, owns, strict=True):
        offered = for_models if item.is_model and not item.shown else values
        found = _values_of(item, own, offered, parameters, sharing)
        # The description is the whole page's, and may tell of another item.
        found = with_prose(found, parameters, page.language, taught, name_only=True)
        readings.append(ItemReading(item.key, found, item.parent, item.options, item.shown))
    if shown := next((each.values for each in readings if each.shown), None):
        return shown, readings
    shared = sharing.of_parent(values, [each.values for each in readings], GUESSED)
    return doubted_if_unread(page, shared, labels), readings


def copied(items: list[ItemReading]) -> list[ItemReading]:
    """For a reading to change, while the page keeps the originals."""
    return [replace(item, values=dict(item.values)) for item in items]


def _beside_table(values: Values, items: list[Item], owns: list[Values]) -> Values:
    """The page's values without those that its models have for themselves. A rule finds only one model's cell."""
    stated = {key for item, own in zip(items, owns, strict=True) if item.is_model for key in own}
    stated -= {"brand", "description"}
    return {key: found for key, found in values.items() if key not in stated and not _is_cell(found[0], items)}


def _is_cell(finding: Finding, items: list[Item]) -> bool:
    """Whether some models have a row with a rule's label and text, and others do not."""
    if not (finding.rule and (label := finding.label)):
        return False
    having = (any(label in row.label and finding.text in row.value for row in item.rows) for item in items)
    return len(set(having)) > 1


def _values_of(
    item: Item, own: Values, values: Values, parameters: Mapping[str, Parameter], sharing: Sharing
) -> Values:
    inherited = {key: sharing.inherited(item, key, found, parameters[key].labels) for key, found in values.items()}
    combined = sharing.combined(item, own, {key: found for key, found in inherited.items() if found})
    return {key: combined[key] for key in parameters if key in combined}
