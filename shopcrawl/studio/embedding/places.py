"""Positions in a page's text, in a form on which the browser and the server agree."""

import re
from itertools import islice
from typing import NamedTuple

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.outline import Outline
from shopcrawl.extraction.page.text import squeeze
from shopcrawl.extraction.products.roles import is_struck
from shopcrawl.extraction.rules.occurrences import occurrences
from shopcrawl.extraction.rules.ranking import text_key

Span = tuple[int, int]
_LONGEST_SOUGHT = 5000
_LABEL_REACH = 200
_LETTER = re.compile(r"\S")


class Point(NamedTuple):
    """A node's number, and a count of letters into its text. White space is left out, since browsers change it."""

    node: int
    letters: int = 0


class Printed(NamedTuple):
    text: str
    label: str | None = None


def numbered(page: Page, number: int) -> Node:
    if not 0 <= number < len(page.visible.nodes):
        raise InputError(message("embedding.no_node", "the page has no node {number}", number=number))
    return page.visible.nodes[number]


def offset_of(page: Page, point: Point) -> int:
    """The offset in the visible text of the letter after the point, or of the node's end."""
    node = numbered(page, point.node)
    letters = _LETTER.finditer(page.visible.text, node.start, node.end)
    letter = next(islice(letters, min(max(point.letters, 0), node.end), None), None)
    return letter.start() if letter else node.end


def points_of(page: Page, span: Span) -> tuple[Point, Point]:
    node = page.visible.holder(*span)
    number = page.once(node_numbers)[node]
    start, end = (Point(number, letters_in(page.visible.text[node.start : offset])) for offset in span)
    return start, end


def node_numbers(page: Page) -> dict[Node, int]:
    return {node: number for number, node in enumerate(page.visible.nodes)}


def letters_in(text: str) -> int:
    return sum(map(len, text.split()))


def locate(page: Page, printed: Printed) -> Span | None:
    """Where a value most likely stands: right after its label, else in the page's main part. None if only in markup."""
    text = squeeze(printed.text)
    if not 0 < len(text) <= _LONGEST_SOUGHT:
        return None
    label = text_key(printed.label or "")
    return min(occurrences(page.visible, text), key=lambda span: _remoteness(page, span, label), default=None)


def _remoteness(page: Page, span: Span, label: str) -> tuple[int, ...]:
    visible = page.visible
    lead = text_key(visible.text[max(span[0] - _LABEL_REACH - len(label), 0) : span[0]])
    gap = len(lead) - lead.rindex(label) - len(label) if label and label in lead else _LABEL_REACH
    # "Weight" also ends "Package weight", so a label that begins its line goes first.
    own_line = gap < _LABEL_REACH and any(
        text_key(line).startswith(label)
        for line in visible.text[max(span[0] - _LABEL_REACH, 0) : span[0]].rstrip().split("\n")[-1:]
    )
    node = visible.holder(*span)
    flawed = page.once(Outline).is_aside(node) or is_struck(node)
    hidden = any(each.hides_itself for each in node.lineage())
    return gap, not own_line, flawed, hidden, span[0] < (page.headline.start if page.headline else 0), span[0]
