"""A CSV file, as platforms export it and as Czech Excel saves it."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from shopcrawl.base.errors import InputError
from shopcrawl.base.files.text import open_text
from shopcrawl.base.messages import message
from shopcrawl.shop.formats.importing.cells import Row
from shopcrawl.shop.formats.importing.layout import MAX_TITLE_ROWS, NO_HEADER, header_score
from shopcrawl.shop.formats.importing.platform_sheets import own_products
from shopcrawl.shop.formats.notices import at_row, grouped, placed
from shopcrawl.shop.formats.product import ShopProduct, Warn
from shopcrawl.shop.formats.texts import clean, unguarded

MAX_BYTES = 200_000_000
MAX_CELL_CHARS = 1_000_000
SEPARATORS = ";,\t|"
_FILLERS = f' \r\n"{SEPARATORS}'
_MOST_OPENING_LINES = 1000
OPEN_QUOTE = message("import.open_quote", "a quote is not closed, so a cell runs on into the next rows")
_LONG_ROW = message(
    "import.long_row", "there are more cells than the header has; put a value that holds the separator in quotes"
)
_LONG_CELL = message(
    "import.long_cell", "a cell has over {limit} characters, or a quote is not closed", limit=grouped(MAX_CELL_CHARS)
)
MISPLACED_QUOTE = message(
    "import.misplaced_quote", 'a quote is misplaced; a cell in quotes has those inside it doubled: "15"" display"'
)
DECLARED = re.compile(r'"?sep=(.)"?[;,\t]*\r?\n', re.IGNORECASE)
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')


def read_csv(path: Path, warn: Warn, encoding: str) -> Iterator[ShopProduct]:
    allow_long_cells()
    with open_text(path, encoding) as file:
        opening = _opening(file)
        start, separator, header = _header(opening)
        yield from own_products(header, _rows(chain(opening[start:], file), separator, start), warn)


def allow_long_cells() -> None:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARS))


def _opening(lines: Iterator[str]) -> list[str]:
    """The first lines, among which the header must be."""
    opening, filled = [], 0
    for line in lines:
        opening.append(line)
        filled += bool(line.strip(_FILLERS))
        if filled == MAX_TITLE_ROWS or len(opening) == _MOST_OPENING_LINES:
            break
    return opening


def _header(opening: list[str]) -> tuple[int, str, list[str]]:
    """The row that names most known columns. Each line is tried, so a quote in a title cannot swallow it."""
    declared = DECLARED.match("".join(opening[:1]))
    best, found = 0, None
    for start in (number for number, line in enumerate(opening) if line.strip(_FILLERS)):
        for separator in declared[1] if declared else SEPARATORS:
            with suppress(csv.Error):
                cells = cells_of(next(csv.reader(opening[start:], delimiter=separator, skipinitialspace=True)))
                if (score := header_score(cells)) > best:
                    best, found = score, (start, separator, cells)
    if not found:
        raise InputError(NO_HEADER)
    return found


def _rows(lines: Iterator[str], separator: str, start: int) -> Iterator[Row]:
    """From the header on, numbered as a spreadsheet shows them: a cell of several lines is one row."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number, width, longer, exact = start, 0, 0, False
    try:
        for number, row in enumerate(reader, start + 1):
            cells = cells_of(row)
            if not any(cells):
                continue
            if width > 2 and any("\n" in cell and holds_rows(cell, separator, width) for cell in cells):
                raise InputError(placed(at_row(number), OPEN_QUOTE))
            # Even a blank last cell may show that a separator inside a value has shifted the others.
            longer, exact = longer or (number if 0 < width < len(cells) else 0), exact or len(cells) == width
            if longer and exact:
                raise InputError(placed(at_row(longer), _LONG_ROW))
            width = width or len(cells)
            yield number, cells
    except csv.Error as error:
        cause = _LONG_CELL if "limit" in str(error) else MISPLACED_QUOTE
        raise InputError(placed(at_row(number + 1), cause)) from None


def holds_rows(cell: str, separator: str, width: int) -> bool:
    """An open quote that an inch mark has closed leaves whole rows in a cell. Prose has a space after its marks."""
    return cell.count(separator) >= width - 1 and f"{separator} " not in cell and not re.search("[<&]", cell)


def cells_of(row: list[str]) -> list[str]:
    return [_plain(text) if (text := cell and clean(cell)) and text[0] in "'=" else text for cell in row]


def _plain(text: str) -> str:
    kept = _KEPT_AS_TEXT.fullmatch(text)
    return kept[1].strip() if kept else unguarded(text)
