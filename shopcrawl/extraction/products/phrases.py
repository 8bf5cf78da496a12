"""Patterns made of the word lists in products.toml."""

import re

from shopcrawl.base.locales import fold
from shopcrawl.base.locales.patterns import WordLists

_WORD = re.compile(r"[^\W_]+")


pattern = WordLists("products", "[a-z]").pattern


def words_of(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(fold(text)))


def likeness(one: frozenset[str], other: frozenset[str]) -> float:
    """The share of words that two names have in common, from 0 to 1."""
    return 2 * len(one & other) / (len(one) + len(other) or 1)
