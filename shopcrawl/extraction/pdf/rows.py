"""Groups the lines of a table into rows and cells, by its level lines or else by its spacing."""

from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median

from shopcrawl.extraction.pdf.phrases import lines_of
from shopcrawl.extraction.pdf.rulings import Rulings
from shopcrawl.extraction.pdf.shapes import Line, Text

_MOST_WRAPPED = 6


@dataclass(eq=False)
class Cell:
    """A cell that is merged downwards stands in each of its rows."""

    texts: list[Text]
    left: float
    right: float
    is_walled: bool = False
    """Whether `left` and `right` are lines of the table, and not the ends of its text."""

    @classmethod
    def of(cls, texts: list[Text]) -> "Cell":
        return cls(texts, min(each.left for each in texts), max(each.right for each in texts))

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def lines(self) -> list[str]:
        return [" ".join(each.text for each in line) for line in lines_of(self.texts)]


Cells = list[Cell]


def rows_of(lines: list[Line], rulings: Rulings) -> list[Cells]:
    texts = [text for line in lines for text in line]
    left, right = min(each.left for each in texts), max(each.right for each in texts)
    strokes = [
        each for each in rulings.between(lines[0][0].y, lines[-1][0].y) if each.start < right and left < each.end
    ]
    floors = sorted({each.at for each in strokes})
    merged = _merged_cells(texts, floors, rulings)
    taken = {text for cell, _, _ in merged for text in cell.texts}
    free = lines_of(text for text in texts if text not in taken)
    bands = [list(band) for _, band in groupby(free, lambda line: bisect_left(floors, line[0].y))]
    starts = [line[1].left for line in free if len(line) > 1] or [right]
    margin = min(median(starts), median([line[0].right for line in free if len(line) > 1] or [right]))
    counts = [sum(_is_full(line, margin) for line in band) for band in bands]
    is_ruled = (len(bands) > 1 and sum(count <= 1 for count in counts) >= 0.6 * len(bands)) or _is_boxed(free, rulings)
    rows = []
    for band in bands:
        for row in [band] if is_ruled and _is_one_row(band, margin) else _by_spacing(band, margin):
            cells = _cells([text for line in row for text in line], rulings)
            cells += [cell for cell, top, bottom in merged if top < row[0][0].y < bottom]
            rows.append(sorted(cells, key=lambda cell: cell.left))
    ruled = [each for each in strokes if each.end - each.start > (right - left) / 2]
    edges = min([left, *(each.start for each in ruled)]), max([right, *(each.end for each in ruled)])
    walls = Counter(round(side) for row in rows for side in {rulings.sides(cell.texts[0])[0] for cell in row} if side)
    rows = [_joined_in_boxes(row, rulings, walls) for row in rows]
    for cells in rows:
        _widen_to_walls(cells, rulings, *edges)
    return rows


def _merged_cells(texts: list[Text], floors: list[float], rulings: Rulings) -> list[tuple[Cell, float, float]]:
    """Cells beside which a level line stops, each with its top and bottom."""
    boxes: dict[tuple[float, float], list[Text]] = defaultdict(list)
    for text in texts:
        top, bottom = rulings.floors(text)
        if top is not None and bottom is not None and bisect_left(floors, bottom - 3) > bisect_left(floors, top + 3):
            boxes[top, bottom].append(text)
    merged = []
    for (top, bottom), inside in boxes.items():
        others = [each for each in texts if top < each.y < bottom and each not in inside]
        rows = len({bisect_left(floors, each.y) for each in others})
        for cell in _cells(inside, rulings) if rows > 1 else ():
            lines = lines_of(cell.texts)
            is_tight = all(_step(*pair) < 1.6 for pair in pairwise(lines)) and len(lines) <= _MOST_WRAPPED
            is_level = all(any(abs(line[0].base - each.base) < 0.5 for each in others) for line in lines)
            if is_tight and not (is_level and len(lines) >= rows):
                merged.append((cell, top, bottom))
    return merged


def _step(above: Line, below: Line) -> float:
    """From one line to the next, in font sizes."""
    return (below[0].base - above[0].base) / max(above[0].size, below[0].size)


def _is_full(line: Line, margin: float) -> bool:
    """Whether it has both a label and a value."""
    return len(line) > 1 and line[0].left < margin


def _is_boxed(lines: list[Line], rulings: Rulings) -> bool:
    return (
        0 < len(lines) <= 3
        and None not in rulings.floors(lines[0][0])
        and _step(lines[0], lines[-1]) < 2.7
        and (rulings.parts(lines[0][0].left, max(line[-1].right for line in lines), lines[0][0].y))
    )


def _is_one_row(band: list[Line], margin: float) -> bool:
    """Between two level lines. Labels that each open with a capital beside a number are rows of their own."""
    full = [line for line in band if _is_full(line, margin)]
    if len(full) > 3 or any(_step(*pair) > 2.2 for pair in pairwise(band)):
        return False
    if full and len(band[0]) == 1 and band[0][0].left < margin and band[0][0].bold != full[0][0].bold:
        return False  # A heading.
    return len(full) < 2 or not all(line[0].text[0].isupper() and _has_number(line[1:]) for line in full)


def _has_number(texts: list[Text]) -> bool:
    return any(each.text.lstrip("<>≤≥±+-~ ")[:1].isdigit() for each in texts)


def _by_spacing(lines: list[Line], margin: float) -> list[list[Line]]:
    """A line with both a label and a value opens a row. Any other goes with its nearer neighbour, or is a heading."""
    rows: list[list[Line]] = []
    for line in lines:
        if rows and _step(rows[-1][-1], line) < 0.85:  # One line beside the middle of two.
            rows[-1].append(line)
        else:
            rows.append([line])
    steps = [_step(above[-1], below[0]) for above, below in pairwise(rows)]
    joined: list[list[Line]] = []
    waits = False
    for number, row in enumerate(rows):
        up, down = steps[number - 1] if number else 99, steps[number] if number < len(steps) else 99
        texts = [text for line in row for text in line]
        labels = [text for text in texts if text.left < margin]
        if not labels:
            goes_up, goes_down = up <= down + 0.1 and up < 2, down + 0.1 < up and down < 2
        else:
            is_close = up < 1.5 and up < 0.85 * max(steps) and up < down - 0.1 and len(labels) == len(texts)
            goes_on = up < 1.5 and _goes_on(labels[0].text, joined[-1][0][0].text, len(labels) < len(texts))
            goes_up = goes_on or (is_close and labels[0].bold == joined[-1][0][0].bold)
            below = rows[number + 1][0][0] if down < 1.5 and len(labels) == len(texts) else None
            goes_down = (
                below is not None and below.bold == labels[0].bold and _goes_on(below.text, labels[0].text, True)
            )
        if waits or goes_up:
            joined[-1] += row
        else:
            joined.append(row)
        waits = goes_down
    return joined


def _goes_on(label: str, above: str, has_values: bool) -> bool:
    """Whether a label's line is the rest of the label above it."""
    if above.endswith(":"):
        return False
    is_lower = label[0].islower() and not above[0].islower()
    return (is_lower and label[:4].isalpha() and label.islower()) if has_values else (is_lower or label[0] in "([")


def _cells(texts: list[Text], rulings: Rulings) -> Cells:
    """A row's texts that stand above each other are one cell."""
    cells: Cells = []
    for text in sorted(texts, key=lambda each: each.left):
        if cells and (text.left < cells[-1].right or _share_box(cells[-1].texts[-1], text, texts, rulings)):
            cells[-1].texts.append(text)
            cells[-1].right = max(cells[-1].right, text.right)
        else:
            cells.append(Cell.of([text]))
    return cells


def _share_box(one: Text, other: Text, row: list[Text], rulings: Rulings) -> bool:
    """Whether a text is a condition, set apart from its label inside a ruled cell: Current ... @ T = 25 °C."""
    is_condition = other.text[0] in "@(" or "=" in other.text or (one.base != other.base and other.text[0].islower())
    return (
        is_condition
        and None not in rulings.sides(one)
        and rulings.sides(one) == rulings.sides(other)
        and len({rulings.sides(each) for each in row}) > 2
    )


def _joined_in_boxes(row: Cells, rulings: Rulings, walls: Counter[int]) -> Cells:
    """Where other rows have upright lines between their values and this one has none, its texts are one value."""
    joined: Cells = []
    for (left, right), group in groupby(row, lambda cell: rulings.sides(cell.texts[0])):
        cells = list(group)
        inner = [x for x, count in walls.items() if left and right and left + 3 < x < right - 3 and count > 1]
        if joined and inner and 1 < len(cells) != len(inner) + 1:
            cells = [Cell.of([text for cell in cells for text in cell.texts])]
        joined += cells
    return joined


def _widen_to_walls(row: Cells, rulings: Rulings, start: float, end: float) -> None:
    """A cell that is alone between upright lines, and stands at their left or in the middle, fills that space."""
    for cell in row:
        size = cell.texts[0].size
        left, right = rulings.sides(cell.texts[0])
        if cell.is_walled or not any(side is not None and start + 3 < side < end - 3 for side in (left, right)):
            continue
        left, right = max(start, start if left is None else left), min(end, end if right is None else right)
        is_alone = not any(left < other.x < right for other in row if other is not cell)
        is_placed = min(abs(cell.x - (left + right) / 2), cell.left - left, right - cell.right) < 1.5 * size
        if is_alone and is_placed:
            cell.left, cell.right, cell.is_walled = left + 1.5, right - 1.5, True
