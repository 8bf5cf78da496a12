"""The shop's products with their settled values, as files take them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cache, lru_cache, partial
from operator import itemgetter
from pathlib import Path
from urllib.parse import parse_qsl

import sqlalchemy as sa

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.extraction.catalog import Catalog, Parameter
from shopcrawl.extraction.page.address import host_of
from shopcrawl.extraction.sites.feed import is_feed
from shopcrawl.extraction.values import members_of
from shopcrawl.shop.formats.exporting import PLATFORM_FORMATS, add_to_feed, write_products
from shopcrawl.shop.formats.product import SLOT, Attribute, ShopProduct, Warn, as_attribute, options_field
from shopcrawl.shop.refresh import refresh
from shopcrawl.shop.settling.attributes import IDENTITY, OwnValues
from shopcrawl.shop.tally import Tally
from shopcrawl.shop.wording import worded
from shopcrawl.store import Store
from shopcrawl.store.shop import delivery, tables, versions
from shopcrawl.store.shop.bulk import seldom_collecting, snapshot
from shopcrawl.store.shop.delivery import Meaning, Meanings
from shopcrawl.store.shop.products import Product, all_products, has_products, load_products, product_by_code
from shopcrawl.workspace import Workspace

_PAGE_FIELDS = ("price", "availability", "description", "image")


@seldom_collecting()
def export_products(store: Store, workspace: Workspace, format: str, path: Path, warn: Warn) -> int:
    """All of the shop's products; the crawled ones where none were imported. Returns their number."""
    is_shops = has_products(store.database)
    if not is_shops and format in PLATFORM_FORMATS:
        raise InputError(
            message(
                "export.needs_products",
                "a {format} file needs your own products, since another shop's codes could overwrite unrelated"
                " products; run 'shopcrawl import FILE' first",
                format=format,
            )
        )
    store.sync_catalog(workspace.catalog)
    refresh(store, workspace)
    with snapshot(store.database) as connection:
        shelf = Shelf(workspace.catalog)
        if is_shops:
            tally = Tally(connection, "platform" if format in PLATFORM_FORMATS else "sheet", format)
            columns = [*shelf.learn_names(connection), *shelf.names(delivery.found_parameters(connection))]
        else:
            tally = Tally(connection, "pages", format)
            columns = shelf.names(delivery.crawled_parameters(connection))
        products = shelf.products if is_shops else shelf.crawled
        count = write_products(format, path, lambda: tally.products(products(connection)), columns, warn)
    tally.close(store.database, warn)
    return count


def export_into(
    store: Store, workspace: Workspace, feed: Path, output: Path, warn: Warn, feed_name: str | None = None
) -> int:
    """Adds the values that are new to the shop. Its own are left as the feed has them, which may be newer."""
    if not has_products(store.database):
        raise InputError(
            message(
                "export.feed_needs_products",
                "a feed needs your own products, since another shop's codes could overwrite unrelated products;"
                " run 'shopcrawl import FILE' first",
            )
        )
    refresh(store, workspace)
    with snapshot(store.database) as connection:
        shelf, tally = Shelf(workspace.catalog), Tally(connection, "into", feed_name or feed.name)
        shelf.learn_names(connection)

        def to_add(code: str) -> list[Attribute] | None:
            if (attributes := shelf.attributes_of(connection, code)) is None:
                return None
            return [each for each, is_new in attributes if tally.admits(each) and is_new]

        count = add_to_feed(feed, output, to_add, partial(shelf.knows, connection), warn)
    tally.close(store.database, warn)
    return count


class Shelf:
    """Gives out products with their settled values, named and worded as the shop's customers read them."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog, self._own = catalog, OwnValues(catalog)
        self._shop_names: dict[tuple[str, str], str] = {}
        places = {key: place for place, key in enumerate(catalog.parameter_keys)}
        self._place = defaultdict(lambda: len(catalog.parameter_keys), places).__getitem__
        self.attribute = lru_cache(maxsize=50_000)(self._attribute)
        self._first_users: dict[tuple[str, Parameter], str | None] = {}
        self._homes = cache(self._homes_of)

    def learn_names(self, connection: sa.Connection) -> list[str]:
        """Returns all imported names, and notes the shop's usual one for each parameter: new values go under it."""
        names: dict[str, None] = {}
        uses: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for product in (product for chunk in all_products(connection) for product in chunk):
            for each in product.attributes:
                names[each["name"]] = None
                if SLOT not in each.get("options", ()) and (read := self._own.read(each, product.category)):
                    uses[read[0], self._catalog.parameters(product.category)[read[0]].name][each["name"]] += 1
        self._shop_names = {key: counts.most_common(1)[0][0] for key, counts in uses.items()}
        return list(names)

    def names(self, parameters: Iterable[tuple[str | None, str]]) -> list[str]:
        """The column names for pairs of a category and a parameter, in the catalog's order."""
        shown = [each for each in parameters if each[1] not in (*IDENTITY, *_PAGE_FIELDS, "name")]
        shown.sort(key=lambda each: (self._place(each[1]), each[1], each[0] or ""))
        return list(dict.fromkeys(self._name(*each) for each in shown))

    def products(self, connection: sa.Connection) -> Iterator[ShopProduct]:
        for chunk in all_products(connection):
            settled = delivery.settled_meanings(connection, [product.id for product in chunk])
            for each in chunk:
                meanings = settled[each.id]
                filled = {key: meanings[key][0].value for key in IDENTITY if key in meanings}
                gtin, brand, mpn = (filled.get(key) or getattr(each, key) for key in IDENTITY)
                attributes = tuple(map(itemgetter(0), self._attributes(each, meanings)))
                yield ShopProduct(
                    each.code,
                    each.name,
                    gtin,
                    brand,
                    mpn,
                    each.shop_category,
                    tuple(each.urls),
                    attributes,
                    each.fields,
                )

    def attributes_of(self, connection: sa.Connection, code: str) -> list[tuple[Attribute, bool]] | None:
        """Each with whether its value is new to the shop. None for a code that was not imported."""
        if not (found := load_products(connection, tables.products.c.code == code)):
            return None
        meanings = delivery.settled_meanings(connection, [found[0].id])[found[0].id]
        return self._attributes(found[0], meanings)

    def knows(self, connection: sa.Connection, code: str, new: Attribute, values: Sequence[str]) -> bool:
        """Whether a feed's values were imported, or once settled and so perhaps written by an earlier export."""
        product = product_by_code(connection, code)
        if any(each["name"] == new.name and each["values"] == list(values) for each in product.attributes):
            return True
        rows = (row for row in versions.product_versions(connection, product.id) if row.parameter == new.parameter)
        earlier = (self.attribute(product.category, Meaning.from_row(row), new.name) for row in rows)
        return any(each.values == tuple(values) for each in earlier)

    def crawled(self, connection: sa.Connection) -> Iterator[ShopProduct]:
        """The address serves as the code, since two shops may use one code for different things."""
        for page, meanings in delivery.crawled_products(connection):
            found = {meaning.parameter: self.attribute(page.category, meaning) for meaning in meanings}
            if is_feed(host_of(page.url)):
                found.pop("price", None)  # It may be what the shop pays.
            texts = {key: found.pop(key).values[0] for key in ("name", *IDENTITY, *_PAGE_FIELDS) if key in found}
            name, gtin, brand, mpn = (texts.pop(key, None) for key in ("name", *IDENTITY))
            category = self._catalog.categories.get(page.category)
            path = category.name if category else page.category
            yield ShopProduct(page.url, name, gtin, brand, mpn, path or None, (page.url,), tuple(found.values()), texts)

    def _attributes(self, product: Product, settled: Meanings) -> list[tuple[Attribute, bool]]:
        """The imported attributes, then the other settled values; each with whether it is new to the shop."""
        category = product.category
        found, taken = [], set(IDENTITY)
        for imported in product.attributes:
            attribute, read = as_attribute(imported), self._own.read(imported, category)
            if read and read[0] in settled and read[0] not in IDENTITY:
                meaning, is_own = settled[read[0]]
                new = self.attribute(category, meaning, attribute.name)
                # An attribute from an earlier import must not contradict the one that has succeeded it.
                is_kept = is_own and not ("older" in imported and read[0] in taken and new.values[0])
                values = attribute.values if is_kept else new.values
                new = replace(new, options=attribute.options, values=values, from_platform=attribute.from_platform)
                found.append((new, not is_own))
                taken.add(read[0])
            else:
                found.append((replace(attribute, parameter=read[0]) if read else attribute, False))
        names, homes = {attribute.name for attribute, _ in found}, self._homes(category)
        for key in sorted(settled, key=self._place):
            meaning, is_own = settled[key]
            if not is_own and key not in taken:
                new = self.attribute(homes.get(key, category), meaning)
                if options := product.fields.get(options_field(key)):
                    new = replace(new, options=dict(parse_qsl(options, keep_blank_values=True)))
                if new.name not in names:
                    found.append((new, True))
        return found

    def _homes_of(self, category: str | None) -> dict[str, str | None]:
        """For each parameter, the first category seen to define it alike. Such categories share cached wordings."""
        parameters = self._catalog.parameters(category)
        return {key: self._first_users.setdefault((key, each), category) for key, each in parameters.items()}

    def _attribute(self, category: str | None, meaning: Meaning, name: str | None = None) -> Attribute:
        key, unit, value = meaning.parameter, meaning.unit, meaning.value
        stored = (meaning.number, meaning.number2, meaning.number3)
        numbers = tuple(Decimal(str(number)) for number in stored if number is not None)
        name = name or self._name(category, key)
        parameter = self._catalog.parameters(category).get(key)
        text = worded(numbers, unit, value, parameter, name)
        texts = tuple(members_of(text)) if text and parameter and parameter.multiple else (text,)
        return Attribute(name, texts, parameter=key, numbers=() if value else numbers, unit=unit)

    def _name(self, category: str | None, key: str) -> str:
        parameter = self._catalog.parameters(category).get(key)
        return self._shop_names.get((key, parameter.name), parameter.name) if parameter else key
