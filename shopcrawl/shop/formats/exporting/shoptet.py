"""Shoptet's import XML. It holds no price, stock or category, which may have changed since they were imported."""

from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO

from shopcrawl.base.messages import message
from shopcrawl.shop.formats.exporting.markup import FEED_END, FEED_START, element, shop_item
from shopcrawl.shop.formats.exporting.output import Job, Notes
from shopcrawl.shop.formats.exporting.slots import as_imported, bare_measure, is_axis, shared
from shopcrawl.shop.formats.notices import of_product
from shopcrawl.shop.formats.product import FILTER, SLOT, Attribute, ShopProduct

MAX_CODE_CHARS = 64
MAX_NAME_CHARS = 250
CONTAINERS = {"TEXT_PROPERTY": "TEXT_PROPERTIES", "INFORMATION_PARAMETER": "INFORMATION_PARAMETERS"}
DIFFERING = message(
    "export.shoptet_variants", "Shoptet keeps one value for all variants, so one in which they differ is not delivered"
)
_LONG_CODE = message(
    "export.shoptet_code", "Shoptet takes only codes of up to {limit} characters", limit=MAX_CODE_CHARS
)
_LONG_NAME = message(
    "export.shoptet_name", "Shoptet takes only names of up to {limit} characters", limit=MAX_NAME_CHARS
)


def write_shoptet(file: BinaryIO, job: Job) -> None:
    groups: dict[str, list[tuple[int, int]]] = {}
    file.write(FEED_START)
    with job.spool() as spool:
        for product in job.products():
            if len(product.code) > MAX_CODE_CHARS:
                job.notes.add(_LONG_CODE, product.code)
            detail, rest = _variant_elements(product)
            if group := product.fields.get("shoptet.group"):
                attributes = [(each.name, each.values, each.options) for each in rest]
                record = (product.code, product.name, product.brand, detail, attributes)
                groups.setdefault(group, []).append(spool.put(record))
            else:
                file.write(
                    shop_item([*_shared_elements(product.code, product.name, product.brand, rest, job.notes), *detail])
                )
        for places in groups.values():
            file.writelines(_with_variants(list(map(spool.get, places)), job.notes))
    file.write(FEED_END)


def parameter_element(attribute: Attribute) -> tuple[str, list[tuple[str, str]]]:
    """The element that takes an attribute, and its children."""
    children = [("NAME", attribute.name), *(("VALUE", value) for value in attribute.values)]
    if len(attribute.values) > 1 or attribute.options.get(SLOT) == FILTER:
        return "INFORMATION_PARAMETER", children
    description = attribute.options.get("description")
    return "TEXT_PROPERTY", [*children, ("DESCRIPTION", description)] if description else children


def _variant_elements(product: ShopProduct) -> tuple[list[str], list[Attribute]]:
    """The elements that each variant has for itself, and the attributes that are not among them."""
    gtin = product.gtin if len(product.gtin or "") != 14 else (product.gtin or "").removeprefix("0")
    lines = [element("CODE", product.code), *([element("EAN", gtin)] if gtin and len(gtin) <= 13 else [])]
    rest, weight = [], None
    for attribute in product.attributes:
        if not weight and attribute.options.get(SLOT) == "weight" and (weight := bare_measure(attribute, "kg")):
            lines.append(element("WEIGHT", weight))
        elif attribute.values:
            rest.append(attribute)
    return lines, rest


def _shared_elements(
    code: str, name: str | None, brand: str | None, attributes: Sequence[Attribute], notes: Notes
) -> list[str]:
    if len(name or "") > MAX_NAME_CHARS or any(len(each.name) > MAX_NAME_CHARS for each in attributes):
        notes.add(_LONG_NAME, code)
    own = {"NAME": name, "MANUFACTURER": brand}
    members: dict[str, list[str]] = {tag: [] for tag in CONTAINERS}
    for attribute in attributes:
        if attribute.options.get(SLOT) == "warranty" and len(attribute.values) == 1:
            own["WARRANTY"] = attribute.values[0]
        else:
            tag, children = parameter_element(attribute)
            members[tag].append(f"  <{tag}>{''.join([element(*child) for child in children])}</{tag}>")
    lines = [element(tag, text) for tag, text in own.items() if text]
    for tag, container in CONTAINERS.items():
        lines += [f"<{container}>", *members[tag], f"</{container}>"] if members[tag] else []
    return lines


def _with_variants(records: list[Any], notes: Notes) -> Iterator[bytes]:
    codes, names, brands, details, plain = zip(*records, strict=True)
    variants = [[Attribute(*each) for each in attributes] for attributes in plain]
    axes = [[as_imported(each) for each in attributes if is_axis(each)] for attributes in variants]
    common, differing = shared([[each for each in attributes if not is_axis(each)] for attributes in variants])
    for name in differing:
        notes.add(DIFFERING, of_product(name, codes[0]))
    description = _shared_elements(codes[0], names[0], brands[0], common, notes)
    if not all(axes):
        # A VARIANT needs its axes, which the imported file did not have.
        yield from (shop_item([*description, *detail]) for detail in details)
        return
    lines = [
        f"  <VARIANT>{''.join(detail)}<PARAMETERS>{''.join(map(_axis, own))}</PARAMETERS></VARIANT>"
        for detail, own in zip(details, axes, strict=True)
    ]
    yield shop_item([*description, "<VARIANTS>", *lines, "</VARIANTS>"])


def _axis(attribute: Attribute) -> str:
    return f"<PARAMETER>{element('NAME', attribute.name)}{element('VALUE', attribute.values[0])}</PARAMETER>"
