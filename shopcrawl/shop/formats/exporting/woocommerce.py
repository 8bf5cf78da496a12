"""A CSV for WooCommerce's importer, where a blank cell erases and a row replaces all of a product's attributes."""

import csv
import re
from collections import Counter
from typing import BinaryIO

from shopcrawl.base.messages import message
from shopcrawl.shop.formats.exporting.output import Job, Notes, as_text
from shopcrawl.shop.formats.exporting.slots import COULD_ERASE, as_imported, bare_measure, is_axis, padded
from shopcrawl.shop.formats.exporting.woocommerce_names import can_be_global
from shopcrawl.shop.formats.notices import of_product
from shopcrawl.shop.formats.product import GLOBAL, MEASURES, SLOT, Attribute, ShopProduct
from shopcrawl.shop.formats.texts import clean, guarded, joined

_GTIN = "GTIN, UPC, EAN, or ISBN"
_IDENTITY = ("ID", "Type", "SKU", _GTIN, "Name", "Parent")
_BLANK_IS_SAFE = ("ID", "Parent")
_PARTS = ("name", "value(s)", "visible", "global", "default")
_NOT_FROM_WOOCOMMERCE = message(
    "export.not_from_woocommerce",
    "not imported from WooCommerce's export, so the file replaces attributes that only the shop has",
)
_OF_VARIATION = message(
    "export.woocommerce_variation", "a variation takes no attributes beside its axes, so these are not delivered"
)
_NO_FILTER = message(
    "export.woocommerce_name",
    "no filter, since WooCommerce reserves the name or finds it too long; set its WooCommerce name in the catalog",
)
_IF_IT_EXISTS = "?"
"""In place of a `global` cell, until it is known whether the shop has such an attribute under another slug."""


def write_woocommerce(file: BinaryIO, job: Job) -> None:
    known: Counter[str] = Counter()
    filled: set[str] = set()
    global_names: set[str] = set()
    places, width = [], 0
    with job.spool() as spool, as_text(file, "utf-8-sig") as text:
        for product in job.products():
            cells, attributes = _cells(product, job.notes)
            known.update(cells.keys())
            filled.update(title for title, cell in cells.items() if cell)
            global_names.update(name for name, _, _, is_global, _ in attributes if is_global == "1")
            width = max(width, len(attributes))
            places.append(spool.put((cells, attributes)))
        titles = _titles(known, filled, job)
        writer = csv.writer(text)
        numbered = [f"Attribute {number} {part}" for number in range(1, max(width, 1) + 1) for part in _PARTS]
        writer.writerow(titles + numbered)
        refused: dict[str, None] = {}
        for cells, attributes in map(spool.get, places):
            # The importer takes an apostrophe off values and the parent, but not off names, nor codes before 11.4.
            row = [(guarded if title == "Parent" else padded)(cells.get(title, "")) for title in titles]
            for name, values, visible, is_global, default in attributes:
                if is_global == _IF_IT_EXISTS and name not in global_names:
                    refused[name] = None
                mark = is_global.replace(_IF_IT_EXISTS, str(int(name in global_names)))
                row += [padded(name), guarded(values), padded(visible), padded(mark), padded(default)]
            writer.writerow(row + [""] * (len(titles) + len(numbered) - len(row)))
    for name in refused:
        job.notes.add(_NO_FILTER, name)


def _titles(known: Counter[str], filled: set[str], job: Job) -> list[str]:
    """A blank cell erases, so a column is written only if its content is known for every product."""
    titles = []
    for title in dict.fromkeys((*_IDENTITY, *known)):
        if title == "SKU" or (title in filled and (title in _BLANK_IS_SAFE or known[title] == job.count)):
            titles.append(title)
        elif title in filled and title not in _IDENTITY:
            job.notes.add(COULD_ERASE, title)
    return titles


def _cells(product: ShopProduct, notes: Notes) -> tuple[dict[str, str], list[list[str]]]:
    fields = product.fields
    number = re.fullmatch("id:([0-9]+)", product.code)
    given = {
        "ID" if number else "SKU": number[1] if number else product.code,
        "Type": fields.get("woocommerce.type"),
        _GTIN: product.gtin,
        "Name": product.name,
        "Parent": fields.get("woocommerce.parent"),
    }
    cells = {title: clean(text) for title, text in given.items() if text}
    attributes = _without_measures(product, cells)
    if "Parent" in cells or "variation" in cells.get("Type", ""):
        for attribute in attributes:
            if not is_axis(attribute):
                notes.add(_OF_VARIATION, of_product(attribute.name, product.code))
        attributes = [as_imported(attribute) for attribute in attributes if is_axis(attribute)]
    elif attributes and "woocommerce.attributes" not in fields:
        notes.add(_NOT_FROM_WOOCOMMERCE, product.code)
    has_variants = "Parent" in cells or "varia" in cells.get("Type", "")
    return cells, [_attribute(each, may_be_axis=has_variants) for each in attributes]


def _without_measures(product: ShopProduct, cells: dict[str, str]) -> list[Attribute]:
    """Moves the weight and the sides to the columns that the shop's export had."""
    rest = [attribute for attribute in product.attributes if attribute.values]
    for slot in MEASURES:
        if not (unit := product.fields.get(f"woocommerce.{slot}")):
            continue
        own = [each for each in rest if each.options.get(SLOT) == slot]
        new = [each for each in rest if each.parameter == slot and not each.options]
        attribute = next(iter(own + new), None)
        measure = bare_measure(attribute, unit) if attribute else ""
        if attribute and measure:
            rest.remove(attribute)
        if measure is not None or not own:
            cells[f"{slot.capitalize()} ({unit})"] = measure or ""
    return rest


def _attribute(attribute: Attribute, *, may_be_axis: bool) -> list[str]:
    """A filter is a global attribute. An axis stays as it is, or the variations would lose it."""
    options, values = attribute.options, attribute.values
    text = clean(values[0] if len(values) == 1 and "," not in values[0] else joined(values, ","))
    is_global = options.get(GLOBAL)
    if is_global is None or (attribute.filter is not None and not may_be_axis):
        is_accepted = is_global == "1" or can_be_global(attribute.name)
        is_global = "0" if attribute.filter is False else "1" if is_accepted else _IF_IT_EXISTS
    return [clean(attribute.name), text, options.get("visible", "1"), is_global, options.get("default", "")]
