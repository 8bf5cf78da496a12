"""Pieces of XML feeds."""

from collections.abc import Mapping
from xml.sax.saxutils import quoteattr

from shopcrawl.shop.formats.texts import clean, escaped

FEED_START = b'<?xml version="1.0" encoding="UTF-8"?>\n<SHOP>\n'
FEED_END = b"</SHOP>\n"


def shop_item(lines: list[str]) -> bytes:
    return ("  <SHOPITEM>\n    " + "\n    ".join(lines) + "\n  </SHOPITEM>\n").encode()


def element(tag: str, text: str) -> str:
    return f"<{tag}>{escaped(text)}</{tag}>"


def with_attributes(tag: str, attributes: Mapping[str, str], markup: str) -> str:
    """An element around content that is escaped already."""
    pairs = "".join(f" {name}={quoteattr(clean(text))}" for name, text in attributes.items())
    return f"<{tag}{pairs}>{markup}</{tag}>"
