"""Pairs in tables."""

from collections.abc import Iterator
from dataclasses import replace

from shopcrawl.locales import fold
from shopcrawl.page import Node, Page
from shopcrawl.page.cells import own_column
from shopcrawl.products.specs.row import Layout, Pair
from shopcrawl.products.specs.text import is_tooltip, joined, label_text, value_text
from shopcrawl.products.specs.words import listed
from shopcrawl.values.units import plain, whole_unit

_MOST_COLUMNS = 30
_MOST_CONTINUATIONS = 30
Cells = list[Node]


def table_pairs(page: Page) -> Iterator[Pair]:
    for table in page.visible.tagged("table"):
        if grid := _grid(table):
            yield from _Table(page, table, grid).pairs()


def _grid(table: Node) -> list[Cells]:
    """Each row's cell in every column, so that a cell appears once for each slot that it spans."""
    grid = []
    for body in table.children:
        reaching: dict[int, tuple[Node, int]] = {}
        for number, row in enumerate(row for row in body.children if row.tag == "tr"):
            slots = {column: cell for column, (cell, last) in reaching.items() if last >= number}
            free = (column for column in range(_MOST_COLUMNS) if column not in slots)
            for cell in row.children[:_MOST_COLUMNS]:
                for _, column in zip(range(_span(cell, "colspan")), free, strict=False):
                    slots[column] = cell
                    if (height := _span(cell, "rowspan")) > 1:
                        reaching[column] = cell, number + height - 1
            if not row.is_empty:
                grid.append([slots[column] for column in sorted(slots)])
    return grid


def _span(cell: Node, attribute: str) -> int:
    given = cell.get(attribute)[:4]
    return max(int(given), 1) if given.isdecimal() else 1


class _Table:
    def __init__(self, page: Page, table: Node, grid: list[Cells]) -> None:
        self._page, self._table, self._grid = page, table, grid
        self._rows = [self._content(slots) for slots in grid]

    def pairs(self) -> list[Pair]:
        wide = [cells for cells in self._rows if len(cells) > 1]
        if not wide:
            return []
        if (column := self._own_column()) is not None:
            return self._compared(column)
        if len(wide) == 2 and len(wide[0]) == len(wide[1]) and self._names_columns(*wide):
            return [pair for cells in zip(*wide, strict=True) for pair in self._pair(*cells)]
        return self._listed()

    def _content(self, slots: Cells) -> Cells:
        """Without spacers, colons and help icons, which leaves a label and its value however many cells there are."""
        cells = list(dict.fromkeys(slots))
        if len(cells) <= 2:
            return cells
        page = self._page
        kept = [cell for cell in cells if not self._is_filler(cell)]
        while kept and kept[0].is_empty:
            kept.pop(0)
        return [cell for cell in kept if not cell.is_empty or value_text(page, cell) or _follows_label(page, cell)]

    def _is_filler(self, cell: Node) -> bool:
        return not cell.is_empty and (self._is(cell, ":") or is_tooltip(self._page, cell))

    def _is(self, cell: Node, text: str) -> bool:
        return cell.end - cell.start == len(text) and self._page.visible.of(cell) == text

    def _own_column(self) -> int | None:
        width = max(map(len, self._grid))
        full = [slots for slots in self._grid[:4] if len(set(slots)) == width > 2]
        cell = next(filter(None, (own_column(self._page, slots[-1]) for slots in full)), None)
        return cell.index if cell and not any(map(self._side_by_side, self._rows[:4])) else None

    def _compared(self, column: int) -> list[Pair]:
        rows = [slots for slots in self._grid if len(slots) > column and slots[0] is not slots[column]]
        return [pair for slots in rows[1:] for pair in self._pair(slots[0], slots[column])]

    def _names_columns(self, head: Cells, body: Cells) -> bool:
        if self._heads_pairs(head) or not _is_head(head) or any(cell.tag == "th" for cell in body):
            return False
        return len(head) > 2 or any(char.isdigit() for char in self._page.visible.of(body[0]))

    def _heads_pairs(self, cells: Cells) -> bool:
        return all(listed("columns").fullmatch(fold(label_text(self._page, cell))) for cell in cells[:2])

    def _listed(self) -> list[Pair]:
        pairs: list[Pair] = []
        group, unread, continued = "", 0, 0
        above: Node | None = None
        marks_heads = not all(_is_head(cells) for cells in self._rows)
        for cells in self._rows:
            if len(cells) < 2:
                group = ""
            elif (marks_heads and _is_head(cells)) or self._heads_pairs(cells):
                group = " ".join(filter(None, (label_text(self._page, cell) for cell in cells)))
            elif len(cells) == 2 and pairs and (cells[0] is above or (above and cells[0].is_empty)):
                continued += 1
                if continued < _MOST_CONTINUATIONS:
                    value = joined(self._page, [pairs[-1].value, value_text(self._page, cells[1])])
                    pairs[-1] = replace(pairs[-1], value=value, end=cells[1].end)
            else:
                found = self._in_row(cells, group)
                unread += found is None
                pairs += found or ()
                above, continued = cells[0] if found and len(cells) == 2 else None, 0
        # The odd short row of a size chart or a price list is no pair.
        return pairs if len(pairs) > unread else []

    def _in_row(self, cells: Cells, group: str) -> list[Pair] | None:
        page = self._page
        if len(cells) > 2 and len(cells) % 2 and _span(cells[0], "rowspan") > 1:
            group, cells = label_text(page, cells[0]), cells[1:]
        if len(cells) == 2:
            return self._pair(cells[0], cells[1], group)
        if len(cells) == 3:
            return self._in_three(cells, group)
        if self._side_by_side(cells):
            return [pair for both in zip(cells[::2], cells[1::2], strict=True) for pair in self._pair(*both, group)]
        return None

    def _in_three(self, cells: Cells, group: str) -> list[Pair] | None:
        label, second, third = cells
        for value, unit in ((second, third), (third, second)):
            if unit.end - unit.start < 20 and whole_unit(plain(name := label_or_sign(self._page, unit)), None):
                return [replace(pair, value=f"{pair.value} {name}") for pair in self._pair(label, value, group)]
        if label.tag == second.tag == "th" != third.tag or (
            label.tag == "th" and len(self._rows) > 1 and self._is_grouped
        ):
            return self._pair(second, third, label_text(self._page, label))
        return None

    @property
    def _is_grouped(self) -> bool:
        return any(_span(cells[0], "rowspan") > 1 for cells in self._rows[:20] if len(cells) == 3)

    def _side_by_side(self, cells: Cells) -> bool:
        """Several pairs in a row: labels and values take turns, and look different."""
        if len(cells) % 2 or len(cells) < 4:
            return False
        labels, values = (
            {self._look(cell) for cell in half if not cell.is_empty} for half in (cells[::2], cells[1::2])
        )
        if len(labels) == 1 and not labels & values:
            return True
        texts = [self._page.visible.of(cell) if cell.end - cell.start < 100 else "0" for cell in cells]
        worded = all(text[:1].isalpha() and not any(map(str.isdigit, text)) for text in texts[::2])
        return worded and any(text[:1].isdigit() for text in texts[1::2]) and not _is_head(self._rows[0])

    def _look(self, cell: Node) -> tuple[str, str, bool, bool]:
        bold = any(child.tag in ("b", "strong") for child in cell.children)
        return cell.tag, cell.get("class"), bold, self._page.visible.text[cell.end - 1] == ":"

    def _pair(self, label: Node, value: Node, group: str = "") -> list[Pair]:
        name = label_text(self._page, label)
        if not name:
            return []
        start = label.start if label.parent is value.parent else value.start
        return [Pair(name, value_text(self._page, value), start, value.end, self._table, Layout.TABLE, group)]


def label_or_sign(page: Page, cell: Node) -> str:
    return page.visible.of(cell).strip("[]()")


def _follows_label(page: Page, cell: Node) -> bool:
    """An empty value among several pairs keeps its place."""
    before = cell.parent.children[cell.index - 1] if cell.parent and cell.index else None
    wide = cell.parent is not None and len(cell.parent.children) in (4, 6)
    return (
        wide
        and before is not None
        and cell.index % 2 == 1
        and (before.tag == "th" or page.visible.of(before).endswith(":"))
    )


def _is_head(cells: Cells) -> bool:
    body = cells[-1].parent.parent if cells and cells[-1].parent else None
    return all(cell.tag == "th" for cell in cells) or (body is not None and body.tag == "thead")
