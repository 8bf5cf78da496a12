"""An offer's fields as programs and spreadsheets give them. What cannot be read is unknown."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from itertools import islice

from shopcrawl.base.locales import fold
from shopcrawl.extraction.comparing.vocabulary import color_of
from shopcrawl.extraction.values import find_prices, is_placeholder, parse_amount, valid_gtin
from shopcrawl.extraction.values.units import plain

_LONGEST_NAME, _LONGEST_FIELD, _LONGEST_DESCRIPTION, _LONGEST_VALUES, _MOST_ROWS = 250, 60, 700, 2000, 200
_UNPRINTED = {"So": " ", "Cs": " ", "Cf": ""}
_RARE = re.compile(r"[^\w -~]")
_NOT_WORD = re.compile(r"[\W_]+")
_INNER_MARK = re.compile(r"(?<=[^\W_])[-./,](?=[^\W_])")
_PLUS = re.compile(r"(?<=[^\W_])\+(?![^\W_])")


def name_in(given: object) -> str:
    """With the + of `S21+` as a word."""
    return _PLUS.sub(" plus ", _cleaned(given, _LONGEST_NAME)).strip()


def squashed(given: object) -> str:
    """A code or a brand without case, diacritics and punctuation."""
    text = "" if given is None else fold(_cleaned(given, _LONGEST_FIELD))
    return "" if not text or is_placeholder(text) else _NOT_WORD.sub("", _PLUS.sub("plus", text))


def gtin_in(given: object) -> str:
    text = _text(given)[:_LONGEST_FIELD].strip()
    # A spreadsheet drops leading zeros.
    return (valid_gtin(text.zfill(13) if len(text) == 11 else text) or "").lstrip("0") if text else ""


def price_in(given: object) -> tuple[float, str | None]:
    """The amount, or 0, and its currency where one is printed."""
    text, currency = _text(given)[:_LONGEST_FIELD], None
    if not text:
        return 0.0, None
    amount = parse_amount(text, None) if isinstance(given, str) else Decimal(text)
    if amount is None and (found := find_prices(text, None)):
        amount, currency = found[0].amount, found[0].currency
    return (float(amount), currency) if amount and 1e-6 < float(amount) < 1e12 else (0.0, None)


def details_in(specs: object, description: object) -> tuple[str, str]:
    """The description's start, and that with the specification's values; both folded."""
    if specs is None and description is None:
        return "", ""
    start = fold(_cleaned(description, _LONGEST_DESCRIPTION))
    return start[:_LONGEST_NAME], f"{start} | {fold(_cleaned(' | '.join(_values(specs)), _LONGEST_VALUES))}"


def words_in(details: str) -> list[str]:
    """Each once. Codes lose their punctuation, and colours their language."""
    words = dict.fromkeys(_NOT_WORD.split(_INNER_MARK.sub("", details)))
    return list(dict.fromkeys(color_of(word) or word for word in words if word))


def _values(specs: object) -> Iterator[str]:
    rows = specs.items() if isinstance(specs, Mapping) else specs
    for row in islice(rows, _MOST_ROWS) if isinstance(rows, Iterable) else ():
        if isinstance(row, tuple | list) and len(row) > 1:
            yield _text(row[1])[:_LONGEST_FIELD]


def _text(given: object) -> str:
    """Spreadsheets give codes and prices as numbers, and blanks as NaN."""
    if isinstance(given, str):
        return given
    if isinstance(given, bool) or not isinstance(given, int | float | Decimal):
        return ""
    number = Decimal(str(given) if isinstance(given, float) else given)
    return f"{number.normalize():f}" if number.is_finite() and abs(number.adjusted()) < 20 else ""


def _cleaned(given: object, longest: int) -> str:
    """Without entities, escapes, signs such as ™, invisible marks, and look-alikes of plain characters."""
    text = html.unescape(_text(given)[: 2 * longest]).replace("\\", "")
    if not text.isascii():
        text = _RARE.sub(lambda found: _UNPRINTED.get(unicodedata.category(found[0]), found[0]), plain(text))
        text = unicodedata.normalize("NFKC", text).replace("ß", "ss").replace("×", "x")
    return " ".join(text.split())[:longest]
