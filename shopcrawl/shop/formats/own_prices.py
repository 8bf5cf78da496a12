"""The prices in a shop's own files."""

from shopcrawl.extraction.values import Converted
from shopcrawl.extraction.values.numerals import open_mark
from shopcrawl.extraction.values.prices import read_price


def read_own_price(text: str, *, typed: bool = False) -> Converted | None:
    """Read as Czech. But a bare 1,299 is in doubt, since an English spreadsheet writes thousands so."""
    return read_price(text, None if open_mark(text) else "cs", typed=typed)


def unmistakable(decimal: str) -> str:
    """A number whose mark is known to be decimal, written so that it cannot be read as thousands."""
    return f"{decimal}0" if open_mark(decimal) else decimal
