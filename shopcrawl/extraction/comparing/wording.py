"""Splits a name into its words, and finds the model codes among them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from rapidfuzz.distance import Indel

from shopcrawl.base.locales import folded_words
from shopcrawl.extraction.comparing import vocabulary as kinds
from shopcrawl.extraction.comparing.vocabulary import Vocabulary, Word, is_color_mark

SHORTEST_CODE = 3
_WORD = re.compile(r"(?:[^\W_]|(?<=[0-9])[.,](?=[0-9]))+")
_JOINTS = frozenset("-./#_")
_LONGEST_PREFIX, _LONGEST_COLOR = 4, 6
_WITH_DIGITS = (kinds.CODE, kinds.NUMBER)


def runs_of(folded: str, printed: str, measured: Iterable[tuple[int, int]], vocabulary: Vocabulary) -> list[list[Word]]:
    """The words, with those that punctuation joins in one run. `measured` has the spans of measures."""
    in_measure = {place for span in measured for place in range(*span)}
    # Among capitals, case tells the Czech `pro` (for) from the edition `Pro`, and `s` (with) from the size.
    cased = [] if printed.islower() or printed.isupper() else printed.replace(",", " ").split()
    runs: list[list[Word]] = []
    last_end, last = -2, ""
    for found in _WORD.finditer(folded):
        start, text, kind = found.start(), found[0].replace(".", "").replace(",", ""), None
        if start in in_measure:
            kind = kinds.MEASURE
        elif text in folded_words("comparing", "fits") and text in cased[:-1]:
            kind = kinds.FILLER
        elif is_color_mark(text) and (last.isalpha() or not last):
            # WH is white after a code, but not in WH-1000XM4.
            kind = kinds.SHORT
        if start != last_end + 1 or folded[last_end] not in _JOINTS:
            runs.append([])
            stands_alone = last.isalpha() and (found.end() == len(folded) or text.upper() in cased)
            if text in kinds.SIZE_LETTERS and not kind and (stands_alone or last in folded_words("comparing", "sizes")):
                kind = kinds.OPTION
        runs[-1].append(vocabulary.word(text, kind))
        last_end, last = found.end(), text
    return runs


def codes_in(runs: Sequence[Sequence[Word]]) -> Iterator[str]:
    """Both `kx-tg6700b` as a whole and its `tg6700b`."""
    for run in runs:
        if numbered := [word.text for word in run if word.kind in _WITH_DIGITS]:
            texts = (*numbered, "".join(word.text for word in run))
            yield from (text for text in texts if len(text) >= SHORTEST_CODE + text.isdigit())


def spaced_codes_in(words: Sequence[Word]) -> Iterator[str]:
    """What may be a code printed with a space: `cu 231`, `t27h 2l`."""
    for first, second in pairwise(words):
        if first.kind in _WITH_DIGITS:
            is_code = second.kind in (kinds.CODE, kinds.SHORT) or (first.kind == kinds.CODE and second.text.isdigit())
        else:
            is_prefix = first.kind in (kinds.PLAIN, kinds.SHORT) and len(first.text) <= _LONGEST_PREFIX
            is_code = is_prefix and second.kind in _WITH_DIGITS
        if is_code and len(first.text + second.text) > SHORTEST_CODE:
            yield first.text + second.text


def stem_of(code: str, colors: Sequence[str]) -> str:
    """Without the letters of the name's colour (`dsch50b` of a black camera), or a regional ending (`271v8l/00`)."""
    for length in range(min(_LONGEST_COLOR, len(code) - SHORTEST_CODE), 0, -1) if colors else ():
        if any(abbreviates(code[-length:], color) for color in colors):
            return code[:-length]
    return (
        code[:-2] if code.endswith("00") and len(code) > 6 and not code[:-2].isalpha() and not code.isdigit() else code
    )


def abbreviates(short: str, word: str) -> bool:
    return short[0] == word[0] and Indel.distance(short, word) == len(word) - len(short)
