"""Reads the value of a row as a lesson says."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.catalog.parameter import MEASURED
from shopcrawl.extraction.lessons.lesson import Lesson
from shopcrawl.extraction.reading import KeptRow
from shopcrawl.extraction.values import Converted, ValueType, convert, doubts
from shopcrawl.extraction.values.counts import Thing, count_in_list
from shopcrawl.extraction.values.parts import entries_of, parts_of
from shopcrawl.extraction.values.vocabulary import LETTER, pattern
from shopcrawl.extraction.values.wording import is_placeholder, simplified

YES, NO = (Converted((Decimal(flag),), value=word) for flag, word in ((1, "yes"), (0, "no")))
_ROUNDING = 0.02
_LONGEST = 2_000
_WORD = re.compile(rf"(?<!{LETTER}){LETTER}{{3,}}")
_PLACES = {"first": 0, "second": 1, "last": -1}


class Meaning(NamedTuple):
    """A converted value, in a form that is quick to compare."""

    numbers: tuple[float, ...]
    words: str | None
    is_measured: bool

    @classmethod
    def of(cls, numbers: Iterable[Decimal | float], unit: str | None, value: str | None) -> "Meaning":
        return cls((), plain(value), False) if value else cls(tuple(map(float, numbers)), None, bool(unit))

    def is_like(self, other: "Meaning") -> bool:
        """Measures may differ by their rounding: 23.8 inches are sold as 24."""
        if not self.is_measured or len(self.numbers) != len(other.numbers):
            return self == other
        if len(self.numbers) == 1:
            return abs(self.numbers[0] - other.numbers[0]) <= _ROUNDING * abs(other.numbers[0])
        # Shops list a product's sides in any order.
        sides = zip(sorted(self.numbers), sorted(other.numbers), strict=True)
        return all(abs(mine - theirs) <= _ROUNDING * abs(theirs) for mine, theirs in sides)


class Piece(NamedTuple):
    """One of the values that a row holds."""

    text: str
    words: tuple[str, ...]
    value: Converted | None

    @property
    def meaning(self) -> Meaning | None:
        return Meaning.of(self.value.numbers, self.value.unit, self.value.value) if self.value else None


@lru_cache(maxsize=50_000)
def plain(text: str) -> str:
    return simplified(text).rstrip(": ")


@lru_cache(maxsize=20_000)
def words_in(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(plain(text[:_LONGEST])))


def stands_under(row: KeptRow, section: str | None) -> bool:
    return not section or plain(section) in map(plain, row.sections)


class Reader:
    """Remembers what it has read for one parameter, since a site prints the same few texts on all its pages."""

    def __init__(self, parameter: Parameter, language: str | None) -> None:
        self._parameter, self._language = parameter, language
        self.converted = lru_cache(maxsize=10_000)(self._converted)
        self.pieces = lru_cache(maxsize=10_000)(self._pieces)

    def read(self, lesson: Lesson, text: str) -> Piece | None:
        """None where the text gives no sure value."""
        if lesson.take == "nothing" or is_unknown(lesson, text):
            return None
        if spelled := next((value for printed, value in lesson.spellings if plain(printed) == plain(text)), None):
            value = _sure(self._parameter.convert(spelled, "cs", typed=True))
        elif lesson.names:
            value = _presence(plain(lesson.names), text, otherwise_no=lesson.otherwise_no)
        elif lesson.count:
            value = _sure(_count(plain(lesson.count), text, self._parameter.unit), doubts.UNCOUNTED.code)
        else:
            value = _sure(self.converted(text, lesson.label, lesson.unit), lesson.despite)
            if (lesson.take != "whole" or lesson.marked) and not (value and value.value):
                return _picked(self.pieces(text, lesson.label, lesson.unit), lesson)
        return Piece(text, (), value) if value else None

    def _converted(self, text: str, label: str, unit: str | None, type: ValueType | None = None) -> Converted | None:
        """`unit` is that of a number which is printed with none."""
        label = label if self._parameter.type in MEASURED else ""
        if type:
            found = convert(text, type, unit=self._parameter.unit, lang=self._language, label=label)
        else:
            found = self._parameter.convert(text, self._language, label)
        if unit and found and found.doubt and found.doubt.code == doubts.NO_UNIT.code:
            return self._converted(text, f"({unit})", None, type)
        return found

    def _pieces(self, text: str, label: str, unit: str | None) -> tuple[Piece, ...]:
        found = []
        for part in parts_of(text, self._language):
            value = _sure(self.converted(part.text, label, unit))
            if value or self._parameter.choices:
                found.append(Piece(part.text, part.words, value))
            elif self._parameter.type is ValueType.NUMBER:
                found += [Piece(part.text, part.words, each) for each in self._members(part.text, label, unit)]
        return tuple(found)

    def _members(self, text: str, label: str, unit: str | None) -> Iterator[Converted]:
        """The ends of a range, or the sides of dimensions."""
        if len(re.findall("[0-9]+", text)) > 1:
            read = (_sure(self.converted(text, label, unit, each)) for each in (ValueType.RANGE, ValueType.DIMENSIONS))
            if several := next(filter(None, read), None):
                yield from (Converted((number,), several.unit) for number in several.numbers)


@lru_cache(maxsize=64)
def reader_of(parameter: Parameter, language: str | None) -> Reader:
    return Reader(parameter, language)


def is_unknown(lesson: Lesson, text: str) -> bool:
    return bool(lesson.unknown) and plain(text) in map(plain, lesson.unknown)


def alike(pieces: Iterable[Piece | None]) -> Piece | None:
    """The first, if all have one value."""
    first, *others = [*pieces] or [None]
    if not first or not (meaning := first.meaning):
        return None
    return first if all(each and each.meaning and each.meaning.is_like(meaning) for each in others) else None


def _sure(found: Converted | None, despite: str | None = None) -> Converted | None:
    return found if found and (not found.doubt or (despite and found.doubt.code == despite)) else None


def _picked(pieces: tuple[Piece, ...], lesson: Lesson) -> Piece | None:
    if lesson.marked:
        pieces = tuple(each for each in pieces if words_of_mark(lesson.marked) <= set(each.words))
    if lesson.take in _PLACES:
        return alike(pieces[_PLACES[lesson.take] :][:1])
    if lesson.take in ("highest", "lowest"):
        ranked = sorted(pieces, key=lambda each: each.value.numbers if each.value else ())
        return alike(ranked[-1:] if lesson.take == "highest" else ranked[:1])
    return alike(pieces)


@lru_cache(maxsize=1024)
def words_of_mark(marked: str) -> frozenset[str]:
    return frozenset(plain(marked).split())


def _presence(name: str, text: str, *, otherwise_no: bool) -> Converted | None:
    if name not in plain(text):
        return NO if otherwise_no and not is_placeholder(text) else None
    entries = [each for each in entries_of(plain(text[:_LONGEST])) if _mention(name).search(each)]
    is_hedged = pattern("<<no|without|optional|negations>>").search
    return YES if any(not is_hedged(each) for each in entries) else None


@lru_cache(maxsize=20_000)
def _count(name: str, text: str, unit: str | None) -> Converted | None:
    return count_in_list(plain(text[:_LONGEST]), Thing(_mention(name), is_code=True), unit)


@lru_cache(maxsize=1024)
def _mention(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?:(?<!{LETTER})|(?<=[0-9]x)){re.escape(name)}(?!{LETTER})")
