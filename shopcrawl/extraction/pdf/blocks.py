"""Parts one column of a page into tables and the lines of text between them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from shopcrawl.extraction.pdf.grid import Column, columns_of, fits
from shopcrawl.extraction.pdf.phrases import is_item, lines_of
from shopcrawl.extraction.pdf.rows import Cell, Cells, rows_of
from shopcrawl.extraction.pdf.rulings import Rulings
from shopcrawl.extraction.pdf.shapes import Line, Text

_WIDEST_STEP = 3.2
"""Between two rows with no lines around them, in font sizes."""
_MOST_COLUMNS = 30
_MOST_HEADING_LINES = 2
_PROSE_WORDS = 9


@dataclass
class Table:
    rows: list[Cells]
    columns: list[Column]


def blocks_of(texts: list[Text], rulings: Rulings) -> list[Table | Line]:
    blocks: list[Table | Line] = []
    for run in _runs(lines_of(texts), rulings):
        rows = rows_of(run, rulings) if len(run) > 1 or _is_wide(run[0]) else []
        columns = columns_of(rows)
        if not 2 <= len(columns) <= _MOST_COLUMNS:
            blocks += run
        elif not _continue(blocks, Table(rows, columns)):
            blocks.append(Table(rows, columns))
    return blocks


def _continue(blocks: list[Table | Line], table: Table) -> bool:
    """Adds a table to the one above, if only a section's heading parts them and the columns agree."""
    recent = blocks[-_MOST_HEADING_LINES - 1 :]
    above = next((each for each in reversed(recent) if isinstance(each, Table)), None)
    if above is None or (max(len(above.columns), len(table.columns)) == 2 and above is not blocks[-1]):
        return False
    headings = [each for each in recent[recent.index(above) :] if isinstance(each, list)]
    last, first = above.rows[-1][-1].texts[-1], table.rows[0][0].texts[0]
    if first.base - last.base > (4 + 2.5 * len(headings)) * first.size or any(map(_is_prose, headings)):
        return False
    is_head = len(above.rows) > 1 or len(above.columns) > 2
    if not (fits(table.rows, above.columns) or (is_head and fits(above.rows, table.columns))):
        return False
    del blocks[len(blocks) - len(headings) :]
    above.rows += [*([Cell.of(line)] for line in headings), *table.rows]
    above.columns = columns_of(above.rows)
    return True


def _runs(lines: list[Line], rulings: Rulings) -> Iterator[list[Line]]:
    """Lines that may be one table's rows, and each other line alone."""
    number = 0
    while number < len(lines):
        end = number + 1
        if _opens_table(lines, number, rulings):
            while end < len(lines) and _belongs(lines[number:end], lines[end], lines[end + 1 : end + 2], rulings):
                end += 1
        yield lines[number:end]
        number = end


def _opens_table(lines: list[Line], number: int, rulings: Rulings) -> bool:
    """The first line may hold only the top of one wrapped cell."""
    line = lines[number]
    if _is_wide(line):
        return True
    below = lines[number + 1 : number + 4]
    return any(_is_beside(line, other, rulings) for other in below)


def _is_wide(line: Line) -> bool:
    return len(line) > 1 and not is_item(line[0])


def _is_beside(line: Line, other: Line, rulings: Rulings) -> bool:
    """Whether two lines hold different cells of one row: they overlap in height, or share a narrow ruled band."""
    one, two = line[0], other[-1]
    if is_item(one) or not any(each.right < one.left or one.right < each.left for each in other):
        return False
    return abs(one.base - two.base) < 0.85 * one.size or _share_band(one, two, rulings)


def _share_band(one: Text, other: Text, rulings: Rulings) -> bool:
    top, bottom = rulings.floors(one)
    if top is None or bottom is None or not top < other.y < bottom:
        return False
    is_walled = rulings.parts(min(one.x, other.x), max(one.x, other.x), one.y)
    return (is_walled and bottom - top < 30 * one.size) or (
        bottom - top < 6 * one.size and rulings.floors(other)[0] == top
    )


def _belongs(run: list[Line], line: Line, following: list[Line], rulings: Rulings) -> bool:
    text, above = line[0], run[-1][0]
    step = (text.base - above.base) / max(text.size, above.size)
    if any(_is_beside(line, other, rulings) for other in run[-4:]):
        return True
    if step > _widest_step(run, text, rulings) or (
        step > 1.6 and max(text.size, above.size) > 1.18 * min(text.size, above.size)
    ):
        return False
    top, bottom = rulings.floors(text)[0], rulings.floors(above)[1]
    if len(run) > 1 and top is not None and bottom is not None and top - bottom > 4:
        return False  # One frame has ended, and another begins.
    if _is_wide(line) or any(_is_beside(line, other, rulings) for other in following):
        return True
    wide = next((each for each in reversed(run) if len(each) > 1), run[-1])
    if text.size > 1.15 * above.size:
        return False
    if text.left > wide[0].right:  # A further line of a value.
        return step < 2
    is_label = text.right < wide[-1].left and not is_item(text) and text.bold == wide[0].bold
    goes_on = any(_is_wide(each) and each[0].text[0].islower() for each in following)
    return is_label and (goes_on or (step < 1.5 and not rulings.between(above.y, text.y)))


def _widest_step(run: list[Line], text: Text, rulings: Rulings) -> float:
    """How far below a table's last line a further row may stand, in font sizes."""
    top, bottom = rulings.floors(text)
    if top is not None and bottom is not None and top == rulings.floors(run[-1][0])[1] and bottom - top < 8 * text.size:
        return 1.6 * _WIDEST_STEP
    steps = [(below[0].base - above[0].base) / text.size for above, below in pairwise(run[-8:])]
    return min(_WIDEST_STEP, max(2, 1.45 * max(steps))) if len(steps) > 1 else _WIDEST_STEP


def _is_prose(line: Line) -> bool:
    return sum(text.text.count(" ") + 1 for text in line) > _PROSE_WORDS or is_item(line[0])
