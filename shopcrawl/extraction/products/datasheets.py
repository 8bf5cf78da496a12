"""Whether a PDF is a product's datasheet. Manuals, terms and safety sheets print parameters too, and are none."""

from shopcrawl.base.locales import fold
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.series import find_models
from shopcrawl.extraction.products.specs import find_rows
from shopcrawl.extraction.products.specs.features import is_telling
from shopcrawl.extraction.products.specs.heads import listed

_OPENING, _FIRST_LINES = 400, 3
_LONGEST_KIND = 70
_FEWEST_ROWS, _FEWEST_TELLING = 3, 2


def is_datasheet(page: Page) -> bool:
    if is_other_document(page):
        return False
    rows = page.once(find_rows)
    telling = sum(is_telling(row.label, row.value) for row in rows)
    return (len(rows) >= _FEWEST_ROWS and telling >= _FEWEST_TELLING) or bool(page.once(find_models))


def is_other_document(page: Page) -> bool:
    """Whether it is unreadable, or of a kind that gives no product whatever a rule may find in it."""
    is_safety_sheet = len(set(listed("safety_sections").findall(page.visible.folded))) >= 2
    return bool(page.problem) or is_safety_sheet or _calls_itself_otherwise(page)


def _calls_itself_otherwise(page: Page) -> bool:
    """The first kind of document that its name, first lines or first headings say. Later text may mention a manual."""
    visible = page.visible
    lines = [line for line in visible.text[:_OPENING].split("\n")[1 : 1 + _FIRST_LINES] if ": " not in line]
    headings = [visible.of(node) for node in visible.tagged("h2") if node.start < _OPENING]
    short = (text for text in (*lines, *headings) if len(text) <= _LONGEST_KIND and not text.startswith("•"))
    for text in map(fold, (page.name, *short)):
        kinds = [each[0] for each in listed("datasheets", "other_documents", "harmless").finditer(text)]
        if kinds := [kind for kind in kinds if not listed("harmless").fullmatch(kind)]:
            return any(listed("other_documents").fullmatch(kind) for kind in kinds)
    return False
