"""Conversion between units of one dimension. Pint gets only the names from our own table."""

from decimal import Decimal
from functools import cache
from typing import Any

from shopcrawl.extraction.values.units import Unit

# Exact by definition, in grams and metres. They spare most crawls from loading Pint.
SIZES = {
    "gram": Decimal(1),
    "pound": Decimal("453.59237"),
    "ounce": Decimal("28.349523125"),
    "meter": Decimal(1),
    "inch": Decimal("0.0254"),
    "foot": Decimal("0.3048"),
}


def rescale(number: Decimal, source: Unit, target: Unit) -> Decimal:
    in_base = number * source.times
    if source.base != target.base:
        factor, offset = _line(source.base, target.base)
        # Factors such as 5/9 are rounded, which must not keep 32 °F from being 0 °C.
        in_base = in_base * factor + offset
        in_base = Decimal(0) if offset and abs(in_base) < Decimal("1e-15") else in_base
    return in_base / target.times


@cache
def _line(source: str, target: str) -> tuple[Decimal, Decimal]:
    if source in SIZES and target in SIZES:
        return SIZES[source] / SIZES[target], Decimal(0)
    zero, one = (Decimal(_registry().Quantity(Decimal(number), source).m_as(target)) for number in (0, 1))
    return one - zero, zero


@cache
def _registry() -> Any:
    import pint  # Takes most of a second, and the commonest units never need it.

    return pint.UnitRegistry(non_int_type=Decimal)
