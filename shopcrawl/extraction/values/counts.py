"""How many of one thing a list holds: `2x HDMI`, `HDMI (2x)`, `1x HDMI 2.0, 1x HDMI 1.4`."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from shopcrawl.base.locales import fold
from shopcrawl.extraction.values import doubts
from shopcrawl.extraction.values.measures import read_measure
from shopcrawl.extraction.values.model import Converted, ValueType
from shopcrawl.extraction.values.parts import BRACKETS, entries_of
from shopcrawl.extraction.values.units import dimension_of, plain
from shopcrawl.extraction.values.vocabulary import LETTER, pattern, stands_before

_LONGEST = 2_000
_TIMES = r"(?<![\w.,])([0-9]{1,3}) ?[x×*]"
_BEFORE = rf"{_TIMES} ?(?:<<other_kind>>[ -]?)?|(?:\A|<<and|with>> )([0-9]{{1,2}}) (?:<<sockets>> )?"
_AFTER = re.compile(r"[^()]{0,25}?(?:\(([0-9]{1,3}) ?[x×]?\)|[ :]([0-9]{1,3}) ?[x×]\Z|(?: [x×] ?|: )([0-9]{1,3})\Z)")
_COUNT = re.compile(rf"{_TIMES}(?! ?[0-9]{{3}})")
_STEM = 5


class Thing(NamedTuple):
    """What a parameter counts."""

    mention: re.Pattern[str]
    is_code: bool
    """Whether it is written alike in every language, as HDMI is."""


@lru_cache(maxsize=4096)
def counted_thing(name: str, unit: str | None) -> Thing | None:
    """That of a number called `Počet HDMI`, `Počet portů USB-C`, `HDMI` or `Počet polic`."""
    if unit and dimension_of(unit) != "count":
        return None
    folded = fold(plain(name))
    rest = pattern("<<count_of|sockets>>").sub(lambda found: " " * len(found[0]), folded)
    tokens = list(re.finditer(rf"{LETTER}+|[0-9]+(?:\.[0-9]+)?", rest))
    if not tokens or not tokens[0][0].isalpha():
        return None
    is_code = not name.isupper() or len(tokens[0][0]) < _STEM
    is_code = is_code and sum(map(str.isupper, name[slice(*tokens[0].span())])) > 1
    is_code = is_code and all(each[0] == "port" or not name[slice(*each.span())].islower() for each in tokens)
    if is_code:
        body = r"[ -]?(?:<<kind_of>>[ -]?)?".join(re.escape(each[0]) for each in tokens)
    elif pattern("<<count_of>>").search(folded):
        body = " ".join(re.escape(each[0][:_STEM]) + rf"{LETTER}{{0,6}}" for each in tokens)
    else:
        return None
    return Thing(pattern(rf"(?:(?<!{LETTER})|(?<=[0-9]x)){body}(?!{LETTER})"), is_code)


def read_count(text: str, thing: Thing, unit: str | None, lang: str | None, label: str | None) -> Converted | None:
    """The count in a list that names the thing. Any other text is read as a number, unless it counts other things."""
    folded = fold(plain(text))
    if len(text) <= _LONGEST and thing.mention.search(folded):
        counted = count_in_list(folded, thing, unit)
        if thing.is_code or (counted and not counted.doubt and _COUNT.search(folded)):
            return counted
    elif thing.is_code and re.search(rf"{LETTER}{{2}}", pattern("<<yes|qualifiers|sockets>>").sub("", folded)):
        is_own_row = thing.mention.search(fold(label or ""))
        if not is_own_row and (_COUNT.search(folded) or not folded[0].isdigit()):
            return None
    if thing.is_code and re.search("[0-9][.,][0-9]", folded) and not _COUNT.search(folded):
        return None  # HDMI: 2.1
    return read_measure(text, ValueType.NUMBER, unit, lang, label)


def count_in_list(folded: str, thing: Thing, unit: str | None) -> Converted | None:
    total, doubt, is_counted = 0, None, bool(_COUNT.search(folded))
    for entry in entries_of(folded):
        # A bracket tells what the entry consists of, or can do too: 3x USB (1x USB-C), USB-C (DisplayPort mode).
        outside = BRACKETS.sub(lambda found: " " * len(found[0]), entry)
        is_hedged = pattern("<<or|no|accessories>>").search(outside) or pattern("<<optional>>").search(entry)
        for mention in thing.mention.finditer(outside):
            if pattern(r"[ 0-9.-]*<<accessories>>").match(entry, mention.end()):
                continue
            count = _count_at(entry, mention)
            is_shared = count is None and stands_before(r"/ ?|<<without|accessories>> ", entry, mention.start())
            if is_shared or is_hedged:
                doubt = doubts.SHARED_ENTRY
            total, is_counted = total + (1 if count is None else count), is_counted or count is not None
    if not total:
        return None
    return Converted((Decimal(total),), unit, doubt=doubt or (None if is_counted else doubts.UNCOUNTED))


def _count_at(entry: str, mention: re.Match[str]) -> int | None:
    found = stands_before(_BEFORE, entry, mention.start()) or _AFTER.match(entry, mention.end())
    return int(next(filter(None, found.groups()))) if found else None
