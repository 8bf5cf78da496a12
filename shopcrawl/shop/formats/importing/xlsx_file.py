"""An Excel workbook, with each cell as the operator sees it."""

import datetime as dt
import re
import warnings
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.shop.formats.importing.cells import Day, Lost, Number, Row
from shopcrawl.shop.formats.importing.layout import MAX_TITLE_ROWS, NO_HEADER, header_score
from shopcrawl.shop.formats.importing.platform_sheets import own_products
from shopcrawl.shop.formats.notices import grouped, retype
from shopcrawl.shop.formats.product import ShopProduct, Warn
from shopcrawl.shop.formats.texts import clean, printed

MAX_SHEET_BYTES = 1_000_000_000
MAX_OTHER_BYTES = 200_000_000
"""The other parts, the table of texts among them, are held in memory."""
MAX_PACKING = 100
MAX_ROWS = 1_048_576
_SMALL_BYTES = 10_000_000
_EXACT_DIGITS = 15
_DAMAGE = (BadZipFile, zlib.error, EOFError, SyntaxError, LookupError, ValueError, TypeError, RuntimeError)
_FORMAT_WITH_UNIT = re.compile(r'[#0][#0,. ]*((?:"[^"]*"|\\.)+)')
_LINK = re.compile(r'=HYPERLINK\("(https?://[^"]+)"[,;)]', re.IGNORECASE)


def read_xlsx(path: Path, warn: Warn) -> Iterator[ShopProduct]:
    with ExitStack() as stack:
        book = Book(path, stack)
        tables = [(name, table) for name in book.visible if (table := _table(book.rows(name)))]
        if not tables:
            raise InputError(NO_HEADER)
        name, (_, header, rows) = max(tables, key=lambda each: each[1][0])
        if others := [f"'{other}'" for other, _ in tables if other != name]:
            warn(
                message(
                    "import.other_sheets",
                    "only the sheet '{name}' is imported, not {others}",
                    name=name,
                    others=", ".join(others),
                )
            )
        yield from own_products(header, rows, warn)


def _table(rows: Iterator[Row]) -> tuple[int, list[str], Iterator[Row]] | None:
    """How many known columns the header has, the header, and the rows under it."""
    opening = list(islice(rows, MAX_TITLE_ROWS))
    scores = [header_score(cells) for _, cells in opening]
    if not any(scores):
        return None
    start = scores.index(max(scores))
    return scores[start], opening[start][1], chain(opening[start + 1 :], rows)


class Book:
    def __init__(self, path: Path, stack: ExitStack) -> None:
        self._path, self._stack = path, stack
        # It warns of styles and extensions that it would lose on saving.
        warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")
        try:
            _check_size(path)
            self._book = self._load(results=False)
        except InputError:
            raise
        except (*_DAMAGE, OSError):
            raise InputError(
                message(
                    "import.no_workbook", "this is no XLSX workbook, or a damaged one; save it again as XLSX or CSV"
                )
            ) from None
        self.visible = [sheet.title for sheet in self._book.worksheets if sheet.sheet_state == "visible"]

    def rows(self, name: str) -> Iterator[Row]:
        results, number = None, 0
        try:
            for number, row in _numbered(self._book[name]):
                if any(cell.data_type == "f" for cell in row):
                    # openpyxl gives formulas or their results, and only both tell a blank from a missing result.
                    results = results or _numbered(self._load(results=True)[name])
                    computed = next(cells for at, cells in results if at == number)
                    cells = [_result(*pair) for pair in zip(row, computed, strict=True)]
                else:
                    cells = list(map(_text, row))
                if any(cells):
                    yield number, cells
        except InputError:
            raise
        except _DAMAGE:
            raise InputError(
                message("import.damaged_sheet", "the sheet '{name}' is damaged after row {row}", name=name, row=number)
            ) from None

    def _load(self, *, results: bool) -> Any:
        # An open file, since openpyxl refuses a path by its extension.
        file = self._stack.enter_context(self._path.open("rb"))
        book = load_workbook(file, read_only=True, data_only=results, keep_links=False)
        return self._stack.enter_context(closing(book))


def _check_size(path: Path) -> None:
    with ZipFile(path) as archive:
        parts = [part for part in archive.infolist() if "/media/" not in part.filename]
    size = sum(part.file_size for part in parts)
    sheets = sum(part.file_size for part in parts if part.filename.startswith("xl/worksheets/"))
    packed = max(_SMALL_BYTES, MAX_PACKING * path.stat().st_size)
    if size > packed or sheets > MAX_SHEET_BYTES or size - sheets > MAX_OTHER_BYTES:
        raise InputError(
            message(
                "import.large_workbook",
                "the workbook unpacks to {size} MB, which is too much; save it as CSV",
                size=size // 1_000_000,
            )
        )


def _numbered(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # Some programs state a wrong size.
    for number, row in enumerate(sheet.iter_rows(), 1):
        if number > MAX_ROWS:
            raise InputError(
                message("import.long_sheet", "the sheet has more than {limit} rows", limit=grouped(MAX_ROWS))
            )
        if row:
            yield number, row


def _result(cell: Any, computed: Any) -> str:
    if cell.data_type != "f":
        return _text(cell)
    if link := _LINK.match(str(cell.value)):
        return link[1]
    if computed.value is None and computed.data_type == "n":
        return Lost.because(
            message(
                "import.no_result", "is a formula with no stored result; open the file in a spreadsheet and save it"
            )
        )
    return _text(computed)


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return clean(unescape(value) if "_x" in value else value)
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, int | float):
        return _number(value, cell.number_format)
    if isinstance(value, dt.date) and {"d", "y"} <= set(cell.number_format.lower()):
        return Day(f"{value:%Y-%m-%d}")
    return Lost.because(retype(message("import.became_date", "was turned into a date or time by the spreadsheet")))


def _number(value: float, style: str) -> str:
    number = Decimal(f"{value:.{_EXACT_DIGITS}g}")
    if not number.is_finite() or abs(number) >= 10**_EXACT_DIGITS:
        return Lost.because(retype(message("import.too_many_digits", "has more digits than a spreadsheet keeps")))
    if style.endswith("%") and not style.endswith("\\%"):
        return f"{printed(number * 100)} %"
    # A format such as 0,0" kg" prints the unit, and one such as 00000 the leading zeros.
    if unit := _FORMAT_WITH_UNIT.fullmatch(style.partition(";")[0]):
        return " ".join([printed(number), *re.sub(r'["\\]', "", unit[1]).split()])
    text = Number(printed(number).zfill(0 if style.strip("0") else len(style)))
    text.value = number
    return text
