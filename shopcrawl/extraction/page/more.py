"""Finds where a list goes on when only a script would follow it: "load more" buttons and endless scrolling."""

import re
from collections.abc import Iterator
from itertools import islice
from urllib.parse import parse_qsl, urlsplit

from lxml import etree

from shopcrawl.base.locales import fold, folded_words
from shopcrawl.base.memory import remembered
from shopcrawl.extraction.page.address import joined_url
from shopcrawl.extraction.page.page import Page
from shopcrawl.extraction.page.text import attributes_of

_DATA_ATTRIBUTE = re.compile(r"data-[\w-]{1,40}")
_OTHER_ATTRIBUTES = ("hx-get", "onclick")
_MAY_HOLD_ADDRESS = re.compile(r"href|ur[li]|link|next|more|load|ajax|get$|path|endpoint|action|page$")
_ADDRESS = re.compile(r"(?:https?://|\.{0,2}/|\?|[\w.-]+[/?]|[\w-]+\.(?:html?|php|aspx?)$)[^\s{}<>\"]*")
_QUOTED = re.compile(r"""['"]([^'"]+)['"]""")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
_NAMING = ("class", "id", "rel", "title", "aria-label", "value", "data-role", "data-action", "data-testid")
_LONGEST_CAPTION = 60
_LONGEST_NAMING = 1_000


def more_hrefs(page: Page) -> Iterator[str]:
    """A button's address may also buy or delete, so it is taken only with a sign that it continues a list."""
    # Searching the source is several times as fast as asking each element, and most pages have none of these.
    names = {name.lower() for name in set(_DATA_ATTRIBUTE.findall(page.html)) if _MAY_HOLD_ADDRESS.search(name.lower())}
    names.update(name for name in _OTHER_ATTRIBUTES if name in page.html)
    holders = [each for each in page.root.iter(etree.Element) if not names.isdisjoint(each.keys())] if names else []
    for element in holders:
        for name, value in attributes_of(element):
            href = name in names and (_address_called(value) if name == "onclick" else _address(value.strip()))
            if href and (_says_more(name) or _offers_more(element) or _is_further_page(href, page.url)):
                yield href


def _address(text: str) -> str | None:
    return text if _ADDRESS.fullmatch(text) else None


@remembered
def _address_called(script: str) -> str | None:
    return next(filter(_ADDRESS.fullmatch, _QUOTED.findall(script)), None)


def _offers_more(element: etree._Element) -> bool:
    if any(_says_more(value[:_LONGEST_NAMING]) for name, value in attributes_of(element) if name in _NAMING):
        return True
    caption = " ".join(" ".join(map(str, islice(element.itertext(), _LONGEST_CAPTION))).split())
    return len(caption) <= _LONGEST_CAPTION and _says_more(fold(caption))


@remembered
def _says_more(text: str) -> bool:
    words = _WORD.findall(text if text.isascii() else fold(text))
    return not folded_words("addresses", "more").isdisjoint(map(str.lower, words))


def _is_further_page(href: str, own_url: str) -> bool:
    """Whether it is the page's own address with only a page number or an offset changed."""
    url = joined_url(own_url, href)
    return url is not None and url != own_url and without_position(url) == without_position(own_url)


@remembered
def without_position(url: str) -> tuple[str, frozenset[tuple[str, str]]]:
    parts, paging = urlsplit(url), folded_words("addresses", "paging")
    path = re.sub(rf"\b(?:{'|'.join(paging)})[-/_]?\d+", "", parts.path).rstrip("/")
    positions = paging | folded_words("addresses", "offsets")
    return path, frozenset(pair for pair in parse_qsl(parts.query) if fold(pair[0]) not in positions)
