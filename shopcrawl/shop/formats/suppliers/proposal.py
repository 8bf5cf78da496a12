"""Guesses what the columns of a table with no usable header hold. A person confirms the guess before it is used."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from statistics import mean

from shopcrawl.extraction.sites.feed import SKIP
from shopcrawl.extraction.values import valid_gtin
from shopcrawl.shop.formats.headers import read_header
from shopcrawl.shop.formats.importing.cells import Row

_MOST = 0.8
_SAMPLES = 3
_AMOUNT = re.compile(r"(?:[1-9][0-9 \xa0]{0,6}|0)(?:[.,][0-9]+)?(?:,-| ?(?:Kč|CZK|€|EUR))?")
_CODE = re.compile(r"(?=.*[0-9])\S{1,40}")


@dataclass(frozen=True)
class Proposal:
    columns: tuple[str, ...]
    first_row: int
    brand: str | None
    samples: tuple[tuple[str, ...], ...]
    """A few cells of each column."""


def propose(opening: Sequence[Row]) -> Proposal | None:
    """None where the rows are no table of products."""
    rows = [row for row in opening if sum(map(bool, row[1])) > 1]
    if not rows:
        return None
    # Nearly every product's row has a number of its own, and a header has none.
    numbered = [at for at, (_, cells) in enumerate(rows) if any(map(_is_number, cells))]
    if len(numbered) < len(rows) / 2:
        numbered = [at for at, (_, cells) in enumerate(rows) if any(map(_CODE.fullmatch, cells))]
    if not numbered:
        return None
    start = numbered[0]
    body = [cells for _, cells in rows[start:]]
    width = Counter(map(len, body)).most_common(1)[0][0]
    width = max(width, *(len(cells) for cells in body)) if _is_ragged(body, width) else width
    columns = [[str(cell) for cell in column if cell] for column in zip_longest(*body, fillvalue="")][:width]
    roles, brand = _roles(columns, body)
    titles = rows[start - 1][1] if start else []
    for index, title in enumerate(titles[:width]):
        role = read_header(title).role
        if title and (role == "private" or (role == "attribute" and index not in roles)):
            roles[index] = SKIP if role == "private" else title
    samples = tuple(tuple(dict.fromkeys(column))[:_SAMPLES] for column in columns)
    return Proposal(tuple(roles.get(index, SKIP) for index in range(width)), rows[start][0], brand, samples)


def _is_ragged(body: list[list[str]], usual: int) -> bool:
    return sum(len(cells) == usual for cells in body) < _MOST * len(body)


def _roles(columns: list[list[str]], body: list[list[str]]) -> tuple[dict[int, str], str | None]:
    """By column, and the brand if the rows show one."""
    roles: dict[int, str] = {}

    def free(test: Callable[[str], object], share: float = _MOST) -> list[int]:
        """The columns with no role yet whose cells mostly pass the test and vary from row to row."""
        filled = (index for index, cells in enumerate(columns) if index not in roles and 3 * len(cells) >= len(body))
        return [index for index in filled if _share(columns[index], test) >= share and _variety(columns[index]) > 0.1]

    for index in free(lambda cell: len(cell) > 10 and valid_gtin(cell.zfill(13)), 0.6)[:1]:
        roles[index] = "gtin"
    codes = [index for index in free(_CODE.fullmatch) if _variety(columns[index]) > _MOST]
    branded = {index: found for index in codes if (found := _brand(columns, body, index))}
    brand = next(iter(branded.values()), None)
    # A column of prices may pass for codes, but it seldom comes first.
    unlike_prices = [index for index in codes if index == 0 or _share(columns[index], _is_price) < _MOST]
    for index in [*branded, *unlike_prices, *codes[:-1]][:1]:
        roles[index] = "mpn" if brand else "code"
    if names := free(lambda cell: " " in cell and not _AMOUNT.fullmatch(cell), 0.6):
        roles[max(names, key=lambda index: mean(map(len, columns[index])))] = "name"
    if prices := free(_is_price):
        roles[max(prices, key=lambda index: _variety(columns[index]))] = "price"
    return roles, brand


def _brand(columns: list[list[str]], body: list[list[str]], code: int) -> str | None:
    """A maker's price list often has a column such as `Makita 1806B`: the brand, then the maker's code."""
    for index in range(len(columns)):
        pairs = [(cells[index], cells[code]) for cells in body if len(cells) > max(index, code) and cells[code]]
        leads = Counter(text.removesuffix(own).strip() for text, own in pairs if text.endswith(f" {own}"))
        for lead, count in leads.most_common(1):
            if count >= _MOST * len(body):
                return lead
    return None


def _is_number(cell: str) -> bool:
    return cell.isdecimal() or _is_price(cell)


def _is_price(cell: str) -> bool:
    return bool(_AMOUNT.fullmatch(cell))


def _share(cells: list[str], test: Callable[[str], object]) -> float:
    return sum(bool(test(cell)) for cell in cells) / len(cells)


def _variety(cells: list[str]) -> float:
    return len(set(cells)) / len(cells)
