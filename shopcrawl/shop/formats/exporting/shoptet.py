"""Shoptet's import XML, by its complete schema. It holds no price, stock or category, which may have changed."""

from collections.abc import Iterator, Sequence
from typing import BinaryIO

from shopcrawl.base.messages import message
from shopcrawl.shop.formats.exporting.markup import FEED_END, FEED_START, element, shop_item
from shopcrawl.shop.formats.exporting.output import Job, Notes
from shopcrawl.shop.formats.exporting.shoptet_items import Item, Variant, items_of
from shopcrawl.shop.formats.notices import grouped
from shopcrawl.shop.formats.product import Attribute

MAX_ITEMS = 20_000
CONTAINERS = {"TEXT_PROPERTY": "TEXT_PROPERTIES", "INFORMATION_PARAMETER": "INFORMATION_PARAMETERS"}
_NO_VISIBILITY = message(
    "export.shoptet_visibility",
    "Shoptet may hide a product whose XML has no VISIBILITY; import its complete export first, or use shoptet-csv",
)
_TOO_MANY = message(
    "export.shoptet_items",
    "Shoptet's automatic import takes up to {limit} products, and the file has more",
    limit=grouped(MAX_ITEMS),
)

Member = tuple[str, list[tuple[str, str]]]


def write_shoptet(file: BinaryIO, job: Job) -> None:
    count = 0
    file.write(FEED_START)
    for item in items_of(job):
        for lines in _shop_items(item, job.notes):
            file.write(shop_item(lines))
            count += 1
    file.write(FEED_END)
    if count > MAX_ITEMS:
        job.notes.add(_TOO_MANY, grouped(count))


def parameter_elements(attribute: Attribute) -> Iterator[Member]:
    """The elements that take an attribute, with their children. Only a text property has room for a description."""
    name, description = ("NAME", attribute.name), attribute.options.get("description")
    if description or not attribute.is_filter:
        children = [name, ("VALUE", ", ".join(attribute.values))]
        yield "TEXT_PROPERTY", [*children, ("DESCRIPTION", description)] if description else children
    if attribute.is_filter:
        yield "INFORMATION_PARAMETER", [name, *(("VALUE", value) for value in attribute.values)]


def _shop_items(item: Item, notes: Notes) -> Iterator[list[str]]:
    if not item.visibility:
        notes.add(_NO_VISIBILITY, item.variants[0].code)
    own = {"NAME": item.name, "MANUFACTURER": item.brand, "WARRANTY": item.warranty, "VISIBILITY": item.visibility}
    lines = [element(tag, text) for tag, text in own.items() if text] + _parameters(item.attributes)
    if item.group and all(each.axes for each in item.variants):
        yield [*lines, "<VARIANTS>", *map(_variant, item.variants), "</VARIANTS>"]
    else:
        # A VARIANT needs its axes, which an imported file may lack.
        yield from ([*lines, *_details(each)] for each in item.variants)


def _parameters(attributes: Sequence[Attribute]) -> list[str]:
    members: dict[str, list[str]] = {tag: [] for tag in CONTAINERS}
    for tag, children in (member for attribute in attributes for member in parameter_elements(attribute)):
        members[tag].append(f"  <{tag}>{''.join([element(*child) for child in children])}</{tag}>")
    lines = []
    for tag, container in CONTAINERS.items():
        lines += [f"<{container}>", *members[tag], f"</{container}>"] if members[tag] else []
    return lines


def _details(variant: Variant) -> list[str]:
    lines = [element("CODE", variant.code), *([element("EAN", variant.gtin)] if variant.gtin else [])]
    return [*lines, f"<LOGISTIC>{element('WEIGHT', variant.weight)}</LOGISTIC>"] if variant.weight else lines


def _variant(variant: Variant) -> str:
    axes = (f"<PARAMETER>{element('NAME', name)}{element('VALUE', value)}</PARAMETER>" for name, value in variant.axes)
    return f"  <VARIANT>{''.join(_details(variant))}<PARAMETERS>{''.join(axes)}</PARAMETERS></VARIANT>"
