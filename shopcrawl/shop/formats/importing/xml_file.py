"""An item of a Heureka, Zboží.cz or Shoptet feed."""

from collections.abc import Iterator

from shopcrawl.base.messages import message
from shopcrawl.shop.formats.importing.checks import merged
from shopcrawl.shop.formats.importing.layout import slot_name
from shopcrawl.shop.formats.importing.slots import measured, pinned
from shopcrawl.shop.formats.items import (
    Node,
    code_of,
    is_shoptet,
    name_of,
    parameters_of,
    values_of,
    variants_of,
)
from shopcrawl.shop.formats.notices import at_line, placed
from shopcrawl.shop.formats.product import AXIS, DELIVERY_DATE, FILTER, SLOT, SLOT_UNIT, Attribute, ShopProduct, Warn

_SLOTS = {"INFORMATION_PARAMETER": FILTER, "PARAMETER": AXIS}
_FIELDS = {
    "price": ("PRICE_VAT",),
    "currency": ("CURRENCY",),
    "availability": ("AVAILABILITY", "AVAILABILITY_IN_STOCK"),
    "url": ("URL",),
    "description": ("DESCRIPTION",),
    "image": ("IMGURL",),
    DELIVERY_DATE: ("DELIVERY_DATE",),
    "heureka.group": ("ITEMGROUP_ID",),
}


def products_of(item: Node, warn: Warn) -> Iterator[tuple[Node, ShopProduct]]:
    """The item's product, or one for each variant, with its element. The code is empty where there is none."""
    shared = _attributes(item, warn)
    if not (variants := variants_of(item)):
        yield item, _product(item, item, shared, {})
        return
    group = {"shoptet.group": f"variants of {code_of(variants[0])}"}
    for variant in variants:
        own = _attributes(variant, warn)
        names = {attribute.name for attribute in own}
        attributes = own + [attribute for attribute in shared if attribute.name not in names]
        yield variant, _product(variant, item, list(map(pinned, merged(attributes))), group)


def _product(node: Node, item: Node, attributes: list[Attribute], fields: dict[str, str]) -> ShopProduct:
    """`node` is the item itself, or one of its variants."""
    fields = fields | {name: text for name, tags in _FIELDS.items() if (text := node.text(*tags) or item.text(*tags))}
    categories = (group.text("DEFAULT_CATEGORY", "CATEGORY") for group in item.all("CATEGORIES"))
    return ShopProduct(
        code_of(node) or "",
        name=item.text("PRODUCTNAME", "PRODUCT", "NAME"),
        gtin=node.text("EAN"),
        brand=item.text("BRAND", "MANUFACTURER"),
        mpn=node.text("PRODUCTNO", "PART_NUMBER"),
        category=item.text("CATEGORYTEXT") or next(categories, None),
        attributes=merged(attributes),
        fields=fields,
        place=at_line(node.line),
    )


def _attributes(node: Node, warn: Warn) -> list[Attribute]:
    found = []
    for parameter in parameters_of(node):
        name, values = name_of(parameter), values_of(parameter)
        if name and values:
            options = {SLOT: _SLOTS[parameter.tag]} if parameter.tag in _SLOTS else {}
            if parameter.tag == "TEXT_PROPERTY" and (description := parameter.text("DESCRIPTION")):
                options["description"] = description
            found.append(Attribute(name, values, options, from_platform=True))
        elif values:
            cause = message(
                "import.nameless_parameter",
                "left out: the parameter with the value '{value}' has no name",
                value=values[0][:40],
            )
            warn(placed(at_line(parameter.line), cause))
    return found + _own_elements(node) if node.tag == "VARIANT" or is_shoptet(node) else found


def _own_elements(node: Node) -> list[Attribute]:
    """The weight and the warranty, for which Shoptet has elements of their own."""
    weight = next(filter(None, (each.text("WEIGHT") for each in (node, *node.all("LOGISTIC")))), None)
    warranty = node.text("WARRANTY")
    found = [
        weight and measured(slot_name("weight", "kg"), weight, {SLOT: "weight", SLOT_UNIT: "kg"}),
        warranty and Attribute(slot_name("warranty"), (warranty,), {SLOT: "warranty"}, from_platform=True),
    ]
    return [attribute for attribute in found if attribute]
