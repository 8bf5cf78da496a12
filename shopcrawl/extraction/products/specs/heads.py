"""What the heads of a data sheet's columns say: unit, value, a bound of it, or a note."""

import re
from collections.abc import Iterator
from enum import Enum
from functools import partial
from itertools import takewhile

from shopcrawl.base.locales import fold
from shopcrawl.base.locales.patterns import WordLists
from shopcrawl.base.memory import remembered
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.products.specs.row import Layout, Pair
from shopcrawl.extraction.products.specs.slots import Cells
from shopcrawl.extraction.products.specs.text import cell_text, label_text, value_text

listed = WordLists("sheets", r"\w").listed
_PUNCTUATION = re.compile(r"[\s.:*()\[\]#-]+")
_BLANKS = frozenset({"", "-", "–", "—", "--", "---", "/", "\ufffd"})
_FIRST_ROWS = 3


class Head(Enum):
    UNIT = "unit_columns"
    VALUE = "value_columns"
    BOUND = "bound_columns"
    NOTE = "note_columns"


def says(text: str, *lists: str) -> bool:
    """Whether a whole label or head is in one of the lists of sheets.toml."""
    return bool(listed(*lists).fullmatch(_words_in(text)))


@remembered
def _words_in(text: str) -> str:
    return _PUNCTUATION.sub(" ", fold(text)).strip()


@remembered
def head_of(text: str) -> Head | None:
    return next((head for head in Head if says(text, head.value)), None)


def is_blank(text: str) -> bool:
    return text in _BLANKS


def with_unit(value: str, unit: str) -> str:
    """A unit's column is for the numbers that have no unit yet."""
    unit = unit.strip("[]").replace("\n", " ")
    unit = unit[1:-1] if unit.startswith("(") and unit.endswith(")") else unit
    return f"{value} {unit}" if not is_blank(unit) and value.rstrip("*)")[-1:].isdigit() else value


def headed_pairs(page: Page, table: Node, grid: list[Cells]) -> list[Pair] | None:
    """The pairs of a table such as Parameter, Value, Note or Parameter, Min, Max, Unit. None for any other."""
    for number, row in enumerate(grid[:_FIRST_ROWS]):
        if len(row) < 3 or any(cell.end - cell.start > 30 for cell in row[1:]):
            continue
        heads = [None, *(head_of(cell_text(page, cell)) for cell in row[1:])]
        if None in heads[1:] and head_of(cell_text(page, row[0])) is Head.NOTE:  # Symbol, Parameter, Value
            heads[0] = Head.NOTE
        values = [column for column, head in enumerate(heads) if head in (Head.VALUE, Head.BOUND)]
        names = [fold(cell_text(page, cell)) for cell in dict.fromkeys(row[column] for column in values)]
        has_values = Head.VALUE in heads or len(names) > 1  # Alone, "Typ" is Czech or German for a type.
        if has_values and len(set(row)) > 2 and len(names) == len(set(names)) and None not in heads[values[0] :]:
            body = (cells for cells in grid[number + 1 :] if len(cells) == len(row))
            return list(_pairs(page, table, row, heads, values, takewhile(partial(_keeps_heads, page, heads), body)))
    return None


def _keeps_heads(page: Page, heads: list[Head | None], cells: Cells) -> bool:
    """False for a later row of heads that puts them in other columns."""
    later = [head_of(cell_text(page, cell)) if cell.end - cell.start < 30 else None for cell in cells]
    return sum(map(bool, later)) < 2 or later[1:] == heads[1:] or len(set(cells)) == 1


def _pairs(
    page: Page, table: Node, top: Cells, heads: list[Head | None], values: list[int], body: Iterator[Cells]
) -> Iterator[Pair]:
    group = ""
    for cells in body:
        labels = [cell for cell, head in zip(cells, heads, strict=True) if head is None and not cell.is_empty]
        if len(set(cells)) == 1 or not labels:
            group = label_text(page, cells[0]) if labels else group
            continue
        label = " ".join(filter(None, (label_text(page, cell) for cell in dict.fromkeys(labels))))
        unit = cells[heads.index(Head.UNIT)] if Head.UNIT in heads else None
        for cell in dict.fromkeys(cells[column] for column in values):
            text, covered = value_text(page, cell), [column for column in values if cells[column] is cell]
            if not label or cell in labels or is_blank(text) or head_of(text):
                continue
            # A lowest or highest value is not the value itself, so its label says which it is.
            is_bound = len(covered) == 1 and heads[covered[0]] is Head.BOUND
            name = f"{label} ({page.visible.of(top[covered[0]])})" if is_bound else label
            text = with_unit(text, cell_text(page, unit)) if unit and unit is not cell else text
            row = cell.parent or cell
            yield Pair(name, text, row.start, row.end, labels[-1], table, Layout.TABLE, group)
