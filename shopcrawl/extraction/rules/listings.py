"""Where a category's listing prints a parameter's label too: in its filters, and in its products' tiles."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice, takewhile
from urllib.parse import urldefrag

from shopcrawl.base.locales import fold
from shopcrawl.base.locales.patterns import WordLists
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.furniture import is_page_wide
from shopcrawl.extraction.page.links import resolved
from shopcrawl.extraction.page.marks import leads_away, marks
from shopcrawl.extraction.products.amounts import amounts_within
from shopcrawl.extraction.products.tiles import Tiles
from shopcrawl.extraction.rules.path import common_ancestor
from shopcrawl.extraction.rules.spot import Spot

_WORDS = WordLists("rules")
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")
_SLIDER = re.compile(r"slider|range-?(?:bar|track|input|picker)", re.IGNORECASE)
_COUNT = re.compile(r"\S ?[(\[]\d{1,5}[)\]]$", re.MULTILINE)
_FILE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|svg|pdf|zip)(?:$|\?)", re.IGNORECASE)
_HEADINGS = frozenset({"h2", "h3", "h4", "h5", "h6"})
_PICKERS = frozenset({"select", "option", "button"})
_LONGEST_TILE = 1_500
_MOST_NODES = 150
_MOST_BESIDE = 4


def is_filter(page: Page, spot: Spot) -> bool:
    """Whether the value is an option for narrowing a listing. A product's page may have such a box beside it."""
    nodes = _value_nodes(page, spot)
    if any(map(_is_slider, nodes)) or _counts(page, spot, nodes) > 1:
        return True
    is_offered = any(map(_is_control, nodes)) or bool(_links(nodes) and _counts(page, spot, nodes))
    return is_offered and _is_in_filter_box(page, spot)


def is_choice(page: Page, spot: Spot, *, in_listing: bool) -> bool:
    """Whether the value is there to be picked: in a filter, or among a product's variants."""
    nodes = _value_nodes(page, spot)
    if any(map(_is_control, nodes)):
        return True
    links = _links(nodes)
    # A product's value may be a link too, and several such values have commas between them.
    several = len(links) > 1 and "," not in page.visible.text[links[0].end : links[1].start]
    if links and (in_listing or several or _counts(page, spot, nodes)):
        return True
    # The product may be a filter, and the box of its parameters named so.
    sells_filter = not in_listing and _WORDS.pattern("<<filter_boxes*>>").search(fold(page.name))
    return not sells_filter and _is_in_filter_box(page, spot)


def is_in_tile(page: Page, spot: Spot, *, in_listing: bool) -> bool:
    """Whether the value stands in a small box that leads to a product's own page. It need not show a price."""
    if page.once(Tiles).hold(page.visible.holder(spot.start, spot.end)):
        return True
    for box in takewhile(lambda each: each.end - each.start <= _LONGEST_TILE, _boxes(page, spot)):
        links = [each for each in _product_links(page, box) if not _overlaps(each, spot)]
        if links and (_is_card(page, box, links, in_listing) or _has_twin(page, box, links, spot)):
            return True
    return False


def has_sorting(page: Page) -> bool:
    return bool(_WORDS.pattern("<<products.sorting>>").search(page.visible.folded))


def _is_in_filter_box(page: Page, spot: Spot) -> bool:
    names = (fold(_CAMEL_CASE.sub(" ", marks(each))) for each in _boxes(page, spot))
    return any(map(_WORDS.listed("filter_boxes").search, names))


def _boxes(page: Page, spot: Spot) -> Iterator[Node]:
    lineage = page.visible.holder(spot.start, spot.end).lineage()
    return takewhile(lambda each: not is_page_wide(each, page.headline), lineage)


def _value_nodes(page: Page, spot: Spot) -> list[Node]:
    """The elements of the value's cell, with the empty ones and the further options right beside it."""
    visible = page.visible
    value = visible.holder(spot.start, spot.end)
    start = spot.start if spot.label_start is None else spot.label_start
    label = visible.holder(start, start + 1)
    row = common_ancestor(label, value)
    cell = next((each for each in value.lineage() if each.parent is row), None)
    if cell is None:
        # The value is loose text in the label's box.
        line = visible.line(spot.start)
        first = bisect_left(row.children, line[0], key=lambda each: each.start)
        on_line = takewhile(lambda each: each.start <= line[1], row.children[first : first + _MOST_BESIDE])
        cells = (each for each in on_line if not _overlaps_label(each, spot))
        return [row, *(node for each in cells for node in islice(each.subtree(), _MOST_NODES))]
    before = takewhile(lambda each: each.is_empty, row.children[max(cell.index - _MOST_BESIDE, 0) : cell.index][::-1])
    later = row.children[cell.index + 1 : cell.index + 1 + _MOST_BESIDE]
    after = takewhile(lambda each: each.is_empty or _is_option(each, cell), later)
    return [node for each in (*before, cell, *after) for node in islice(each.subtree(), _MOST_NODES)]


def _is_option(node: Node, cell: Node) -> bool:
    return node.tag == cell.tag and node.tag in ("a", "dd", "label", "li")


def _is_control(node: Node) -> bool:
    if node.tag == "input":
        return node.get("type").lower() not in ("hidden", "submit", "image", "button", "search", "email")
    # A button with no text, or with one sign, opens a tooltip.
    is_picker = node.tag in _PICKERS and node.end - node.start > 1
    return is_picker or node.get("role") in ("checkbox", "radio", "option", "listbox") or _is_slider(node)


def _is_slider(node: Node) -> bool:
    named = _SLIDER.search(marks(node)) and node.element.find(".//img") is None
    return bool(named) or "slider" in node.get("role") or (node.tag == "input" and node.get("type").lower() == "range")


def _links(nodes: list[Node]) -> list[Node]:
    return [each for each in nodes if each.tag == "a" and each.end - each.start > 1]


def _counts(page: Page, spot: Spot, nodes: list[Node]) -> int:
    """How many options say how many products they have: `černá (12)`, or a number in an element of its own."""
    visible = page.visible
    # The box that loose text stands in may go on with other rows.
    ends = (each.end for each in nodes if not _overlaps_label(each, spot))
    end = max([visible.line(spot.start)[1], *ends])
    counters = (each for each in nodes if "count" in each.get("class").lower() and visible.of(each).isdigit())
    return len(_COUNT.findall(visible.text, spot.start, min(end, spot.start + _LONGEST_TILE))) + len(list(counters))


def _overlaps_label(node: Node, spot: Spot) -> bool:
    return spot.label_start is not None and node.start <= spot.label_start < node.end


def _overlaps(link: Node, spot: Spot) -> bool:
    """A link on just the label or the value leads to a glossary or to a filter. One around a whole tile has more."""
    touches = _overlaps_label(link, spot) or (link.start < spot.end and spot.start < link.end)
    return touches and link.end - link.start <= len(spot.label or "") + spot.end - spot.start + 3


def _product_links(page: Page, box: Node) -> list[Node]:
    """Links to other pages, on a name or a picture."""
    links = (each for each in islice(box.subtree(), _MOST_NODES) if leads_away(each))
    return [
        link
        for link in links
        if (link.end - link.start > 1 or _has_picture(link))
        and not _FILE.search(link.get("href"))
        and urldefrag(next(resolved(page, [link.get("href")]), page.url)).url != page.url
    ]


def _has_picture(link: Node) -> bool:
    return link.element.find(".//img") is not None


def _is_card(page: Page, box: Node, links: list[Node], in_listing: bool) -> bool:
    """A tile even where it is the only one: its heading is a link, and it has a price or a picture with that link."""
    for link in links:
        if any(each.tag in _HEADINGS for each in (link.parent or link, *link.subtree())) and not link.is_empty:
            pictured = any(_has_picture(each) and each.get("href") == link.get("href") for each in links)
            return in_listing or pictured or bool(amounts_within(page, box.start, box.end))
    return False


def _has_twin(page: Page, box: Node, links: list[Node], spot: Spot) -> bool:
    """Whether a like box beside it leads elsewhere, and prints the same label or also opens with its link."""
    visible, targets = page.visible, {each.get("href") for each in links}
    beside = box.parent.children[max(box.index - 2, 0) : box.index + 3] if box.parent else []
    for twin in beside:
        is_alike = twin.tag == box.tag and twin.get("class").split()[:1] == box.get("class").split()[:1]
        others = _product_links(page, twin) if is_alike and twin is not box else []
        if not {each.get("href") for each in others} - targets or is_page_wide(twin, page.headline):
            continue
        if spot.label and fold(spot.label) in visible.folded[twin.start : twin.end]:
            return True
        if all(each[0].start == own.start and not each[0].is_empty for each, own in ((links, box), (others, twin))):
            return True
    return False
