"""A CSV file, as platforms export it and as Czech Excel saves it."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from shopcrawl.errors import InputError
from shopcrawl.feeds.importing.layout import MAX_TITLE_ROWS, NO_HEADER, header_score
from shopcrawl.feeds.importing.rows import Row, products_in
from shopcrawl.feeds.product import ShopProduct, Warn
from shopcrawl.feeds.texts import clean, unguarded
from shopcrawl.files import read_text

MAX_TEXT_BYTES = 200_000_000
MAX_CELL_CHARS = 1_000_000
_SEPARATORS = ";,\t|"
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_DECLARED = re.compile(r'"?sep=(.)"?[;,\t]*\r?\n', re.IGNORECASE)
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')


def read_csv(path: Path, warn: Warn) -> Iterator[ShopProduct]:
    text = read_text(path, MAX_TEXT_BYTES)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARS))
    declared = _DECLARED.match(text)
    separators = declared[1] if declared else _SEPARATORS
    found = [
        (header_score(cells), number, separator, cells)
        for separator in separators
        for number, cells in _opening(text, separator)
    ]
    score, start, separator, header = max(found, key=lambda each: (each[0], -each[1]), default=(0, 0, "", []))
    if not score:
        raise InputError(NO_HEADER)
    return products_in(header, _rows(text, separator, after=start, width=len(header)), warn)


def lines_of(text: str) -> Iterator[str]:
    """Without a second copy of the text."""
    return (line[0] for line in _LINE.finditer(text))


def _opening(text: str, separator: str) -> Iterator[Row]:
    """Line by line, so that a quote in a title cannot swallow the header."""
    filled = (number for number, line in enumerate(lines_of(text)) if line.strip(f' \r\n"{_SEPARATORS}'))
    for number in islice(filled, MAX_TITLE_ROWS):
        reader = csv.reader(islice(lines_of(text), number, None), delimiter=separator, skipinitialspace=True)
        try:
            yield number, _cells(next(reader))
        except csv.Error:
            continue


def _rows(text: str, separator: str, *, after: int, width: int) -> Iterator[Row]:
    """Numbered as a spreadsheet shows them, where a cell of several lines is one row."""
    reader = csv.reader(islice(lines_of(text), after, None), delimiter=separator, skipinitialspace=True, strict=True)
    number = after
    try:
        for number, row in enumerate(reader, after + 1):
            cells = _cells(row)
            if width > 2 and any("\n" in cell and _holds_rows(cell, separator, width) for cell in cells):
                raise InputError(f"row {number}: a quote is not closed, so a cell runs on into the next rows")
            if any(cells):
                yield number, cells
    except csv.Error as error:
        cause = f"a cell has over {MAX_CELL_CHARS:,} characters" if "limit" in str(error) else "a quote is misplaced"
        hint = 'a cell that starts with a quote must end with one, and have those inside doubled: "15"" display"'
        raise InputError(f"row {number + 1}: {cause}; {hint}") from None


def _holds_rows(cell: str, separator: str, width: int) -> bool:
    """An open quote that an inch mark has closed leaves whole rows in a cell. Prose has a space after its marks."""
    return cell.count(separator) >= width - 1 and f"{separator} " not in cell and not re.search("[<&]", cell)


def _cells(row: list[str]) -> list[str]:
    return [_plain(text) if (text := cell and clean(cell)) and text[0] in "'=" else text for cell in row]


def _plain(text: str) -> str:
    kept = _KEPT_AS_TEXT.fullmatch(text)
    return kept[1].strip() if kept else unguarded(text)
