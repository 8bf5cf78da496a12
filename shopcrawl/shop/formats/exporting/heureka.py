"""The feeds of Heureka and Zboží.cz: the offer as it was imported, with the parameters."""

import re
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal
from functools import partial
from typing import BinaryIO

from shopcrawl.base.messages import message
from shopcrawl.shop.formats.comparers import COMMON_TAGS, HEUREKA, ZBOZI, Comparer, Element
from shopcrawl.shop.formats.exporting.deliveries import deliveries
from shopcrawl.shop.formats.exporting.markup import FEED_END, FEED_START, element, shop_item, with_attributes
from shopcrawl.shop.formats.exporting.offer_rules import PRICE, check_offer
from shopcrawl.shop.formats.exporting.output import Job, Notes
from shopcrawl.shop.formats.own_prices import read_own_price
from shopcrawl.shop.formats.product import DELIVERY_DATE, ShopProduct
from shopcrawl.shop.formats.texts import escaped, printed

_CZECH_DATE = re.compile(r"([0-9]{1,2})\. ?([0-9]{1,2})\. ?([0-9]{4})")
_UNCLEAR_PRICE = message("export.unclear_price", "the price is not one clear number, so it is left out")
_LONG_EAN = message("export.heureka_ean", "Heureka takes only an EAN of 13 digits, so one of 14 is left out")


def _write(comparer: Comparer, other: Comparer, file: BinaryIO, job: Job) -> None:
    root = f'<SHOP xmlns="{comparer.namespace}">' if comparer.namespace else "<SHOP>"
    file.write(FEED_START.replace(b"<SHOP>", root.encode()))
    for product in job.products():
        texts, rest = _texts(product, comparer, job.notes), list(_rest(product, comparer, other, job.notes))
        if {"BRAND", "MANUFACTURER"} <= {each.tag for each in rest}:
            del texts["MANUFACTURER"]
        ways = deliveries(product, comparer, other, job.notes)
        check_offer(product, texts | {"DELIVERY": "".join(ways)}, comparer, job.notes)
        lines = [element(tag, text) for tag, text in texts.items() if text] + list(map(_markup, rest)) + ways
        lines += [
            f"<PARAM><PARAM_NAME>{escaped(attribute.name)}</PARAM_NAME><VAL>{text}</VAL></PARAM>"
            for attribute in product.attributes
            for value in attribute.values
            if (text := escaped(value))
        ]
        file.write(shop_item(lines))
    file.write(FEED_END)


write_heureka = partial(_write, HEUREKA, ZBOZI)
write_zbozi = partial(_write, ZBOZI, HEUREKA)


def _texts(product: ShopProduct, comparer: Comparer, notes: Notes) -> dict[str, str | None]:
    fields = product.fields
    return {
        "ITEM_ID": product.code,
        "PRODUCTNAME": product.name,
        "DESCRIPTION": fields.get("description"),
        "URL": fields.get("url"),
        "IMGURL": fields.get("image", "").partition(", ")[0],
        "PRICE_VAT": _price(product, notes),
        "MANUFACTURER": product.brand,
        "CATEGORYTEXT": product.category,
        "EAN": _ean_13(product, notes) if comparer is HEUREKA else product.gtin,
        "PRODUCTNO": product.mpn,
        "ITEMGROUP_ID": fields.get("heureka.group"),
        "DELIVERY_DATE": _delivery_date(fields.get(DELIVERY_DATE, "")),
    }


def _ean_13(product: ShopProduct, notes: Notes) -> str | None:
    """Leading zeros do not change a GTIN."""
    gtin = (product.gtin or "").lstrip("0")
    if len(gtin) > 13:
        notes.add(_LONG_EAN, product.code)
    return gtin.zfill(13) if 0 < len(gtin) <= 13 else None


def _price(product: ShopProduct, notes: Notes) -> str | None:
    text = product.fields.get("price", "")
    if not text or PRICE.fullmatch(text):
        return text
    price = read_own_price(text)
    if price and not price.doubt and price.numbers[0].adjusted() < 15:
        return printed(price.numbers[0].quantize(Decimal("0.01"), ROUND_HALF_UP), ".")
    notes.add(_UNCLEAR_PRICE, product.code)
    return None


def _delivery_date(text: str) -> str:
    """Czech Excel saves an ISO date as 1.2.2027."""
    date = _CZECH_DATE.fullmatch(text)
    return f"{date[3]}-{date[2]:0>2}-{date[1]:0>2}" if date else text


def _rest(product: ShopProduct, comparer: Comparer, other: Comparer, notes: Notes) -> Iterator[Element]:
    """From the comparer's own feed, or else from the other's. A feed with no namespace may have been for either."""
    own = comparer.rest.of(product)
    current = {"BRAND": product.brand, **{key.upper(): product.fields.get(key) for key in ("currency", "availability")}}
    for each in (other.rest.of(product) or ()) if own is None else own:
        if each.tag in COMMON_TAGS or each.tag in comparer.tags:
            text = current.pop(each.tag, None)
            yield each.model_copy(update={"text": text}) if text else each
        else:
            cause = message(
                "export.foreign_element",
                "{platform} has no {tag}, so it is left out",
                platform=comparer.name,
                tag=each.tag,
            )
            notes.add(cause, product.code)


def _markup(kept: Element) -> str:
    return with_attributes(kept.tag, kept.attributes, escaped(kept.text) + "".join(map(_markup, kept.children)))
