"""A CSV for WooCommerce's importer, where a blank cell erases and a row replaces all of a product's attributes."""

import csv
import re
from collections import Counter
from typing import BinaryIO

from shopcrawl.base.messages import message
from shopcrawl.shop.formats.exporting.output import Job, Notes, as_text
from shopcrawl.shop.formats.exporting.slots import as_imported, bare_measure, is_axis
from shopcrawl.shop.formats.notices import of_product
from shopcrawl.shop.formats.product import MEASURES, SLOT, Attribute, ShopProduct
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
_COULD_ERASE = message(
    "export.woocommerce_blanks", "left out, since its blank cells could erase values; import all products again"
)


def write_woocommerce(file: BinaryIO, job: Job) -> None:
    known: Counter[str] = Counter()
    filled: set[str] = set()
    places, width = [], 0
    with job.spool() as spool, as_text(file, "utf-8-sig") as text:
        for product in job.products():
            cells, attributes = _cells(product, job.notes)
            known.update(cells.keys())
            filled.update(title for title, cell in cells.items() if cell)
            width = max(width, len(attributes))
            places.append(spool.put((cells, attributes)))
        titles = _titles(known, filled, job)
        writer = csv.writer(text)
        numbered = [
            f"Attribute {number} {part}" for number in range(1, max(width // len(_PARTS), 1) + 1) for part in _PARTS
        ]
        writer.writerow(titles + numbered)
        for cells, attributes in map(spool.get, places):
            row = [cells.get(title, "") for title in titles] + attributes
            writer.writerow([*map(guarded, row), *[""] * (len(numbered) - len(attributes))])


def _titles(known: Counter[str], filled: set[str], job: Job) -> list[str]:
    """A blank cell erases, so a column is written only if its content is known for every product."""
    titles = []
    for title in dict.fromkeys((*_IDENTITY, *known)):
        if title == "SKU" or (title in filled and (title in _BLANK_IS_SAFE or known[title] == job.count)):
            titles.append(title)
        elif title in filled and title not in _IDENTITY:
            job.notes.add(_COULD_ERASE, title)
    return titles


def _cells(product: ShopProduct, notes: Notes) -> tuple[dict[str, str], list[str]]:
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
    return cells, [cell for attribute in attributes for cell in _attribute(attribute)]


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


def _attribute(attribute: Attribute) -> list[str]:
    """A new attribute is global, so that the shop can filter by it."""
    options, values = attribute.options, attribute.values
    text = clean(values[0] if len(values) == 1 and "," not in values[0] else joined(values, ","))
    # A long name cannot be a taxonomy, and WooCommerce would refuse the whole row.
    is_global = options.get("global", "1" if len(attribute.name) <= 28 else "0")
    return [clean(attribute.name), text, options.get("visible", "1"), is_global, options.get("default", "")]
