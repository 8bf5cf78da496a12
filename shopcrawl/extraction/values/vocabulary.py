"""Word lists and tables, and the patterns made of them."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from shopcrawl.base.locales import folded_words

LETTER = r"[^\W\d_]"


@cache
def table(name: str) -> dict[str, Any]:
    """Symbols that are the same in every language."""
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))


def listed(key: str) -> frozenset[str]:
    """A list from values.toml, folded, of all languages."""
    return folded_words("values", key)


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for the longest of the phrases."""
    return "(?:" + "|".join(map(re.escape, sorted(phrases, key=lambda phrase: (-len(phrase), phrase)))) + ")"


def word(key: str) -> str:
    """A pattern for a whole word from a list, in folded text."""
    return rf"(?<!{LETTER}){any_of(listed(key))}(?!{LETTER})"


@cache
def pattern(template: str) -> re.Pattern[str]:
    """Compiled on first use, with each `<<list>>` standing for a word from that list."""
    return re.compile(re.sub(r"<<(\w+)>>", lambda name: word(name[1]), template))


def stands_before(template: str, text: str, position: int) -> re.Match[str] | None:
    """A short match that ends at the position."""
    return pattern(rf"(?:{template})\Z").search(text, max(0, position - 40), position)
