"""What a push is given, and what it reports."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from shopcrawl.base.messages import Message
from shopcrawl.shop.formats.product import Attribute


@dataclass(frozen=True, slots=True)
class PushValue:
    settled: Attribute
    """The value to write. It has `values`, and a measure also has `numbers` and `unit`."""
    imported: Attribute | None = None
    """The shop's value in the last import. A cell that still holds it may be changed."""
    pushed: str | None = None
    """What the last push wrote, or what a person has allowed to be overwritten. Such a cell may be changed too."""


@dataclass(frozen=True, slots=True)
class PushRow:
    code: str
    name: str | None
    values: Mapping[str, PushValue]
    """By parameter. Those that the mapping does not name are ignored."""
    category: str | None = None
    """Its key in the catalog, which decides what a parameter means."""
    pending: Mapping[str, str] = field(default_factory=dict)
    """By parameter, what an interrupted push was about to commit. Only the cell can tell whether it did."""


@dataclass(frozen=True, slots=True)
class Change:
    """A cell that the push writes. `old` and `new` have the column's unit, as in `1,2 kg`."""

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
    cause: Message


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
    unchanged_in: Counter[str] = field(default_factory=Counter, compare=False)
    """The same, by column."""
    recovered: set[tuple[str, str]] = field(default_factory=set)
    """The code and parameter of each cell that holds its `PushRow.pending` value."""
