"""The vocabulary's files, and finding a phrase in them however its words are ordered or inflected."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from shopcrawl.base.locales import LANGUAGES, fold, folded_words, words
from shopcrawl.base.memory import remembered

Words = tuple[str, ...]

_WORD = re.compile(r"[^\W_]+|[+%]")
_ENDING = re.compile(r"(?<=\w{3})[aeiouy]{1,2}$")
_LONGEST_PHRASE = 4
_SHORTEST_PART = 3


@cache
def neutral_file(topic: str) -> dict[str, Any]:
    """The part of a topic that is the same in every language."""
    return tomllib.loads(Path(__file__).with_name(f"{topic}.toml").read_text("utf-8"))


def phrases_in(entry: str) -> list[str]:
    return [phrase for each in entry.split(",") if (phrase := each.strip())]


def words_of(text: str) -> Words:
    """Folded, and without those that change no meaning."""
    idle = _idle_words()
    return tuple(word for word in _WORD.findall(fold(text).replace("ß", "ss")) if word not in idle)


@cache
def _idle_words() -> frozenset[str]:
    return folded_words("specs", "neutral") | folded_words("meanings", "fillers")


@remembered
def stem_of(word: str) -> str:
    """Without its final vowels, so that `displeje` equals `Displej`."""
    return _ENDING.sub("", word) if word[-1] in "aeiouy" else word


class Phrases:
    """Some tables of a topic, in all languages: the keys by their phrases."""

    def __init__(self, topic: str, *tables: str) -> None:
        self._exact: dict[str, set[str]] = {}
        self._by_stems: dict[Words, set[str]] = {}
        files = (words(language, topic) for language in LANGUAGES)
        for key, entry in (pair for file in files for table in tables for pair in file.get(table, {}).items()):
            for phrase in filter(None, map(words_of, entry.split(","))):
                self._exact.setdefault("".join(phrase), set()).add(key)
                self._by_stems.setdefault(_stems(phrase), set()).add(key)

    def keys_of(self, phrase: Sequence[str]) -> set[str]:
        return self._exact.get("".join(phrase)) or self._by_stems.get(_stems(phrase), set())

    def taken_from(self, phrase: Words) -> Iterator[tuple[str, Words]]:
        """Each key that some of the words spell, or one end of a compound does, with what is left of the phrase."""
        for start, word in enumerate(phrase):
            for end in range(start + 1, min(start + _LONGEST_PHRASE, len(phrase)) + 1):
                yield from ((key, phrase[:start] + phrase[end:]) for key in self.keys_of(phrase[start:end]))
            for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
                for part, rest in ((word[:cut], word[cut:]), (word[cut:], word[:cut])):
                    for key in self._exact.get(part, ()):
                        yield key, (*phrase[:start], rest, *phrase[start + 1 :])


def _stems(phrase: Sequence[str]) -> Words:
    return tuple(sorted(map(stem_of, phrase)))
