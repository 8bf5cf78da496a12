"""Tables that set several models side by side, by column or by row: which cell is the page's own model's."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from shopcrawl.extraction.names import words_of
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.cells import MOST_COLUMNS, header_of
from shopcrawl.extraction.page.marks import leads_away
from shopcrawl.extraction.products.specs.slots import Cells, is_head, slots_of
from shopcrawl.extraction.rules.mentions import holds_model_number, is_model_head, own_among

_LONGEST_NAME = 80
_NAME_COLUMNS = _TOP_ROWS = 3
_MOST_ROWS = 500
_MOSTLY = 0.7


@dataclass(frozen=True, eq=False)
class Comparison:
    """One parameter's values for several models."""

    cells: Cells
    own: Node | None
    """The cell of the model that the headline names."""
    is_sure: bool
    """False where only a word that the headline shares with one head suggests that the heads are models."""


@dataclass(frozen=True, eq=False)
class _Grid:
    rows: list[Cells]
    places: dict[Node, tuple[int, int]]
    """Each cell's row and column."""
    heads: list[int]
    """The rows that may head those under them."""


class _Models(NamedTuple):
    """The heads of a table's rows, or of its columns, that may name models."""

    heads: list[Node]
    own: Node | None
    is_sure: bool


def by_column(page: Page, cell: Node) -> Comparison | None:
    """The cell's row, if its column is one model's."""
    if not (grid := _grid_of(page, cell)):
        return None
    number, column = grid.places[cell]
    row = grid.rows[number]
    # Pictures or badges may stand in the rows above the names.
    top = (each for each in range(min(_TOP_ROWS, number)) if _is_corner(page, grid.rows[each][0]))
    count = bisect_left(grid.heads, number)
    above = sorted({*top, *grid.heads[:1], *grid.heads[max(count - _TOP_ROWS, 0) : count]}, reverse=True)
    heads = (grid.rows[each] for each in above if each < number and len(grid.rows[each]) == len(row) > 2)
    found = filter(None, (_named_columns(page, each, row, column) for each in heads))
    return max(found, key=lambda each: each.is_sure, default=None)


def _is_corner(page: Page, cell: Node) -> bool:
    return cell.is_empty or is_model_head(page.visible.of(cell))


def _named_columns(page: Page, heads: Cells, row: Cells, column: int) -> Comparison | None:
    corner, *names = dict.fromkeys(heads)
    models = page.once(_models, corner, tuple(names), is_head(names) or corner.is_empty)
    if not models or heads[column] not in models.heads:
        return None
    # A model's head may span several columns, such as a minimum and a maximum.
    within = column - heads.index(heads[column])
    return _comparison(
        models, {head: row[heads.index(head) + min(within, heads.count(head) - 1)] for head in models.heads}
    )


def by_row(page: Page, cell: Node, *, has_parameters_on_top: bool) -> Comparison | None:
    """The cell's column, if its row is one model's. With parameters on top, the rows are things of some kind."""
    if not (grid := _grid_of(page, cell)):
        return None
    number, column = grid.places[cell]
    above = bisect_left(grid.heads, number)
    if not above or len(grid.rows[top := grid.heads[above - 1]]) != len(grid.rows[number]):
        return None
    return page.once(_column_under, grid, top, column, has_parameters_on_top)


def are_equal(page: Page, comparison: Comparison) -> bool:
    """Whether all the models have the same value. Get it with `page.once`."""
    return len({page.visible.of(each) for each in comparison.cells if not each.is_empty}) < 2


def _column_under(page: Page, grid: _Grid, top: int, column: int, has_parameters_on_top: bool) -> Comparison | None:
    heads, rows = grid.rows[top], _rows_under(grid, top)
    if len(rows) < 2:
        return None
    are_things = has_parameters_on_top and is_head(heads)
    found = list(_named_rows(page, heads, rows, column))
    if best := max(found, key=lambda each: (each.is_sure, each.own is not None), default=None):
        return Comparison(best.cells, best.own, best.is_sure or are_things)
    return Comparison([row[column] for row in rows], None, True) if are_things else None


def _rows_under(grid: _Grid, top: int) -> list[Cells]:
    width = len(grid.rows[top])
    full = (row for row in grid.rows[top + 1 : top + _MOST_ROWS] if len(row) == width and row[0] is not row[-1])
    return list(takewhile(lambda row: not is_head(row), full))


def _named_rows(page: Page, heads: Cells, rows: list[Cells], column: int) -> Iterator[Comparison]:
    """An order number or a picture may stand before the column with the names."""
    for first in (each for each in range(min(_NAME_COLUMNS, len(heads))) if each != column):
        names = tuple(dict.fromkeys(row[first] for row in rows))
        models = page.once(_models, heads[first], names, first == 0 and is_head(heads))
        if models and (models.own or first == 0) and len(models.heads) * 2 > len(names):
            cells = {row[first]: row[column] for row in reversed(rows)}
            # One model in several rows has several values.
            is_single = sum(row[first] is models.own for row in rows) == 1
            yield _comparison(models if is_single else models._replace(own=None), cells)


def _comparison(models: _Models, cells: dict[Node, Node]) -> Comparison:
    return Comparison(list(cells.values()), cells[models.own] if models.own else None, models.is_sure)


def _models(page: Page, corner: Node, heads: tuple[Node, ...], are_marked: bool) -> _Models | None:
    """`are_marked` where the markup shows that these are heads, and not a row or a column of values."""
    names = {head: page.visible.of(head) for head in heads if 0 < head.end - head.start <= _LONGEST_NAME}
    if len(names) < 2:
        return None
    is_announced = is_model_head(page.visible.of(corner))
    numbered = [
        head
        for head, name in names.items()
        if holds_model_number(name, page.language) or (name.isdigit() and (is_announced or corner.is_empty))
    ]
    # A column of units may stand before the models.
    models = list(names)[list(names).index(numbered[0]) :] if numbered else []
    if len(numbered) > 1 and len(numbered) > _MOSTLY * len(models):
        own = own_among(page, names)
        return _Models(list(names) if own and own not in models else models, own, True)
    if not (are_marked or is_announced):
        return None
    own = own_among(page, names)
    series = frozenset.intersection(words_of(page.name), *map(words_of, names.values()))
    are_linked = sum(any(map(leads_away, head.subtree())) for head in names) >= max(len(names) - 1, 2)
    if series or (own and (is_announced or are_linked)):
        return _Models(list(names), own, True)
    return _Models(list(names), own, False) if own else None


def _grid_of(page: Page, cell: Node) -> _Grid | None:
    row = cell.parent
    if row is None or row.parent is None or len(row.children) < 2:
        return None
    if row.tag == "tr" and row.parent.parent:
        grid = page.once(_table_grid, row.parent.parent)
    elif len(row.children) <= MOST_COLUMNS:
        header = header_of(page, cell)
        grid = page.once(_box_grid, row.parent, len(row.children), header.parent if header else None)
    else:
        return None
    return grid if cell in grid.places else None


def _table_grid(page: Page, table: Node) -> _Grid:
    return _grid(slots_of(table))


def _box_grid(page: Page, box: Node, width: int, header: Node | None) -> _Grid:
    """A table that is made of other tags."""
    rows = dict.fromkeys(each for each in (header, *box.children) if each and len(each.children) == width)
    return _grid([row.children for row in rows])


def _grid(rows: list[Cells]) -> _Grid:
    places: dict[Node, tuple[int, int]] = {}
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            places.setdefault(cell, (number, column))
    split = [number for number, row in enumerate(rows) if row[0] is not row[-1]]
    return _Grid(rows, places, [number for number in split if number == split[0] or is_head(rows[number][1:])])
