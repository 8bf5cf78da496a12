"""Rows and cells of anything laid out as a table, whatever its tags."""

import re
from collections.abc import Iterator

from shopcrawl.extraction.names import named_by, words_of
from shopcrawl.extraction.page.page import Page
from shopcrawl.extraction.page.text import Node, VisibleText

_NO_CELLS = frozenset({"br", "hr"})
_SEPARATORS = frozenset({":", "-", "–", "?", "*", "ⓘ", "="})
MOST_COLUMNS = 12


def siblings(visible: VisibleText, node: Node, direction: int) -> Iterator[Node]:
    """The cells after or before a node. An empty cell counts: skipping it would slide the next one into its place."""
    children = node.parent.children if node.parent else []
    for number in range(node.index + direction, len(children) if direction > 0 else -1, direction):
        other = children[number]
        if other.is_empty:
            if (other.is_block and other.tag not in _NO_CELLS) or (other.tag == node.tag and other.tag != "br"):
                yield other
        elif other.end - other.start > 1 or not _is_separator(visible, other, children):
            yield other


def _is_separator(visible: VisibleText, node: Node, row: list[Node]) -> bool:
    """A dash that closes its row is a value that says 'none'."""
    text = visible.of(node)
    return text in _SEPARATORS and (text not in "-–" or (len(row) == 3 and node is row[1]))


def header_of(page: Page, cell: Node) -> Node | None:
    """The cell at the top of this cell's column, in a table of three columns or more."""
    row = cell.parent
    if row is None or row.parent is None or not 3 <= len(row.children) <= MOST_COLUMNS:
        return None
    if row.children[0].is_empty:  # A column of bullets; the table's empty corner then marks no header.
        return None
    first = page.once(_first_row, row.parent, len(row.children))
    return first.children[cell.index] if first and first is not row else None


def _first_row(page: Page, body: Node, columns: int) -> Node | None:
    head = body.parent.children[body.index - 1].children[-1:] if body.parent and body.index else []
    rows = [row for row in (*head, *body.children[:2]) if len(row.children) == columns]
    if not rows:
        return None
    corner, *names = rows[0].children
    marked = corner.is_empty or all(name.tag == "th" for name in names) or rows[0] in head
    return rows[0] if marked or _lists_models(page, tuple(names)) else None


def _lists_models(page: Page, names: tuple[Node, ...]) -> bool:
    """Whether a row's cells name the page's own model and others like it. A plain row may repeat the headline too."""
    named = _named_in_headline(page, names)
    own = words_of(page.visible.of(named)) if named else set()
    others = [page.visible.of(name) for name in names if name is not named]
    alike = all(own & words_of(text) or re.search(r"[^\W\d] ?\d", text) for text in others)
    return alike and any(word[0].isalpha() for word in own)


def own_column(page: Page, cell: Node) -> Node | None:
    """In a comparison of models, this row's cell under the model that the headline names."""
    header = header_of(page, cell)
    if header is None or header.parent is None or cell.parent is None:
        return None
    named = page.once(_named_in_headline, tuple(header.parent.children[1:]))
    return cell.parent.children[named.index] if named else None


def _named_in_headline(page: Page, names: tuple[Node, ...]) -> Node | None:
    return named_by(page.name, {name: page.visible.of(name) for name in names})
