"""Finds a table's columns, and which of them each cell covers."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from shopcrawl.extraction.pdf.phrases import phrase
from shopcrawl.extraction.pdf.rows import Cell, Cells

_FEWEST_FOR_HABIT = 3


@dataclass
class Column:
    left: float
    right: float
    x: float
    """The middle of the cell that opened it."""


class Placed(NamedTuple):
    cell: Cell
    first: int
    last: int
    is_sure: bool = True


def columns_of(rows: list[Cells]) -> list[Column]:
    """The fullest rows give the columns. A cell of another row adds one only where it cannot be a merged cell."""
    columns: list[Column] = []
    for row in sorted((row for row in rows if len(row) > 1), key=lambda row: -len(row)):
        hits = [_overlapped(cell, columns) for cell in row]
        taken = [number for hit in hits for number in hit]
        known, new = list(columns), []
        for cell, hit in zip(row, hits, strict=True):
            after = sum(column.x < cell.x for column in known)
            if len(hit) == 1 and taken.count(hit[0]) == 1 and _is_aligned(cell, known[hit[0]]):
                column = known[hit[0]]
                column.left, column.right = min(column.left, cell.left), max(column.right, cell.right)
            elif not hit and (cell.is_walled or all(n in taken for n in (after - 1, after) if 0 <= n < len(known))):
                new.append(Column(cell.left, cell.right, cell.x))
        columns = sorted(known + new, key=lambda column: column.x)
    return columns


def fits(rows: list[Cells], columns: list[Column]) -> bool:
    """Whether rows may be further rows of the table that has these columns."""
    wide = [row for row in rows if len(row) > 1]
    good = sum(all(_has_place(cell, columns) for cell in row[1:]) and row[0].left < columns[1].left for row in wide)
    return good >= 0.7 * len(wide) and all(len(row) <= len(columns) for row in wide)


def place(rows: list[Cells], columns: list[Column]) -> list[list[Placed]]:
    placed = [_placed([part for cell in row for part in _split(cell, columns)], columns) for row in rows]
    # A value amid three columns may be for all, or for the middle one. Where many rows do so, it is for all.
    centred = sum(any(each.last > each.first for each in row[1:]) for row in placed)
    if centred >= _FEWEST_FOR_HABIT:
        return placed
    return [
        [each._replace(is_sure=each.is_sure and not _may_be_single(each, columns)) for each in row] for row in placed
    ]


def _may_be_single(placed: Placed, columns: list[Column]) -> bool:
    is_odd = placed.last > placed.first and (placed.last - placed.first) % 2 == 0
    return is_odd and not placed.cell.is_walled and len(_overlapped(placed.cell, columns)) == 1


def _overlapped(cell: Cell, columns: list[Column]) -> list[int]:
    return [number for number, column in enumerate(columns) if cell.left < column.right and column.left < cell.right]


def _is_aligned(cell: Cell, column: Column) -> bool:
    offsets = cell.left - column.left, cell.x - column.x, cell.right - column.right
    return min(map(abs, offsets)) < cell.texts[0].size or column.left <= cell.left <= cell.right <= column.right


def _has_place(cell: Cell, columns: list[Column]) -> bool:
    if cell.is_walled:
        return not any(each.left + 4 < side < each.right - 4 for each in columns for side in (cell.left, cell.right))
    return any(_is_aligned(cell, column) for column in columns[1:]) or any(_centred(cell, columns, 1, len(columns)))


def _split(cell: Cell, columns: list[Column]) -> Cells:
    """Cells that stand so close that they were taken for one phrase: as many words over each column's middle."""
    hit = _overlapped(cell, columns)
    if len(hit) < 2 or cell.is_walled or any(not text.words or len(text.words) % len(hit) for text in cell.texts):
        return [cell]
    parts = []
    for number in range(len(hit)):
        shares = [(text.words, len(text.words) // len(hit)) for text in cell.texts]
        parts.append(Cell.of([phrase(words[number * each : (number + 1) * each]) for words, each in shares]))
    are_values = all(any(map(str.isdigit, "".join(part.lines))) for part in parts)
    are_placed = all(abs(part.x - columns[n].x) < 0.2 * _pitch(columns, n) for part, n in zip(parts, hit, strict=True))
    return parts if are_values and are_placed else [cell]


def _pitch(columns: list[Column], number: int) -> float:
    return min(right.x - left.x for left, right in pairwise(columns[max(number - 1, 0) : number + 2]))


def _centred(cell: Cell, columns: list[Column], start: int, end: int) -> Iterator[tuple[int, int]]:
    """The runs of columns in whose middle the cell stands."""
    for first in range(start, end):
        for last in range(first + 1, end):
            if abs((columns[first].x + columns[last].x) / 2 - cell.x) < 0.22 * _pitch(columns, last):
                yield first, last


def _placed(row: Cells, columns: list[Column]) -> list[Placed]:
    """Of all ways to give the cells columns from left to right, the one that leaves the fewest empty."""
    best: dict[int, tuple[float, list[Placed]]] = {0: (0, [])}
    for number, cell in enumerate(row):
        reached: dict[int, tuple[float, list[Placed]]] = {}
        for worth, choice in _choices(
            cell, columns, may_spread=len(row) < len(columns) and (number > 0 or len(row) == 1)
        ):
            before = [way for free, way in best.items() if free <= choice.first]
            if before:
                total, way = max(before, key=lambda each: each[0])
                if choice.last + 1 not in reached or total + worth > reached[choice.last + 1][0]:
                    reached[choice.last + 1] = total + worth, [*way, choice]
        if not reached:  # Two cells in one column: the text is kept, as one cell whose place is unsure.
            reached = {free: (total, _with_rest(way, cell)) for free, (total, way) in best.items()}
        best = reached
    return max(best.values(), key=lambda each: each[0])[1]


def _with_rest(way: list[Placed], cell: Cell) -> list[Placed]:
    return [*way[:-1], way[-1]._replace(cell=Cell.of([*way[-1].cell.texts, *cell.texts]), is_sure=False)]


def _choices(cell: Cell, columns: list[Column], *, may_spread: bool) -> Iterator[tuple[float, Placed]]:
    """The places that a cell may have, each with its worth."""
    if cell.is_walled and (inside := [n for n, column in enumerate(columns) if cell.left < column.x < cell.right]):
        yield 100, Placed(cell, inside[0], inside[-1])
        return
    hit = _overlapped(cell, columns)
    for number in hit:
        is_aligned = _is_aligned(cell, columns[number])
        yield (1 if is_aligned else 0.2), Placed(cell, number, number, is_aligned or len(columns) == 2)
    if len(hit) > 1:
        yield len(hit) - 0.5, Placed(cell, hit[0], hit[-1], hit[0] == 0 or hit[-1] == len(columns) - 1)
    if may_spread:
        for first, last in _centred(cell, columns, 1, len(columns)):
            # Of two ways that fill the row, the more even one.
            yield last - first + 1 - 0.001 * (last - first) ** 2, Placed(cell, first, last)
    nearest = min(range(len(columns)), key=lambda number: abs(columns[number].x - cell.x))
    yield 0, Placed(cell, nearest, nearest, len(columns) == 2)
