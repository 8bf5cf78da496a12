"""Pairs in tables."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from shopcrawl.base.locales import fold
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.cells import own_column
from shopcrawl.extraction.page.outline import is_further_value
from shopcrawl.extraction.products.specs.heads import headed_pairs
from shopcrawl.extraction.products.specs.row import Layout, Pair
from shopcrawl.extraction.products.specs.slots import Cells, grids_of, is_head, span
from shopcrawl.extraction.products.specs.text import (
    cell_text,
    is_filler,
    label_text,
    trimmed_label,
    unit_text,
    value_text,
)
from shopcrawl.extraction.products.specs.words import listed

_LONGEST_CONTINUED = 1000
_SAMPLE_ROWS = 20
_IMPERIAL = re.compile(r"\(?\d[\d.,/x× ]{0,40}(?:in|inch|inches|ft|lbs?|oz|[\"”″])\.?\)?")


def table_pairs(page: Page) -> Iterator[Pair]:
    for table, slots in page.once(grids_of).items():
        if max(map(len, slots), default=0) > 1:
            yield from _Table(page, table, slots).pairs()


class _Table:
    def __init__(self, page: Page, table: Node, slots: list[Cells]) -> None:
        self._page, self._table, self._slots = page, table, slots
        self._rows = list(map(self._content, slots))
        self._wide = [cells for cells in self._rows if len(cells) > 1]

    def pairs(self) -> list[Pair]:
        if not self._wide:
            return []
        if headed := headed_pairs(self._page, self._table, self._slots):
            return headed
        if (column := self._own_column()) is not None:
            return self._compared(column)
        if self._has_labels_on_top():
            return [pair for cells in zip(*self._wide, strict=True) for pair in self._pair(*cells)]
        return self._listed()

    def _content(self, slots: Cells) -> Cells:
        """A row's cells without spacers, colons and help icons."""
        cells = list(dict.fromkeys(slots))
        if len(cells) <= 2:
            return cells
        return [cell for number, cell in enumerate(cells) if self._counts(cells, number)]

    def _counts(self, cells: Cells, number: int) -> bool:
        cell = cells[number]
        if not cell.is_empty:
            return not is_filler(self._page, cell)
        if all(each.is_empty for each in cells[:number]):
            return False
        before = cells[number - 1]
        # Among several pairs an empty value keeps its place, or the next label would slide into it.
        is_value = number % 2 and len(cells) % 2 == 0 and not before.is_empty and any(self._look(before)[1:])
        return bool(is_value or value_text(self._page, cell))

    def _own_column(self) -> int | None:
        """In a comparison of models, the column of the page's own model."""
        width = max(map(len, self._slots))
        full = [slots for slots in self._slots[:_SAMPLE_ROWS] if len(set(slots)) == width > 2]
        cell = next(filter(None, (own_column(self._page, slots[-1]) for slots in full)), None)
        return cell.index if cell and self._names_models(full[0]) else None

    def _names_models(self, cells: Cells) -> bool:
        """Whether a first row heads columns of models. An ordinary row may repeat a word of the headline too."""
        corner, *names = cells
        if corner.is_empty or is_head(names):
            return True
        is_row = span(corner, "rowspan") > 1 or self._takes_turns(cells)
        return not is_row and all(label_text(self._page, name) and not unit_text(self._page, name) for name in names)

    def _compared(self, column: int) -> list[Pair]:
        rows = [slots for slots in self._slots if len(slots) > column and slots[0] is not slots[column]]
        pairs = ((self._pair(slots[0], slots[column]), slots[-1].end) for slots in rows[1:])
        return [replace(pair, end=max(pair.end, end)) for found, end in pairs for pair in found]

    def _has_labels_on_top(self) -> bool:
        if len(self._wide) != 2:
            return False
        head, body = self._wide
        if len(head) != len(body) or not is_head(head) or self._names_columns(head[:1]) or body[0].tag == "th":
            return False
        return len(head) > 2 or cell_text(self._page, body[0])[:1].isdigit()

    def _names_columns(self, cells: Cells) -> bool:
        return all(listed("columns").fullmatch(fold(label_text(self._page, cell))) for cell in cells[:2])

    def _listed(self) -> list[Pair]:
        pairs: list[Pair] = []
        group, unread = "", 0
        has_body = not all(map(is_head, self._wide))
        for above, cells in zip([[], *self._rows], self._rows, strict=False):
            if len(cells) < 2:
                group = group if cells and is_further_value(cells[0]) else self._group(cells)
            elif (has_body and is_head(cells)) or (cells is self._wide[0] and self._names_columns(cells)):
                group = "" if self._names_columns(cells) else self._group(cells)
            elif pairs and _continues(cells, above) and pairs[-1].end == above[-1].end:
                if len(pairs[-1].value) < _LONGEST_CONTINUED:
                    value = f"{pairs[-1].value}\n{value_text(self._page, cells[1])}".strip()
                    pairs[-1] = replace(pairs[-1], value=value, end=cells[1].end)
            else:
                found = self._in_row(cells, group)
                unread += found is None
                pairs += found or ()
        # The odd short row of a size chart or a price list is no pair.
        return pairs if len(pairs) > unread else []

    def _group(self, cells: Cells) -> str:
        return " ".join(filter(None, (label_text(self._page, cell) for cell in cells)))

    def _in_row(self, cells: Cells, group: str) -> list[Pair] | None:
        if len(cells) > 2 and len(cells) % 2 and self._is_group(cells):
            group, cells = label_text(self._page, cells[0]), cells[1:]
        if len(cells) == 2:
            return self._stacked(*cells, group=group) or self._pair(*cells, group=group)
        if len(cells) == 3:
            return self._with_unit(cells, group)
        if self._takes_turns(cells) or (len(cells) == 4 and self._has_two_label_columns):
            return [
                pair for both in zip(cells[::2], cells[1::2], strict=True) for pair in self._pair(*both, group=group)
            ]
        return None

    def _is_group(self, cells: Cells) -> bool:
        """Whether the row opens with its section's name. A section of one row has no span to show that."""
        if cells[0].tag == cells[1].tag == "th" != cells[2].tag:
            return True
        spans = any(
            span(row[0], "rowspan") > 1 for row in (cells, *self._wide[:_SAMPLE_ROWS]) if len(row) == len(cells)
        )
        return spans and not unit_text(self._page, cells[2]) and not cell_text(self._page, cells[1])[:1].isdigit()

    def _with_unit(self, cells: Cells, group: str) -> list[Pair] | None:
        """Data sheets give the unit a column, before or after the value."""
        label, second, third = cells
        for value, other in ((second, third), (third, second)):
            if unit := unit_text(self._page, other):
                pairs = self._pair(label, value, group=group)
                return [replace(pair, value=f"{pair.value} {unit}", end=third.end) for pair in pairs if pair.value]
        # Or they repeat the value in inches and pounds.
        metric = [cell for cell in (second, third) if not _IMPERIAL.fullmatch(cell_text(self._page, cell))]
        if self._page.is_pdf and len(metric) == 1 and cell_text(self._page, metric[0])[:1].isdigit():
            return self._pair(label, metric[0], group=group)
        return None

    def _takes_turns(self, cells: Cells) -> bool:
        """Several pairs in a row, whose labels look different from their values."""
        if len(cells) % 2 or len(cells) < 4:
            return False
        labels, values = (
            {self._look(cell) for cell in half if not cell.is_empty} for half in (cells[::2], cells[1::2])
        )
        return len(labels) == 1 and not labels & values

    @cached_property
    def _has_two_label_columns(self) -> bool:
        """Whether the first and third of four columns hold known labels, where no tag or class says so."""
        rows = [cells for cells in self._wide[:_SAMPLE_ROWS] if len(cells) == 4]
        columns = ([fold(cell_text(self._page, cells[number])) for cells in rows] for number in range(4))
        known = [any(map(listed("common_labels").search, column)) for column in columns]
        return known == [True, False, True, False] and not is_head(self._wide[0])

    def _look(self, cell: Node) -> tuple[str, bool, bool, bool]:
        bold = any(child.tag in ("b", "strong") for child in cell.children)
        return cell.get("class"), cell.tag == "th", bold, self._page.visible.text.endswith(":", cell.start, cell.end)

    def _stacked(self, label: Node, value: Node, *, group: str) -> list[Pair]:
        """One cell with all the labels, a line each, and one with all the values."""
        if self._page.visible.text.count("\n", label.start, min(label.end, label.start + _LONGEST_CONTINUED)) < 2:
            return []
        names, texts = cell_text(self._page, label).split("\n"), value_text(self._page, value).split("\n")
        if len(names) < 2 or len(names) != len(texts) or not all(map(trimmed_label, names)):
            return []
        return [
            Pair(trimmed_label(name), text, label.start, value.end, label, self._table, Layout.BARE, group)
            for name, text in zip(names, texts, strict=True)
        ]

    def _pair(self, label: Node, value: Node, *, group: str = "") -> list[Pair]:
        name = label_text(self._page, label)
        start = label.start if label.parent is value.parent else value.start
        return (
            [Pair(name, value_text(self._page, value), start, value.end, label, self._table, Layout.TABLE, group)]
            if name
            else []
        )


def _continues(cells: Cells, above: Cells) -> bool:
    """A further value, under a label that spans its row or is left out."""
    return len(cells) == len(above) == 2 and (cells[0] is above[0] or cells[0].is_empty)
