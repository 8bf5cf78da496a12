"""Conversion between units of one dimension. Pint gets only the names from our own table."""

from decimal import Decimal
from functools import cache
from typing import Any

from shopcrawl.values.units import Unit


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
    zero, one = (Decimal(_registry().Quantity(Decimal(number), source).m_as(target)) for number in (0, 1))
    return one - zero, zero


@cache
def _registry() -> Any:
    import pint  # Takes most of a second, and metric values never need it.

    return pint.UnitRegistry(non_int_type=Decimal)
