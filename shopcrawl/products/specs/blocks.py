"""Which of a page's pairs are the product's specifications."""

import re
from collections.abc import Iterable, Iterator

from shopcrawl.locales import fold
from shopcrawl.page import Node, Page
from shopcrawl.page.outline import Outline
from shopcrawl.products.specs.grids import definition_pairs, grid_pairs
from shopcrawl.products.specs.lines import line_pairs
from shopcrawl.products.specs.row import Layout, Pair, Row
from shopcrawl.products.specs.tables import table_pairs
from shopcrawl.products.specs.words import listed
from shopcrawl.values import find_prices

_OWN_CLASS = re.compile(
    r"spec(?!ial)|param|attrib|propert|feature|techni|charact|data-?sheet|product-?facts|vlastnost", re.IGNORECASE
)
_OTHER_CLASS = re.compile(
    r"review|rating|comment|discuss|faq|question|filter|facet|menu|navig|cookie|consent|contact|shipping|deliver"
    r"|payment|size-?(?:chart|guide|table)|basket|(?<![a-z])cart|footer|newsletter|login|breadcrumb|swatch",
    re.IGNORECASE,
)
_MEASURE = re.compile(r"\d ?(?:[kmc]?[gmlwv]|[kmg]hz|hz|[mgt]b|mah|db|\")(?!\w)|\d ?[x×] ?\d")
_CONTACT = re.compile(r"\w@\w|\+\d{2,3}[ \d]{9}")
_MOST_LEVELS = 8


def find_rows(page: Page) -> list[Row]:
    """In page order, each once. Get them with `page.once(find_rows)`."""
    taken = bytearray(len(page.visible.text) + 1)
    kept: list[Pair] = []
    for finder in (table_pairs, definition_pairs, grid_pairs, line_pairs):
        pairs = [pair for pair in finder(page) if taken.find(1, pair.start, pair.end) < 0]
        for pair in sorted(_accepted(page, pairs), key=lambda pair: pair.end - pair.start):
            if taken.find(1, pair.start, pair.end) < 0:
                kept.append(pair)
                taken[pair.start : pair.end] = b"\1" * (pair.end - pair.start)
    rows = (_row(page, pair) for pair in sorted(kept, key=lambda pair: pair.start))
    return list(dict.fromkeys(rows))


def _row(page: Page, pair: Pair) -> Row:
    headings = [each.text for each in page.once(Outline).above(pair.start) if each.level > 1]
    return Row(pair.label, pair.value, tuple(filter(None, (pair.group, *headings))))


def _accepted(page: Page, pairs: Iterable[Pair]) -> Iterator[Pair]:
    blocks: dict[Node, list[Pair]] = {}
    for pair in pairs:
        blocks.setdefault(pair.block, []).append(pair)
    for block, members in blocks.items():
        own = [pair for pair in members if pair.value and not _is_foreign(page, pair)]
        if own and _is_specification(page, block, members, own):
            yield from own


def _is_foreign(page: Page, pair: Pair) -> bool:
    if listed("foreign_labels").search(fold(pair.label)) or _CONTACT.search(pair.value):
        return True
    return len(pair.value) < 60 and any(price.currency for price in find_prices(pair.value, page.language))


def _is_specification(page: Page, block: Node, members: list[Pair], own: list[Pair]) -> bool:
    telling = sum(
        bool(listed("common_labels").search(fold(pair.label)) or _MEASURE.search(fold(pair.value))) for pair in own
    )
    layout = own[len(own) // 2].layout
    if len(own) < 2 and layout is not Layout.TABLE and layout is not Layout.MARKED:
        return False
    hint = _hint(page, block, own[0])
    if hint is False or page.once(Outline).is_aside(block):
        return False
    if layout is Layout.TABLE:
        return hint or (len(own) >= 2 and telling > 0 and 2 * len(own) > len(members))
    if layout is Layout.MARKED:
        return hint or (len(own) >= 2 and 3 * telling >= len(own))
    return telling > 0 if hint else len(own) >= 3 and 2 * telling >= len(own)


def _hint(page: Page, block: Node, first: Pair) -> bool | None:
    headline = page.headline
    for heading in page.once(Outline).above(first.start):
        if heading.level > 1:
            if listed("foreign_headings").search(fold(heading.text)):
                return False
            if listed("headings").search(fold(heading.text)):
                return True
    for node, _ in zip(block.lineage(), range(_MOST_LEVELS), strict=False):
        if node.depth < 2 or (headline and node.start <= headline.start < node.end):
            break
        names = f"{node.get('class')} {node.get('id')}"
        if _OTHER_CLASS.search(names):
            return False
        if _OWN_CLASS.search(names):
            return True
    return None
