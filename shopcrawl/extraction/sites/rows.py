"""Every specification row of a document and of its items, whether the catalog knows its label or not."""

from collections.abc import Iterable

from shopcrawl.extraction.findings import Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.items import find_items
from shopcrawl.extraction.products.sharing import Sharing
from shopcrawl.extraction.products.specs import Row, find_rows
from shopcrawl.extraction.reading import KeptRow

Rows = tuple[KeptRow, ...]
_UNSURE_LIST = "spec.unsure_block"


def gather_rows(page: Page) -> tuple[Rows, dict[str, Rows]]:
    """The page's rows, which are the shown item's or else those that all share, and each item's by its key."""
    rows, items = page.once(find_rows), page.once(find_items)
    if not items:
        return _kept(page, rows), {}
    sharing = Sharing(items)
    of_items = {item.key: _kept(page, sharing.rows_of(item, rows)) for item in items}
    if shown := next((item for item in items if item.shown), None):
        return of_items[shown.key], of_items
    shared = set.intersection(*map(set, of_items.values()))
    return tuple(row for row in of_items[items[0].key] if row in shared), of_items


def _kept(page: Page, rows: Iterable[Row]) -> Rows:
    return tuple(_kept_row(row, row.finding(page, 1)) for row in rows)


def _kept_row(row: Row, found: Finding) -> KeptRow:
    in_unsure_list = found.note is not None and found.note.code == _UNSURE_LIST
    return KeptRow(row.label, found.text, row.sections, bool(found.note), found.pdf_page, in_unsure_list)
