"""What one series table says, and the making of its rows."""

from dataclasses import dataclass, field

from shopcrawl.base.messages import message
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.pdf.envelope import UNSURE_ATTRIBUTE
from shopcrawl.extraction.products.specs import Row
from shopcrawl.extraction.products.specs.heads import is_blank, with_unit
from shopcrawl.extraction.products.specs.text import value_text

_UNSURE = message("series.unsure_column", "The table's layout does not settle which models this value is for.")


@dataclass
class Chart:
    table: Node
    cells: dict[str, Node]
    """By the model's name, the cell that prints it."""
    corner: str
    """The label of the names."""
    rows: dict[str, list[Row]] = field(default_factory=dict)
    """By the model's name."""
    reach: range | None = None
    """The offsets that it takes up, where that is more than its table."""

    def holds(self, row: Row) -> bool:
        return row.start in (self.reach or range(self.table.start, self.table.end))

    @property
    def names(self) -> list[str]:
        return list(self.cells)

    @property
    def labels(self) -> set[str]:
        return {row.label for rows in self.rows.values() for row in rows}

    @property
    def size(self) -> int:
        return sum(map(len, self.rows.values()))

    def add(self, page: Page, name: str, label: str, cell: Node, unit: str, section: str, is_sure: bool = True) -> None:
        if label and not is_blank(value := value_text(page, cell)):
            doubt = None if is_sure and cell.element.get(UNSURE_ATTRIBUTE) is None else _UNSURE
            row = Row(label, with_unit(value, unit), (section,) if section else (), cell.start, doubt)
            self.rows.setdefault(name, []).append(row)
