"""Words in a list that give a parameter: by how often they are listed, or by being there at all."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from math import log2

from shopcrawl.extraction.lessons import Lesson
from shopcrawl.extraction.lessons.reading import NO, YES, Meaning, Reader, words_in
from shopcrawl.shop.learning.columns import Column, Example, trials_of
from shopcrawl.shop.learning.evidence import FEWEST, Cell, Chance, Known, Proof, Trial, weigh

_YES, _NO = (Meaning.of((), None, each.value) for each in (YES, NO))
_SURE = 0.93
_FEWEST_FOR_NO = 8
_LEAST_OF_THE_YESES = 0.5
"""A word that stands on fewer of the products with a feature may name something that merely comes with it."""
_COUNTED = re.compile(r"[0-9] ?[x×]|\([0-9]+\)")


def counts(cells: Mapping[Column, list[Cell]], reader: Reader) -> Iterator[tuple[Column, Proof]]:
    lists = {key: own for key, own in cells.items() if sum(bool(_COUNTED.search(each[0])) for each, _ in own) >= FEWEST}
    tried = list(_listed(lists))
    for column, word, having in tried:
        lesson = column.lesson.but(count=word)
        yield column, Proof(lesson, weigh(trials_of(reader, lesson, having), 1 + log2(len(tried))), 1)


def presences(
    cells: Mapping[Column, list[Cell]], reader: Reader, known: Mapping[Example, Known]
) -> Iterator[tuple[Column, Proof]]:
    """A word alone would be a constant column, so its products are measured against all of the site's."""
    chance = Chance(list(known.values()))
    fewest = _LEAST_OF_THE_YESES * chance(_YES) * len(known) if known else 0
    tried = [each for each in _listed(cells) if fewest <= len(each[2]) <= len(known) - FEWEST]
    for column, word, having in tried:
        if not _is_sure([(_YES, other) for _, other in having], FEWEST):
            continue
        lesson = column.lesson.but(names=word)
        trials = trials_of(reader, lesson, having)
        others = [each for each in trials_of(reader, lesson.but(otherwise_no=True), cells[column]) if each[0] == _NO]
        if _is_sure(others, FEWEST):
            lesson, trials = lesson.but(otherwise_no=True), trials + others
        lacking = others * (not lesson.otherwise_no) + [
            (_NO, known[each]) for each in known if each not in column.texts
        ]
        weighed = (weigh(each, 2 + log2(len(tried)), chance) for each in (trials, trials + lacking))
        if evidence := next((each for each in weighed if each.is_proof), None):
            yield column, Proof(_with_absence(lesson, column, cells, known), evidence, 1)


def _with_absence(
    lesson: Lesson, column: Column, cells: Mapping[Column, list[Cell]], known: Mapping[Example, Known]
) -> Lesson:
    """A missing row is a no only beside a label that marks the pages which would have printed it."""
    printing = [each for each in column.texts if each in known]
    best: list[Trial] = []
    for other in (each for each in cells if each is not column and not each.section):
        if sum(each in other.texts for each in printing) >= _SURE * len(printing):
            trials = [(_NO, known[each]) for each in other.texts if each in known and each not in column.texts]
            if len(trials) > len(best) and _is_sure(trials, _FEWEST_FOR_NO):
                best, lesson = trials, lesson.but(no_beside=other.label)
    return lesson


def _listed(cells: Mapping[Column, list[Cell]]) -> Iterator[tuple[Column, str, list[Cell]]]:
    """Each word that several products have in a column, with their cells."""
    for column, own in cells.items():
        having = defaultdict(list)
        for cell in own:
            for word in words_in("; ".join(cell[0])):
                having[word].append(cell)
        yield from (
            (column, word, having[word])
            for word in sorted(having, key=lambda each: (-len(each), each))
            if len(having[word]) >= FEWEST
        )


def _is_sure(trials: list[Trial], fewest: int) -> bool:
    return sum(known.confirms(meaning) for meaning, known in trials) >= max(fewest, _SURE * len(trials))
