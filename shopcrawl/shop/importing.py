"""Takes the shop's products in from a file: all of them or none."""

import pickle
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from tempfile import TemporaryFile
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.messages import joined, plural
from shopcrawl.extraction.catalog import Catalog
from shopcrawl.extraction.products.labels.spelling import spelling_of
from shopcrawl.shop.categories import Categories
from shopcrawl.shop.formats.product import Attribute, ShopProduct, Warn
from shopcrawl.shop.matching.keys import plain_gtin, product_keys
from shopcrawl.shop.refresh import refresh
from shopcrawl.shop.settling.attributes import OwnValues
from shopcrawl.shop.wording import recased
from shopcrawl.store import Store
from shopcrawl.store.shop import tables
from shopcrawl.store.shop.bulk import chunks, seldom_collecting, widen_cache
from shopcrawl.store.shop.products import Product, load_products, write_keys, write_products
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
    """Those that are no parameter of the catalog. They are kept, and go into every export."""


@seldom_collecting()
def import_products(store: Store, workspace: Workspace, given: Iterable[ShopProduct], warn: Warn) -> Imported:
    """The whole file is read before the write lock is taken, so a fault on its last row changes nothing."""
    result, recoded = Imported(), []
    with TemporaryFile() as spool:
        count = 0
        for chunk in chunks(_inspected(given, workspace.catalog, result, warn), _A_CHUNK):
            pickle.dump(chunk, spool)
            count += 1
        spool.seek(0)
        with store.database.writing() as connection:
            widen_cache(connection)
            for _ in range(count):
                recoded += _store(connection, pickle.load(spool), result)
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


def _inspected(given: Iterable[ShopProduct], catalog: Catalog, result: Imported, warn: Warn) -> Iterator[Product]:
    categories, own_values = Categories(catalog), OwnValues(catalog)
    unclear: dict[str, tuple[int, str]] = {}
    for each in given:
        attributes = list(map(_plain, each.attributes))
        category = categories.named(each.category)
        if each.category and not category:
            result.unknown_categories[each.category] += 1
        for attribute in attributes:
            if not (read := own_values.read(attribute, category)):
                result.unknown_attributes[attribute["name"]] += 1
            elif doubt := read[1].doubt:
                count, first = unclear.get(
                    attribute["name"], (0, joined([each.place, joined([f"'{read[1].claim.text[:40]}'.", doubt])], ": "))
                )
                unclear[attribute["name"]] = count + 1, first
        identity = (each.code, each.name, each.gtin, each.brand, each.mpn, each.category)
        yield Product(*identity, list(each.urls), attributes, {key: text for key, text in each.fields.items() if text})
    for name, (count, first) in unclear.items():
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


def _plain(attribute: Attribute) -> dict[str, Any]:
    extras = {"options": attribute.options, "numbers": [f"{number:f}" for number in attribute.numbers]}
    return {"name": attribute.name, "values": list(attribute.values)} | {
        key: each for key, each in extras.items() if each
    }


def _store(connection: sa.Connection, given: list[Product], result: Imported) -> list[str]:
    """Returns the codes of those whose barcode has been replaced."""
    codes = [product.code for product in given]
    before = {product.code: product for product in load_products(connection, tables.products.c.code.in_(codes))}
    merged = (_merged(before[each.code], each) if each.code in before else each for each in given)
    changed = [product for product in merged if product != before.get(product.code)]
    result.new += len(given) - len(before)
    result.changed += len(changed) - (len(given) - len(before))
    result.unchanged += len(given) - len(changed)
    write_products(connection, changed)
    # A new price or attribute changes no match.
    renamed = [each for each in changed if each.code not in before or _identity(each) != _identity(before[each.code])]
    write_keys(connection, {product.id: product_keys(product) for product in renamed})
    barcodes = {code: plain_gtin(product.gtin) for code, product in before.items() if product.gtin}
    return [each.code for each in renamed if barcodes.get(each.code) not in (None, plain_gtin(each.gtin))]


def _identity(product: Product) -> tuple[object, ...]:
    return product.name, product.gtin, product.brand, product.mpn, product.urls


def _merged(old: Product, new: Product) -> Product:
    """A blank erases nothing."""
    filled = {key: value for key in _PLAIN_FIELDS if (value := getattr(new, key))}
    return replace(
        old, **filled, attributes=_attributes(old.attributes, new.attributes), fields=old.fields | new.fields
    )


def _attributes(old: list[dict[str, Any]], new: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """One that comes again, perhaps with another unit in its name, keeps the platform's options if it brings none."""
    if not new or new == old:
        return old
    options = {each["name"]: each["options"] for each in old if "options" in each}
    names = {_name_key(each) for each in new}
    renewed = [{"options": options[each["name"]]} | each if each["name"] in options else each for each in new]
    return [*renewed, *(each | {"older": True} for each in old if _name_key(each) not in names)]


def _name_key(attribute: dict[str, Any]) -> str:
    return spelling_of(recased(attribute["name"])).key or str(attribute["name"])
