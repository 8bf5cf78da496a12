"""The shop's own XML feed in any of the formats, which its root element tells apart."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import Message, message
from shopcrawl.shop.formats.comparers import HEUREKA, ZBOZI
from shopcrawl.shop.formats.importing.cells import no_code
from shopcrawl.shop.formats.importing.google import own_google_product
from shopcrawl.shop.formats.importing.offers import offer_fields
from shopcrawl.shop.formats.importing.shoptet_offer import NO_VAT, lacks_vat, offer_parts, with_offer
from shopcrawl.shop.formats.importing.unread import Unread
from shopcrawl.shop.formats.importing.upgates import upgates_products
from shopcrawl.shop.formats.importing.xml_file import products_of
from shopcrawl.shop.formats.items import FeedReader, Node, is_shoptet
from shopcrawl.shop.formats.notices import placed
from shopcrawl.shop.formats.product import ShopProduct, Warn


class _OwnReader(FeedReader):
    items: ClassVar = {"SHOP": ("SHOPITEM",), "RSS": ("ITEM",), "FEED": ("ENTRY",), "PRODUCTS": ("PRODUCT",)}

    def unknown_root(self, name: str) -> Message:
        return message(
            "import.root",
            "the root is <{name}>, so this is no Heureka, Zboží.cz, Shoptet, Upgates or Google Merchant feed",
            name=name[:40],
        )


class _Feed:
    def __init__(self, path: Path, warn: Warn) -> None:
        self._reader, self._warn, self._has_warned = _OwnReader(path), warn, False

    def __iter__(self) -> Iterator[ShopProduct]:
        unread = Unread()
        for item in self._reader:
            platform, products = self._read(item)
            for product in products:
                if not product.code:
                    raise InputError(placed(product.place, self._no_code(item)))
                yield product
            unread.note(item, platform)
        if self._reader.root in ("SHOP", "PRODUCTS"):
            unread.note_outside(self._reader.around - {self._reader.root})
        unread.report(self._warn)

    def _read(self, item: Node) -> tuple[str, list[ShopProduct]]:
        if self._reader.root == "PRODUCTS":
            return "Upgates", list(upgates_products(item))
        if self._reader.root != "SHOP":
            return "Google", [own_google_product(item)]
        found = list(products_of(item, self._warn))
        if is_shoptet(item):
            return "Shoptet", [self._with_shoptet_offer(product, offer_parts(node, item)) for node, product in found]
        comparer = ZBOZI if any("zbozi.cz/ns/offer" in each for each in self._reader.namespaces) else HEUREKA
        return comparer.name, [replace(each, fields=each.fields | offer_fields(item, comparer)) for _, each in found]

    def _with_shoptet_offer(self, product: ShopProduct, parts: dict[str, str]) -> ShopProduct:
        if lacks_vat(parts) and not self._has_warned:
            self._has_warned = True
            self._warn(placed(product.place, NO_VAT))
        return replace(product, fields=with_offer(product.fields | parts)) if parts else product

    def _no_code(self, item: Node) -> Message:
        if self._reader.root == "SHOP":
            tag = "VARIANT" if item.all("VARIANTS") else item.tag
            return message("import.item_without_code", "this {tag} has no code in ITEM_ID or CODE", tag=tag)
        return no_code("CODE" if self._reader.root == "PRODUCTS" else "g:id")


def read_xml(path: Path, warn: Warn) -> Iterator[ShopProduct]:
    return iter(_Feed(path, warn))
