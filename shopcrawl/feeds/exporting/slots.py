"""What a platform's own places take: a bare measure, an axis, and the attributes that variants share."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from shopcrawl.errors import InputError
from shopcrawl.feeds.product import AXIS, IMPORTED, SLOT, Attribute
from shopcrawl.feeds.texts import printed, split
from shopcrawl.values import ValueType, convert
from shopcrawl.values.numerals import storable
from shopcrawl.values.scaling import rescale
from shopcrawl.values.units import catalog_unit


def bare_measure(attribute: Attribute, unit: str) -> str | None:
    """With a decimal point and no grouping; None where it is not one certain number of that kind."""
    try:
        number = _measure(attribute, unit) if len(attribute.values) == 1 else None
    except InputError:
        return None
    return printed(number, ".") if number is not None and number >= 0 else None


def _measure(attribute: Attribute, unit: str) -> Decimal | None:
    if len(attribute.numbers) == 1 and attribute.unit:
        source, target = catalog_unit(attribute.unit), catalog_unit(unit)
        return storable(rescale(attribute.numbers[0], source, target)) if source.dimension == target.dimension else None
    read = convert(attribute.values[0], ValueType.NUMBER, unit=unit, lang="cs", label=attribute.name)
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
