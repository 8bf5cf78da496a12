"""Printed values read as numbers, quantities, prices, choices and codes."""

from shopcrawl.extraction.values.availability import read_availability
from shopcrawl.extraction.values.gtin import valid_gtin
from shopcrawl.extraction.values.measures import parse_quantity
from shopcrawl.extraction.values.model import Converted, ValueType, members_of
from shopcrawl.extraction.values.naming import type_name, unit_name
from shopcrawl.extraction.values.prices import Price, find_prices, parse_amount
from shopcrawl.extraction.values.quantities import Quantity, find_quantities
from shopcrawl.extraction.values.readers import convert
from shopcrawl.extraction.values.units import check_unit, dimension_of
from shopcrawl.extraction.values.wording import is_placeholder

__all__ = [
    "Converted",
    "Price",
    "Quantity",
    "ValueType",
    "check_unit",
    "convert",
    "dimension_of",
    "find_prices",
    "find_quantities",
    "is_placeholder",
    "members_of",
    "parse_amount",
    "parse_quantity",
    "read_availability",
    "type_name",
    "unit_name",
    "valid_gtin",
]
