"""A claim about a value: how it is read from the tables, and how questions and decisions keep it in JSON."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import sqlalchemy as sa

from shopcrawl.store.shop.bulk import Row, plain

_NUMBERS = ("number", "number2", "number3")
_LISTED_FIELDS = ("text", "number", "number2", "number3", "unit", "value", "page_id", "label")
"""Earlier releases stored a claim as a list of these, and their decisions stay in the database."""


class Claim(NamedTuple):
    """What a page, the shop or a person says that a value is. A new field needs a default, for the stored ones."""

    text: str
    """As printed or typed."""
    number: float | None = None
    number2: float | None = None
    number3: float | None = None
    unit: str | None = None
    value: str | None = None
    """The standard spelling of a choice, of a text, or of yes or no."""
    page_id: int | None = None
    label: str | None = None

    @property
    def numbers(self) -> tuple[float, ...]:
        return tuple(number for number in (self.number, self.number2, self.number3) if number is not None)

    @property
    def meaning(self) -> tuple[object, ...]:
        """What the text was converted to, whichever way and wherever it is printed."""
        return self.number, self.number2, self.number3, self.unit, self.value

    @classmethod
    def from_row(cls, row: Row) -> Self:
        """From a row that was selected with `claim_columns`."""
        return cls._make(getattr(row, name) for name in cls._fields)

    def to_json(self) -> dict[str, Any]:
        return self._asdict()

    @classmethod
    def from_json(cls, data: dict[str, Any] | list[Any]) -> Self:
        return cls(**(dict(zip(_LISTED_FIELDS, data, strict=True)) if isinstance(data, list) else data))


def claim_columns(table: sa.Table) -> list[sa.ColumnElement[Any]]:
    """A column for each field of a `Claim`, in its order; NULL for one that the table lacks."""
    columns: dict[str, sa.ColumnElement[Any]] = {**table.c, **{name: plain(table.c[name]) for name in _NUMBERS}}
    return [columns.get(name, sa.null()).label(name) for name in Claim._fields]


class BackedClaim(NamedTuple):
    """One answer that a question offers, with the addresses of the pages that give it."""

    claim: Claim
    urls: list[str]

    def to_json(self) -> dict[str, Any]:
        return {"claim": self.claim.to_json(), "urls": self.urls}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(Claim.from_json(data["claim"]), data["urls"])


class SeenClaim(NamedTuple):
    """What one page said when a person decided."""

    claim: Claim
    is_primary: bool
    """Whether the page counted as the manufacturer's then."""

    def to_json(self) -> dict[str, Any]:
        return {"claim": self.claim.to_json(), "is_primary": self.is_primary}

    @classmethod
    def from_json(cls, data: dict[str, Any] | list[Any]) -> Self:
        if isinstance(data, list):
            is_primary, *fields = data
            return cls(Claim.from_json(fields), is_primary)
        return cls(Claim.from_json(data["claim"]), data["is_primary"])


@dataclass(frozen=True)
class Evidence:
    """What a person had before them when they decided on a product's value. Only something else is asked about."""

    chosen: Claim | None
    """None where they rejected all options."""
    pages: list[int]
    """The ids of those that gave the chosen value; none if it was typed."""
    seen: list[SeenClaim]
    own: Claim | None
    """The shop's imported value."""

    def to_json(self) -> dict[str, Any]:
        return {
            "chosen": self.chosen.to_json() if self.chosen else None,
            "pages": self.pages,
            "seen": [each.to_json() for each in self.seen],
            "own": self.own.to_json() if self.own else None,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        chosen, own = (Claim.from_json(data[key]) if data[key] else None for key in ("chosen", "own"))
        return cls(chosen, data["pages"], [SeenClaim.from_json(each) for each in data["seen"]], own)
