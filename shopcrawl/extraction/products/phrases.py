"""Patterns made of the word lists in products.toml."""

from shopcrawl.base.locales.patterns import WordLists

pattern = WordLists("products", "[a-z]").pattern
