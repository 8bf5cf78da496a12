"""Attributes that platforms treat specially: weight and sides as bare numbers, and those of variants."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.extraction.values import ValueType, convert
from shopcrawl.extraction.values.units import catalog_unit
from shopcrawl.shop.formats.product import AXIS, IMPORTED, SLOT, SLOT_UNIT, Attribute
from shopcrawl.shop.formats.texts import guarded, printed, split
from shopcrawl.shop.printing.rounding import rounded

COULD_ERASE = message(
    "export.woocommerce_blanks", "left out, since its blank cells could erase values; import all products again"
)


def padded(text: str) -> str:
    """For a cell that a platform trims but would leave an apostrophe in: a space keeps it from being a formula too."""
    safe = guarded(text)
    return f" {text}" if safe != text and text[0] != "'" else safe


def bare_measure(attribute: Attribute, unit: str) -> str | None:
    """The number in `unit`, with a decimal point. None unless the attribute is one sure number that converts to it."""
    try:
        number = _measure(attribute, unit) if len(attribute.values) == 1 else None
    except InputError:
        return None
    return printed(number, ".") if number is not None and number >= 0 else None


def _measure(attribute: Attribute, unit: str) -> Decimal | None:
    """A bare number in a platform's own place is in that place's unit."""
    text, numbers, given = attribute.values[0], attribute.shown or attribute.numbers, attribute.unit
    if SLOT_UNIT in attribute.options and re.fullmatch("[0-9]+(?:,[0-9]+)?", text):
        numbers, given = (Decimal(text.replace(",", ".")),), attribute.options[SLOT_UNIT]
    if len(numbers) == 1 and given == unit:
        return numbers[0]
    if len(numbers) == 1 and given:
        source, target = catalog_unit(given), catalog_unit(unit)
        return rounded(numbers[0], "", source, target).number if source.dimension == target.dimension else None
    read = convert(text, ValueType.NUMBER, unit=unit, lang="cs", label=attribute.name)
    return read.numbers[0] if read and not read.doubt else None


def as_imported(attribute: Attribute) -> Attribute:
    values = split(attribute.options.get(IMPORTED, ""))
    return replace(attribute, values=values) if values else attribute


def is_axis(attribute: Attribute) -> bool:
    return attribute.options.get(SLOT) == AXIS


def shared(variants: Sequence[Sequence[Attribute]]) -> tuple[list[Attribute], list[str]]:
    """The attributes of the whole product, and the names of those in which its variants differ.

    One that differs keeps its imported value, if it has one.
    """
    by_name: dict[str, list[Attribute]] = {}
    for attributes in variants:
        for attribute in attributes:
            by_name.setdefault(attribute.name, []).append(attribute)
    agreed, differing = [], []
    for name, group in by_name.items():
        if len(group) == len(variants) and len({each.values for each in group}) == 1:
            agreed.append(group[0])
            continue
        differing.append(name)
        agreed += [as_imported(each) for each in group if IMPORTED in each.options][:1]
    return agreed, differing
