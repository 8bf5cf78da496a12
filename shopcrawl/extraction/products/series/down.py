"""Tables with a row for each model."""

from typing import NamedTuple

from shopcrawl.base.locales import fold
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.products.series import names as naming
from shopcrawl.extraction.products.series.chart import Chart
from shopcrawl.extraction.products.specs.heads import Head, head_of, listed, says
from shopcrawl.extraction.products.specs.slots import Cells
from shopcrawl.extraction.products.specs.text import cell_text, unit_text

_FIRST_ROWS, _MOST_HEAD_ROWS = 4, 4


class Top(NamedTuple):
    """The head of a table with a row for each model."""

    rows: list[Cells]
    name_column: int
    corner: str
    last_name: str


def chart_down(page: Page, table: Node, grid: list[Cells], before: Top | None) -> tuple[Chart, Top] | None:
    """A PDF's table that goes on with names like those above keeps the head `before`, as after a page break."""
    width = max(map(len, grid))
    rows = [row for row in grid if len(row) == width and len({cell for cell in row if not cell.is_empty}) > 1]
    if before and page.is_pdf and rows and _goes_on(page, rows[0], before):
        return _read(page, table, before, rows)
    for top, column in _name_columns(page, rows) if width > 2 else ():
        start = _first_model(page, rows, top, column)
        heads = rows[0 if _are_heads(page, rows[:top]) else top : start]
        if found := _read(page, table, Top(heads, column, cell_text(page, rows[top][column]), ""), rows[start:]):
            return found
    return None


def _goes_on(page: Page, row: Cells, before: Top) -> bool:
    if len(row) != len(before.rows[0]):
        return False
    name = naming.name_in(cell_text(page, row[before.name_column]))
    return naming.is_code(name) and naming.are_family([before.last_name, name])


def _read(page: Page, table: Node, top: Top, rows: list[Cells]) -> tuple[Chart, Top] | None:
    heads, column, corner, _ = top
    body = [row for row in rows if cell_text(page, row[column]) not in ("", corner)]
    cells = {naming.name_in(cell_text(page, row[column])): row[column] for row in body}
    if not _are_models(list(cells), corner, len({row[column] for row in body})):
        return None
    if not _has_measures(page, heads, body, column):
        return None
    chart = Chart(table, cells, corner.replace("\n", " "))
    _fill(page, chart, heads, body, column)
    return chart, top._replace(last_name=chart.names[-1])


def _name_columns(page: Page, rows: list[Cells]) -> list[tuple[int, int]]:
    """The cells that may head the names, as row and column: a model's label, a code's, then the table's corners."""
    texts = {
        (top, column): cell_text(page, cell)
        for top, row in enumerate(rows[:_FIRST_ROWS])
        for column, cell in enumerate(row)
        if cell.end - cell.start < 40
    }
    labelled = [place for key in ("models", "codes") for place, text in texts.items() if says(text, key)]
    corners = [(0, 0), (0, len(rows[0]) - 1)] if rows else []
    return labelled + [place for place in corners if place in texts and not naming.has_digit(texts[place])]


def _first_model(page: Page, rows: list[Cells], top: int, column: int) -> int:
    """The head goes on while the names' column is blank, or still holds the head's cell."""
    below = range(top + 1, min(top + _MOST_HEAD_ROWS + 1, len(rows)))
    own = (n for n in below if not rows[n][column].is_empty and rows[n][column] is not rows[top][column])
    return next((n for n in own if _is_model_row(page, rows[n])), len(rows))


def _is_model_row(page: Page, row: Cells) -> bool:
    return any(page.visible.of(cell)[:1].isdigit() for cell in row) or naming.has_digit(page.visible.of(row[0]))


def _are_heads(page: Page, rows: list[Cells]) -> bool:
    return not any(page.visible.of(cell)[:1].isdigit() for row in rows for cell in row)


def _are_models(names: list[str], corner: str, cells: int) -> bool:
    if not naming.may_be_names(names) or len(names) < 0.7 * cells:
        return False
    if says(corner, "codes"):
        return sum(naming.has_digit(name) and len(name) > 3 for name in names) >= 0.8 * len(names)
    if says(corner, "models"):
        return sum(map(naming.is_code, names)) >= 0.8 * len(names) or naming.are_family(names)
    return all(naming.is_code(name) and len(name) > 4 for name in names) and naming.are_family(names)


def _has_measures(page: Page, heads: list[Cells], body: list[Cells], name_column: int) -> bool:
    """Whether the columns have labels, and one of them numbers. A mere list of codes and descriptions has not."""
    others = [column for column in range(len(body[0])) if column != name_column]
    labels = [_head(page, heads, column)[0] for column in others]
    named = [label for label in labels if any(map(str.isalpha, label)) and not label[0].isdigit()]
    numeric = (sum(page.visible.of(row[n]).lstrip("<>≤≥±+-~Ø ")[:1].isdigit() for row in body) for n in others)
    if 2 * sum(bool(listed("packing").search(fold(label))) for label in labels) >= len(labels):
        return False  # The packagings that one product is ordered in.
    return len(named) >= max(2, 0.6 * len(labels)) and any(2 * count > len(body) for count in numeric)


def _head(page: Page, heads: list[Cells], column: int) -> tuple[str, str]:
    """A column's label, from all the rows of the head, and the unit that one of them gives."""
    cells = [cell for cell in dict.fromkeys(row[column] for row in heads) if not cell.is_empty]
    texts = [page.visible.of(cell) for cell in cells]
    is_bracketed = bool(texts) and texts[-1][0] == "[" and texts[-1][-1] == "]"
    # Under "Dimensions", A and H name sides, and are no units.
    is_side = len(cells) > 1 and len(texts[-1]) == 1 and any(row.count(cells[-2]) > 1 for row in heads)
    has_unit = len(cells) > 1 and (is_bracketed or (unit_text(page, cells[-1]) and not is_side))
    return (" ".join(texts[:-1]), texts[-1]) if has_unit else (" ".join(texts), "")


def _fill(page: Page, chart: Chart, heads: list[Cells], body: list[Cells], name_column: int) -> None:
    columns = [_head(page, heads, column) for column in range(len(body[0]))]
    is_unit = [head_of(label) is Head.UNIT for label, _ in columns] + [False]
    for row in body:
        name = naming.name_in(cell_text(page, row[name_column]))
        for column, (label, unit) in enumerate(columns):
            cell = row[column]
            if cell is not row[name_column] and not is_unit[column]:
                own_unit = cell_text(page, row[column + 1]) if is_unit[column + 1] else unit
                # In a PDF, a value between two blanks looks like one that is merged over all three.
                chart.add(page, name, label, cell, own_unit, "", not page.is_pdf or row.count(cell) == 1)
