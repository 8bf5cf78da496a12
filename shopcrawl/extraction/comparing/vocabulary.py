"""What is known of a word in a product's name: its kind, its meaning across languages, and how much it tells."""

import json
import math
import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from shopcrawl.base.locales import LANGUAGES, fold, folded_words, words
from shopcrawl.extraction.trained.model import WEIGHTS

COUNTS = WEIGHTS / "match_words.json"
PLAIN, SHORT, NUMBER, CODE, MEASURE = "word", "short", "number", "code", "measure"
COLOR, EDITION, OPTION, ACCESSORY, FILLER = "colors", "editions", "options", "accessories", "filler"
RAREST_COUNTED = 0.85
SIZE_LETTERS = ("s", "m", "l")
_LONGEST_SHORT = 2
_UNCOUNTED = (85, 60, 30)
_LETTERS, _DIGITS = re.compile(r"\D+"), re.compile(r"\d+")


class Word(NamedTuple):
    text: str
    """Folded, and without a decimal mark."""
    kind: str
    meaning: str
    """The same for a colour, an edition or an accessory in every language. Otherwise the text."""
    rarity: float
    """From 0 for a word in every name to 1."""
    kept: float
    """How often another offer of the same product has the word too."""
    if_found: float
    """The log of how much likelier the same product is than a similar one to have the word."""
    if_missing: float
    """Likewise, how much likelier a similar product is to lack it."""
    unusual: float
    """The log of how seldom the same product lacks it."""


class Vocabulary:
    def __init__(self, counted: Mapping[str, Sequence[int]]) -> None:
        """`counted` has hundredths: a word's rarity, and how often the same product and a similar one have it too.

        Words too rare to count are there by their `shape_of`.
        """
        self._counted = counted
        # Descriptions share their words, which keeps them small.
        self.word = lru_cache(maxsize=100_000)(self._word)

    def _word(self, text: str, kind: str | None = None) -> Word:
        known_kind, meaning = _meanings().get(text) or (_kind_of(text), text)
        if (kind := kind or known_kind) == FILLER:
            return Word(text, kind, text, 0.0, 0.0, 0.0, 0.0, 0.0)
        if text in SIZE_LETTERS and kind == OPTION:
            meaning = f"size.{text}"
        elif kind == SHORT:
            meaning = text
        counted = self._counted.get(meaning) or self._counted.get(shape_of(text, kind), _UNCOUNTED)
        rarity, kept, borrowed = (each / 100 for each in counted)
        if meaning not in self._counted:
            rarity = _guessed_rarity(text)
        found, missing = math.log(kept / borrowed), math.log((1 - borrowed) / (1 - kept))
        return Word(text, kind, meaning, rarity, kept, max(found, 0.0), max(missing, 0.0), -math.log(1.01 - kept))


@cache
def shipped_vocabulary() -> Vocabulary:
    return Vocabulary(json.loads(COUNTS.read_text("utf-8")))


def color_of(word: str) -> str | None:
    """One name for a colour in all its folded forms and languages."""
    kind, meaning = _meanings().get(word, (None, None))
    return meaning if kind == COLOR and len(word) > _LONGEST_SHORT else None


def is_color_mark(word: str) -> bool:
    """Such as BK, which is a colour only at the end of a code."""
    return len(word) <= _LONGEST_SHORT and word in _meanings() and _meanings()[word][0] == COLOR


def shape_of(text: str, kind: str) -> str:
    """Such as `code a0a 3` for XG27AQV: its kind, how letters and digits take turns, and half its length."""
    turns = _DIGITS.sub("0", _LETTERS.sub("a", text))[:4]
    return f"{kind} {turns} {min(len(text) // 2, 5)}"


def _kind_of(text: str) -> str:
    if text.isalpha():
        return PLAIN if len(text) > _LONGEST_SHORT else SHORT
    return NUMBER if text.isdigit() else CODE


def _guessed_rarity(text: str) -> float:
    """A word never met may be a common one of another trade or language. A long code is rare everywhere."""
    return RAREST_COUNTED if text.isalpha() else min(1.0, 0.7 + 0.06 * len(text))


@cache
def _meanings() -> dict[str, tuple[str, str]]:
    found = {
        word: (FILLER, word)
        for key in ("fillers", "fits", "extras", "sizes")
        for word in folded_words("comparing", key)
    }
    for language in LANGUAGES:
        file = words(language, "comparing")
        for kind in (COLOR, EDITION, OPTION, ACCESSORY):
            for meaning, forms in file.get(kind, {}).items():
                found |= {fold(form.replace("~", end)): (kind, meaning) for form in forms for end in file["endings"]}
    return found
