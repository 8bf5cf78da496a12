"""Witnesses that a reader does not see: markup, and the named values in scripts, attributes and forms."""

import html
import math
import re
import string
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.markup import Markup, element_of, text_of
from shopcrawl.extraction.products.declared import Declared
from shopcrawl.extraction.products.identity.witnesses import Witness, key_of
from shopcrawl.extraction.products.tiles import is_foreign

_QUOTE = r"""(?:\\{0,3}["']|&quot;)"""
_KEY_LETTERS = f"{string.ascii_lowercase}{string.digits}_-".encode()
_VALUE = re.compile(
    rf"""(?P<key>[\w-]{{1,50}}+)(?:{_QUOTE}?\]?\s?[:=]\s?|(?:["'][^<>]{{0,80}}?\s(?:value|content)=))"""
    rf"""\[?(?:{_QUOTE}(?P<text>(?:[^"'\\<>&{{}}\n]|&amp;|& ){{1,60}}){_QUOTE}|(?P<number>[0-9]{{2,20}})(?![\w.]))"""
)
_MOST_MENTIONS = 150


def in_markup(page: Page, field: str, source: str = "markup") -> Iterator[Witness]:
    """What the markup of the page's own product gives for a field of `DeclaredOffer`."""
    declared = page.once(Declared)
    for text, kind in declared.stated(field).items():
        yield Witness(text, source, kind)


def in_stray_markup(page: Page, names: tuple[str, ...]) -> Iterator[Witness]:
    """Properties and meta tags that belong to no product."""
    markup = page.once(Markup)
    for name in names:
        if text := markup.meta.get(name):
            yield Witness(text, "stray", name)
        for thing in (markup.loose, *markup.things("Offer")):
            if (element := element_of(thing.get(name))) is not None:
                node = page.visible.node_of(element)
                if not (node and is_foreign(page, node)):
                    yield Witness(text_of(thing[name]), "stray", node or name)


def in_source(page: Page, stems: Sequence[str], keys: re.Pattern[str], fits: Callable[[str], object]) -> list[Witness]:
    """The first value under each key in the page's source. A key has one of the stems, and matches `keys` whole.

    A key with one value is likely the product's; with many, it is that of tiles or variants.
    """
    values: dict[str, dict[str, None]] = defaultdict(dict)
    for found in (each for stem in stems for each in _mentions(page, stem)):
        key, text = found["key"].lower(), html.unescape(found["text"] or found["number"]).strip()
        if keys.fullmatch(re.sub("[-_]", "", key)) and fits(text):
            values[key][text] = None
    firsts = [(key, next(iter(values[key]))) for key in sorted(values, key=lambda key: len(values[key]))]
    votes = Counter(key_of(text) for _, text in firsts)
    return [
        Witness(text, _source_of(key, len(values[key])), key, None, {"keys": math.log(votes[key_of(text)])})
        for key, text in firsts
    ]


def _source_of(key: str, count: int) -> str:
    return "source_first" if count > 1 else "source_only_id" if key.endswith("id") else "source_only"


def is_of_other_product(page: Page, text: str, names: tuple[str, ...]) -> bool:
    """Whether the markup gives this value, under one of the names, to a thing that is not the page's product."""
    own = {id(thing) for things in page.once(Declared).own for thing in things}
    others = (thing for thing in page.once(Markup).things("Product") if id(thing) not in own)
    return any(text_of(thing[name]) == text for thing in others for name in names if name in thing)


def _mentions(page: Page, stem: str) -> Iterator[re.Match[str]]:
    # Searching bytes for a stem is many times as fast as any pattern over the whole source.
    source, lowered = page.once(_bytes)
    at, wanted = 0, stem.encode()
    for _ in range(_MOST_MENTIONS):
        if (at := lowered.find(wanted, at + 1)) < 0:
            return
        opening = max(at - 30, 0)
        start = opening + len(lowered[opening:at].rstrip(_KEY_LETTERS))
        if found := _VALUE.match(source[start : at + 200].decode(errors="ignore")):
            yield found


def _bytes(page: Page) -> tuple[bytes, bytes]:
    source = page.html.encode(errors="ignore")
    return source, source.lower()
