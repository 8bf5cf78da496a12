"""Whether an object in a page's data is about the page's own product."""

import re
from functools import cached_property
from urllib.parse import unquote, urlsplit

from shopcrawl.extraction.names import words_of
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.markup import text_of
from shopcrawl.extraction.products.declared import Declared
from shopcrawl.extraction.products.variants.pickers import chosen_ids
from shopcrawl.extraction.products.variants.records import Record


class Ownership:
    """Get it with `page.once(Ownership)`."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._slug = _last_step(page.url)
        titles = [] if page.headline else [part for title in page.titles for part in re.split(r" [|–—-] ", title)[:1]]
        # The heading may hold more than the name, such as a button's text.
        declared = [text_of(own[0].get("name")) for own in page.once(Declared).own]
        self._names = {words_of(name) for name in (page.name, *titles, *declared)} - {frozenset()}

    def is_named(self, product: Record) -> bool:
        """By its address where it has one, since namesakes abound, and otherwise by its name."""
        if self._slug and self._slug in map(_last_step, product.addresses):
            return True
        if slug := _last_step(product.text("handle slug urlkey url")):
            if slug == self._slug:
                return True
            if not any(map(str.isdigit, self._slug)) or product.text("handle"):
                return False
        return self.has_name(product)

    def are_elsewhere(self, records: list[Record]) -> bool:
        """Whether these are products with pages of their own, such as the other colours, without this one."""
        slugs = {each.text("handle").casefold() for each in records}
        return len(slugs) > 1 and slugs.isdisjoint(("", self._slug))

    def has_name(self, product: Record) -> bool:
        return words_of(product.name) in self._names

    def has_any(self, records: list[Record]) -> bool:
        """Whether the page's markup or its order form names one of these variants."""
        return bool(self._codes) and any(not self._codes.isdisjoint(each.codes) for each in records)

    @cached_property
    def _codes(self) -> set[str]:
        offers = (offer for source in self._page.once(Declared).sources for offer in source)
        codes = {code for offer in offers for code in (offer.sku, offer.offer_sku, offer.gtin)}
        return {code for code in codes | self._page.once(chosen_ids) if len(code) > 4}


def _last_step(url: str) -> str:
    path = urlsplit(url).path if "[" not in url and url.isascii() else url.partition("?")[0]
    return unquote(path).rstrip("/").rpartition("/")[2].removesuffix(".html").casefold()
