"""The word lists of events.toml as tests on folded text."""

import re
from collections.abc import Iterable
from functools import cache

from shopcrawl.base.locales import LANGUAGES, fold, folded_words, words


@cache
def cue(*keys: str) -> re.Pattern[str]:
    """Matches a whole word or phrase from any of the lists; "types" stands for the words of all types."""
    return re.compile(_any_of(entry for key in keys for entry in _entries(key)))


@cache
def label(*keys: str) -> re.Pattern[str]:
    """Matches a label with its colon, or one that fills its line."""
    return re.compile(rf"{cue(*keys).pattern}(?: ?[:?]+\s?|\n|\Z)")


@cache
def lead(*keys: str) -> re.Pattern[str]:
    """Matches a word from the lists at the end of the searched text."""
    return re.compile(rf"{cue(*keys).pattern}[:?]?\s?\Z")


def type_of(*texts: str) -> str | None:
    """By the first word of a type in the first text that has one."""
    match = next(filter(None, (cue("types").search(fold(text)) for text in texts)), None)
    return next((name for name, pattern in _types().items() if match and pattern.fullmatch(match[0])), None)


@cache
def _types() -> dict[str, re.Pattern[str]]:
    return {name: re.compile(_any_of(entries)) for name, entries in _type_words().items()}


def _type_words() -> dict[str, list[str]]:
    types: dict[str, list[str]] = {}
    for language in LANGUAGES:
        for name, entries in words(language, "events").get("types", {}).items():
            types.setdefault(name, []).extend(map(fold, entries))
    return types


def _entries(key: str) -> Iterable[str]:
    if key == "types":
        return [entry for entries in _type_words().values() for entry in entries]
    return folded_words("events", key)


def _any_of(entries: Iterable[str]) -> str:
    """Grouped by first letter, which spares the engine most of the alternatives."""
    groups: dict[str, list[str]] = {}
    for entry in sorted(set(entries), key=lambda entry: (-len(entry), entry)):
        groups.setdefault(entry[0], []).append(re.escape(entry[1:]).replace(r"\*", "[a-z]{0,12}"))
    heads = {first: "[a-z]{0,20}?" if first == "*" else re.escape(first) for first in groups}
    return rf"\b(?:{'|'.join(heads[first] + '(?:' + '|'.join(rests) + ')' for first, rests in groups.items())})\b"
