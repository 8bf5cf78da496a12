"""A cell's text as a reader takes it: without tooltips, and with icons as words."""

import re
from collections.abc import Iterator
from itertools import islice

from shopcrawl.base.memory import remembered
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.marks import Names
from shopcrawl.extraction.products.specs.icons import ICON_FONT, icon_text, sign_as_word
from shopcrawl.extraction.values.units import plain, whole_unit

LONGEST_CELL = 3000
"""With its tooltips."""
_LONGEST_LABEL = 100
_LONGEST_VALUE = 1500
_LONGEST_UNIT = 20
_NO_UNITS = frozenset({"S", "M", "L", "x"})
"""Alone in a cell, these are sizes and a cross."""
_TOOLTIP = Names(r"tool-?tip|popover|pop-?up|modal|tippy|hint|explanation|glossary|(?<![a-z])(?:help|tip)(?![a-z])")
_TRIGGERS = ("title", "data-title", "data-original-title", "data-content", "data-tooltip", "data-tippy-content")
_TELLING = frozenset({"class", "role", "style", "hidden"})
_HELP_MARKS = frozenset({"?", "(?)", "[?]", "i", "(i)", "ⓘ", "ℹ", "ℹ️"})
_CONTROLS = ("select", "input", "textarea")
_LETTER = re.compile(r"[^\W\d_]")
_SPACES = re.compile(r" *\n\s*| {2,}")


def label_text(page: Page, cell: Node) -> str:
    """A cell's text as a label; empty where it can be none."""
    if cell.end - cell.start > 2 * _LONGEST_LABEL and not _may_shrink(page, cell, 2 * _LONGEST_LABEL):
        return ""
    return trimmed_label(cell_text(page, cell).replace("\n", " "))


def _may_shrink(page: Page, cell: Node, length: int) -> bool:
    """Whether a long cell has a tooltip in its opening. It spares the cells of a layout table from being searched."""
    return next(_extras(page, cell, before=cell.start + length), None) is not None


@remembered
def trimmed_label(text: str) -> str:
    label = text.lstrip("•·▪●■►✓✔*–- ").rstrip(":： ").removesuffix(" –").removesuffix(" -")
    return label if len(label) <= _LONGEST_LABEL and ": " not in label and _LETTER.search(label) else ""


def value_text(page: Page, cell: Node, start: int = 0) -> str:
    """A cell's text as a value, from `start` on; empty where it holds a form or a whole part of the page."""
    if cell.end - cell.start > LONGEST_CELL or (cell.children and cell in page.once(_wrappers)):
        return ""
    text = cell_text(page, cell, start).removeprefix(":").lstrip()
    if not text:
        return "" if start else icon_text(page, cell)
    return sign_as_word(page, text) if len(text) <= _LONGEST_VALUE else ""


def unit_text(page: Page, cell: Node) -> str:
    """The unit, where a cell holds nothing else."""
    text = page.visible.of(cell) if cell.end - cell.start < _LONGEST_UNIT else ""
    text = text if text.endswith("(A)") and text != "(A)" else text.strip("[]()")
    return text if text and text not in _NO_UNITS and not text[0].isdigit() and whole_unit(plain(text), None) else ""


def cell_text(page: Page, cell: Node, start: int = 0) -> str:
    if cell.end - cell.start > LONGEST_CELL:
        return ""
    text, position = page.visible.text, start if start > cell.start else cell.start
    pieces = []
    for extra in _extras(page, cell, cell.end) if cell.children else ():
        pieces.append(text[position : extra.start])
        position = max(position, extra.end)
    if not pieces:
        return text[position : cell.end].strip()
    return _SPACES.sub(
        lambda gap: "\n" if "\n" in gap[0] else " ", "".join([*pieces, text[position : cell.end]])
    ).strip()


def is_filler(page: Page, cell: Node) -> bool:
    """A colon or a tooltip that stands as a cell between the others."""
    return (cell.end - cell.start == 1 and page.visible.of(cell) == ":") or _is_tooltip(page, cell)


def goes_on_in_tooltip(page: Page, cell: Node, line_end: int) -> bool:
    """Whether what follows a cell's first line is a tooltip, or that line is."""
    holders = (page.visible.holder(offset, offset + 1) for offset in (line_end + 1, cell.start))
    return any(
        _is_tooltip(page, each)
        for holder in holders
        for each in islice(holder.lineage(), max(holder.depth - cell.depth, 0))
    )


def _is_tooltip(page: Page, node: Node) -> bool:
    if node.end - node.start <= 3 and page.visible.of(node) in _HELP_MARKS:
        return True
    if node.tag == "button":
        return True
    if _TELLING.isdisjoint(node.attributes):
        return False
    if node.get("role") in ("tooltip", "dialog") or node.hides_itself:
        return True
    if not _TOOLTIP.search(node.get("class")):
        return False
    # A word that opens a tooltip has the same class names as the tooltip, and is part of the text.
    holds_one = any(_TOOLTIP.search(child.get("class")) and not child.is_empty for child in node.children)
    return not holds_one and not any(map(node.get, _TRIGGERS))


def _extras(page: Page, cell: Node, before: int) -> Iterator[Node]:
    """The tooltips and icons in a cell that start before an offset, in page order."""
    stack = cell.children[::-1]
    while stack:
        node = stack.pop()
        if node.start == node.end:
            continue
        if node.start >= before:
            return
        if ((names := node.get("class")) and ICON_FONT.search(names)) or (
            _is_tooltip(page, node) and not _carries(page, node, cell)
        ):
            yield node
        else:
            stack += node.children[::-1]


def _carries(page: Page, node: Node, cell: Node) -> bool:
    """Whether a node that is named like a tooltip is the cell's own text: it opens the cell, and is not hidden."""
    if node.start > cell.start or page.visible.of(node) in _HELP_MARKS:
        return False
    return node.end >= cell.end - 1 or not (node.hides_itself or node.get("role") == "tooltip" or node.is_block)


def _wrappers(page: Page) -> set[Node]:
    """The nodes that hold a form control, a table, a definition list or the headline."""
    found: set[Node] = set()
    for node in (node for tag in (*_CONTROLS, "table", "dl", "h1") for node in page.visible.tagged(tag)):
        if (node.tag == "input" and node.get("type") == "hidden") or (node.tag == "table" and _has_one_column(node)):
            continue
        for each in node.lineage():
            if each in found:
                break
            found.add(each)
    return found


def _has_one_column(table: Node) -> bool:
    wide = (row for body in table.children for row in body.children if len(row.children) > 1)
    return all(sum(cell.start < cell.end for cell in row.children) <= 1 for row in wide)
