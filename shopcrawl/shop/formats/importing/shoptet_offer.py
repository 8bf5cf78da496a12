"""The price, availability, image and visibility of a product in Shoptet's XML or CSV, which give them in parts."""

import re
from decimal import ROUND_HALF_UP, Decimal

from shopcrawl.base.locales import words
from shopcrawl.base.messages import message
from shopcrawl.shop.formats.items import Node
from shopcrawl.shop.formats.texts import clean, printed

NO_VAT = message("import.shoptet_price", "PRICE is without VAT and no VAT stands beside it, so it is imported as it is")
NET_PRICE = "shoptet.net_price"
"""Repeats a price that is left without VAT. Once an import has brought another price, it says nothing."""
COLUMNS = {
    "productvisibility": "shoptet.visibility",
    "defaultimage": "part.main_image",
    "image": "part.image",
    "availabilityinstock": "part.in_stock",
    "availabilityoutofstock": "part.out_of_stock",
    "stock": "part.stock",
    "percentvat": "part.vat",
    "includingvat": "part.with_vat",
}
"""The CSV's columns by their header's key, as the fields that `with_offer` takes."""
_TAGS = {
    "shoptet.visibility": "VISIBILITY",
    "part.main_image": "IMAGE_REF",
    "part.availability": "AVAILABILITY",
    "part.in_stock": "AVAILABILITY_IN_STOCK",
    "part.out_of_stock": "AVAILABILITY_OUT_OF_STOCK",
    "part.vat": "VAT",
}
_NUMBER = re.compile(r"-?[0-9]{1,12}(?:[.,][0-9]{1,6})?")


def offer_parts(node: Node, item: Node) -> dict[str, str]:
    """`node` is the item itself, or one of its variants."""
    parts = {name: node.text(tag) or item.text(tag) for name, tag in _TAGS.items()}
    images = (clean(image.content) for group in item.all("IMAGES") for image in group.all("IMAGE"))
    parts["part.image"] = ", ".join(filter(None, images))
    amounts = [each for stock in node.all("STOCK") for each in map(_number, _amounts(stock)) if each is not None]
    parts["part.stock"] = printed(sum(amounts, Decimal(0))) if amounts else None
    if not node.text("PRICE_VAT") and (price := node.text("PRICE")):
        parts |= {"price": price, "part.with_vat": "0"}
    return {name: text for name, text in parts.items() if text}


def lacks_vat(parts: dict[str, str]) -> bool:
    return parts.get("part.with_vat") == "0" and _number(parts.get("part.vat")) is None


def with_offer(fields: dict[str, str]) -> dict[str, str]:
    """Puts the parts together. The amount in stock is not kept."""
    parts = {name.removeprefix("part."): text for name, text in fields.items() if name.startswith("part.")}
    offer = {
        "image": parts.get("main_image") or parts.get("image"),
        "availability": parts.get("availability") or _availability(parts),
    }
    price, vat = _number(fields.get("price")), _number(parts.get("vat"))
    if parts.get("with_vat") == "0" and price is not None and vat is not None:
        offer["price"] = printed((price * (100 + vat) / 100).quantize(Decimal("0.01"), ROUND_HALF_UP), ".")
    elif parts.get("with_vat") == "0":
        offer[NET_PRICE] = fields.get("price")
    rest = {name: text for name, text in fields.items() if not name.startswith("part.")}
    return rest | {name: text for name, text in offer.items() if text}


def _availability(parts: dict[str, str]) -> str | None:
    """Shoptet has a text for either case, and shows the one that the stock calls for."""
    if (stock := _number(parts.get("stock"))) is None:
        return parts.get("in_stock") or parts.get("out_of_stock")
    case = "in_stock" if stock > 0 else "out_of_stock"
    return parts.get(case) or str(words("cs", "shop")[case])


def _amounts(stock: Node) -> list[str | None]:
    warehouses = (each for group in stock.all("WAREHOUSES") for each in group.all("WAREHOUSE"))
    return [stock.text("AMOUNT"), *(each.text("VALUE") for each in warehouses)]


def _number(text: str | None) -> Decimal | None:
    return Decimal(text.replace(",", ".")) if text and _NUMBER.fullmatch(text) else None
