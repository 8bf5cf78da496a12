"""Pieces of XML feeds."""

from shopcrawl.shop.formats.texts import escaped

FEED_START = b'<?xml version="1.0" encoding="UTF-8"?>\n<SHOP>\n'
FEED_END = b"</SHOP>\n"


def shop_item(lines: list[str]) -> bytes:
    return ("  <SHOPITEM>\n    " + "\n    ".join(lines) + "\n  </SHOPITEM>\n").encode()


def element(tag: str, text: str) -> str:
    return f"<{tag}>{escaped(text)}</{tag}>"
