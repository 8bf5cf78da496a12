"""The shop's products with their settled values, named and printed as its customers read them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from operator import itemgetter
from urllib.parse import parse_qsl

import sqlalchemy as sa

from shopcrawl.extraction.catalog import Catalog, Parameter
from shopcrawl.extraction.page.address import host_of
from shopcrawl.extraction.sites.feed import is_feed
from shopcrawl.extraction.values.units import catalog_unit
from shopcrawl.shop.families import Families
from shopcrawl.shop.formats.product import FILTER, SLOT, Attribute, ShopProduct, as_attribute, options_field
from shopcrawl.shop.printing.printer import Printer, unrounded
from shopcrawl.shop.settling.attributes import IDENTITY, OwnValues
from shopcrawl.shop.survey import Survey
from shopcrawl.shop.wording import named_unit
from shopcrawl.store.shop import delivery, tables, versions
from shopcrawl.store.shop.delivery import Meaning, Meanings
from shopcrawl.store.shop.products import Product, all_products, load_products, product_by_code

_PAGE_FIELDS = ("price", "availability", "description", "image")


class Shelf:
    """Call `learn_names` first, or values are named and printed by the catalog alone."""

    def __init__(self, catalog: Catalog, platform: str = "") -> None:
        self._catalog, self._platform, self._own = catalog, platform, OwnValues(catalog)
        self._printer, self._unlearned = Printer(), Printer()
        self.families = Families()
        self._shop_names: dict[tuple[str, str], str] = {}
        places = {key: place for place, key in enumerate(catalog.parameter_keys)}
        self._place = defaultdict(lambda: len(catalog.parameter_keys), places).__getitem__
        self.attribute = lru_cache(maxsize=50_000)(self._attribute)
        self._first_users: dict[tuple[str, Parameter], str | None] = {}
        self._homes = cache(self._homes_of)
        parameters = (each for category in catalog.categories.values() for each in category.own.values())
        self._platform_names = [name for each in parameters if (name := self._platform_name(each))]

    def learn_names(self, connection: sa.Connection) -> list[str]:
        """Returns all imported names. Notes how the shop names and prints each parameter, for new values to follow."""
        survey = Survey(connection, self._catalog, self._own, self._printer)
        self._shop_names, self.families = survey.usual_names, survey.families
        return list(dict.fromkeys((*survey.names, *self._platform_names)))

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
                attributes = tuple(map(itemgetter(0), self._renamed(each, meanings)))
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
        product = found[0]
        meanings = delivery.settled_meanings(connection, [product.id])[product.id]
        # A feed has the imported values under their imported names.
        return self._renamed(product, meanings, kept={each["name"] for each in product.attributes})

    def knows(self, connection: sa.Connection, code: str, new: Attribute, values: Sequence[str]) -> bool:
        """Whether a feed's values were imported, or once settled and so perhaps written by an earlier export."""
        product = product_by_code(connection, code)
        if any(each["name"] == new.name and each["values"] == list(values) for each in product.attributes):
            return True
        rows = (row for row in versions.product_versions(connection, product.id) if row.parameter == new.parameter)
        earlier = (each for row in rows for each in self.printings(product.category, Meaning.from_row(row), new.name))
        return any(each.values == tuple(values) for each in earlier)

    def printings(self, category: str | None, meaning: Meaning, name: str) -> Iterator[Attribute]:
        """What an export may have made of a value: today, before the shop had values of its own, or with all digits."""
        yield (today := self.attribute(category, meaning, name))
        parameter = self._catalog.parameters(category).get(meaning.parameter)
        yield self._unlearned.attribute(meaning, parameter, name)
        yield replace(today, values=unrounded(meaning, parameter, name), shown=today.numbers)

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

    def _renamed(self, product: Product, settled: Meanings, kept: Collection[str] = ()) -> list[tuple[Attribute, bool]]:
        """The attributes under the platform's names, except those with the `kept` ones."""
        attributes, parameters = self._attributes(product, settled), self._catalog.parameters(product.category)
        if not self._platform_names:
            return attributes
        # A product may have been imported with one value under both names.
        found: dict[tuple[str, tuple[str, ...]], tuple[Attribute, bool]] = {}
        for attribute, is_new in attributes:
            key, new = attribute.parameter or "", attribute
            name = self._platform_name(parameters[key]) if key in parameters else None
            if name and attribute.name not in kept and attribute.options.get(SLOT, FILTER) == FILTER:
                unit = catalog_unit(parameters[key].unit or "") if parameters[key].unit else None
                if named_unit(name, unit) == named_unit(attribute.name, unit):
                    new = replace(attribute, name=name, column=attribute.name)
                elif key in settled:
                    printed = self.attribute(product.category, settled[key][0], name)
                    new = replace(attribute, name=name, column=attribute.name, values=printed.values)
            found.setdefault((new.name, new.values), (new, is_new))
        return list(found.values())

    def _platform_name(self, parameter: Parameter) -> str | None:
        return dict(parameter.names).get(self._platform)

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
                new = replace(
                    attribute,
                    values=values,
                    parameter=new.parameter,
                    numbers=new.numbers,
                    unit=new.unit,
                    shown=() if is_own else new.shown,
                    filter=new.filter,
                )
                found.append((new, not is_own))
                taken.add(read[0])
            elif read:
                is_filter = self._printer.is_filter(read[0], self._catalog.parameters(category)[read[0]])
                found.append((replace(attribute, parameter=read[0], filter=is_filter), False))
            else:
                found.append((attribute, False))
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
        parameter = self._catalog.parameters(category).get(meaning.parameter)
        return self._printer.attribute(meaning, parameter, name or self._name(category, meaning.parameter))

    def _name(self, category: str | None, key: str) -> str:
        parameter = self._catalog.parameters(category).get(key)
        return self._shop_names.get((key, parameter.name), parameter.name) if parameter else key
