from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from shopcrawl.base.messages import Message


class ValueType(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    RANGE = "range"
    DIMENSIONS = "dimensions"
    BOOLEAN = "boolean"
    CHOICE = "choice"
    PRICE = "price"
    AVAILABILITY = "availability"
    GTIN = "gtin"


@dataclass(frozen=True, slots=True)
class Converted:
    numbers: tuple[Decimal, ...] = ()
    unit: str | None = None
    value: str | None = None
    doubt: Message | None = None
    """Why a person has to look at this reading before it is used."""
