"""The maker's code of a page's product."""

from shopcrawl.base.locales import fold
from shopcrawl.extraction.findings import DOUBTFUL, Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products import notes
from shopcrawl.extraction.products.codes import find_lone_mpn
from shopcrawl.extraction.products.declared import Declared
from shopcrawl.extraction.products.specs import find_rows
from shopcrawl.extraction.products.variants.axes import listed
from shopcrawl.extraction.values import is_placeholder

_LONGEST = 40


def find_mpn(page: Page) -> list[Finding]:
    """From a labelled row or line, else from the markup, where platforms often repeat the shop's own number."""
    rows = (row for row in page.once(find_rows) if listed("mpn").fullmatch(fold(row.label)))
    printed = {row.value: row.label for row in rows if _is_code(row.value)}
    if printed:
        found = [Finding(code, 0.95, "label", label=label) for code, label in printed.items()]
        return found if len(found) == 1 else [each.at_most(DOUBTFUL, notes.SKU_SEVERAL) for each in found]
    claimed = filter(_is_code, page.once(Declared).agreed("mpn"))
    return page.once(find_lone_mpn) or [Finding(code, 0.8, "markup", note=notes.SKU_ONLY_IN_MARKUP) for code in claimed]


def _is_code(text: str) -> bool:
    return len(text) <= _LONGEST and "\n" not in text and not is_placeholder(text)
