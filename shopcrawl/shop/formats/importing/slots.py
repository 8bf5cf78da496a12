"""Attributes that a platform keeps in a place of their own."""

import re
from dataclasses import replace
from decimal import Decimal

from shopcrawl.shop.formats.product import IMPORTED, SLOT_UNIT, Attribute
from shopcrawl.shop.formats.texts import joined, printed


def measured(name: str, text: str, options: dict[str, str]) -> Attribute | None:
    """A platform's weight or side. They never group digits, so `1.250` is sure. Zero stands for no value."""
    if not re.fullmatch(r"[0-9]*[.,]?[0-9]+", text):
        return Attribute(name, (text,), dict(options), from_platform=True)
    number = Decimal(text.replace(",", "."))
    return Attribute(name, (printed(number),), dict(options), numbers=(number,), from_platform=True) if number else None


def pinned(attribute: Attribute) -> Attribute:
    """Remembers the values of a variant's attribute, for an export in which they must not change."""
    if SLOT_UNIT in attribute.options:
        return attribute
    return replace(attribute, options=attribute.options | {IMPORTED: joined(attribute.values)})
