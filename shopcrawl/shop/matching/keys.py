"""Spellings under which a page and a product find each other."""

import re
from collections.abc import Iterator
from hashlib import blake2b
from urllib.parse import unquote

from shopcrawl.base.locales import fold
from shopcrawl.extraction.names import name_of
from shopcrawl.shop.matching.names import pairs_of
from shopcrawl.store.shop.matches import Sheet
from shopcrawl.store.shop.products import Product

_SCHEME = re.compile(r"\Ahttps?://(?:www\.)?")
# Punctuation between digits tells 1.5 from 15, and 12-3 from 1-23.
_DECORATION = re.compile(r"(?<![0-9])[^\w+]+|[^\w+]+(?![0-9])|_| ")


def plain_url(url: str) -> str:
    """Shops keep addresses from before a site moved to https or dropped its www."""
    path, mark, query = unquote(_SCHEME.sub("", url)).partition("?")
    return path.rstrip("/") + mark + query


def plain_gtin(gtin: str | None) -> str:
    """A UPC and its EAN differ by a leading zero."""
    return (gtin or "").lstrip("0")


def plain_code(code: str | None) -> str:
    """Also for a brand."""
    return re.sub(r"[^\w+]+", "-", _DECORATION.sub("", fold(code or "")))


def key_of(kind: str, spelling: str) -> str:
    return blake2b(f"{kind} {spelling}".encode(errors="replace"), digest_size=10).hexdigest()


def product_keys(product: Product) -> set[str]:
    exact = [("gtin", plain_gtin(product.gtin)), ("code", plain_code(product.mpn))]
    exact += [("url", plain_url(url)) for url in product.urls]
    return {key_of(kind, spelling) for kind, spelling in exact if spelling} | name_keys(product.name)


def name_keys(name: str | None) -> set[str]:
    return {key_of("name", pair) for pair in pairs_of(name_of(name))}


def sheet_keys(sheet: Sheet) -> Iterator[tuple[str, str]]:
    """Each exact key with where on the page it is from."""
    yield key_of("url", plain_url(sheet.url)), "url"
    for url, redirects in sheet.aliases:
        yield key_of("url", plain_url(url)), "redirect" if redirects else "url"
    known = sheet.doubtful | sheet.sure
    if gtin := plain_gtin(known.get("gtin")):
        yield key_of("gtin", gtin), "gtin"
    for field in ("mpn", "sku"):
        if code := plain_code(known.get(field)):
            yield key_of("code", code), field
