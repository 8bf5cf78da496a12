"""What stands around a block of pairs: its headings, and the names of the boxes that hold it."""

from enum import Enum, auto
from itertools import islice

from shopcrawl.base.locales import fold
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.furniture import hints_at_furniture, is_page_wide
from shopcrawl.extraction.page.marks import Names, class_names
from shopcrawl.extraction.page.outline import Heading, Outline, phrases
from shopcrawl.extraction.products.specs.row import Pair
from shopcrawl.extraction.products.specs.words import listed
from shopcrawl.extraction.products.tips import is_aside

_OWN_NAME = class_names(
    r"spec(?!ial)|param|attrib|propert|feature|techni|tech-?data|charact|data-?sheet|product-?facts", "specifications"
)
_SALE_NAME = Names(
    r"faq|filter|facet|contact|shipping|deliver|payment|size[-_]?(?:chart|guide|table)|basket|(?<![a-z])cart|swatch"
    r"|variant|variation"
)
_MOST_LEVELS = 8
_LONGEST_LEAD = 50


class Setting(Enum):
    SPECIFICATIONS = auto()
    UNKNOWN = auto()
    FOREIGN = auto()


def setting_of(page: Page, first: Pair) -> Setting:
    """Whether the block that opens with this pair is in the specifications, by the nearest telling heading or box."""
    headings = _headings(page, first)
    clues: list[tuple[float, Setting]] = [(heading.node.start, _by_words(page, heading.text)) for heading in headings]
    clues += [(node.start - 0.5, _by_name(node)) for node in _boxes(page, first.block)]
    clues.append((first.start, _by_words(page, first.group or lead_of(page, first))))
    telling = (clue for clue in clues if clue[1] is not Setting.UNKNOWN)
    usual = Setting.SPECIFICATIONS if page.is_pdf else Setting.UNKNOWN
    return max(telling, key=lambda clue: clue[0], default=(0, usual))[1]


def lead_of(page: Page, first: Pair) -> str:
    """The short line before a block, where it is set off as a heading is."""
    visible = page.visible
    start, end = visible.line(max(first.start - 1, 0))
    if end >= first.start or not 0 < end - start <= _LONGEST_LEAD:
        return ""
    text = visible.between(start, end)
    set_off = text.endswith(":") or visible.holder(start, end).tag in ("b", "strong", "u")
    return text.rstrip(": ") if set_off else ""


def _by_words(page: Page, text: str) -> Setting:
    folded = fold(text)
    # In a datasheet, "Ratings" and "Contacts" are the product's own.
    foreign = listed("sheets.extras" if page.is_pdf else "foreign_headings").search(folded)
    if foreign and not (page.is_pdf and foreign[0] in fold(page.name)):
        return Setting.FOREIGN
    return Setting.SPECIFICATIONS if listed("headings").search(folded) else Setting.UNKNOWN


def _by_name(node: Node) -> Setting:
    names = f"{node.get('class')} {node.get('id')}"
    if hints_at_furniture(node) or _SALE_NAME.search(names):
        return Setting.FOREIGN
    return Setting.SPECIFICATIONS if _OWN_NAME.search(names) else Setting.UNKNOWN


def _boxes(page: Page, block: Node) -> list[Node]:
    return [each for each in islice(block.lineage(), _MOST_LEVELS) if not is_page_wide(each, page.headline)]


def _headings(page: Page, first: Pair) -> list[Heading]:
    return [each for each in page.once(Outline).above(first.start) if each.level > 1]


def is_beside_product(page: Page, first: Pair) -> bool:
    """Whether the block that opens with this pair is in the page's furniture, or is another product's."""
    block, headings = first.block, _headings(page, first)
    if is_aside(page, block):
        return True
    # Another product may have headings of its own, within the box that follows "Related products".
    others = next((each for each in headings if phrases("other_products").search(fold(each.text))), None)
    beside = others.node.parent.children if others and others.node.parent else []
    after = beside[others.node.index + 1 : others.node.index + 2] if others else []
    return any(box.start <= block.start < box.end for box in after)
