"""The one shape of embedded data, and how to read it.

A thing is a dict. Its "@type" is a list of short names, and its other keys are short property names. A value is a
text, a Decimal (a JSON number), a bool, a thing, or a list of these. References are resolved and may form cycles.
"""

import html
import re
from decimal import Decimal
from typing import Any

from lxml import etree

from shopcrawl.extraction.page.text import squeeze

Thing = dict[str, Any]
_ENTITY = re.compile(r"&#?\w{1,10};")


class Marked(str):
    """A text that remembers the element which carries it."""

    element: etree._Element


def short_name(name: str) -> str:
    """Product for http://schema.org/Product and for schema:Product."""
    name = name.strip().rstrip("/")
    return name[max(map(name.rfind, "/#:")) + 1 :]


def each(value: Any) -> list[Any]:
    """A property's values, whether it has none, one or several."""
    return value if isinstance(value, list) else [] if value is None else [value]


def things_in(value: Any) -> list[Thing]:
    return [one for one in each(value) if isinstance(one, dict)]


def text_of(value: Any) -> str:
    """A property's first text; that of a thing is its name. Empty where there is none."""
    for one in each(value):
        for plain in each(one.get("name")) if isinstance(one, dict) else [one]:
            if isinstance(plain, str | Decimal) and (text := squeeze(_unescaped(str(plain)))):
                return text
    return ""


def element_of(value: Any) -> etree._Element | None:
    """Where a thing or a text from microdata or RDFa stands in the page; None for JSON-LD."""
    element = value.get("@element") if isinstance(value, dict) else getattr(value, "element", None)
    return element if isinstance(element, etree._Element) else None


def _unescaped(text: str) -> str:
    """Templates escape once, and sometimes twice. Only closed entities count: `?a=1&copy=2` is an address."""
    for _ in range(2):
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return text
