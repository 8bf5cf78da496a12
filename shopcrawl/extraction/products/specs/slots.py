"""A table's cells by row and column, with their spans worked out."""

from shopcrawl.extraction.page import Node, Page

Cells = list[Node]
_MOST_COLUMNS = 30
_SPANS = frozenset({"rowspan", "colspan"})


def grids_of(page: Page) -> dict[Node, list[Cells]]:
    """The slots of each table that has text. Get them with `page.once(grids_of)`."""
    return {table: slots_of(table) for table in page.visible.tagged("table") if not table.is_empty}


def slots_of(table: Node) -> list[Cells]:
    """The rows that have text. A cell appears once for each slot that it spans."""
    grid = []
    for body in table.children:
        reaching: dict[int, tuple[Node, int]] = {}
        for number, row in enumerate([row for row in body.children if row.tag == "tr"]):
            cells = row.children[:_MOST_COLUMNS]
            if not reaching and not any(map(_may_span, cells)):
                if cells and row.start < row.end:
                    grid.append(cells)
                continue
            slots = {column: cell for column, (cell, last) in reaching.items() if last >= number}
            free = (column for column in range(_MOST_COLUMNS) if column not in slots)
            for cell in cells:
                height = span(cell, "rowspan")
                for _, column in zip(range(span(cell, "colspan")), free, strict=False):
                    slots[column] = cell
                    if height > 1:
                        reaching[column] = cell, number + height - 1
            if slots and not row.is_empty:
                grid.append([slots[column] for column in sorted(slots)])
    return grid


def _may_span(cell: Node) -> bool:
    return not _SPANS.isdisjoint(cell.attributes)


def span(cell: Node, attribute: str) -> int:
    given = cell.get(attribute)[:5]
    return max(int(given), 1) if given.isdecimal() else 1


def is_head(cells: Cells) -> bool:
    body = cells[-1].parent.parent if cells and cells[-1].parent else None
    return body is not None and (body.tag == "thead" or all(cell.tag == "th" for cell in cells))
