"""A page's links, its canonical address and its breadcrumbs."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from urllib.parse import urlsplit

from lxml import etree

from shopcrawl.extraction.page.address import joined_url
from shopcrawl.extraction.page.furniture import BREADCRUMBS
from shopcrawl.extraction.page.more import more_hrefs
from shopcrawl.extraction.page.page import Page
from shopcrawl.extraction.page.text import squeeze

_ARROWS = re.compile(r"\s*[>›»→|]\s*|^/|/$")
_LONGEST_TRAIL = 500
_joined = lru_cache(maxsize=20_000)(joined_url)


def links(page: Page) -> list[str]:
    """Each web address that a link or a "load more" button leads to, once and cleaned."""
    found = page.references
    onward = (link for link in found["link"] if _is(link, "next"))
    hrefs = [link.get("href") for link in (*onward, *found["a"], *found["area"])]
    return list(dict.fromkeys(resolved(page, dict.fromkeys(filter(None, [*hrefs, *more_hrefs(page)])))))


def canonical(page: Page) -> str | None:
    hrefs = [link.get("href") or "" for link in page.references["link"] if _is(link, "canonical")]
    return next(resolved(page, hrefs), None)


def resolved(page: Page, hrefs: Iterable[str]) -> Iterator[str]:
    base = page.once(_base)
    origin = "{}://{}".format(*urlsplit(base)[:2])
    for href in map(str.strip, hrefs):
        # Menus repeat on every page; links that do not depend on the page's path are worked out once.
        if url := _joined(origin if href.startswith(("/", "http://", "https://")) else base, href):
            yield url


def breadcrumbs(page: Page) -> list[str]:
    """The steps of the page's trail, from the home page down."""
    visible = page.visible
    for node in visible.nodes:
        if 0 < node.end - node.start < _LONGEST_TRAIL and BREADCRUMBS.search(repr(node.element.values())):
            starts = visible.runs_within(node.start, node.end)
            runs = (visible.between(*span) for span in zip(starts, [*starts[1:], node.end], strict=True))
            return [step for run in runs for step in map(squeeze, _ARROWS.split(run.strip())) if step]
    return []


def _is(link: etree._Element, relation: str) -> bool:
    return relation in (link.get("rel") or "").lower().split()


def _base(page: Page) -> str:
    base = page.root.find("head/base[@href]")
    return (base is not None and _joined(page.url, base.get("href") or "")) or page.url
