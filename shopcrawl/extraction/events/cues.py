"""The word lists of events.toml as tests on folded text."""

import re
from collections.abc import Iterable
from functools import cache

from shopcrawl.base.locales import LANGUAGES, fold, folded_words, words
from shopcrawl.base.locales.patterns import WordLists


def cue(*keys: str) -> re.Pattern[str]:
    """Matches a whole word or phrase from any of the lists; "types" stands for the words of all types."""
    return _LISTS.listed(*keys)


def label(*keys: str) -> re.Pattern[str]:
    """Matches a label with its colon, or one that fills its line."""
    return _LISTS.pattern(rf"<<{'|'.join(keys)}>>(?: ?[:?]+\s?|\n|\Z)")


def lead(*keys: str) -> re.Pattern[str]:
    """Matches a word from the lists at the end of the searched text."""
    return _LISTS.pattern(rf"<<{'|'.join(keys)}>>[:?]?\s?\Z")


def names_events(folded: str) -> bool:
    """Whether a heading has a word for events. "Calendar" alone may head any days."""
    return not all(map(cue("vague").fullmatch, cue("types", "occasions", "programme").findall(folded)))


def type_of(*texts: str) -> str | None:
    """The type of event, by the first word for one in the first text that has such a word."""
    match = next(filter(None, (cue("types").search(fold(text)) for text in texts)), None)
    return next((name for name in _type_words() if match and cue(f"types.{name}").fullmatch(match[0])), None)


@cache
def _type_words() -> dict[str, list[str]]:
    types: dict[str, list[str]] = {}
    for language in LANGUAGES:
        for name, entries in words(language, "events").get("types", {}).items():
            types.setdefault(name, []).extend(map(fold, entries))
    return types


def _entries(topic: str, key: str) -> Iterable[str]:
    if topic == "types":
        return _type_words()[key]
    if key == "types":
        return [entry for entries in _type_words().values() for entry in entries]
    return folded_words(topic, key)


_LISTS = WordLists("events", r"\w", _entries)
