"""What holds for the products of every format: usable codes, true EANs and addresses, and no code twice."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from shopcrawl.base.errors import InputError
from shopcrawl.extraction.page.address import typed_url
from shopcrawl.extraction.values import is_placeholder, valid_gtin
from shopcrawl.shop.formats.importing.cells import AS_TEXT
from shopcrawl.shop.formats.product import Attribute, ShopProduct, Warn

MAX_PRODUCTS = 1_000_000
MAX_CODE_CHARS = 255
MAX_ATTRIBUTES = 1000
MAX_NAME_CHARS = 255
_ROUNDED = re.compile(r"[0-9](?:[.,][0-9]+)?E\+[0-9]{2,3}", re.IGNORECASE)
_NUMBER_FORMAT = re.compile(r"^'|[.,]00?$|[.,](?=[0-9]{3}(?![0-9E]))", re.IGNORECASE)
_BARE_ADDRESS = re.compile(r"[\w-]+(?:\.[\w-]+)*\.[^\W\d_]{2,}(?:[/:?].*)?")


def checked(products: Iterable[ShopProduct], warn: Warn) -> Iterator[ShopProduct]:
    seen: dict[str, tuple[str | None, int]] = {}
    for product in products:
        _check_limits(product)
        content = _content(product)
        if earlier := seen.get(product.code):
            if earlier[1] != content:
                raise InputError(f"{product.place}: {earlier[0]} has the code '{product.code}' too, with other data")
            warn(f"{product.place}: skipped, since it repeats {earlier[0]}")
            continue
        if len(seen) == MAX_PRODUCTS:
            raise InputError(f"the file has more than {MAX_PRODUCTS:,} products; split it")
        seen[product.code] = product.place, content
        yield replace(product, gtin=_gtin(product, warn), mpn=_mpn(product, warn), urls=_urls(product, warn))
    if not seen:
        raise InputError("the file has no products")


def merged(attributes: list[Attribute]) -> tuple[Attribute, ...]:
    """Those of one name as one, with all their values."""
    by_name: dict[str, Attribute] = {}
    for attribute in attributes:
        first = by_name.setdefault(attribute.name, attribute)
        if first is not attribute and attribute.values != first.values:
            values = tuple(dict.fromkeys(first.values + attribute.values))
            by_name[attribute.name] = replace(first, values=values, numbers=())
    return tuple(by_name.values())


def _check_limits(product: ShopProduct) -> None:
    if _ROUNDED.fullmatch(product.code):
        raise InputError(f"{product.place}: a spreadsheet has rounded the code to {product.code}; {AS_TEXT}")
    if len(product.code) > MAX_CODE_CHARS or "\n" in product.code:
        raise InputError(f"{product.place}: a code is one line of up to {MAX_CODE_CHARS} characters")
    if len(product.attributes) > MAX_ATTRIBUTES:
        raise InputError(f"{product.place}: a product has at most {MAX_ATTRIBUTES} parameters")
    if any(len(attribute.name) > MAX_NAME_CHARS for attribute in product.attributes):
        raise InputError(f"{product.place}: a parameter's name has at most {MAX_NAME_CHARS} characters")


def _content(product: ShopProduct) -> int:
    identity = (product.name, product.gtin, product.brand, product.mpn, product.category, product.urls)
    return hash((identity, *product.fields.items(), *[(each.name, each.values) for each in product.attributes]))


def _gtin(product: ShopProduct, warn: Warn) -> str | None:
    if not product.gtin:
        return None
    text = _NUMBER_FORMAT.sub("", product.gtin)
    # One rounded code in ten has a right check digit.
    if _ROUNDED.fullmatch(text) or re.fullmatch(r"[1-9][0-9]{2,5}0{7,11}", text):
        cause = f"was rounded by a spreadsheet; {AS_TEXT}"
    elif gtin := valid_gtin(text):
        return gtin
    elif len(text) == 11 and (gtin := valid_gtin(f"0{text}")):
        warn(f"{product.place}: the EAN {text} has lost a leading zero, and is read as {gtin}")
        return gtin
    elif is_placeholder(text) or not text.strip("0"):
        return None
    elif re.fullmatch(r"[0-9]{8}|[0-9]{12,14}", text):
        cause = "has a wrong check digit"
    else:
        cause = "is not one number of 8, 12, 13 or 14 digits"
    warn(f"{product.place}: left blank: the EAN {text[:40]} {cause}")
    return None


def _mpn(product: ShopProduct, warn: Warn) -> str | None:
    if product.mpn and _ROUNDED.fullmatch(product.mpn):
        warn(f"{product.place}: left blank: a spreadsheet has rounded the manufacturer's code to {product.mpn}")
        return None
    return product.mpn


def _urls(product: ShopProduct, warn: Warn) -> tuple[str, ...]:
    urls = []
    for text in product.urls:
        if url := _address(text):
            urls.append(url)
        elif not is_placeholder(text):
            warn(f"{product.place}: left out: '{text[:80]}' is no web address")
    own = product.fields.get("url") if urls else None
    return tuple(url for url in dict.fromkeys(urls) if not own or url != _address(own))


def _address(text: str) -> str | None:
    try:
        return typed_url(text) if "://" in text or _BARE_ADDRESS.fullmatch(text) else None
    except ValueError:
        return None
