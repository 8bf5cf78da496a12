"""Numbers that are written in words: `dvacet čtyři`, `vierundzwanzig`, `two and a half`."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from shopcrawl.base.locales import LANGUAGES, fold, words
from shopcrawl.base.locales.patterns import LETTER, any_of
from shopcrawl.extraction.values.vocabulary import listed, pattern, stands_before

_MOST_WORDS = 12


class Spelled(NamedTuple):
    start: int
    end: int
    number: Decimal


class _Word(NamedTuple):
    link: str
    """What joins it to the word before: `and`, `point` or nothing."""
    is_glued: bool
    number: Decimal
    is_fraction: bool
    end: int


def spelled_numbers(folded: str, lang: str | None) -> Iterator[list[Spelled]]:
    """For each place where a number word begins, the numbers that may be read there, the longest first.

    A number may end inside a word, as in `dreijährig`. Whether it is one at all depends on what follows it.
    """
    first, _ = _patterns(lang)
    position = 0
    while found := first.search(folded, position):
        readings = list(_readings(folded, found.start(), lang))[::-1]
        position = readings[0].end if readings else found.end()
        yield readings


def _readings(folded: str, start: int, lang: str | None) -> Iterator[Spelled]:
    is_range = stands_before("<<between>> ", folded, start) is not None
    total: Decimal | None = None
    for word in _words_from(folded, start, lang):
        if is_range and word.link == "and" and not (word.is_glued or word.is_fraction):
            return
        if (total := word.number if total is None else _combined(total, word)) is None:
            return
        filler = pattern(" <<articles>>(?= )").match(folded, word.end) if word.is_fraction else None  # half an hour
        yield Spelled(start, filler.end() if filler else word.end, total)


def _words_from(folded: str, position: int, lang: str | None) -> Iterator[_Word]:
    first, following = _patterns(lang)
    for count in range(_MOST_WORDS):
        if not (found := (following if count else first).match(folded, position)):
            return
        link = next((name for name in ("and", "point") if found.groupdict().get(name)), "")
        number, is_fraction = _numbers(lang)[found["word"]]
        position = found.end()
        yield _Word(link, " " not in found[0], number, is_fraction, position)


def _combined(total: Decimal, word: _Word) -> Decimal | None:
    """The number so far with one more word; None where that word cannot continue it."""
    number, tail = word.number, total % 1000
    if word.link == "point":
        return total + number.scaleb(-len(str(number))) if total % 1 == 0 and number % 1 == 0 and number < 100 else None
    if total % 1:
        # The second digit of "one point two five".
        return total + number / 100 if total * 10 % 1 == 0 and number in range(10) and not word.link else None
    if number < 1:
        return total * number if word.is_fraction and not word.link else total + number
    if number in (100, 1000) and not word.link and 0 < tail < number:
        return total - tail + tail * number
    if word.link and total % 100:
        # The units come first in "vierundzwanzig" and "čtyřiadvacet".
        is_inverted = word.is_glued and total % 100 < 10 and number in range(20, 100, 10)
        return total + number if is_inverted else None
    room = 1000 if not tail else 100 if not tail % 100 else 10 if tail % 100 in range(20, 100, 10) else 0
    return total + number if total and number < room else None


@cache
def _numbers(lang: str | None) -> dict[str, tuple[Decimal, bool]]:
    """The words of all languages, but for those that mean something else in this one."""
    other = set(map(fold, words(lang or "", "values").get("not_numbers", ())))
    return {
        name: (Decimal(number), table == "fractions")
        for language in LANGUAGES
        for table in ("numbers", "fractions")
        for number, names in words(language, "values").get(table, {}).items()
        for name in map(fold, names)
        if name not in other
    }


@cache
def _patterns(lang: str | None) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """For the first word of a number, and for each further one."""
    word = f"(?P<word>{any_of(_numbers(lang))})"
    link = f"(?:(?:(?P<and>{any_of(listed('and'))})|(?P<point>{any_of(listed('point'))}))[ -]?)??"
    return re.compile(f"(?<!{LETTER}){word}"), re.compile(f"[ -]?{link}{word}")
