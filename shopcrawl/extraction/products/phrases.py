"""Patterns made of the word lists in products.toml."""

from shopcrawl.base.locales.patterns import WordLists
from shopcrawl.extraction.names import words_of

__all__ = ["pattern", "words_of"]

pattern = WordLists("products", "[a-z]").pattern
