"""Cells that a spreadsheet holds as numbers or dates, or whose content it has destroyed."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cache

from shopcrawl.base.locales import LANGUAGES, words
from shopcrawl.base.messages import Message, message
from shopcrawl.shop.formats.headers import key, keys
from shopcrawl.shop.formats.notices import at_row, left_blank, placed, retype
from shopcrawl.shop.formats.product import Warn

Row = tuple[int, list[str]]
Cells = list[tuple[str, str]]
"""The filled cells of a row, each after its column's title."""
_DATED = re.compile("date|_FROM|_TO|_TIME", re.IGNORECASE)
_LONGEST_DATE = len("31.VIII")


class Number(str):
    """The text of a cell that a spreadsheet holds as a number."""

    value: Decimal


class Day(str):
    """The text of a cell that a spreadsheet holds as a whole date."""


class Lost(Message):
    """Stands for a cell whose content is lost, and says why."""

    @classmethod
    def because(cls, cause: Message) -> "Lost":
        return cls(cause, cause.code, cause.arguments)


def loss(cell: str) -> Message | None:
    """Why a cell has no content, where it once had."""
    if isinstance(cell, Lost):
        return cell
    if cell[:1] == "#" and cell in _listed("errors"):
        return message("import.formula_error", "holds the formula error {error}", error=cell)
    return None


def filled_rows(header: list[str], rows: Iterable[Row], warn: Warn) -> Iterator[tuple[int, Cells]]:
    """Without the cells that a spreadsheet has destroyed, and without a total or a note below the products."""
    for number, cells in rows:
        first = next(filter(None, cells), "")
        if key(first) in keys("totals") or (not key(first) and sum(map(bool, cells)) <= 1):
            warn(placed(at_row(number), no_product(first)))
            continue
        kept = []
        for index, cell in enumerate(cells):
            title = header[index] if index < len(header) and header[index] else f"#{index + 1}"
            if lost := loss(cell):
                warn(left_blank(at_row(number), lost_cell(title, lost)))
            elif became_date(cell) or (isinstance(cell, Day) and not _DATED.search(title)):
                warn(left_blank(at_row(number), value_is_date(title, cell)))
            elif cell:
                kept.append((title, str(cell)))
        yield number, kept


def lost_cell(column: str, cause: Message) -> Message:
    return message("import.lost_cell", "'{column}' {cause}", column=column, cause=cause)


def no_code(column: str) -> Message:
    return message("import.no_code", "the product has no code in '{column}'", column=column)


def no_product(text: str) -> Message:
    return message("import.no_product", "skipped, since '{text}' is no product with a code", text=text[:40])


def value_is_date(column: str, cell: str) -> Message:
    return retype(
        message(
            "import.value_is_date",
            "a spreadsheet has made the date {date} of '{column}'",
            date=str(cell),
            column=column,
        )
    )


def became_date(cell: str) -> bool:
    """True for `1.5` and `12.50` as Excel saves them once it has taken them for dates: `01.V`, `pro.50`."""
    return len(cell) <= _LONGEST_DATE and bool(_short_date().fullmatch(cell))


@cache
def _listed(name: str) -> list[str]:
    return [word for language in LANGUAGES for word in words(language, "feeds").get(name, ())]


@cache
def _short_date() -> re.Pattern[str]:
    months = _listed("months")
    named = "|".join(month for month in months if not month.isupper())
    return re.compile(rf"[0-3]?[0-9](?:\.(?:{'|'.join(months)})|-(?:{named}))|(?:{named})[.-][0-9]{{2}}")
