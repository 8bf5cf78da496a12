"""Word lists and tables, and the patterns made of them."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from shopcrawl.base.locales import folded_words
from shopcrawl.base.locales.patterns import LETTER, WordLists, any_of

__all__ = ["LETTER", "any_of", "listed", "pattern", "stands_before", "table"]

pattern = WordLists("values").pattern


@cache
def table(name: str) -> dict[str, Any]:
    """Symbols that are the same in every language."""
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))


def listed(key: str) -> frozenset[str]:
    """A list from values.toml, folded, of all languages."""
    return folded_words("values", key)


def stands_before(template: str, text: str, position: int) -> re.Match[str] | None:
    """A short match that ends at the position."""
    return pattern(rf"(?:{template})\Z").search(text, max(0, position - 40), position)
