"""The ways in which a column may give a parameter, each with what trying it costs in bits."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import log2

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.catalog.parameter import MEASURED
from shopcrawl.extraction.lessons import Lesson
from shopcrawl.extraction.lessons.reading import Reader
from shopcrawl.extraction.values import ValueType, doubts
from shopcrawl.extraction.values.units import units_like
from shopcrawl.shop.learning.evidence import FEWEST

Priced = tuple[Lesson, float]
_TAKES = ("only", "first", "highest", "last", "lowest", "second")
_MOST_WORDS = 30
_OF_A_PART = 3


def literal_readings(plain: Lesson, texts: Sequence[str], parameter: Parameter, reader: Reader) -> Iterator[Priced]:
    """Those that read the value, or a part of it, as it is printed. None where no text holds such a value."""
    if parameter.type in MEASURED:
        texts = [text for text in texts if any(map(str.isdigit, text))]
    else:
        texts = [text for text in texts if reader.converted(text, "", None)]
    wholes = list(filter(None, (reader.converted(text, plain.label, None) for text in texts)))
    codes = Counter(each.doubt.code for each in wholes if each.doubt)
    yield plain, 0
    yield from _of_parts(plain, 0, texts, parameter, reader)
    if codes.pop(doubts.NO_UNIT.code, 0) >= FEWEST and parameter.unit:
        units = units_like(parameter.unit)
        for unit in units:
            yield plain.but(unit=unit), (cost := 1 + log2(len(units)))
            yield from _of_parts(plain.but(unit=unit), cost, texts, parameter, reader)
    if not parameter.choices:
        yield from ((plain.but(despite=code), _OF_A_PART + 1) for code in _common(codes.elements()))


def _of_parts(
    plain: Lesson, cost: float, texts: Sequence[str], parameter: Parameter, reader: Reader
) -> Iterator[Priced]:
    if parameter.type in (ValueType.BOOLEAN, ValueType.TEXT) or parameter.multiple:
        return
    rows = [reader.pieces(text, plain.label, plain.unit) for text in texts]
    rows = [pieces for pieces in rows if any(each.value for each in pieces)]
    if len(rows) < FEWEST:
        return
    has_several = any(len(pieces) > 1 for pieces in rows)
    takes = ("first",) if parameter.choices else _TAKES if has_several else _TAKES[:1]
    yield from ((plain.but(take=take), cost + _OF_A_PART) for take in takes)
    marks = _common(word for pieces in rows for word in {word for each in pieces if each.value for word in each.words})
    # Words that always stand together mark the same parts.
    marked = {tuple(mark in each.words for pieces in rows for each in pieces): mark for mark in reversed(marks)}
    marks = sorted(mark for parts, mark in marked.items() if not all(parts))
    for mark in marks:
        price = cost + _OF_A_PART + log2(len(marks))
        yield plain.but(take="only", marked=mark), price
        if any(sum(mark in each.words for each in pieces) > 1 for pieces in rows) and not parameter.choices:
            others = (each for each in marks if each > mark)
            yield from ((plain.but(take="only", marked=f"{mark} {each}"), price + log2(len(marks))) for each in others)
            yield from ((plain.but(take=take, marked=mark), price + 2) for take in _TAKES[1:])


def _common(things: Iterable[str | None]) -> list[str]:
    ranked = sorted(Counter(filter(None, things)).items(), key=lambda each: (-each[1], each[0]))
    return [thing for thing, count in ranked[:_MOST_WORDS] if count >= FEWEST]
