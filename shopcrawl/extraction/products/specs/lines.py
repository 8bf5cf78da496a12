"""Pairs in running text: `Weight: 125 g` as a list item, a line, or one of many on a line."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.specs.icons import sign_as_word
from shopcrawl.extraction.products.specs.row import Layout, Pair, box_around
from shopcrawl.extraction.products.specs.text import trimmed_label

_LONGEST_LABEL = 50
_MOST_LABEL_WORDS = 6
_LONGEST_VALUE = 300
_LONGEST_DASHED = 100
_FEWEST_ON_A_LINE = 3
# Not the colon of 16:9 or https://.
_COLON = re.compile(r":(?: |(?<![0-9]:)(?=[^\s/]))")
_DASH = re.compile(r" [-–—] ")
_DELIMITERS = re.compile(r" ?[•·|] ?|; |, |\. ")
_SENTENCE = re.compile(r"[!?„“]|\w{4}\. [A-Z]")


def line_pairs(page: Page) -> Iterator[Pair]:
    visible = page.visible
    end = 0
    for colon in _COLON.finditer(visible.text):
        if colon.start() >= end:
            start, end = visible.line(colon.start())
            for part in _parts(visible.text, start, end):
                if (own := _COLON.search(visible.text, *part)) and (pair := _pair(page, *part, own)):
                    yield pair
    for dash in _DASH.finditer(visible.text):
        start, end = visible.line(dash.start())
        short = end - start < _LONGEST_DASHED and visible.text.count(dash[0], start, end) == 1
        if short and ":" not in visible.text[start:end] and (pair := _pair(page, start, end, dash)):
            yield pair if visible.starts_run(dash.start() + 1) else replace(pair, layout=Layout.BARE)


def _parts(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """A line of many pairs is cut at the delimiter that stands before most labels."""
    colons = [colon.start() for colon in _COLON.finditer(text, start, end)]
    if len(colons) < 2:
        return [(start, end)]
    cuts: dict[str, list[re.Match[str]]] = {}
    for left, right in pairwise(colons):
        last = {mark[0].strip(): mark for mark in _DELIMITERS.finditer(text, left, right)}
        for kind, mark in last.items():
            cuts.setdefault(kind, []).append(mark)
    best = max((cuts[kind] for kind in "•·|;,." if kind in cuts), key=len, default=[])
    if 2 * len(best) < len(colons) - 1:
        return [(start, end)] if len(colons) < _FEWEST_ON_A_LINE else []
    return list(zip([start, *(mark.end() for mark in best)], [*(mark.start() for mark in best), end], strict=True))


def _pair(page: Page, start: int, end: int, separator: re.Match[str]) -> Pair | None:
    if separator.start() - start > _LONGEST_LABEL or end - separator.end() > _LONGEST_VALUE:
        return None
    text = page.visible.text
    label, value = trimmed_label(text[start : separator.start()]), text[separator.end() : end].rstrip(",; ")
    is_prose = label.count(" ") >= _MOST_LABEL_WORDS or _SENTENCE.search(label) or label.count("(") > label.count(")")
    if not label or is_prose:
        return None
    holder = page.visible.holder(start, end)
    return Pair(label, sign_as_word(page, value), start, end, holder, box_around(holder, end - start), Layout.LINE)
