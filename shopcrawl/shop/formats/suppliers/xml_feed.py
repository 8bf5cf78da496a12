"""A supplier's XML feed in any of the formats, which its root element tells apart."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import Message, message
from shopcrawl.shop.formats.importing.google import google_product
from shopcrawl.shop.formats.importing.xml_file import products_of
from shopcrawl.shop.formats.items import FeedReader, Node
from shopcrawl.shop.formats.product import ShopProduct, Warn
from shopcrawl.shop.formats.suppliers import bmecat

ITEMS = {"SHOP": ("SHOPITEM",), "RSS": ("ITEM",), "FEED": ("ENTRY",), "BMECAT": (*bmecat.ARTICLES, *bmecat.OTHER_PARTS)}
"""By the root element."""
WEB_PAGE = message("supplier.web_page", "this is a web page and no feed; it may be an error page or ask for a login")


class _SupplierReader(FeedReader):
    items = ITEMS

    def unknown_root(self, name: str) -> Message:
        return message(
            "supplier.root",
            "the root is <{name}>, so this is no Heureka, Zboží.cz, Shoptet, Google Merchant or BMEcat feed",
            name=name[:40],
        )

    def check_doctype(self, name: str, *, has_dtd: bool) -> None:
        """BMEcat files name a DTD. It is not fetched, and entities are refused all the same."""
        if name.upper() != "BMECAT":
            super().check_doctype(name, has_dtd=has_dtd)


def read_xml_feed(path: Path, warn: Warn) -> Iterator[ShopProduct]:
    """A product's code is empty where the feed gives none."""
    with path.open("rb") as file:
        head = file.read(1000).lower()
    if b"<html" in head.partition(b"<shop")[0] or b"<!doctype html" in head.partition(b"<shop")[0]:
        raise InputError(WEB_PAGE)
    reader = _SupplierReader(path)
    for item in reader:
        if reader.root == "SHOP":
            yield from (_stated(product, node) for node, product in products_of(item, warn))
        elif reader.root != "BMECAT":
            yield google_product(item)
        elif reader.around & bmecat.UPDATES:
            cause = message("supplier.update", "this BMEcat file holds only changes; ask for the whole catalogue")
            raise InputError(cause)
        elif item.tag in bmecat.ARTICLES:
            yield bmecat.bmecat_product(item)


def _stated(product: ShopProduct, node: Node) -> ShopProduct:
    """Shoptet's AVAILABILITY_IN_STOCK is the text to show while there is stock, and does not say that there is any."""
    return replace(product, fields=product.fields | {"availability": node.text("AVAILABILITY") or ""})
