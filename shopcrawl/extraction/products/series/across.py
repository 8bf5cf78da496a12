"""Tables with a column for each model."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from shopcrawl.base.locales import fold
from shopcrawl.extraction.names import words_of
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.pdf.envelope import RULED_ATTRIBUTE
from shopcrawl.extraction.products.series import names as naming
from shopcrawl.extraction.products.series.chart import Chart
from shopcrawl.extraction.products.specs.heads import Head, head_of, listed, says
from shopcrawl.extraction.products.specs.slots import Cells, is_head, span
from shopcrawl.extraction.products.specs.text import cell_text, unit_text

_FEWEST_FOR_HABIT = 2


@dataclass(frozen=True)
class Header:
    cells: Cells
    names: dict[int, str]
    """By column. A name may head several."""
    corner: str
    is_own: bool = True
    """False where it is taken over from the table before."""


def charts_across(page: Page, table: Node, grid: list[Cells], before: Header | None) -> list[tuple[Chart, Header]]:
    """A chart for each row of names. A table with none may go on from the header `before`, as after a page break."""
    headers = dict(_headers(page, grid))
    if not headers and before and _goes_on(page, grid, before):
        headers = {-1: replace(before, is_own=False)}
    ends = [*list(headers)[1:], len(grid)]
    return [
        (_chart(page, table, header, grid[number + 1 : end]), header)
        for (number, header), end in zip(headers.items(), ends, strict=False)
    ]


def _goes_on(page: Page, grid: list[Cells], before: Header) -> bool:
    full = [row for row in grid if len({cell for cell in row if not cell.is_empty}) == len(before.cells)]
    is_next = (page.pdf_page(grid[0][0].start) or 0) - (page.pdf_page(before.cells[0].start) or 0) <= 1
    values = [page.visible.of(row[column]) for row in full[:1] for column in before.names]
    is_as_wide = max(map(len, grid)) == len(before.cells)
    return page.is_pdf and is_next and is_as_wide and len(full) > 1 and all(value[0].isdigit() for value in values)


def _headers(page: Page, grid: list[Cells]) -> Iterator[tuple[int, Header]]:
    first: Header | None = None
    wide_rows = 0
    for number, row in enumerate(grid):
        if len(row) < 3 or len(set(row)) < 3:
            continue
        # Old pages are laid out in tables, mostly of empty cells.
        filled = {cell for cell in row if cell.start < cell.end}
        header = _header(page, row) if len(filled - {row[0]}) > 1 else None
        if header and first is None and _names_models(page, header, grid[number + 1 :], is_top=wide_rows == 0):
            first = header
            yield number, header
        elif header and first and row[max(header.names)] not in first.cells and _starts_again(header, first):
            yield number, header
        wide_rows += len(filled) > 2


def _header(page: Page, row: Cells) -> Header | None:
    """The row as a header, if its cells could be names at all."""
    if any(cell.end - cell.start > 120 for cell in row):
        return None
    texts = [naming.name_in(cell_text(page, cell)) for cell in row]
    names = {
        column: text
        for column, text in enumerate(texts)
        if text and row[column] is not row[0] and not head_of(text) and not says(text, "specs.columns", "models")
    }
    cells = {row[column]: name for column, name in names.items()}
    if not naming.may_be_names(list(cells.values())) or max(names) - min(names) >= len(names):
        return None
    corners = [text for text in texts[: min(names)] if text]
    return Header(row, names, next((text for text in corners if says(text, "models", "codes")), "".join(corners[:1])))


def _names_models(page: Page, header: Header, below: list[Cells], *, is_top: bool) -> bool:
    names, corner = list(dict.fromkeys(header.names.values())), header.corner
    are_codes, are_numbered = all(map(naming.is_code, names)), all(map(naming.has_digit, names))
    if corner and not (is_top or are_codes):
        return False
    is_family = naming.are_family(names)
    if says(corner, "models", "codes") or says(corner.partition("/")[0].partition("(")[0], "models", "codes"):
        if is_top and not (are_numbered or is_family):
            known = listed("specs.common_labels").search
            labelled = sum(bool(known(fold(page.visible.of(row[0])))) for row in below)
            return labelled >= 2 and not any(known(fold(name)) for name in names) and not _has_values(names)
        return (is_top and are_numbered) or (is_family and (are_codes or is_top))
    if all(naming.is_related(name, page.name) for name in names) and (are_codes or is_family):
        return is_top or not corner or (are_codes and is_family)
    if corner and words_of(corner) <= words_of(page.name) and not listed("specs.common_labels").search(fold(corner)):
        return is_top and are_numbered
    is_heading = not corner or is_head(header.cells) or listed("specs.columns", "specs.headings").search(fold(corner))
    return are_codes and is_family and (bool(is_heading) or min(map(len, names)) > 5) and (is_top or not corner)


def _has_values(names: list[str]) -> bool:
    return any(name[0].isdigit() for name in names)


def _starts_again(header: Header, first: Header) -> bool:
    """Whether a later row heads a further block, of the same models or of others."""
    names, known = list(header.names.values()), list(first.names.values())
    if set(names) <= set(known):
        return any(map(naming.is_code, names)) or header.corner == first.corner
    if says(header.corner, "codes") and header.corner != first.corner:
        return False  # The models' order numbers.
    are_codes = all(map(naming.is_code, names))
    if first.corner and header.corner == first.corner:
        return header.cells[0] is not first.cells[0] and (are_codes or naming.are_family([*names, *known]))
    is_heading = is_head(header.cells) or listed("own_model", "specs.headings").search(fold(header.corner))
    is_kin = naming.key_of(names[0])[:3] == naming.key_of(known[0])[:3]
    is_next = header.cells[0].start <= first.cells[-1].end + 1  # A second name for each, right under the first.
    return are_codes and not is_next and (is_kin or (bool(is_heading) and naming.are_family(names)))


def _chart(page: Page, table: Node, header: Header, body: list[Cells]) -> Chart:
    chart = Chart(table, {name: header.cells[column] for column, name in header.names.items()}, header.corner)
    rows = [row for row in body if len(row) == len(header.cells)]
    unit_column, subheads = _unit_column(page, header, rows), _subheads(page, header, rows)
    heads = [head_of(cell_text(page, cell)) for cell in header.cells[: min(header.names)]]
    label_columns = [column for column, head in enumerate(heads) if column != unit_column and head is not Head.NOTE]
    for_all = _meant_for_all(header, rows) if page.is_pdf else {}
    section = ""
    for row in body:
        if len({cell for cell in row if not cell.is_empty}) == 1 and not row[0].is_empty:
            section = page.visible.of(row[0])
        elif len(row) != len(header.cells):
            _add_uneven(page, chart, row, section)
        elif not (subheads and row is rows[0]):
            group, label = _label(page, [row[column] for column in label_columns])
            unit = row[unit_column] if unit_column is not None else row[0]
            for name, column, is_whole in _own_cells(header, row):
                cell = for_all.get(id(row), row[column])
                own = f"{label} ({subheads[column]})" if label and subheads.get(column) and not is_whole else label
                unit_name = "" if unit in (cell, row[0]) else cell_text(page, unit)
                chart.add(page, name, own, cell, unit_name, group or section, header.is_own and cell is row[column])
    return chart


def _own_cells(header: Header, row: Cells) -> Iterator[tuple[str, int, bool]]:
    """Each model's cells in a row: its name, the column, and whether the cell covers all of the model's columns."""
    for name, group in groupby(header.names, header.names.get):
        columns = {row[column]: column for column in group if row[column] is not row[0]}
        yield from ((name or "", column, len(columns) == 1) for column in columns.values())


def _meant_for_all(header: Header, rows: list[Cells]) -> dict[int, Node]:
    """By the row's id, a lone value under the first or the middle model, in a table where values are often shared."""
    lone: dict[int, Node] = {}
    shared = 0
    for row in rows:
        cells = [row[column] for column in header.names]
        filled = {cell for cell in cells if not cell.is_empty}
        if len(filled) != 1 or (cell := filled.pop()) is row[0]:
            continue
        is_flush = cell is cells[0] and cell.element.get(RULED_ATTRIBUTE) is None
        shared += is_flush or len(set(cells)) == 1
        if is_flush or (cell is cells[len(cells) // 2] is cells[(len(cells) - 1) // 2]):
            lone[id(row)] = cell
    return lone if shared >= _FEWEST_FOR_HABIT else {}


def _add_uneven(page: Page, chart: Chart, row: Cells, section: str) -> None:
    """A row with a label and one value, but not the table's width, is probably for all. Any other is left out."""
    cells = list(dict.fromkeys(row))
    if len(cells) == 2:
        is_sure = span(cells[1], "colspan") >= len(chart.names)
        for name in chart.names:
            chart.add(page, name, _label(page, cells[:1])[1], cells[1], "", section, is_sure)


def _unit_column(page: Page, header: Header, rows: list[Cells]) -> int | None:
    for column in range(1, len(header.cells)):
        if column in header.names:
            continue
        cells = [row[column] for row in rows if not row[column].is_empty and row[column] is not row[0]]
        head = head_of(cell_text(page, header.cells[column]))
        if head is Head.UNIT or (head is None and 2 * sum(bool(unit_text(page, cell)) for cell in cells) > len(cells)):
            return column
    return None


def _subheads(page: Page, header: Header, rows: list[Cells]) -> dict[int, str]:
    """Where each model has several columns, such as Min and Max, the row under the names tells them apart."""
    if not rows or len(set(header.names.values())) == len(header.names):
        return {}
    texts = {column: page.visible.of(rows[0][column]) for column in header.names if rows[0][column] not in header.cells}
    return texts if all(text[:1].isalpha() for text in texts.values()) and len(set(texts.values())) > 1 else {}


def _label(page: Page, cells: Cells) -> tuple[str, str]:
    """A row's group and label. The group is a first cell that is merged over several rows."""
    filled = [cell for cell in dict.fromkeys(cells) if not cell.is_empty]
    texts = [cell_text(page, cell).replace("\n", " ").rstrip(": ") for cell in filled]
    if len(filled) > 1 and span(filled[0], "rowspan") > span(filled[-1], "rowspan"):
        return texts[0], " ".join(texts[1:])
    return "", " ".join(texts)
