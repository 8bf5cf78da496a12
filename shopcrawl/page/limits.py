"""Refuses, before it is parsed, a page on which the parser would spend minutes or gigabytes."""

import re

from lxml import etree

from shopcrawl.page.text import MAX_DEPTH, PageError

MAX_CHARS = 10 * 2**20
MAX_TAGS = 400_000
_HARMLESS_TAGS = 12_000
_FORMATTING = re.compile(r"<(/?(?:b|big|code|em|font|i|s|small|strike|strong|tt|u)\b[^<>]{0,200})>", re.IGNORECASE)


def check_limits(html: str) -> None:
    if len(html) > MAX_CHARS:
        raise PageError(f"larger than {MAX_CHARS // 2**20} MB")
    tags = html.count("<")
    if tags > MAX_TAGS or _left_open(html) * tags > 10 * MAX_TAGS:
        raise PageError(f"the page has more than {MAX_TAGS} tags")
    # The HTML standard's parser takes time with the square of the depth; libxml2's does not.
    if tags > _HARMLESS_TAGS:
        etree.HTMLParser(target=_Depth(), huge_tree=True).feed(html)  # type: ignore[arg-type]


def _left_open(html: str) -> int:
    """Distinct formatting tags that are never closed. The parser makes each anew in every later paragraph."""
    tags = _FORMATTING.findall(html)
    return min(len(tags) - 2 * sum(tag[0] == "/" for tag in tags), len(set(tags)))


class _Depth:
    depth = 0

    def start(self, _tag: object, _attributes: object) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise PageError(f"the page nests more than {MAX_DEPTH} elements deep")

    def end(self, _: object) -> None:
        self.depth -= 1

    def close(self) -> None:
        pass
