"""Keys: normalised addresses and codes. A page and a product that share one may match."""

import re
from collections.abc import Iterator
from hashlib import blake2b
from urllib.parse import unquote

from shopcrawl.base.locales import fold
from shopcrawl.store.shop.matches import PageIdentity
from shopcrawl.store.shop.products import Product

_SCHEME = re.compile(r"\Ahttps?://(?:www\.)?")
# Punctuation between digits tells 1.5 from 15, and 12-3 from 1-23.
_DECORATION = re.compile(r"(?<![0-9])[^\w+]+|[^\w+]+(?![0-9])|_| ")


def plain_url(url: str) -> str:
    """Without the scheme: shops keep addresses from before a site moved to https or dropped its www."""
    path, mark, query = unquote(_SCHEME.sub("", url)).partition("?")
    return path.rstrip("/") + mark + query


def plain_gtin(gtin: str | None) -> str:
    """Without leading zeros, by which a UPC and its EAN differ."""
    return (gtin or "").lstrip("0")


def plain_code(code: str | None) -> str:
    """A code or a brand without case, diacritics and punctuation."""
    return re.sub(r"[^\w+]+", "-", _DECORATION.sub("", fold(code or "")))


def key_of(kind: str, spelling: str) -> str:
    return blake2b(f"{kind} {spelling}".encode(errors="replace"), digest_size=10).hexdigest()


def product_keys(product: Product) -> set[str]:
    exact = [("gtin", plain_gtin(product.gtin)), ("code", plain_code(product.mpn))]
    exact += [("url", plain_url(url)) for url in product.urls]
    return {key_of(kind, spelling) for kind, spelling in exact if spelling}


def page_keys(page: PageIdentity) -> Iterator[tuple[str, str]]:
    """The page's keys other than its name's, each with its field: `url`, `redirect`, `gtin`, `mpn` or `sku`."""
    if not page.item:
        yield key_of("url", plain_url(page.url)), "url"
    for url, redirects in page.aliases:
        yield key_of("url", plain_url(url)), "redirect" if redirects else "url"
    known = page.doubtful | page.sure
    if gtin := plain_gtin(known.get("gtin")):
        yield key_of("gtin", gtin), "gtin"
    for field in ("mpn", "sku"):
        if code := plain_code(known.get(field)):
            yield key_of("code", code), field
