"""Heureka's feed, which Zboží.cz reads too."""

import json
import re
from collections.abc import Iterator
from typing import BinaryIO

from shopcrawl.base.messages import message
from shopcrawl.extraction.values.prices import read_price
from shopcrawl.shop.formats.exporting.markup import FEED_END, FEED_START, element, shop_item
from shopcrawl.shop.formats.exporting.output import Job
from shopcrawl.shop.formats.product import ShopProduct
from shopcrawl.shop.formats.texts import escaped, printed

_REQUIRED = ("PRODUCTNAME", "URL", "IMGURL", "PRICE_VAT", "CATEGORYTEXT", "DELIVERY_DATE")
_ITEM_ID = re.compile(r"[A-Za-z0-9_-]{1,36}")
_PRICE = re.compile(r"[0-9]+(?:[.,][0-9]{1,2})?")
_BAD_CODE = message("export.heureka_code", "Heureka takes only codes of up to 36 plain letters, digits, '_' and '-'")
_DELIVERY_PARTS = ("DELIVERY_ID", "DELIVERY_PRICE", "DELIVERY_PRICE_COD")


def write_heureka(file: BinaryIO, job: Job) -> None:
    file.write(FEED_START)
    for product in job.products():
        texts = _texts(product)
        if not _ITEM_ID.fullmatch(product.code):
            job.notes.add(_BAD_CODE, product.code)
        if missing := [tag for tag in _REQUIRED if not texts[tag]]:
            cause = message(
                "export.heureka_missing",
                "Heureka requires {tags}, which you have not imported; --into keeps your feed's",
                tags=", ".join(missing),
            )
            job.notes.add(cause, product.code)
        lines = [element(tag, text) for tag, text in texts.items() if text]
        lines += _deliveries(product)
        lines += [
            f"<PARAM><PARAM_NAME>{escaped(attribute.name)}</PARAM_NAME><VAL>{text}</VAL></PARAM>"
            for attribute in product.attributes
            for value in attribute.values
            if (text := escaped(value))
        ]
        file.write(shop_item(lines))
    file.write(FEED_END)


def _texts(product: ShopProduct) -> dict[str, str | None]:
    fields, gtin = product.fields, (product.gtin or "").lstrip("0")
    return {
        "ITEM_ID": product.code,
        "PRODUCTNAME": product.name,
        "DESCRIPTION": fields.get("description"),
        "URL": fields.get("url"),
        "IMGURL": fields.get("image", "").partition(", ")[0],
        "PRICE_VAT": _price(fields.get("price", "")),
        "MANUFACTURER": product.brand,
        "CATEGORYTEXT": product.category,
        # Exactly 13 digits; leading zeros do not change a GTIN.
        "EAN": gtin.zfill(13) if 0 < len(gtin) <= 13 else None,
        "PRODUCTNO": product.mpn,
        "ITEMGROUP_ID": fields.get("heureka.group"),
        "DELIVERY_DATE": fields.get("heureka.delivery_date"),
    }


def _price(text: str) -> str | None:
    if not text or _PRICE.fullmatch(text):
        return text
    price = read_price(text, "cs")
    return printed(price.numbers[0], ".") if price and not price.doubt else None


def _deliveries(product: ShopProduct) -> Iterator[str]:
    for way in json.loads(product.fields.get("heureka.delivery", "[]")):
        yield f"<DELIVERY>{''.join(element(tag, way[tag]) for tag in _DELIVERY_PARTS if tag in way)}</DELIVERY>"
