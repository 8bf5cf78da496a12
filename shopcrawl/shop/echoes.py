"""Cells of an imported file that only repeat what an export gave out. They must not become the shop's own values.

A cell is such an echo if it says what a found value said at the time of some export.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from math import isclose
from typing import Any
from urllib.parse import urlencode

import sqlalchemy as sa

from shopcrawl.base.messages import plural
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.values import members_of
from shopcrawl.shop.formats.exporting.slots import bare_measure
from shopcrawl.shop.formats.notices import listed, of_product
from shopcrawl.shop.formats.product import AXIS, SLOT, SLOT_UNIT, Attribute, Warn, options_field
from shopcrawl.shop.formats.texts import clean
from shopcrawl.shop.matching.keys import plain_gtin
from shopcrawl.shop.settling.attributes import IDENTITY, Own, OwnValues
from shopcrawl.shop.shelf import Shelf
from shopcrawl.store.shop.delivery import Meaning
from shopcrawl.store.shop.exports import Version, crawled_versions, export_times, settled_versions
from shopcrawl.store.shop.products import Product

_EXAMPLES = 5


class Echoes:
    def __init__(self, connection: sa.Connection, catalog: Catalog) -> None:
        self._shelf, self._own = Shelf(catalog), OwnValues(catalog)
        self._of_pages = export_times(connection, "pages")
        self._of_sheets = export_times(connection, "sheet")
        self._of_any = export_times(connection, "sheet", "platform", "into")
        if self._of_any:
            self._shelf.learn_names(connection)
        self.count = 0
        self._outdated = 0
        self._examples: list[str] = []

    def drop(self, connection: sa.Connection, given: Sequence[Product], stored: dict[str, Product]) -> None:
        """Takes the echoes out of the given products, as if their cells were blank."""
        settled = settled_versions(connection, [each.id for each in stored.values()]) if self._of_any else {}
        crawled = defaultdict(list)
        if self._of_pages:
            for url, version in crawled_versions(connection, {url for each in given for url in each.urls}):
                crawled[url].append(version)
        for product in given:
            old = stored.get(product.code)
            versions = [*settled.get(old.id if old else 0, ()), *(v for url in product.urls for v in crawled[url])]
            if found := _found_values(versions):
                self._drop_identity(product, found)
                product.attributes = [
                    each for each in product.attributes if not self._is_echo(product, old, each, found)
                ]

    def report(self, warn: Warn) -> None:
        if self._outdated:
            warn(
                plural(
                    "import.outdated",
                    "{n} value comes from an earlier export and has changed since, so it is not imported: {examples}."
                    " To have it all the same, correct it in review.",
                    "{n} values come from an earlier export and have changed since, so they are not imported:"
                    " {examples}. To have one all the same, correct it in review.",
                    n=self._outdated,
                    examples=listed(self._examples, self._outdated),
                )
            )

    def _drop_identity(self, product: Product, found: dict[str, list[Version]]) -> None:
        for key in IDENTITY:
            if not (text := getattr(product, key)):
                continue
            plain = plain_gtin if key == "gtin" else clean
            same = [each for each in found.get(key, ()) if plain(each.meaning.value or "") == plain(text)]
            # A product that the user has given a code of their own is matched to further pages by these.
            same = [each for each in same if each.origin != "page" or product.code in product.urls]
            if self._was_exported(same, self._of_any):
                self._count(product, key, same)
                setattr(product, key, None)

    def _is_echo(
        self, product: Product, old: Product | None, attribute: dict[str, Any], found: dict[str, list[Version]]
    ) -> bool:
        options, from_platform = attribute.get("options", {}), "from_platform" in attribute
        if options.get(SLOT) == AXIS or not (read := self._own.read(attribute, product.category)):
            return False
        key, own = read
        same = [each for each in found.get(key, ()) if self._says(attribute, own, each.meaning, product.category)]
        if not self._was_exported(same, self._of_any if from_platform else self._of_sheets):
            return False
        is_decided = any(each.origin == "person" and not each.until for each in same)
        if from_platform and is_decided and old and key in self._own.of(old, old.category):
            # The shop has taken a decision over, and its former value is gone from it.
            return False
        if options and SLOT_UNIT not in options:
            product.fields[options_field(key)] = urlencode(options)
        self._count(product, attribute["name"], same)
        return True

    def _says(self, attribute: dict[str, Any], own: Own, meaning: Meaning, category: str | None) -> bool:
        printings = self._shelf.printings(category, meaning, attribute["name"])
        return any(_repeats(attribute, own, each) for each in printings)

    def _was_exported(self, versions: Iterable[Version], times: list[datetime]) -> bool:
        return any(_held_at(each, self._of_pages if each.origin == "page" else times) for each in versions)

    def _count(self, product: Product, name: str, same: list[Version]) -> None:
        self.count += 1
        if all(each.until for each in same):
            self._outdated += 1
            if len(self._examples) < _EXAMPLES:
                self._examples.append(of_product(name, product.code))


def _repeats(attribute: dict[str, Any], own: Own, exported: Attribute) -> bool:
    """By the text, or by the number, which a platform's weight column has in a unit of its own."""
    if sorted(attribute["values"]) == sorted(map(clean, exported.values)):
        return True
    if len(exported.values) > 1:
        return not own.doubt and set(members_of(own.claim.value)) == set(exported.values)
    unit = attribute.get("options", {}).get(SLOT_UNIT)
    if unit and attribute.get("numbers") == [bare_measure(exported, unit)]:
        return True
    numbers = exported.shown
    if own.doubt or own.claim.unit != exported.unit or not numbers or len(numbers) != len(own.claim.numbers):
        return False
    return all(isclose(*pair, rel_tol=1e-7) for pair in zip(numbers, own.claim.numbers, strict=True))


def _found_values(versions: list[Version]) -> dict[str, list[Version]]:
    """By parameter. Where the shop's own value holds, any cell is a new version of that."""
    own = {each.meaning.parameter for each in versions if each.origin == "shop"}
    found = defaultdict(list)
    for each in versions:
        if each.meaning.parameter not in own:
            found[each.meaning.parameter].append(each)
    return found


def _held_at(version: Version, times: list[datetime]) -> bool:
    first = bisect_left(times, version.since)
    return first < len(times) and (not version.until or times[first] < version.until)
