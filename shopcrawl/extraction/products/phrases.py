"""Patterns made of the word lists in products.toml."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import groupby

from shopcrawl.base.locales import fold, folded_words

_WORD = re.compile(r"[^\W_]+")


@cache
def pattern(template: str) -> re.Pattern[str]:
    """For folded text. `<<list>>` stands for a whole phrase from that list, `<<topic.list>>` for one of another file.

    `<<one|other>>` joins lists, and `<<list*>>` also takes longer words.
    """
    return re.compile(re.sub(r"<<([\w.|]+)(\*?)>>", _any_listed, template))


def words_of(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(fold(text)))


def likeness(one: frozenset[str], other: frozenset[str]) -> float:
    """The share of words that two names have in common, from 0 to 1."""
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def _any_listed(lists: re.Match[str]) -> str:
    keys = (name.split(".") if "." in name else ("products", name) for name in lists[1].split("|"))
    phrases = {phrase for topic, key in keys for phrase in folded_words(topic, key)}
    return rf"(?<![a-z]){_tree(sorted(phrases))}{'[a-z]*+' if lists[2] else '(?![a-z])'}"


def _tree(phrases: Iterable[str]) -> str:
    """Alternatives that share their beginnings, which match several times faster than a flat list. Longest first."""
    groups = groupby(phrases, key=lambda phrase: phrase[:1])
    branches = [first and re.escape(first) + _tree([each[1:] for each in group]) for first, group in groups]
    return branches[0] if len(branches) == 1 else f"(?:{'|'.join(reversed(branches))})"
