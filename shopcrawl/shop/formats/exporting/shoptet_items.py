"""Products as Shoptet keeps them, for its XML and its CSV: variants under one item, and texts within its limits."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from shopcrawl.base.messages import message
from shopcrawl.shop.formats.exporting.output import Job, Notes
from shopcrawl.shop.formats.exporting.slots import as_imported, bare_measure, is_axis, shared
from shopcrawl.shop.formats.notices import of_product
from shopcrawl.shop.formats.product import SLOT, Attribute, ShopProduct

MAX_CODE_CHARS = 64
MAX_NAME_CHARS = 250
_MAX_BRAND_CHARS, _MAX_WARRANTY_CHARS, _MAX_AXIS_CHARS = 200, 100, 128
_VISIBILITIES = ("visible", "hidden", "blocked", "showRegistered", "blockUnregistered", "detailOnly", "cashDeskOnly")
DIFFERING = message(
    "export.shoptet_variants", "Shoptet keeps one value for all variants, so one in which they differ is not delivered"
)
_LONG_CODE = message(
    "export.shoptet_code", "left out, since Shoptet takes only codes of up to {limit} characters", limit=MAX_CODE_CHARS
)


class Variant(NamedTuple):
    code: str
    gtin: str | None
    weight: str | None
    """In kilograms, with a decimal point."""
    axes: list[tuple[str, str]]


class Item(NamedTuple):
    name: str | None
    brand: str | None
    visibility: str | None
    group: str | None
    """None for a product with no variants, which is its own only one."""
    warranty: str | None
    attributes: list[Attribute]
    variants: list[Variant]


def items_of(job: Job) -> Iterator[Item]:
    """Those with variants come last."""
    groups: dict[str, list[tuple[int, int]]] = {}
    with job.spool() as spool:
        for product in job.products():
            if len(product.code) > MAX_CODE_CHARS:
                job.notes.add(_LONG_CODE, product.code)
            elif group := product.fields.get("shoptet.group"):
                groups.setdefault(group, []).append(spool.put(_record(product, job.notes)))
            else:
                yield _item(None, [_record(product, job.notes)], job.notes)
        for group, places in groups.items():
            yield _item(group, list(map(spool.get, places)), job.notes)


def _record(product: ShopProduct, notes: Notes) -> tuple[Any, ...]:
    """In plain values, as a spool takes them. One text that is too long would make Shoptet refuse the whole file."""
    code, weight, axes, rest = product.code, None, [], []
    for each in product.attributes:
        if not weight and each.options.get(SLOT) == "weight" and (weight := bare_measure(each, "kg")):
            continue
        if not each.values or not _within(MAX_NAME_CHARS, each.name, code, notes):
            continue
        if not is_axis(each) or "shoptet.group" not in product.fields:
            rest.append((each.name, each.values, each.options, each.filter))
        elif value := _within(_MAX_AXIS_CHARS, as_imported(each).values[0], code, notes):
            axes.append((each.name, value))
    gtin = product.gtin.removeprefix("0") if product.gtin and len(product.gtin) == 14 else product.gtin
    visibility = product.fields.get("shoptet.visibility")
    name = _within(MAX_NAME_CHARS, product.name, code, notes)
    brand = _within(_MAX_BRAND_CHARS, product.brand, code, notes)
    return (name, brand, visibility if visibility in _VISIBILITIES else None), (code, gtin, weight, axes), rest


def _item(group: str | None, records: Sequence[Any], notes: Notes) -> Item:
    variants = [Variant(*variant) for _, variant, _ in records]
    own = [
        [Attribute(name, values, options, filter=flag) for name, values, options, flag in rest]
        for _, _, rest in records
    ]
    attributes, differing = shared(own) if len(own) > 1 else (own[0], [])
    for each in differing:
        notes.add(DIFFERING, of_product(each, variants[0].code))
    warranty = None
    if found := next((each for each in attributes if each.options.get(SLOT) == "warranty"), None):
        attributes.remove(found)
        warranty = _within(_MAX_WARRANTY_CHARS, ", ".join(found.values), variants[0].code, notes)
    name, brand, visibility = records[0][0]
    return Item(name, brand, visibility, group, warranty, attributes, variants)


def _within(limit: int, text: str | None, code: str, notes: Notes) -> str | None:
    if not text or len(text) <= limit:
        return text
    cause = message("export.shoptet_long", "left out, since Shoptet takes only {limit} characters there", limit=limit)
    notes.add(cause, of_product(f"{text[:30]}…", code))
    return None
