"""What an element's attributes say: the names that its template gives it, and whether it is a link."""

import re

from shopcrawl.base.locales import folded_words
from shopcrawl.base.locales.patterns import any_of
from shopcrawl.extraction.page.text import Node


def marks(node: Node) -> str:
    """An element's classes, id and the like, as one text."""
    get = node.element.get
    return " ".join(filter(None, (get("class"), get("id"), get("itemprop"), get("data-testid"), get("name"))))


def class_names(english: str, key: str) -> re.Pattern[str]:
    """Finds in an element's marks the English pattern, or a word of the list `key` in the locales' classes.toml."""
    return re.compile(f"{english}|{any_of(folded_words('classes', key))}", re.IGNORECASE)


def leads_away(link: Node) -> bool:
    """Whether it is a link, and not one to a place on this page or to a script."""
    return link.tag == "a" and link.get("href")[:1] not in ("", "#") and not link.get("href").startswith("javascript")
