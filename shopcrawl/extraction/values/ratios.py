"""Ratios such as 1000:1 and 16:9. One is kept as printed, and compared by its quotient."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache

from shopcrawl.base.locales import fold
from shopcrawl.extraction.values import doubts
from shopcrawl.extraction.values.amounts import multipliers
from shopcrawl.extraction.values.model import Converted
from shopcrawl.extraction.values.numerals import NUMERAL, open_mark, read_numeral, storable
from shopcrawl.extraction.values.units import plain
from shopcrawl.extraction.values.vocabulary import any_of

_TIMES = {"m": 10**6, "k": 10**3}
_ROUNDING = Decimal("0.005")


def read_ratio(text: str, lang: str | None, *, typed: bool = False) -> Converted | None:
    if not (ratios := list(_ratios(text, lang))):
        return None
    left, right, found = ratios[0]
    if (quotient := storable(left / right)) is None:
        return None
    doubt = doubts.DIFFERENT_VALUES if any(a * right != b * left for a, b, _ in ratios) else None
    if not doubt and typed and found.span() != (0, len(text)):
        doubt = doubts.MORE_THAN_VALUE
    value = f"{left.normalize():f}:{right.normalize():f}".replace(".", ",")
    return Converted((quotient,), value=value, doubt=doubt)


def same_ratio(one: str, other: str) -> bool:
    """Whether both are ratios and nothing more, and equal within rounding, as 1,78:1 and 16:9 are."""
    first, second = (read_ratio(each, None, typed=True) for each in (one, other))
    if not first or not second or first.doubt or second.doubt:
        return False
    return abs(first.numbers[0] - second.numbers[0]) <= _ROUNDING * first.numbers[0]


def _ratios(text: str, lang: str | None) -> Iterator[tuple[Decimal, Decimal, re.Match[str]]]:
    for found in _pattern().finditer(fold(plain(text))):
        left, right = (_side(found[name], lang) for name in ("left", "right"))
        if left and right:
            yield left * (_TIMES | multipliers()).get(found["times"], 1), right, found


def _side(printed: str, lang: str | None) -> Decimal | None:
    """Nobody means 1:1 by 1.000:1 in any language."""
    if open_mark(printed) and printed.endswith("0"):
        printed = re.sub("[.,]", "", printed)
    numeral = read_numeral(printed, lang, guess_decimal=True)
    return numeral.number if numeral else None


@cache
def _pattern() -> re.Pattern[str]:
    times = any_of(_TIMES | multipliers())
    return re.compile(rf"(?<![\w.,:])(?P<left>{NUMERAL})(?: ?(?P<times>{times})\.?)? ?: ?(?P<right>{NUMERAL})(?![\w:])")
