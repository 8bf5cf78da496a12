"""Turns the locales' word lists into regular expressions for folded text.

In a template, `<<list>>` stands for a whole word or phrase from that list, in any language:

    <<one|other>>    from either list
    <<topic.list>>   from a list in another topic's file
    <<list*>>        the start of a word is enough

In a list, a `*` in an entry stands for any ending or beginning.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache
from itertools import groupby

from shopcrawl.base.locales import folded_words

LETTER = r"[^\W\d_]"
_REFERENCE = re.compile(r"<<([\w.|]+)(\*?)>>")
_LONGEST_ENDING = 20


class WordLists:
    """The lists of one topic. Words are made of `letter`, so a whole word has no such character beside it."""

    def __init__(
        self, topic: str, letter: str = LETTER, entries: Callable[[str, str], Iterable[str]] = folded_words
    ) -> None:
        self._topic, self._letter, self._entries = topic, letter, entries
        self.pattern: Callable[[str], re.Pattern[str]] = cache(self._compiled)
        """A template's pattern, compiled on first use."""
        self.listed: Callable[..., re.Pattern[str]] = cache(self._listed)
        """Given the keys of lists, it matches a whole word or phrase from any of them."""

    def _listed(self, *keys: str) -> re.Pattern[str]:
        return self.pattern(f"<<{'|'.join(keys)}>>")

    def _compiled(self, template: str) -> re.Pattern[str]:
        return re.compile(_REFERENCE.sub(self._expanded, template))

    def _expanded(self, reference: re.Match[str]) -> str:
        names = (name.rpartition(".") for name in reference[1].split("|"))
        entries = (entry for topic, _, key in names for entry in self._entries(topic or self._topic, key))
        phrases = any_of(entries, wildcard=f"{self._letter}{{0,{_LONGEST_ENDING}}}")
        return f"(?<!{self._letter}){phrases}" + ("" if reference[2] else f"(?!{self._letter})")


def any_of(phrases: Iterable[str], wildcard: str = r"\*") -> str:
    """A pattern for the longest of the phrases that fits. With no phrases, it matches nothing."""
    ordered = sorted(set(phrases))
    return f"(?:{_tree(ordered, wildcard)})" if ordered else "(?!)"


def _tree(phrases: list[str], wildcard: str) -> str:
    """Sorted phrases as alternatives that share their beginnings, which is several times as fast as a flat list."""
    rests = {first: [each[1:] for each in group] for first, group in groupby(phrases, key=lambda each: each[:1])}
    # The first branch that fits wins, so a wildcard and the end of a phrase come last.
    branches = [
        first and (wildcard if first == "*" else re.escape(first)) + _tree(rests[first], wildcard)
        for first in sorted(rests, key=lambda first: (not first, first == "*"))
    ]
    return branches[0] if len(branches) == 1 else f"(?:{'|'.join(branches)})"
