"""Pieces of XML feeds."""

from shopcrawl.feeds.texts import escaped

FEED_START = b'<?xml version="1.0" encoding="UTF-8"?>\n<SHOP>\n'
FEED_END = b"</SHOP>\n"


def element(tag: str, text: str) -> str:
    return f"<{tag}>{escaped(text)}</{tag}>"
