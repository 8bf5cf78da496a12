"""Digits with decimal and grouping marks."""

import re
from decimal import Context, Decimal
from typing import NamedTuple

from shopcrawl.base.locales import words

SPACES = " \u00a0\u202f\u2009\u2007"
NUMERAL = rf"(?:[1-9][0-9]{{0,2}}(?:[{SPACES}'’][0-9]{{3}}(?![0-9])){{1,8}}|[0-9]++)(?:[.,][0-9]++)*+"

_UNGROUP = str.maketrans("", "", f"{SPACES}'’")
_PLAIN = re.compile(r"[0-9]*[.,]?[0-9]+")
_OPEN = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
# Groups of two are Indian: 1,29,999.
_GROUPED = re.compile(r"([1-9][0-9]{0,2}(?:([.,])[0-9]{3}(?:\2[0-9]{3})*|(?:,[0-9]{2})+,[0-9]{3}))(?:([.,])([0-9]+))?")
_LONGEST = 40

# Values are stored as NUMERIC(30, 10).
_LIMIT = Decimal(10) ** 20
_STEP = Decimal(10) ** -10
_WIDE = Context(prec=_LONGEST)


class Numeral(NamedTuple):
    number: Decimal
    certain: bool = True


def read_numeral(printed: str, lang: str | None, *, guess_decimal: bool = False) -> Numeral | None:
    """Only `1.250` and `1,250` depend on the language; where it leaves them open, the guess is marked uncertain."""
    if len(printed) > _LONGEST:
        return None
    if mark := open_mark(printed):
        style = words(lang or "", "values")
        certain = mark in (style.get("decimal_mark"), style.get("thousands_mark"))
        decimal = mark == style["decimal_mark"] if certain else guess_decimal
        return Numeral(Decimal(printed.replace(mark, "." if decimal else "")), certain)
    digits = printed.translate(_UNGROUP)
    if _PLAIN.fullmatch(digits):
        return Numeral(Decimal(digits.replace(",", ".")))
    grouped = _GROUPED.fullmatch(digits)
    if not grouped or (grouped[3] and grouped[3] in grouped[1]):
        return None
    return Numeral(Decimal(re.sub("[.,]", "", grouped[1]) + "." + (grouped[4] or "")))


def open_mark(printed: str) -> str | None:
    """The mark of a numeral whose digits do not tell whether it is decimal or groups thousands."""
    match = _OPEN.fullmatch(printed)
    return match[1] if match else None


def groups_with_commas(lang: str | None) -> bool:
    """In such a language a space between digits seldom groups them."""
    return bool(words(lang or "", "values").get("thousands_mark") == ",")


def storable(number: Decimal) -> Decimal | None:
    """Rounded to the database's precision, without exponent or trailing zeros; None where it does not fit."""
    if abs(number) >= _LIMIT:
        return None
    rounded = number.quantize(_STEP, context=_WIDE)
    if not rounded:
        return None if number else Decimal(0)
    return Decimal(format(rounded.normalize(_WIDE), "f"))
