"""Where and how a page prints a value, and the short elements that stand by its name."""

import math
import re
from collections.abc import Iterator
from itertools import islice

from shopcrawl.base.locales import fold
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.marks import marks
from shopcrawl.extraction.products.subject import Subject

_BEFORE, _AFTER = 400, 2_000
_LONGEST_ELEMENT = 80
_MOST_PRINTS = 12


def surroundings(page: Page) -> tuple[int, int]:
    """The span of text in which a code or brand with no known label is looked for."""
    subject = page.once(Subject)
    return max(subject.offset - _BEFORE, 0), subject.offset + _AFTER


def remoteness(page: Page, offset: int) -> float:
    """0 at the name, and about 1 at 10,000 characters from it."""
    return math.log10(1 + page.once(Subject).distance(offset) / 100) / 2


def nearby(page: Page) -> dict[Node, str]:
    """The short elements around the name with their marks, nearest first. Get them with `page.once(nearby)`."""
    visible, distance = page.visible, page.once(Subject).distance
    found: dict[Node, str] = {}
    for start in sorted(visible.runs_within(*surroundings(page)), key=distance):
        node: Node | None = visible.holder(start, start + 1)
        while node and node.end - node.start <= _LONGEST_ELEMENT and node not in found:
            found[node], node = marks(node), node.parent
    return found


def prints_of(page: Page, text: str) -> list[tuple[int, Node]]:
    """The first few places, from a little above the name, where the text stands as whole words outside the name."""
    subject, visible = page.once(Subject), page.visible
    starts = islice(_starts(visible.folded, fold(text), surroundings(page)[0]), _MOST_PRINTS)
    heading = range(subject.offset, subject.offset + len(subject.name))
    return [(start, visible.holder(start, start + len(text))) for start in starts if start not in heading]


def has_words(text: str, words: str) -> bool:
    return next(_starts(fold(text), fold(words), 0), None) is not None


def _starts(text: str, wanted: str, start: int) -> Iterator[int]:
    # No pattern is made of the value: compiling one costs more than the search.
    while (start := text.find(wanted, start)) >= 0:
        if not re.search(
            r"[^\W_]", text[max(start - 1, 0) : start] + text[start + len(wanted) : start + len(wanted) + 1]
        ):
            yield start
        start += 1
