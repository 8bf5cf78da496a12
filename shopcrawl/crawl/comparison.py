"""Whether a download is still the page that is stored for its address. No wording of an error page is known here."""

import re
from collections.abc import Mapping
from enum import IntEnum
from urllib.parse import unquote, urlsplit

from shopcrawl.base.locales import fold
from shopcrawl.extraction.catalog import BUILT_IN
from shopcrawl.extraction.findings import ANSWERED, Kind
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.links import links
from shopcrawl.extraction.products.specs import find_rows
from shopcrawl.extraction.reading import Reading
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.events import events_of
from shopcrawl.extraction.sites.steps import read_values
from shopcrawl.store.crawls.known import KnownPage
from shopcrawl.store.crawls.yields import Printed

_CODES = ("sku", "gtin")
_ON_ANY_TEASER = ("price", "availability", "image")
_ENDING = re.compile("</(?:body|html)", re.IGNORECASE)
_SEVERAL = 3


class Change(IntEnum):
    """From the mildest to the worst."""

    NONE = 0
    """The same product or page, with all that it had. Its values may be new."""
    POORER = 1
    """The same product with fewer values, as after a redesign."""
    REPLACED = 2
    """A whole product under another name."""
    LOST = 3


def keeps_values(printed: Printed, new: Reading) -> bool:
    """A quick test that parses nothing: the product has its name and all its values, or has got lost ones back."""
    texts = _texts(new)
    regained = any(texts.get(key) == text for key, text in printed.missing.items() if key not in _ON_ANY_TEASER)
    return new.kind is Kind.PRODUCT and (regained or _is_intact(printed.present, texts))


def product_change(site: Site, stored: KnownPage, new: Reading, matched: str | None) -> Change:
    """The stored page is read again, so that a change of the rules does not pass for one of the site."""
    old = read_values(site, site.page(stored.html, stored.url), matched)
    if old.kind is not Kind.PRODUCT:
        return page_change(site, stored, new, had_events=False)
    before, after, is_product = _texts(old), _texts(new), new.kind is Kind.PRODUCT
    if is_product and _is_intact(before, after):
        return Change.NONE
    if is_product and _is_same_family(old, new):
        # The name and the codes follow the variant that is shown.
        is_whole = before.keys() <= set(after).union(*(item.values for item in new.items))
        return Change.NONE if is_whole else Change.POORER
    if (is_product or new.url == stored.url) and _names_it(old, new) and _says_more_than_name(old, new):
        return Change.LOST if _is_remnant(old, new) else Change.POORER
    whole = is_product and before.keys() <= after.keys() and after.keys() - {"name"}
    return Change.REPLACED if whole else Change.LOST


def page_change(site: Site, stored: KnownPage, new: Reading, *, had_events: bool) -> Change:
    """For a listing, a programme or any other page that is no product."""
    old = site.page(stored.html, stored.url)
    heading = _words(_heading(new.page))
    if had_events:
        # A programme's heading may name the month.
        named = _share(_words(_headline(old) or old.title), heading) >= 0.5
        kept = named and bool(new.page.once(events_of, new.kind, new.changed_at))
    else:
        named = all(_share(_words(text), heading) > 0.5 for text in (_headline(old), old.title))
        lists = stored.kind is not Kind.LISTING or new.kind is Kind.LISTING
        kept = named and lists and 2 * len(new.page.once(links)) >= len(links(old))
    return Change.NONE if kept else Change.LOST


def name_of(reading: Reading) -> str:
    """What the page calls itself. Pages of an outage share it, unless it changes with every download."""
    name = _texts(reading).get("name") or _headline(reading.page) or reading.page.title
    return " ".join(re.findall(r"\w+", fold(_without_address(name, reading.page))))


def _is_intact(before: Mapping[str, str], after: Mapping[str, str]) -> bool:
    return bool(before) and before.keys() <= after.keys() and before.get("name") == after.get("name")


def _is_same_family(old: Reading, new: Reading) -> bool:
    """Whether one of them lists variants or models, and both are of one product or series."""
    before, after = ({item.parent for item in each.items} or {_texts(each).get("name")} for each in (old, new))
    return bool(old.items or new.items) and bool(before & after - {None})


def _names_it(old: Reading, new: Reading) -> bool:
    """In its heading or by its code. The body of an error page may name any product, in a menu or a teaser."""
    before, after = _texts(old), _texts(new)
    if new.kind is Kind.PRODUCT and any(key in before and before[key] == after.get(key) for key in _CODES):
        return True
    return _words(name_of(old)) <= _words(_heading(new.page))


def _says_more_than_name(old: Reading, new: Reading) -> bool:
    """A script that fails halfway has printed the heading too."""
    details = [text for key, text in _texts(old).items() if key != "name"]
    rows = new.page.once(find_rows)
    if rows or _texts(new).keys() - {"name"}:
        return True
    if not details:
        return new.kind is Kind.PRODUCT
    body = _without_address(new.page.visible.text, new.page)
    return any(text in body for text in details if text not in _heading(new.page))


def _is_remnant(old: Reading, new: Reading) -> bool:
    """Whether the page breaks off, or has lost all its parameters, with nothing in their place.

    A redesign still prints the values, or has rows under new labels.
    """
    before, after = _texts(old), _texts(new)
    lost, parameters = before.keys() - after.keys(), before.keys() - BUILT_IN.keys()
    is_cut_off = bool(_ENDING.search(old.page.html)) and not _ENDING.search(new.page.html)
    is_emptied = len(parameters) >= _SEVERAL and parameters <= lost
    # An error may pass for a row or two: "Fatal error: out of memory".
    if not (is_cut_off or is_emptied) or len(_labels(new.page) - _labels(old.page)) >= _SEVERAL:
        return False
    return 2 * sum(before[key] in new.page.visible.text for key in lost) < len(lost)


def _labels(page: Page) -> set[str]:
    return {row.label for row in page.once(find_rows)}


def _texts(reading: Reading) -> dict[str, str]:
    return {key: found[0].text for key, found in reading.values.items() if found[0].relevance >= ANSWERED}


def _headline(page: Page) -> str:
    return page.visible.of(page.headline) if page.headline else ""


def _heading(page: Page) -> str:
    return _without_address(f"{page.title} {_headline(page)}", page)


def _without_address(text: str, page: Page) -> str:
    """An error page may print the address that was asked for, which often spells the product's name."""
    parts = urlsplit(page.url)
    path = f"{parts.path}?{parts.query}" if parts.query else parts.path
    for printed in (page.url, path, unquote(path), parts.path):
        text = text.replace(printed, " ")
    return text


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", fold(text)))


def _share(words: set[str], among: set[str]) -> float:
    return len(words & among) / len(words) if words else 1
