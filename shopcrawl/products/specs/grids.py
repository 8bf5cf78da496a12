"""Pairs of elements: definition lists, and grids of any tags."""

import re
from collections.abc import Iterator
from itertools import groupby

from shopcrawl.page import Node, Page
from shopcrawl.products.specs.row import Layout, Pair
from shopcrawl.products.specs.text import LONGEST_CELL, is_tooltip, joined, label_text, value_text

_NO_ROWS = frozenset({"table", "thead", "tbody", "tfoot", "tr", "dl", "select", "optgroup", "a", "button", "label"})
_NO_LABELS = frozenset({"a", "button", "dt", "h1", "h2", "li", "option", "sup", "del", "s"})
_LABEL_CLASS = re.compile(r"label|name|key|title|term|caption", re.IGNORECASE)
_VALUE_CLASS = re.compile(r"val(?:ue)?s?(?![a-z])|value", re.IGNORECASE)
_MOST_CHILDREN = 6


def definition_pairs(page: Page) -> Iterator[Pair]:
    for term in page.visible.tagged("dt"):
        if term.parent is None or not (label := label_text(page, term)):
            continue
        values: list[Node] = []
        beside = term.parent.children
        while (after := term.index + len(values) + 1) < len(beside) and beside[after].tag == "dd":
            values.append(beside[after])
        if values:
            value = joined(page, [value_text(page, each) for each in values])
            block = term.parent if len(beside) > len(values) + 1 else _block_of(term.parent)
            yield Pair(label, value, term.start, values[-1].end, block, Layout.TABLE)


def grid_pairs(page: Page) -> Iterator[Pair]:
    for node in page.visible.nodes:
        if len(node.children) < 2 or node.is_empty or node.tag in _NO_ROWS:
            continue
        if len(node.children) <= _MOST_CHILDREN and (pair := _own_pair(page, node)):
            yield pair
        elif len(node.children) >= 4:
            yield from _alternating(page, node)


def _own_pair(page: Page, row: Node) -> Pair | None:
    """A box that holds a label and a value, and nothing else."""
    if row.end - row.start > LONGEST_CELL:
        return None
    cells = [child for child in row.children if not child.is_empty]
    if len(cells) > 2:
        cells = [cell for cell in cells if page.visible.of(cell) != ":" and not is_tooltip(page, cell)]
    elif len(cells) == 1 and cells[0] is not row.children[-1] and cells[0].end == row.end:
        cells.append(row.children[-1])  # It may be a tick.
    if len(cells) != 2 or _has_own_text(page, row):
        return None
    return _pair(page, cells[0], cells[1], _block_of(row))


def _has_own_text(page: Page, row: Node) -> bool:
    texts = (row.element.text, *(child.tail for child in row.element))
    return any(text and text.strip().strip(":") for text in texts)


def _alternating(page: Page, box: Node) -> Iterator[Pair]:
    """Labels and values that take turns in one box, as in a CSS grid."""
    cells = [child for child in box.children if child.tag not in ("br", "hr")]
    looks = [(cell.tag, cell.get("class")) for cell in cells]
    turns = [look == looks[number - 2] != looks[number - 1] for number, look in enumerate(looks) if number > 1]
    number = 0
    for takes_turns, run in groupby(turns):
        count = len(list(run))
        if takes_turns and count >= 2 and count % 2 == 0 and not _has_own_text(page, box):
            run_cells = cells[number : number + count + 2]
            for label, value in zip(run_cells[::2], run_cells[1::2], strict=True):
                if pair := _pair(page, label, value, box):
                    yield pair
        number += count


def _pair(page: Page, label: Node, value: Node, block: Node) -> Pair | None:
    if label.tag in _NO_LABELS or label.is_empty or not (name := label_text(page, label)) or ": " in name:
        return None
    colon = ":" in page.visible.text[label.end - 1 : value.start + 1]
    named = _LABEL_CLASS.search(label.get("class")) and _VALUE_CLASS.search(value.get("class"))
    text = value_text(page, value)
    if not text and not (colon or named):
        return None
    return Pair(name, text, label.start, value.end, block, Layout.MARKED if colon or named else Layout.BARE)


def _block_of(row: Node) -> Node:
    """The first box that holds more than this row."""
    return next((each for each in row.lineage() if each.end - each.start > row.end - row.start), row)
