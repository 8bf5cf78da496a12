from dataclasses import dataclass
from enum import Enum, auto

from shopcrawl.page import Node


@dataclass(frozen=True)
class Row:
    """A label and its value as a reader sees them."""

    label: str
    value: str
    sections: tuple[str, ...] = ()
    """The headings that it stands under, nearest first."""

    @property
    def section(self) -> str | None:
        return self.sections[0] if self.sections else None


class Layout(Enum):
    TABLE = auto()
    """A table or a definition list: the tags say that these are pairs."""
    MARKED = auto()
    """Two elements, with a colon or class names that say so."""
    BARE = auto()
    """Two elements side by side."""
    LINE = auto()
    """A text with a colon in it."""


@dataclass(frozen=True)
class Pair:
    """What looks like a row, and may be a delivery price or a menu entry."""

    label: str
    value: str
    start: int
    end: int
    block: Node
    """The table, list or box that it shares with its neighbours."""
    layout: Layout
    group: str = ""
    """A heading in a cell beside it or in its table's head."""
