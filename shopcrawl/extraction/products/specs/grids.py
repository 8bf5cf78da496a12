"""Pairs of elements: definition lists, and grids of any tags."""

from collections.abc import Iterator
from itertools import groupby

from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.cells import header_of, own_column
from shopcrawl.extraction.page.marks import class_names
from shopcrawl.extraction.products.specs.row import Layout, Pair, box_around
from shopcrawl.extraction.products.specs.text import (
    LONGEST_CELL,
    cell_text,
    goes_on_in_tooltip,
    is_filler,
    label_text,
    trimmed_label,
    unit_text,
    value_text,
)

_SKIPPED = frozenset({"a", "button", "footer", "label", "nav", "select"})
_NO_ROWS = frozenset({"html", "table", "thead", "tbody", "tfoot", "tr", "dl"})
_NO_LABELS = frozenset({"a", "button", "dt", "h1", "h2", "option", "sup", "del", "s", "ul", "table", "select"})
_HEADINGS = ("h3", "h4", "h5", "h6")
_LABEL_CLASS = class_names("label|name|key|title|term|caption", "label")
_VALUE_CLASS = class_names("value|(?<![a-z])val(?![a-z])", "value")
_MOST_CHILDREN = 20
_LONGEST_BARE_LABEL = 60
_LONGEST_BARE_VALUE = 300


def definition_pairs(page: Page) -> Iterator[Pair]:
    for term in page.visible.tagged("dt"):
        if term.parent is None or not (label := label_text(page, term)):
            continue
        values: list[Node] = []
        beside = term.parent.children
        while (after := term.index + len(values) + 1) < len(beside) and beside[after].tag == "dd":
            values.append(beside[after])
        if values:
            value = "\n".join(filter(None, (value_text(page, each) for each in values)))
            block = box_around(term.parent, values[-1].end - term.start)
            yield Pair(label, value, term.start, values[-1].end, term, block, Layout.TABLE)


def grid_pairs(page: Page) -> Iterator[Pair]:
    stack = page.visible.nodes[:1]
    while stack:
        node = stack.pop()
        for each in reversed(node.children):
            if each.children and each.start < each.end and each.tag not in _SKIPPED:
                stack.append(each)
        if node.tag in _NO_ROWS or (node.children[0].tag == "li" and len(node.children) != 2):
            continue
        if len(node.children) == 1 and (only := node.children[0]).start == node.start and only.end == node.end:
            continue  # A mere wrapper.
        turns = list(_alternating(page, node)) if len(node.children) >= 4 else []
        yield from turns
        small = len(node.children) <= _MOST_CHILDREN and node.end - node.start <= LONGEST_CELL
        if small and not turns and (pair := _own_pair(page, node)):
            yield pair


def _own_pair(page: Page, row: Node) -> Pair | None:
    """A box that holds a label and its value, and nothing else."""
    cells = [child for child in row.children if child.start < child.end]
    if not cells or cells[0].start > row.start + 2:
        return _after_own_text(page, row, cells[0] if cells else row.children[-1]) if len(cells) < 2 else None
    if len(cells) == 1 and cells[0].end == row.end and cells[0] is row.children[-1]:
        return None
    if cells[0].tag in _NO_LABELS or not _may_be_row(page, row, cells[0]):
        return None
    label, *values = cells if len(cells) < 3 else [cell for cell in cells if not is_filler(page, cell)] or cells
    block = box_around(row, row.end - row.start)
    named = [each for each in values if _VALUE_CLASS.search(each.get("class"))]
    if len(named) == 1 and named[0] is values[0] and not _is_unit_beside(page, values):
        values = named  # What follows is a button's caption or a note.
    if _has_own_text(row):
        return _with_rest(page, row, label, block)
    if len(values) < 2:
        return _pair(page, label, values[0] if values else row.children[-1], block)
    if header_of(page, values[0]):
        own = own_column(page, values[0])
        return _pair(page, label, own, block) if own else None
    return _with_rest(page, row, label, block)


def _is_unit_beside(page: Page, values: list[Node]) -> bool:
    return len(values) > 1 and (values[0].end == values[1].start or bool(unit_text(page, values[1])))


def _may_be_row(page: Page, row: Node, first: Node) -> bool:
    """Quick tests that spare most of a page's boxes from being read."""
    text = page.visible.text
    line_end = text.find("\n", row.start, row.end)
    if first.end > line_end >= 0 and not goes_on_in_tooltip(page, first, line_end):
        return False
    if _has_colon(page, first) or _is_called_label(first):
        return True
    while row.parent and (row.parent.start, row.parent.end) == (row.start, row.end):
        row = row.parent
    beside = row.parent.children[max(row.index - 1, 0) : row.index + 2] if row.parent else []
    return sum(each.tag == row.tag for each in beside) > 1


def _after_own_text(page: Page, row: Node, value: Node) -> Pair | None:
    """A pair whose label is the row's own text: `<li>Weight <b>2 kg</b></li>`."""
    if value.end < row.end or value.tag in ("a", "sup", "ul", "br") or row.tag in _NO_LABELS:
        return None
    printed = page.visible.text[row.start : min(value.start, row.end)].rstrip()
    name = trimmed_label(printed) if len(printed) <= _LONGEST_BARE_LABEL and "\n" not in printed else ""
    text = value_text(page, value) if name else ""
    if not text or "\n" in text:
        return None
    layout = Layout.MARKED if printed.endswith(":") else Layout.BARE
    return Pair(name, text, row.start, row.end, row, box_around(row, row.end - row.start), layout)


def _with_rest(page: Page, row: Node, label: Node, block: Node) -> Pair | None:
    """A label's element, then a value that has no element of its own, or has several."""
    colon = _has_colon(page, label)
    several_lines = "\n" in page.visible.text[label.end + 1 : row.end]
    named = _is_called_label(label) and _VALUE_CLASS.search(row.children[-1].get("class"))
    if (several_lines and not (colon or named)) or not (name := label_text(page, label)):
        return None
    text = value_text(page, row, label.end)
    if not text or ": " in text or text.endswith(":") or ":\n" in text or text.startswith(("- ", "– ", "— ", "(", ",")):
        return None
    return _checked(
        Pair(name, text, row.start, row.end, label, block, Layout.MARKED if colon or named else Layout.BARE)
    )


def _is_called_label(cell: Node) -> bool:
    return any(_LABEL_CLASS.search(each.get("class")) for each in (cell, *cell.children[:1]))


def _has_own_text(row: Node) -> bool:
    return any(child.tail and child.tail.strip().strip(":") for child in row.element)


def _has_colon(page: Page, label: Node) -> bool:
    return ":" in page.visible.text[label.end - 1 : label.end + 2]


def _alternating(page: Page, box: Node) -> Iterator[Pair]:
    """Labels and values that take turns in one box, as in a CSS grid."""
    cells = [child for child in box.children if child.tag not in ("br", "hr")]
    looks = [(cell.tag, cell.get("class"), _has_colon(page, cell)) for cell in cells]
    turns = (look == before != between for before, between, look in zip(looks, looks[1:], looks[2:], strict=False))
    first = 0
    for takes_turns, run in groupby(turns):
        count = len(list(run))
        # With an odd cell over, there is no telling whether the run opens with a label.
        if takes_turns and count % 2 == 0 and cells[first].start < cells[first + 2].start:
            both = cells[first : first + count + 2]
            pairs = (_pair(page, label, value, box) for label, value in zip(both[::2], both[1::2], strict=True))
            # Striped rows take turns too, and each is a pair of its own.
            yield from (pair for pair in pairs if pair and (pair.layout is Layout.MARKED or _is_flat(page, pair)))
        first += count


def _is_flat(page: Page, pair: Pair) -> bool:
    return "\n" not in pair.value and len(pair.cell.children) < 2 and "\n" not in cell_text(page, pair.cell)


def _pair(page: Page, label: Node, value: Node, block: Node) -> Pair | None:
    if label.tag in _NO_LABELS or label is value or label.is_empty:
        return None
    marked = _has_colon(page, label) or (_VALUE_CLASS.search(value.get("class")) and _is_called_label(label))
    if not marked and value.end - value.start > _LONGEST_BARE_VALUE:
        return None
    if not (name := label_text(page, label)):
        return None
    layout = Layout.MARKED if marked else Layout.BARE
    return _checked(Pair(name, value_text(page, value), label.start, value.end, label, block, layout))


def _checked(pair: Pair) -> Pair | None:
    """None for long texts that nothing marks as a pair: they are a feature and its praise."""
    short = len(pair.label) <= _LONGEST_BARE_LABEL and 0 < len(pair.value) <= _LONGEST_BARE_VALUE
    heads_rows = pair.cell.tag in _HEADINGS and "\n" in pair.value
    return pair if pair.layout is Layout.MARKED or (short and not heads_rows) else None
