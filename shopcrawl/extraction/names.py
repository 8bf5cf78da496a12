"""Compares products' names: how alike they are, and whether they name different models."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from shopcrawl.base.locales import fold
from shopcrawl.base.memory import remembered

T = TypeVar("T")
_WORD = re.compile(r"[^\W_]+")
_TOKEN = re.compile(r"[0-9]+(?:[.,][0-9]+)?|[^\W\d_]+|\+")
_SUFFIX = re.compile(r"([0-9]+)([a-z])(?![a-z])")
_LETTER = re.compile(r"[^\W\d_]")
_LONGEST = 200


class Name(NamedTuple):
    text: str
    tokens: tuple[str, ...]
    """Folded, with letters and digits apart, so that `128GB` is `128 GB`."""
    words: frozenset[str]
    """The same tokens as a set."""
    numbers: frozenset[str]
    suffixes: dict[str, str]
    """By number, the one letter after it: the D of 450D."""


@lru_cache(maxsize=20_000)
def name_of(text: str | None) -> Name:
    text = (text or "")[:_LONGEST]
    folded = fold(text)
    tokens = tuple(_TOKEN.findall(folded.replace(",", ".")))
    numbers = frozenset(token for token in tokens if token[0].isdigit())
    return Name(text, tokens, frozenset(tokens), numbers, dict(_SUFFIX.findall(folded)))


@remembered
def words_of(text: str) -> frozenset[str]:
    """Folded whole words: `450D` stays one."""
    return frozenset(_WORD.findall(fold(text)))


def likeness(one: frozenset[str], other: frozenset[str]) -> float:
    """The share of words that two names have in common, from 0 to 1."""
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def are_nested(one: frozenset[str], other: frozenset[str]) -> bool:
    """Whether one name has all the words, or numbers, of the other. It then only says more."""
    return one <= other or other <= one


def are_other_models(one: Name, other: Name) -> bool:
    """Whether each has a number that the other lacks, or the same number with other letters."""
    return not are_nested(one.numbers, other.numbers) or suffixes_differ(one, other) or _codes_differ(one, other)


def suffixes_differ(one: Name, other: Name) -> bool:
    """As in 450D and 450X."""
    return any(other.suffixes.get(number, letter) != letter for number, letter in one.suffixes.items())


def _codes_differ(one: Name, other: Name) -> bool:
    """Whether two words differ only in the letters around their digits: A52 and S52, L2710DW and L2710DN."""
    own, theirs = words_of(one.text), words_of(other.text)
    return not _shapes(own - theirs).isdisjoint(_shapes(theirs - own))


def _shapes(words: frozenset[str]) -> set[str]:
    return {_LETTER.sub("x", word) for word in words if not word.isalpha()}


def named_by(headline: str, names: Mapping[T, str]) -> T | None:
    """Of several models' names, the key of the one that a headline means; None where none does, or two do."""
    wanted = words_of(headline)
    words = {key: words_of(name) for key, name in names.items()}
    # EOS 450D is not EOS 400D, and Mini 2 Pro is not Mini 2: most words in common win, then fewest others.
    scores = {
        key: (len(own & wanted), -len(own - wanted))
        for key, own in words.items()
        if len("".join(own)) > 1 and wanted and are_nested(own, wanted)
    }
    best = [key for key, score in scores.items() if score == max(scores.values())]
    return best[0] if len(best) == 1 else None
