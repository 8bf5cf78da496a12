"""The rows of a supplier's CSV. Where an import would stop at a bad row, this skips it."""

import csv
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.shop.formats.importing import csv_file
from shopcrawl.shop.formats.importing.cells import Row
from shopcrawl.shop.formats.notices import at_row, placed
from shopcrawl.shop.formats.suppliers.faults import Faults

_LINES_JUDGED = 200
_MOST_LINES_A_ROW = 500


def separator_of(lines: Iterator[str]) -> str:
    """The one that parts most lines into the same number of cells. Names and prices hold commas, so `;` wins a tie."""
    opening = list(islice(lines, _LINES_JUDGED))
    if declared := csv_file.DECLARED.match("".join(opening[:1])):
        return declared[1]

    def evenness(separator: str) -> tuple[int, bool]:
        widths = Counter[int]()
        with suppress(csv.Error):
            widths.update(len(row) for row in csv.reader(opening, delimiter=separator) if len(row) > 1)
        return max(widths.values(), default=0), separator != ","

    return max(csv_file.SEPARATORS, key=evenness)


class _Lines:
    """Lines that can be taken back, so that an open quote costs its own row and not those that it has swallowed."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines, self._returned = lines, deque[str]()
        self.taken: list[str] = []

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        if len(self.taken) >= _MOST_LINES_A_ROW:
            raise csv.Error
        self.taken.append(self._returned.popleft() if self._returned else next(self._lines))
        return self.taken[-1]

    def keep_only_first(self) -> str:
        self._returned.extendleft(reversed(self.taken[1:]))
        return self.taken[0]


def lenient_rows(source: Iterator[str], separator: str, faults: Faults) -> Iterator[Row]:
    """The rows that are not blank. A file that stops in the middle of its last row is refused."""
    csv_file.allow_long_cells()
    lines, number, widths = _Lines(source), 0, Counter[int]()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        lines.taken, number = [], number + 1
        try:
            cells = csv_file.cells_of(next(reader))
        except StopIteration:
            return
        except csv.Error:
            cells = None
        usual = max(widths, key=widths.__getitem__, default=0)
        is_short = cells is not None and any(cells) and len(cells) < usual and _are_even(widths)
        if (cells is None or is_short) and not lines.taken[0].endswith(("\n", "\r")):
            raise InputError(
                placed(at_row(number), message("supplier.cut_row", "the file stops in the middle of a row"))
            )
        if cells is None or (
            usual > 2 and any("\n" in cell and csv_file.holds_rows(cell, separator, usual) for cell in cells)
        ):
            cause = csv_file.OPEN_QUOTE if len(lines.taken) > 1 else csv_file.MISPLACED_QUOTE
            faults.skip(placed(at_row(number), cause), [lines.keep_only_first()])
        elif any(cells) and not (number == 1 and csv_file.DECLARED.match(lines.taken[0])):
            widths[len(cells)] += sum(map(bool, cells)) > 1
            yield number, cells


def _are_even(widths: Counter[int]) -> bool:
    """Some programs leave out a row's blank last cells, and then a short row shows nothing."""
    return max(widths.values()) > 0.7 * widths.total()
