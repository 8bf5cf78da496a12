from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from shopcrawl.base.messages import Message

BETWEEN_MEMBERS = " | "
"""A parameter with several values keeps them in one text, with this between them."""


class ValueType(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    RANGE = "range"
    DIMENSIONS = "dimensions"
    RATIO = "ratio"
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


def as_list_value(members: Iterable[str]) -> str:
    return BETWEEN_MEMBERS.join(dict.fromkeys(member.replace("|", "/") for member in members))


def members_of(value: str | None) -> list[str]:
    return value.split(BETWEEN_MEMBERS) if value else []
