"""The word lists of specs.toml as patterns for folded text."""

from shopcrawl.base.locales.patterns import WordLists

listed = WordLists("specs", r"\w").listed
