"""Google's and Upgates' tables. Their rows become the elements of the platform's XML, and are read as those."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.shop.formats.headers import key, keys
from shopcrawl.shop.formats.importing.cells import Cells, Row, filled_rows, no_code
from shopcrawl.shop.formats.importing.google import own_google_product
from shopcrawl.shop.formats.importing.rows import products_in
from shopcrawl.shop.formats.importing.unread import Unread
from shopcrawl.shop.formats.importing.upgates import upgates_products
from shopcrawl.shop.formats.items import Node
from shopcrawl.shop.formats.notices import at_row, placed
from shopcrawl.shop.formats.product import ShopProduct, Warn
from shopcrawl.shop.formats.texts import clean

_UPGATES_TITLE = re.compile(r'\[([A-Z_]+)(?: ["„“](.*)["“”])?\]')
_DETAIL_PARTS = ("SECTION_NAME", "ATTRIBUTE_NAME", "ATTRIBUTE_VALUE")
_DETAIL_TOKEN = re.compile(r'\s*"((?:[^"]|"")*)"\s*(?=[:,]|$)|((?:\\.|[^:,])+)|([:,])')
_TEXTS = ("TITLE", "URL", "SHORT_DESCRIPTION", "LONG_DESCRIPTION")
_YES = ("1", "true", "ano", "yes")


def own_products(header: list[str], rows: Iterable[Row], warn: Warn) -> Iterator[ShopProduct]:
    """Of any table of the shop's. `rows` may begin with the header."""
    names, below = set(map(key, header)), (row for row in rows if row[1] != header)
    if "[PRODUCT_CODE]" in (titles := list(map(_upgates_title, header))):
        return _read_upgates(titles, below, warn)
    is_google = "id" in names and ("productdetail" in names or {"title", "link", "imagelink"} <= names)
    return _read_google(header, below, warn) if is_google else products_in(header, rows, warn)


def _upgates_title(title: str) -> str:
    return re.sub(r"^\[\w+", lambda tag: tag[0].upper(), title)


def _read_google(header: list[str], rows: Iterable[Row], warn: Warn) -> Iterator[ShopProduct]:
    unread = Unread()
    for number, cells in filled_rows(header, rows, warn):
        item = Node("ITEM", 0, number)
        for title, text in cells:
            tag = "_".join(title.upper().split())
            item.children += _details(text) if tag == "PRODUCT_DETAIL" else [_leaf(tag, text)]
        yield _placed(own_google_product(item), "id")
        unread.note(item, "Google")
    unread.report(warn)


def _details(cell: str) -> Iterator[Node]:
    """`section:name:value`, several with commas between. A part that holds either mark is in quotes."""
    details = [[""]]
    for quoted, plain, mark in _DETAIL_TOKEN.findall(cell):
        if mark == ",":
            details.append([""])
        elif mark:
            details[-1].append("")
        else:
            details[-1][-1] += quoted.replace('""', '"') + re.sub(r"\\([:,])", r"\1", plain)
    if any(len(parts) != len(_DETAIL_PARTS) for parts in details if any(parts)):
        # A bare comma may have cut a value short, so all stays unread.
        yield _leaf("PRODUCT_DETAIL", cell)
        return
    for parts in filter(any, details):
        yield _branch("PRODUCT_DETAIL", *map(_leaf, _DETAIL_PARTS, parts))


def _read_upgates(header: list[str], rows: Iterable[Row], warn: Warn) -> Iterator[ShopProduct]:
    unread, filled = Unread(), filled_rows(header, rows, warn)
    for _, group in groupby(filled, key=lambda row: dict(row[1]).get("[PRODUCT_CODE]")):
        items: list[Node] = []
        for number, cells in group:
            node = _upgates_node(number, cells)
            if node.tag == "PRODUCT":
                items.append(node)
            elif not items:
                cause = message("import.upgates_orphan", "a variant must stand below the row of its product")
                raise InputError(placed(at_row(number), cause))
            else:
                items[-1].children.append(_branch("VARIANTS", node))
        for item in items:
            for product in upgates_products(item):
                yield _placed(product, "[VARIANT_CODE]" if item.text("CODE") else "[PRODUCT_CODE]")
            unread.note(item, "Upgates")
    unread.report(warn)


def _upgates_node(number: int, cells: Cells) -> Node:
    named = dict(cells)
    is_variant = "[VARIANT_CODE]" in named or named.get("[VARIANT_YN]", "").lower() in _YES
    node, texts = Node("VARIANT" if is_variant else "PRODUCT", 0, number), _branch("DESCRIPTION")
    texts.attributes = {"language": named.get("[LANGUAGE]", "cs")}
    node.children.append(_branch("DESCRIPTIONS", texts))
    for title, text in sorted(cells, key=lambda cell: _is_other_price_list(cell[0])):
        parts = _UPGATES_TITLE.fullmatch(title)
        tag, name = parts.groups() if parts else (title, None)
        if tag == ("VARIANT_CODE" if is_variant else "PRODUCT_CODE"):
            node.children.append(_leaf("CODE", text))
        elif tag in _TEXTS and not is_variant:
            texts.children.append(_leaf(tag, text))
        elif tag == "PARAMETER" and name:
            values = (_leaf("VALUE", value) for value in text.split(";"))
            node.children.append(_branch("PARAMETERS", _branch(tag, _leaf("NAME", name), *values)))
        elif tag == "PRICE_WITH_VAT":
            prices = _branch("PRICELISTS", _branch("PRICELIST", _leaf(tag, text)))
            node.children.append(_branch("PRICES", _branch("PRICE", prices)))
        elif tag == "IMAGES":
            node.children.append(_branch(tag, *(_branch("IMAGE", _leaf("URL", url)) for url in text.split(";"))))
        elif tag not in ("PRODUCT_CODE", "VARIANT_YN", "LANGUAGE"):
            node.children.append(_leaf(tag, text))
    return node


def _is_other_price_list(title: str) -> bool:
    return title.startswith("[PRICE_") and not key(title).endswith(tuple(keys("default_price_list")))


def _placed(product: ShopProduct, column: str) -> ShopProduct:
    """In a row, where the XML's reader has put it on a line."""
    number = int(product.place.arguments["number"] or 0) if product.place else 0
    if not product.code:
        raise InputError(placed(at_row(number), no_code(column)))
    return replace(product, place=at_row(number))


def _leaf(tag: str, text: str) -> Node:
    return Node(tag, 0, 0, clean(text))


def _branch(tag: str, *children: Node) -> Node:
    node = Node(tag, 0, 0)
    node.children = list(children)
    return node
