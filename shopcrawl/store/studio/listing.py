"""What every long list needs: one page of it, and a search for words."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from typing import Any

import sqlalchemy as sa

from shopcrawl.base.locales import fold
from shopcrawl.store.columns import storable_text

A_PAGE = 50
LONGEST_QUERY = 200
_CYRILLIC_END = 0x500


@dataclass(frozen=True)
class Window:
    """A page of a list. A wanted page that does not exist becomes the first or the last."""

    total: int
    wanted: int

    @property
    def last(self) -> int:
        return max(-(-self.total // A_PAGE), 1)

    @property
    def page(self) -> int:
        return min(max(self.wanted, 1), self.last)

    @property
    def offset(self) -> int:
        return (self.page - 1) * A_PAGE


def has_words(connection: sa.Connection, query: str, *columns: sa.ColumnElement[Any]) -> sa.ColumnElement[bool]:
    """The condition that each word is in one of the columns, ignoring case and diacritics.

    It uses patterns, since no collation does this on all three databases.
    """
    words = dict.fromkeys(fold(storable_text(query[:LONGEST_QUERY])).split())
    return sa.and_(sa.true(), *(sa.or_(*(_has(connection, each, word) for each in columns)) for word in words))


def _has(connection: sa.Connection, column: sa.ColumnElement[Any], word: str) -> sa.ColumnElement[bool]:
    # SQLite's regular expressions would call Python for every row.
    is_glob = connection.dialect.name == "sqlite"
    pattern = "".join(_pattern(sign, is_glob) for sign in word)
    return column.bool_op("GLOB")(f"*{pattern}*") if is_glob else column.regexp_match(pattern)


def _pattern(sign: str, is_glob: bool) -> str:
    if sign.isalpha():
        return f"[{_spellings().get(sign) or sign + sign.upper()[0]}]"
    if is_glob:
        return f"[{sign}]" if sign in "*?[" else sign
    return re.escape(sign)


@cache
def _spellings() -> dict[str, str]:
    found: dict[str, str] = defaultdict(str)
    for letter in filter(str.isalpha, map(chr, range(_CYRILLIC_END))):
        found[fold(letter)] += letter
    return found
