"""An item of a Google Merchant feed, in RSS or Atom."""

import re

from shopcrawl.shop.formats.importing.layout import slot_name
from shopcrawl.shop.formats.importing.slots import measured
from shopcrawl.shop.formats.items import Node
from shopcrawl.shop.formats.notices import at_line
from shopcrawl.shop.formats.product import MEASURES, SECTION, Attribute, ShopProduct

_TEXTS = ("color", "material", "size")
_MEASURES = {f"PRODUCT_{slot.upper()}": slot for slot in MEASURES} | {"SHIPPING_WEIGHT": "package_weight"}
_QUANTITY = re.compile(r"([0-9]+(?:\.[0-9]+)?) ?([a-z]{1,3})")


def google_product(item: Node) -> ShopProduct:
    attributes = [Attribute(slot_name(slot), (text,)) for slot in _TEXTS if (text := item.text(slot.upper()))]
    measures = (_measure(slot, text) for tag, slot in _MEASURES.items() if (text := item.text(tag)))
    attributes += filter(None, (*measures, *map(_detail, item.all("PRODUCT_DETAIL"))))
    return ShopProduct(
        item.text("ID") or "",
        name=item.text("TITLE"),
        gtin=item.text("GTIN"),
        brand=item.text("BRAND"),
        mpn=item.text("MPN"),
        category=item.text("PRODUCT_TYPE"),
        attributes=tuple(attributes),
        fields={key: text for key in ("price", "availability") if (text := item.text(key.upper()))},
        place=at_line(item.line),
    )


def _measure(slot: str, text: str) -> Attribute | None:
    """The format has a decimal point and no groups of digits, so `1.250 kg` is sure."""
    if quantity := _QUANTITY.fullmatch(text):
        return measured(slot_name(slot, quantity[2]), quantity[1], {})
    return Attribute(slot_name(slot), (text,))


def _detail(detail: Node) -> Attribute | None:
    name, value, section = map(detail.text, ("ATTRIBUTE_NAME", "ATTRIBUTE_VALUE", "SECTION_NAME"))
    return Attribute(name, (value,), {SECTION: section} if section else {}) if name and value else None
