"""What an element's attributes say: the names that its template gives it, and whether it is a link."""

import re

from shopcrawl.base.locales import folded_words
from shopcrawl.base.locales.patterns import any_of
from shopcrawl.base.memory import remembered
from shopcrawl.extraction.page.text import Node

_NAMING = ("class", "id", "itemprop", "data-testid", "name")


class Names:
    """A pattern for what a template calls its elements, in any letter case."""

    def __init__(self, pattern: str) -> None:
        self.search = remembered(re.compile(pattern, re.IGNORECASE).search)


def marks(node: Node) -> str:
    """An element's classes, id and the like, as one text."""
    attributes = node.attributes
    return " ".join(filter(None, map(attributes.get, _NAMING))) if attributes else ""


def class_names(english: str, key: str) -> Names:
    """Finds in an element's marks the English pattern, or a word of the list `key` in the locales' classes.toml."""
    return Names(f"{english}|{any_of(folded_words('classes', key))}")


def leads_away(link: Node) -> bool:
    """Whether it is a link, and not one to a place on this page or to a script."""
    return link.tag == "a" and (href := link.get("href")) != "" and not href.startswith(("#", "javascript"))
