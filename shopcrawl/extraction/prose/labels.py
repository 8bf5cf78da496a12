"""Parameters' labels in running text, in any grammatical case."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from shopcrawl.base.locales import fold
from shopcrawl.base.messages import Message
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.products.labels.spelling import spelling_of
from shopcrawl.extraction.prose import doubts
from shopcrawl.extraction.prose.passage import WORD, Passage, pattern, stem

_NAMING_WORDS = 4
"""A name says what the product is in so many words. Its parts and options follow."""
_GAP = r"(?: ?\([^()0-9]{1,30}\))? ?[:=]? ?(?:- )?(?:<<links|values.bounds|limits>>\.? ){0,3}"
_Runs = dict[tuple[str, ...], list[str]]


class Label(NamedTuple):
    start: int
    end: int
    keys: tuple[str, ...]
    value_at: int
    """Where a value that it leads to would begin."""


class Labels:
    def __init__(self, labels: Mapping[str, tuple[str, ...]]) -> None:
        # Thousands of categories each have one, so nothing is worked out for a word until a text has it.
        self._runs = {key: _runs_of(names) for key, names in labels.items()}
        self._firsts = frozenset[str]().union(*self._runs.values())
        self._known: dict[str, _Runs] = {}

    def _beginning(self, first: str) -> _Runs:
        """The labels that begin with a stem, the longest first, each with its parameters."""
        if first not in self._known:
            found: _Runs = {}
            for key, runs in self._runs.items():
                for run in runs.get(first, ()):
                    found.setdefault(run, []).append(key)
            self._known[first] = dict(sorted(found.items(), key=lambda pair: -len(pair[0])))
        return self._known[first]

    def find(self, passage: Passage) -> Iterator[Label]:
        """The longest label at each place."""
        stems, words, done = passage.stems, passage.words, 0
        for first in (number for number, each in enumerate(stems) if each in self._firsts):
            keys = self._beginning(stems[first])
            runs = (tuple(stems[first : first + length]) for length in dict.fromkeys(map(len, keys)))
            if first >= done and (run := next((each for each in runs if each in keys), None)):
                done = first + len(run)
                start, end = words[first].start(), words[done - 1].end()
                if not re.search("[,;|:]", passage.folded[start:end]):
                    gap = pattern(_GAP).match(passage.folded, end)
                    yield Label(start, end, tuple(keys[run]), gap.end() if gap else end)


@lru_cache(maxsize=8192)
def _runs_of(names: tuple[str, ...]) -> dict[str, list[tuple[str, ...]]]:
    """The stems of each name, by the first of them."""
    found: dict[str, list[tuple[str, ...]]] = {}
    for run in filter(
        None, dict.fromkeys(tuple(map(stem, WORD.findall(fold(spelling_of(name).name)))) for name in names)
    ):
        found.setdefault(run[0], []).append(run)
    return found


def fits_parts(parameter: Parameter) -> bool:
    """Whether a part of the product may have such a value too, as it has a weight or a colour."""
    return bool(pattern("<<of_any_part>>").search(fold(parameter.name)))


def label_doubt(passage: Passage, start: int, parameter: Parameter) -> Message | None:
    """For a label and its value that begin here: `maximální hmotnost`, `kabel o délce`."""
    if not fits_parts(parameter):
        return None
    before, word = passage.clause_before(start), passage.word_before(start)
    if passage.names_part(before, fold(parameter.name)):
        return doubts.OF_OTHER_THING
    if word and not pattern("<<leads>>").fullmatch(word) and stem(word) not in passage.name.stems[:_NAMING_WORDS]:
        return doubts.QUALIFIED
    # Further on in a sentence, the owner may be any thing that it has named.
    owners = [each for each in WORD.findall(before) if not pattern("<<leads>>").fullmatch(each)]
    is_own = not owners or any(stem(each) in passage.name.stems for each in owners[-3:] if len(each) > 2)
    return None if is_own else doubts.OF_OTHER_THING
