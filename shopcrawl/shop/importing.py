"""Takes the shop's products in from a file, or removes some: all of them or none."""

import pickle
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from tempfile import TemporaryFile
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.messages import Message, joined, plural
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.products.labels.spelling import spelling_of
from shopcrawl.shop.categories import Categories
from shopcrawl.shop.columns import Privacy, Standing, inherited_warning
from shopcrawl.shop.echoes import Echoes
from shopcrawl.shop.formats.product import ShopProduct, Warn, as_attribute, as_stored
from shopcrawl.shop.formats.texts import clean, name_key
from shopcrawl.shop.matching.keys import plain_gtin
from shopcrawl.shop.matching.offers import options_of
from shopcrawl.shop.refresh import refresh
from shopcrawl.shop.settling.attributes import OwnValues
from shopcrawl.shop.wording import recased
from shopcrawl.store import Store
from shopcrawl.store.database import Database
from shopcrawl.store.shop import tables
from shopcrawl.store.shop.bulk import chunks, seldom_collecting, widen_cache
from shopcrawl.store.shop.marks import Step, mark_products
from shopcrawl.store.shop.products import Product, delete_products, load_products, write_products
from shopcrawl.workspace import Workspace

_A_CHUNK = 2000
_PLAIN_FIELDS = ("name", "gtin", "brand", "mpn", "shop_category", "urls")


@dataclass
class Imported:
    new: int = 0
    changed: int = 0
    unchanged: int = 0
    unknown_categories: Counter[str] = field(default_factory=Counter)
    unknown_attributes: Counter[str] = field(default_factory=Counter)
    """Those that are no parameter of the catalog."""
    private_columns: Counter[str] = field(default_factory=Counter)
    """Those that are left out of the platforms' feeds."""
    echoes: int = 0
    """How many cells only repeat an export, and so have not become the shop's own values."""


@seldom_collecting()
def import_products(store: Store, workspace: Workspace, given: Iterable[ShopProduct], warn: Warn) -> Imported:
    """The whole file is read before the write lock is taken, so a fault on its last row changes nothing."""
    result, own_values, recoded = Imported(), OwnValues(workspace.catalog), []
    with TemporaryFile() as spool:
        count, inspection = 0, _Inspection(store.database, workspace.catalog, own_values, result)
        for chunk in chunks(given, _A_CHUNK):
            pickle.dump(inspection.prepared(chunk), spool)
            count += 1
        inspection.report(warn)
        spool.seek(0)
        with store.database.writing() as connection:
            widen_cache(connection)
            for _ in range(count):
                recoded += _store(connection, pickle.load(spool), own_values, result)
    if recoded:
        warn(
            plural(
                "import.new_eans",
                "{n} of the products got another EAN, such as {code}. If a code now stands for another"
                " thing, check the values that were imported or decided earlier: they stay.",
                "{n} of the products got another EAN, such as {code}. If a code now stands for another"
                " thing, check the values that were imported or decided earlier: they stay.",
                n=len(recoded),
                code=recoded[0],
            )
        )
    refresh(store, workspace)
    return result


def remove_products(store: Store, workspace: Workspace, codes: Iterable[str]) -> int:
    """Returns their number. Their pages stay, and may match other products."""
    wanted = dict.fromkeys(map(clean, codes))
    with store.database.writing() as connection:
        delete_products(connection, wanted)
    refresh(store, workspace)
    return len(wanted)


class _Inspection:
    """Makes a file's products ready to be stored, and notes what the user is to be told of them."""

    def __init__(self, database: Database, catalog: Catalog, own_values: OwnValues, result: Imported) -> None:
        self._database, self._result = database, result
        self._categories, self._own = Categories(catalog), own_values
        with database.reading() as connection:
            self._privacy, self._echoes = Privacy(connection), Echoes(connection, catalog)
        self._inherited: dict[str, None] = {}
        self._unclear: dict[str, tuple[int, Message]] = {}

    def prepared(self, given: list[ShopProduct]) -> list[Product]:
        with self._database.reading() as connection:
            stored = _stored(connection, [each.code for each in given])
            products = [self._product(each, stored.get(each.code)) for each in given]
            self._echoes.drop(connection, products, stored)
        for each, product in zip(given, products, strict=True):
            if old := stored.get(each.code):
                earlier = {name_key(one["name"]): one for one in old.attributes}
                product.attributes = [_renewed(earlier.get(name_key(one["name"])), one) for one in product.attributes]
            for attribute in product.attributes:
                self._inspect(attribute, product.category, each.place)
        return products

    def report(self, warn: Warn) -> None:
        for name, (count, first) in self._unclear.items():
            warn(
                plural(
                    "import.only_text",
                    "{n} of the values of '{name}' are kept only as text, such as {example}",
                    "{n} of the values of '{name}' are kept only as text, such as {example}",
                    n=count,
                    name=name,
                    example=first,
                )
            )
        if self._inherited:
            warn(inherited_warning(self._inherited))
        self._echoes.report(warn)
        self._result.echoes = self._echoes.count

    def _product(self, given: ShopProduct, old: Product | None) -> Product:
        category = self._categories.named(given.category)
        if given.category and not category:
            self._result.unknown_categories[given.category] += 1
        attributes = list(map(as_stored, given.attributes))
        if old and old.category and given.category in (None, old.shop_category):
            # The product's pages may have narrowed it.
            category = old.category
        identity = (given.code, given.name, given.gtin, given.brand, given.mpn, given.category)
        fields = {key: text for key, text in given.fields.items() if text}
        return Product(*identity, list(given.urls), attributes, fields, category)

    def _inspect(self, attribute: dict[str, Any], category: str | None, place: Message | None) -> None:
        name, read = attribute["name"], self._own.read(attribute, category)
        standing = self._privacy.standing(as_attribute(attribute), is_parameter=bool(read))
        if not standing.is_public:
            self._result.private_columns[name] += 1
        elif standing is Standing.INHERITED:
            self._inherited[name] = None
        if not read:
            self._result.unknown_attributes[name] += 1
        elif doubt := read[1].doubt:
            example = joined([place, joined([f"'{read[1].claim.text[:40]}'.", doubt])], ": ")
            count, first = self._unclear.get(name, (0, example))
            self._unclear[name] = count + 1, first


def _stored(connection: sa.Connection, codes: list[str]) -> dict[str, Product]:
    return {product.code: product for product in load_products(connection, tables.products.c.code.in_(codes))}


def _store(connection: sa.Connection, given: list[Product], own_values: OwnValues, result: Imported) -> list[str]:
    """Merges products into the stored ones. Returns the codes of those whose EAN has been replaced."""
    before = _stored(connection, [product.code for product in given])
    merged = (_merged(before[each.code], each, own_values) if each.code in before else each for each in given)
    changed = [product for product in merged if product != before.get(product.code)]
    result.new += len(given) - len(before)
    result.changed += len(changed) - (len(given) - len(before))
    result.unchanged += len(given) - len(changed)
    write_products(connection, changed)
    # A new price changes no match.
    renamed = [each for each in changed if each.code not in before or _identity(each) != _identity(before[each.code])]
    mark_products(connection, Step.INDEX, [product.id for product in renamed])
    barcodes = {code: plain_gtin(product.gtin) for code, product in before.items() if product.gtin}
    return [each.code for each in renamed if barcodes.get(each.code) not in (None, plain_gtin(each.gtin))]


def _identity(product: Product) -> tuple[object, ...]:
    return product.name, product.gtin, product.brand, product.mpn, product.urls, options_of(product)


def _merged(old: Product, new: Product, own_values: OwnValues) -> Product:
    """A blank erases nothing."""
    filled = {key: value for key in _PLAIN_FIELDS if (value := getattr(new, key))}
    return replace(
        old, **filled, attributes=_attributes(old.attributes, new, own_values), fields=old.fields | new.fields
    )


def _attributes(old: list[dict[str, Any]], given: Product, own_values: OwnValues) -> list[dict[str, Any]]:
    """A new attribute replaces that of its name, even with another unit in the name. The rest stay, as `older`."""
    new = given.attributes
    if not new or new == old or (len(new) == len(old) and all(each in old for each in new)):
        return old
    names = {_unitless(each) for each in new}
    # A sheet's private `Skladem (ks)` must not push the platform's `Skladem` out of the feeds.
    public = {_unitless(each) for each in new if "from_platform" in each or own_values.read(each, given.category)}
    kept = (each for each in old if _unitless(each) not in (public if "from_platform" in each else names))
    return [*new, *(each | {"older": True} for each in kept)]


def _unitless(attribute: dict[str, Any]) -> str:
    return spelling_of(recased(attribute["name"])).key or str(attribute["name"])


def _renewed(old: dict[str, Any] | None, new: dict[str, Any]) -> dict[str, Any]:
    """An attribute that comes again keeps what a sheet cannot say: its origin, its options and its exact number."""
    if not old:
        return new
    kept = ("options", "from_platform", "numbers") if old["values"] == new["values"] else ("options", "from_platform")
    return {key: old[key] for key in kept if key in old} | new
