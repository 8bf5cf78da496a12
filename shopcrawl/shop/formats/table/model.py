"""What a push is given, and what it reports."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from shopcrawl.shop.formats.product import Attribute


@dataclass(frozen=True, slots=True)
class PushValue:
    settled: Attribute
    """With `values`, and with `numbers` and `unit` where it has any."""
    imported: Attribute | None = None
    """As the last import read it, or with the `holds` of a conflict that a person has since decided."""
    pushed: str | None = None
    """The `new` of this cell's last change."""


@dataclass(frozen=True, slots=True)
class PushRow:
    code: str
    name: str | None
    values: Mapping[str, PushValue]
    """By parameter. Those that the mapping does not name are ignored."""
    category: str | None = None
    """Its key in the catalog, which decides what a parameter means."""


@dataclass(frozen=True, slots=True)
class Change:
    """Texts carry the column's unit, so they can be read as values of the parameter: `1,2 kg`."""

    code: str
    parameter: str
    column: str
    old: str | None
    new: str


@dataclass(frozen=True, slots=True)
class Conflict:
    """A cell that was left alone, since it holds neither the settled value nor what was last imported or pushed."""

    code: str
    parameter: str
    column: str
    holds: str
    wanted: str


@dataclass(frozen=True, slots=True)
class Misfit:
    """A value that was not written, since the column would cut, round or refuse it."""

    code: str
    parameter: str
    column: str
    wanted: str
    cause: str


@dataclass(slots=True)
class PushResult:
    changes: list[Change] = field(default_factory=list)
    conflicts: list[Conflict] = field(default_factory=list)
    misfits: list[Misfit] = field(default_factory=list)
    added: list[str] = field(default_factory=list)
    """Codes of the new rows, whose cells are among the changes."""
    missing: list[str] = field(default_factory=list)
    """Codes that have no row and got none."""
    unchanged: int = 0
    """Cells that already hold the settled value."""
