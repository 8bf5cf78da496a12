"""One pass over the shop's values: what it calls each parameter, how it prints it, and whether it filters by it."""

from collections import Counter, defaultdict
from typing import Any
from urllib.parse import parse_qsl

import sqlalchemy as sa

from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.values import ValueType
from shopcrawl.shop.families import Families
from shopcrawl.shop.formats.product import AXIS, FILTER, GLOBAL, SLOT, options_field
from shopcrawl.shop.printing.printer import Printer
from shopcrawl.shop.printing.usage import Sample
from shopcrawl.shop.settling.attributes import OwnValues
from shopcrawl.store.shop.delivery import found_meanings
from shopcrawl.store.shop.products import all_products

_OPTIONS = options_field("")


class Survey:
    """Fills the printer's usages."""

    def __init__(self, connection: sa.Connection, catalog: Catalog, own: OwnValues, printer: Printer) -> None:
        self._catalog, self._own, self._printer = catalog, own, printer
        self.names: dict[str, None] = {}
        """All that were imported, in their order."""
        self.families = Families()
        self._uses: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for product in (product for chunk in all_products(connection) for product in chunk):
            self.families.note(product.code, product.fields)
            for each in product.attributes:
                self._note_own(each, product.category)
            for field, options in product.fields.items():
                if field.startswith(_OPTIONS):
                    self._note_filter(field.removeprefix(_OPTIONS), product.category, dict(parse_qsl(options)))
        self._note_found(connection)

    @property
    def usual_names(self) -> dict[tuple[str, str], str]:
        """By a parameter's key and its name in the catalog."""
        return {key: counts.most_common(1)[0][0] for key, counts in self._uses.items()}

    def _note_own(self, attribute: dict[str, Any], category: str | None) -> None:
        name, options = attribute["name"], attribute.get("options", {})
        self.names[name] = None
        if options.get(SLOT, FILTER) not in (FILTER, AXIS) or not (read := self._own.read(attribute, category)):
            return
        key, own = read
        parameter = self._catalog.parameters(category)[key]
        # An axis shares its filter with the other products' values, so only its spelling counts.
        if options.get(SLOT) != AXIS:
            self._uses[key, parameter.name][name] += 1
            self._note_filter(key, category, options)
        if not own.doubt and "older" not in attribute:
            self._printer.usage(key, parameter).own[Sample(name, tuple(attribute["values"]), own.claim)] += 1

    def _note_filter(self, key: str, category: str | None, options: dict[str, str]) -> None:
        is_filter = options.get(SLOT) == FILTER or options.get(GLOBAL) == "1"
        if is_filter and (parameter := self._catalog.parameters(category).get(key)):
            self._printer.usage(key, parameter).is_filter = True

    def _note_found(self, connection: sa.Connection) -> None:
        texts = {
            key
            for category in self._catalog.categories.values()
            for key, each in category.own.items()
            if each.type is ValueType.TEXT and self._printer.is_filter(key, each)
        }
        for category, meaning, count in found_meanings(connection, texts):
            if parameter := self._catalog.parameters(category).get(meaning.parameter):
                self._printer.usage(meaning.parameter, parameter).found[meaning] += count
