"""What holds for the products of every format: usable codes, true EANs and addresses, and no code twice."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.page.address import typed_url
from shopcrawl.extraction.values import is_placeholder, valid_gtin
from shopcrawl.shop.formats.notices import grouped, left_blank, placed, retype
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
        if fault := fault_of(product):
            raise InputError(placed(product.place, fault))
        content = _content(product)
        if earlier := seen.get(product.code):
            if earlier[1] != content:
                cause = message(
                    "import.code_twice",
                    "{other} has the code '{code}' too, with other data",
                    other=earlier[0],
                    code=product.code,
                )
                raise InputError(placed(product.place, cause))
            warn(
                placed(product.place, message("import.repeated", "skipped, since it repeats {other}", other=earlier[0]))
            )
            continue
        if len(seen) == MAX_PRODUCTS:
            raise InputError(
                message(
                    "import.too_many_products",
                    "the file has more than {limit} products; split it",
                    limit=grouped(MAX_PRODUCTS),
                )
            )
        seen[product.code] = product.place, content
        yield replace(with_true_codes(product, warn), urls=_urls(product, warn))
    if not seen:
        raise InputError(message("import.no_products", "the file has no products"))


def with_true_codes(product: ShopProduct, warn: Warn) -> ShopProduct:
    """Without an EAN or a manufacturer's code that is invalid, or that a spreadsheet has rounded."""
    return replace(product, gtin=_gtin(product, warn), mpn=_mpn(product, warn))


def merged(attributes: list[Attribute]) -> tuple[Attribute, ...]:
    """Joins the attributes that share a name into one, with all their values."""
    by_name: dict[str, Attribute] = {}
    for attribute in attributes:
        first = by_name.setdefault(attribute.name, attribute)
        if first is not attribute and attribute.values != first.values:
            values = tuple(dict.fromkeys(first.values + attribute.values))
            by_name[attribute.name] = replace(first, values=values, numbers=())
    return tuple(by_name.values())


def fault_of(product: ShopProduct) -> Message | None:
    if _ROUNDED.fullmatch(product.code):
        return retype(message("import.rounded_code", "a spreadsheet has rounded the code to {code}", code=product.code))
    if len(product.code) > MAX_CODE_CHARS or "\n" in product.code:
        return message("import.long_code", "a code is one line of up to {limit} characters", limit=MAX_CODE_CHARS)
    if len(product.attributes) > MAX_ATTRIBUTES:
        return message("import.too_many_parameters", "a product has at most {limit} parameters", limit=MAX_ATTRIBUTES)
    if any(len(attribute.name) > MAX_NAME_CHARS for attribute in product.attributes):
        return message("import.long_name", "a parameter's name has at most {limit} characters", limit=MAX_NAME_CHARS)
    return None


def _content(product: ShopProduct) -> int:
    identity = (product.name, product.gtin, product.brand, product.mpn, product.category, product.urls)
    return hash((identity, *product.fields.items(), *[(each.name, each.values) for each in product.attributes]))


def _gtin(product: ShopProduct, warn: Warn) -> str | None:
    if not product.gtin:
        return None
    text = _NUMBER_FORMAT.sub("", product.gtin)
    # One rounded code in ten has a right check digit.
    if _ROUNDED.fullmatch(text) or re.fullmatch(r"[1-9][0-9]{2,5}0{7,11}", text):
        cause = retype(message("import.ean_rounded", "the EAN {ean} was rounded by a spreadsheet", ean=text[:40]))
    elif gtin := valid_gtin(text):
        return gtin
    elif len(text) == 11 and (gtin := valid_gtin(f"0{text}")):
        cause = message(
            "import.ean_zero", "the EAN {ean} has lost a leading zero, and is read as {read}", ean=text, read=gtin
        )
        warn(placed(product.place, cause))
        return gtin
    elif is_placeholder(text) or not text.strip("0"):
        return None
    elif re.fullmatch(r"[0-9]{8}|[0-9]{12,14}", text):
        cause = message("import.ean_check_digit", "the EAN {ean} has a wrong check digit", ean=text)
    else:
        cause = message("import.ean_length", "the EAN {ean} is not one number of 8, 12, 13 or 14 digits", ean=text[:40])
    warn(left_blank(product.place, cause))
    return None


def _mpn(product: ShopProduct, warn: Warn) -> str | None:
    if product.mpn and _ROUNDED.fullmatch(product.mpn):
        cause = message(
            "import.rounded_mpn", "a spreadsheet has rounded the manufacturer's code to {code}", code=product.mpn
        )
        warn(left_blank(product.place, cause))
        return None
    return product.mpn


def _urls(product: ShopProduct, warn: Warn) -> tuple[str, ...]:
    urls = []
    for text in product.urls:
        if url := _address(text):
            urls.append(url)
        elif not is_placeholder(text):
            cause = message("import.no_address", "left out: '{text}' is no web address", text=text[:80])
            warn(placed(product.place, cause))
    own = product.fields.get("url") if urls else None
    return tuple(url for url in dict.fromkeys(urls) if not own or url != _address(own))


def _address(text: str) -> str | None:
    try:
        return typed_url(text) if "://" in text or _BARE_ADDRESS.fullmatch(text) else None
    except ValueError:
        return None
