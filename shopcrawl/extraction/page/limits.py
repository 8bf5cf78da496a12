"""Refuses, before it is parsed, a page on which the parser would spend minutes or gigabytes."""

import re

from lxml import etree

from shopcrawl.base.messages import message
from shopcrawl.extraction.page.text import MAX_DEPTH, TOO_DEEP, PageError

MAX_CHARS = 10 * 2**20
MAX_TAGS = 400_000
_FEW_TAGS = 4_000  # Half of them left open, and repeated in the other half, are still within the limit.
_HARMLESS_TAGS = 12_000
_FORMATTING = "(?=[bcefistu])(?:b|big|code|em|font|i|s|small|strike|strong|tt|u)"
_OPENING = re.compile(rf"<({_FORMATTING}\b[^<>]{{0,200}})>", re.IGNORECASE | re.ASCII)
_CLOSING = re.compile(rf"</{_FORMATTING}\b[^<>]{{0,200}}>", re.IGNORECASE | re.ASCII)


def check_limits(html: str) -> None:
    if len(html) > MAX_CHARS:
        raise PageError(message("page.too_large", "larger than {size} MB", size=MAX_CHARS // 2**20))
    tags = html.count("<")
    if tags > MAX_TAGS or (tags > _FEW_TAGS and _leaves_open(html, 10 * MAX_TAGS // tags)):
        raise PageError(message("page.too_many_tags", "the page has more than {most} tags", most=MAX_TAGS))
    # The HTML standard's parser takes time with the square of the depth; libxml2's does not.
    if tags > _HARMLESS_TAGS:
        etree.HTMLParser(target=_Depth(), huge_tree=True).feed(html)  # type: ignore[arg-type]


def _leaves_open(html: str, most: int) -> bool:
    """Whether more distinct formatting tags than this are never closed. The parser repeats each in every paragraph."""
    opened = _OPENING.findall(html)
    return len(set(opened)) > most and len(opened) - len(_CLOSING.findall(html)) > most


class _Depth:
    depth = 0

    def start(self, _tag: object, _attributes: object) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise PageError(TOO_DEEP)

    def end(self, _: object) -> None:
        self.depth -= 1

    def close(self) -> None:
        pass
