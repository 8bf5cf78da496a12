"""Whether two names may be of one product. That is never more than a proposal."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from shopcrawl.base.locales import fold

_TOKEN = re.compile(r"[0-9]+(?:[.,][0-9]+)?|[^\W\d_]+|\+")
_SUFFIX = re.compile(r"([0-9]+)([a-z])(?![a-z])")
_LONGEST = 200
_MOST_PAIRS = 3
_LEAST_SHARE = 0.66


class Name(NamedTuple):
    text: str
    tokens: tuple[str, ...]
    """Letters and digits apart, so that `128GB` is `128 GB`."""
    words: frozenset[str]
    numbers: frozenset[str]
    suffixes: dict[str, str]
    """The letter after a model's number: the D of 450D."""


@lru_cache(maxsize=20_000)
def name_of(text: str | None) -> Name:
    text = (text or "")[:_LONGEST]
    folded = fold(text)
    tokens = tuple(_TOKEN.findall(folded.replace(",", ".")))
    numbers = frozenset(token for token in tokens if token[0].isdigit())
    return Name(text, tokens, frozenset(tokens), numbers, dict(_SUFFIX.findall(folded)))


def pairs_of(name: Name) -> list[str]:
    """Neighbouring tokens that a similar name is likely to have too: a model's word and number, else the last words."""
    pairs = list(pairwise(name.tokens))
    numbered = [pair for pair in pairs if pair[1] in name.numbers]
    return [" ".join(pair) for pair in numbered[:_MOST_PAIRS] or pairs[-_MOST_PAIRS:]]


def likeness(one: Name, other: Name) -> float:
    """From 0 to 1. A name may say more than the other, but where each has a number of its own, they differ."""
    if not (one.numbers <= other.numbers or other.numbers <= one.numbers):
        return 0
    if any(other.suffixes.get(number, letter) != letter for number, letter in one.suffixes.items()):
        return 0
    shared = len(one.words & other.words)
    if not shared or shared < _LEAST_SHARE * min(len(one.words), len(other.words)):
        return 0
    return shared / len(one.words | other.words)
