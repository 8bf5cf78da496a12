"""What is known of a word in a product's name: its kind, its meaning across languages, and how much it tells."""

import json
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from shopcrawl.base.locales import LANGUAGES, fold, folded_words, words
from shopcrawl.extraction.trained.model import WEIGHTS

COUNTS = WEIGHTS / "match_words.json"
PLAIN, SHORT, NUMBER, CODE, MEASURE = "word", "short", "number", "code", "measure"
COLOR, EDITION, ACCESSORY, FILLER = "colors", "editions", "accessories", "filler"
USUALLY_KEPT = 0.6
_LONGEST_SHORT = 2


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


class Vocabulary:
    def __init__(self, counted: Mapping[str, Sequence[int]]) -> None:
        """`counted` has each known word's rarity and how often it is kept, both in hundredths."""
        self._counted = counted
        # Descriptions share their words, which keeps them small.
        self.word = lru_cache(maxsize=100_000)(self._word)

    def _word(self, text: str, kind: str | None = None) -> Word:
        known_kind, meaning = _meanings().get(text) or (_kind_of(text), text)
        if (kind := kind or known_kind) == FILLER:
            return Word(text, kind, text, 0.0, 0.0)
        if counted := self._counted.get(meaning):
            return Word(text, kind, meaning, counted[0] / 100, counted[1] / 100)
        return Word(text, kind, meaning, _guessed_rarity(text), USUALLY_KEPT)


@cache
def shipped_vocabulary() -> Vocabulary:
    return Vocabulary(json.loads(COUNTS.read_text("utf-8")))


def color_of(word: str) -> str | None:
    """One name for a colour in all its folded forms and languages."""
    kind, meaning = _meanings().get(word, (None, None))
    return meaning if kind == COLOR else None


def _kind_of(text: str) -> str:
    if text.isalpha():
        return PLAIN if len(text) > _LONGEST_SHORT else SHORT
    return NUMBER if text.isdigit() else CODE


def _guessed_rarity(text: str) -> float:
    """A word never met may be a common one of another trade or language. A long code is rare everywhere."""
    return 0.85 if text.isalpha() else min(1.0, 0.7 + 0.06 * len(text))


@cache
def _meanings() -> dict[str, tuple[str, str]]:
    found = {word: (FILLER, word) for key in ("fillers", "fits", "extras") for word in folded_words("comparing", key)}
    for language in LANGUAGES:
        file = words(language, "comparing")
        for kind in (COLOR, EDITION, ACCESSORY):
            for meaning, forms in file.get(kind, {}).items():
                found |= {fold(form.replace("~", end)): (kind, meaning) for form in forms for end in file["endings"]}
    return found
