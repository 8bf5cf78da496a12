"""Parameters' labels in running text, in any grammatical case."""

import re
from collections.abc import Iterator, Mapping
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


class Label(NamedTuple):
    start: int
    end: int
    keys: tuple[str, ...]
    value_at: int
    """Where a value that it leads to would begin."""


class Labels:
    def __init__(self, labels: Mapping[str, tuple[str, ...]]) -> None:
        self._keys: dict[tuple[str, ...], dict[str, None]] = {}
        for key, names in labels.items():
            for name in names:
                if stems := tuple(map(stem, WORD.findall(fold(spelling_of(name).name)))):
                    self._keys.setdefault(stems, {})[key] = None
        self._lengths: dict[str, list[int]] = {}
        for stems in sorted(self._keys, key=len, reverse=True):
            self._lengths.setdefault(stems[0], []).append(len(stems))

    def find(self, passage: Passage) -> Iterator[Label]:
        """The longest label at each place."""
        stems, words, done = passage.stems, passage.words, 0
        for first in (number for number, each in enumerate(stems) if each in self._lengths):
            runs = (tuple(stems[first : first + length]) for length in self._lengths[stems[first]])
            if first >= done and (run := next((each for each in runs if each in self._keys), None)):
                done = first + len(run)
                start, end = words[first].start(), words[done - 1].end()
                if not re.search("[,;|:]", passage.folded[start:end]):
                    gap = pattern(_GAP).match(passage.folded, end)
                    yield Label(start, end, tuple(self._keys[run]), gap.end() if gap else end)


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
