"""The maker's code of a page's product."""

from shopcrawl.base.locales import fold
from shopcrawl.base.memory import remembered
from shopcrawl.extraction.findings import DOUBTFUL, Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.outline import Outline
from shopcrawl.extraction.products.declared import Declared
from shopcrawl.extraction.products.identity import notes
from shopcrawl.extraction.products.identity.labelled import MPN_LABELS, code_in, labelled
from shopcrawl.extraction.products.specs import find_rows
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.products.variants.axes import listed
from shopcrawl.extraction.values import is_placeholder

_LONGEST = 40


def find_mpn(page: Page) -> list[Finding]:
    """From a labelled row or line, else from the markup, where platforms often repeat the shop's own number."""
    rows = (row for row in page.once(find_rows) if is_mpn_label(row.label))
    printed = {row.value: row.label for row in rows if _is_code(row.value)}
    if printed:
        found = [Finding(code, 0.95, "label", label=label) for code, label in printed.items()]
        return found if len(found) == 1 else [each.at_most(DOUBTFUL, notes.SKU_SEVERAL) for each in found]
    claimed = filter(_is_code, page.once(Declared).agreed("mpn"))
    return _by_name(page) or [Finding(code, 0.8, "markup", note=notes.SKU_ONLY_IN_MARKUP) for code in claimed]


@remembered
def is_mpn_label(label: str) -> bool:
    return bool(listed("mpn").fullmatch(fold(label).rstrip(".")))


def _by_name(page: Page) -> list[Finding]:
    """On a line by the name and under no later heading, where it is no row of the specifications."""
    offset = page.once(Subject).offset
    end = next((each.node.start for each in page.once(Outline).headings if each.node.start > offset), None)
    pairs = [
        each for each in page.once(labelled, MPN_LABELS) if not each.is_aside and each.start <= (end or each.start)
    ]
    printed = {code: each.label for each in pairs if (code := code_in(each.text))}
    doubt = notes.SKU_SEVERAL if len(printed) > 1 else None
    doubt = doubt or (None if all(each.text in printed for each in pairs) else notes.SKU_GOES_ON)
    return [
        Finding(code, DOUBTFUL if doubt else 0.93, "page", label=label, value=code, note=doubt)
        for code, label in printed.items()
    ]


def _is_code(text: str) -> bool:
    return len(text) <= _LONGEST and "\n" not in text and not is_placeholder(text)
