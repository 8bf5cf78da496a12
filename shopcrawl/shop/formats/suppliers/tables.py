"""A supplier's CSV or XLSX, read by its own header or by the columns in the source's file."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from shopcrawl.base.errors import InputError
from shopcrawl.base.files.text import open_text
from shopcrawl.base.messages import message
from shopcrawl.extraction.sites.feed import SKIP, Feed
from shopcrawl.shop.formats.headers import key, keys, read_header
from shopcrawl.shop.formats.importing import encoding_of, format_of
from shopcrawl.shop.formats.importing.cells import Row
from shopcrawl.shop.formats.importing.layout import MAX_TITLE_ROWS, Layout
from shopcrawl.shop.formats.importing.rows import products_in
from shopcrawl.shop.formats.notices import at_row, placed
from shopcrawl.shop.formats.product import ShopProduct
from shopcrawl.shop.formats.suppliers.csv_rows import lenient_rows, separator_of
from shopcrawl.shop.formats.suppliers.faults import Faults

CODES = ("code", "mpn", "gtin")
"""What tells an entry from the others, in the order of preference."""
_ROWS_JUDGED = 300
_NO_HEADER = message(
    "supplier.no_header",
    "no row is a header with a column for the code or the EAN; if the feed has none, add it again to name its columns",
)


@dataclass
class Table:
    opening: list[Row]
    """The first rows, by which its header or columns are told."""
    rest: Iterator[Row]
    is_csv: bool

    @property
    def header(self) -> Row | None:
        best = max(self.opening[:MAX_TITLE_ROWS], key=lambda row: _score(row[1]), default=None)
        return best if best and _score(best[1]) else None


def _score(cells: Sequence[str]) -> int:
    """How many known columns a row names; 0 unless one of them tells entries apart."""
    roles = {read_header(" ".join(cell.split())).role for cell in cells if cell}
    return 0 if roles.isdisjoint(CODES) or sum(map(bool, cells)) < 2 else len(roles)


@contextmanager
def open_table(path: Path, encoding: str | None, faults: Faults) -> Iterator[Table]:
    with ExitStack() as stack:
        if format_of(path) == "xlsx":
            yield _best_sheet(path, stack, faults)
            return
        read_as = encoding_of(path, encoding)
        assert read_as
        if read_as.sample:
            faults.warn(read_as.notice)
        with open_text(path, read_as.name) as file:
            separator = separator_of(file)
        rows = lenient_rows(stack.enter_context(open_text(path, read_as.name)), separator, faults)
        yield Table(list(islice(rows, _ROWS_JUDGED)), rows, is_csv=True)


def _best_sheet(path: Path, stack: ExitStack, faults: Faults) -> Table:
    """The one with the fullest header, else with most rows."""
    from shopcrawl.shop.formats.importing.xlsx_file import Book  # openpyxl is slow to import.

    book, tables = Book(path, stack), {}
    for name in book.visible:
        rows = book.rows(name)
        if opening := list(islice(rows, _ROWS_JUDGED)):
            tables[name] = Table(opening, rows, is_csv=False)
    if not tables:
        return Table([], iter(()), is_csv=False)
    merits = {name: (_score(each.header[1]) if each.header else 0, len(each.opening)) for name, each in tables.items()}
    best = max(merits, key=merits.__getitem__)
    if others := ", ".join(f"'{name}'" for name in tables if name != best):
        faults.warn(
            message("supplier.other_sheets", "only the sheet '{name}' is read, not {others}", name=best, others=others)
        )
    return tables[best]


def check_columns(columns: Sequence[str]) -> None:
    if Layout(columns).roles.keys().isdisjoint(CODES):
        raise InputError(message("supplier.no_code_column", "one of the columns must be 'code', 'mpn' or 'gtin'"))


def read_table(table: Table, feed: Feed, faults: Faults) -> Iterator[ShopProduct]:
    """A product's code is empty where the table has no column for it."""
    if feed.columns:
        check_columns(feed.columns)
        first, header = feed.first_row, list(feed.columns)
    elif found := table.header:
        first, header = found[0] + 1, found[1]
    else:
        raise InputError(_NO_HEADER)
    rows = _fitting(table, first, header, faults)
    read = [index for index, title in enumerate(header) if title.lower() != SKIP]
    titles = [header[index] for index in read]
    roles = Layout(titles).roles
    if "code" not in roles:
        # The importer's reader needs a code, so another column stands in for it.
        read.append(read[next(roles[role][0] for role in CODES if role in roles)])
        titles.append("code")
    picked = ((number, [cells[index] for index in read]) for number, cells in rows)
    filled = ((number, cells) for number, cells in picked if any(cells))
    for product in products_in(titles, filled, faults.warn, faults.skip):
        yield product if "code" in roles else replace(product, code="")


def _fitting(table: Table, first: int, header: list[str], faults: Faults) -> Iterator[Row]:
    """The rows from `first` on, as wide as the header. In one of another width, the cells may have shifted."""
    width, opening = len(header), [row for row in table.opening if row[0] >= first]
    products = [cells for _, cells in opening if sum(map(bool, cells)) > 1]
    is_ragged = not table.is_csv or 2 * sum(len(cells) == width for cells in products) < len(products)
    for number, cells in chain(opening, (row for row in table.rest if row[0] >= first)):
        filled = list(filter(None, cells))
        if cells == header or key(filled[0]) in keys("totals"):
            continue
        if len(filled) == 1:
            cause = message("supplier.lone_cell", "there is nothing but '{text}'", text=filled[0][:40])
            faults.skip(placed(at_row(number), cause), cells)
        elif any(cells[width:]) or (len(cells) != width and not is_ragged):
            cause = message(
                "supplier.row_width", "the number of cells is {found}, and not {width}", found=len(cells), width=width
            )
            faults.skip(placed(at_row(number), cause), cells)
        else:
            yield number, cells[:width] + [""] * (width - len(cells))
