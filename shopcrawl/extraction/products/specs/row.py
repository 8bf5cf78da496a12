from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise

from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.findings import DOUBTFUL, Finding
from shopcrawl.extraction.page import Node, Page

_UNKNOWN_SIGN = message("pdf.unknown_sign", "The PDF's font does not say what one of the signs is.")


@dataclass(frozen=True)
class Row:
    """A label and its value as a reader sees them."""

    label: str
    value: str
    """It keeps its line breaks."""
    sections: tuple[str, ...] = ()
    """The headings that it stands under, nearest first."""
    start: int = field(default=-1, compare=False)
    """Its offset in the visible text; -1 where it comes from elsewhere."""
    doubt: Message | None = field(default=None, compare=False)
    """Why the value may belong to another row or model."""
    block: int = field(default=-1, compare=False)
    """Equal for the rows of one table or list, and of those that are built alike."""

    def finding(self, page: Page, relevance: float, note: Message | None = None) -> Finding:
        found = Finding(
            self.one_line, relevance, "label", label=self.label, note=note, pdf_page=page.pdf_page(self.start)
        )
        doubt = self.doubt or (_UNKNOWN_SIGN if page.is_pdf and "\ufffd" in self.value else None)
        return found.at_most(DOUBTFUL, doubt) if doubt else found

    @property
    def section(self) -> str | None:
        return self.sections[0] if self.sections else None

    @property
    def one_line(self) -> str:
        """The value with a semicolon where only a line break parts two entries."""
        if "\n" not in self.value:
            return self.value
        lines = self.value.split("\n")
        gaps = (
            " " if line.endswith(tuple(",;:./")) or after.startswith(("(", ",")) else "; "
            for line, after in pairwise(lines)
        )
        return "".join(line + gap for line, gap in zip(lines, gaps, strict=False)) + lines[-1]


class Layout(Enum):
    TABLE = auto()
    """A table or a definition list: the tags say that these are pairs."""
    MARKED = auto()
    """Two elements, with a colon or class names that say so."""
    BARE = auto()
    """Two elements side by side."""
    LINE = auto()
    """A text with a colon in it."""


@dataclass(slots=True)
class Pair:
    """A candidate for a `Row`, with its place on the page. It may yet prove a delivery price or a menu entry."""

    label: str
    value: str
    start: int
    end: int
    cell: Node
    """The element that holds the label."""
    block: Node
    """The table, list or box that it shares with its neighbours."""
    layout: Layout
    group: str = ""
    """A heading in a cell beside it or in its table's head."""


def box_around(node: Node, length: int) -> Node:
    """The first box, from this node up, that holds more than a row of this length."""
    return next((each for each in node.lineage() if each.end - each.start > length + 2), node)
