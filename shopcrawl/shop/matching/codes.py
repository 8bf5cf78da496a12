"""A manufacturer's code in a page's snapshot, for pages that yielded no `mpn` of their own."""

import re
from functools import cache

from shopcrawl.base.errors import InputError
from shopcrawl.base.locales import LANGUAGES, words
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.address import host_of
from shopcrawl.extraction.products.declared import Declared
from shopcrawl.extraction.products.labels.spelling import spelling_of
from shopcrawl.extraction.products.specs import find_rows
from shopcrawl.extraction.sites.entries import EntryPage
from shopcrawl.extraction.sites.feed import is_feed
from shopcrawl.extraction.values import is_placeholder
from shopcrawl.shop.matching.keys import plain_code
from shopcrawl.store.columns import storable_text

_LONGEST = 40


def code_in(html: str, url: str) -> str | None:
    """None where the page gives no such code, or several."""
    if is_feed(host_of(url)):
        code = EntryPage(html, url).field("mpn")
        return code if code and len(code) <= _LONGEST and not is_placeholder(code) else None
    lowered = html.lower()
    if not any(label in lowered for label in _labels()):
        return None
    try:
        page = Page(html, url)
        codes = [row.value for row in page.once(find_rows) if spelling_of(row.label).key in _label_keys()]
        # That field also takes a product's id, so the code must stand as an mpn too.
        codes += [code for code in page.once(Declared).agreed("other_code") if _is_mpn(code, html)]
    except InputError:
        return None
    distinct = {plain_code(code): code for code in codes if len(code) <= _LONGEST and not is_placeholder(code)}
    return storable_text(next(iter(distinct.values()))) if len(distinct) == 1 else None


def _is_mpn(code: str, html: str) -> bool:
    spelling = re.escape(code).replace("/", r"\\?/")
    return bool(re.search(rf"""\bmpn["']?(?:\s+content=|\s*:|[^<>]{{0,80}}>)\s*["']?{spelling}""", html))


@cache
def _labels() -> frozenset[str]:
    return frozenset(label.lower() for language in LANGUAGES for label in words(language, "shop").get("mpn", ()))


@cache
def _label_keys() -> frozenset[str]:
    return frozenset(spelling_of(label).key for label in _labels())
