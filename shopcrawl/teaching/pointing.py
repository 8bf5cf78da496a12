"""Which text is meant by a click on an element, or by a hasty selection."""

import re
from collections.abc import Iterable
from itertools import islice

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.catalog.parameter import MEASURED
from shopcrawl.extraction.findings import ANSWERED, Finding
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.labels import bare_label, label_stem
from shopcrawl.extraction.products.amounts import amounts_within
from shopcrawl.extraction.rules import Rule, RuleSpec
from shopcrawl.extraction.rules.complements import complement
from shopcrawl.extraction.rules.occurrences import Span, occurrences
from shopcrawl.extraction.rules.picture_drafts import is_image
from shopcrawl.extraction.rules.sides import sides_at
from shopcrawl.extraction.values import ValueType, find_quantities
from shopcrawl.teaching.words import is_labelled, word_at

_REACH = 300
_LONGEST_CELL = 40
_PICTURE_REACH = 3
_SEPARATOR = re.compile(r" ?[|•·;] ?| \* |, (?=[^,:\d]{2,40}: )")
_LEADING_LABEL = re.compile(r"[^\W\d][^:.!?]{0,50}:(?!//) ?(?=\S)")
_INSIDE = re.compile(r"(?<=\d)(?=[.,]?\d)|(?<=\d[.,])(?=\d)|(?<=[^\W\d])(?=[^\W\d])")


def clicked_value(page: Page, node: Node, offset: int, key: str, parameter: Parameter) -> Span:
    """The value that a click on `node` means. `offset` is that of the letter under the pointer."""
    if key == "description" or node.is_empty:
        return node.start, node.end
    if key == "name":
        return _on_line(page, node, offset)
    if beside := _value_of_label(page, node, parameter):
        return beside
    if parameter.type is ValueType.PRICE and (price := _price(page, node, offset)):
        return price
    span = _item(page, _on_line(page, node, offset), offset)
    if label := _LEADING_LABEL.match(page.visible.text, *span):
        span = label.end(), span[1]
    if parameter.type in MEASURED:
        return _side(page, offset, parameter) or _quantity(page, span, offset, parameter)
    return word_at(page, span, offset, key, parameter) or span


def clicked_picture(page: Page, node: Node, parameter: Parameter) -> Node | None:
    """The picture or icon that a click means. A lens or a badge may lie over the product's picture."""
    if not is_image(parameter):
        return node if node.is_empty else None
    boxes = (each for each in islice(node.lineage(), _PICTURE_REACH) if each.end - each.start <= _LONGEST_CELL)
    return next((each for box in boxes for each in box.subtree() if each.tag == "img"), None)


def clicked_label(page: Page, node: Node, offset: int) -> Span:
    start, end = _item(page, _on_line(page, node, offset), offset)
    colon = page.visible.text.find(":", start + 1, end)
    return start, end if colon < 0 else colon


def selected(page: Page, start: int, end: int) -> Span:
    """A selection, widened to whole words and numbers: `2 kg` in `1,2 kg` has slipped."""
    text = page.visible.text

    def splits(offset: int) -> bool:
        return bool(_INSIDE.match(text, offset)) and not page.visible.starts_run(offset)

    while start < end and (text[start].isspace() or text[start] in ":;|"):
        start += 1
    while start < end and (text[end - 1].isspace() or text[end - 1] in ",;|"):
        end -= 1
    while start < end and splits(start):
        start -= 1
    while start < end and splits(end):
        end += 1
    return start, end


def _on_line(page: Page, node: Node, offset: int) -> Span:
    start, end = page.visible.line(max(min(offset, node.end - 1), node.start))
    return max(start, node.start), min(end, node.end)


def _item(page: Page, span: Span, offset: int) -> Span:
    """The item around `offset`, where the span lists several; else the whole span."""
    start, end = span
    marks = list(_SEPARATOR.finditer(page.visible.text, start, end))
    if len(marks) < 2 and page.visible.text.count(":", start, end) < 2:
        return span
    start = max((mark.end() for mark in marks if mark.start() < offset and mark.end() < end), default=start)
    return start, min((mark.start() for mark in marks if mark.start() > start), default=end)


def _value_of_label(page: Page, node: Node, parameter: Parameter) -> Span | None:
    """A click on the parameter's own label means the value beside it."""
    label = bare_label(page.visible.of(node)[:_REACH])
    if not any(map(str.isalnum, label)) or label_stem(label) not in map(label_stem, parameter.labels):
        return None
    for finding in Rule(RuleSpec(label=label), parameter).apply(page):
        after = [span for span in occurrences(page.visible, finding.text) if node.end <= span[0] < node.end + _REACH]
        if after and finding.relevance >= ANSWERED:
            return after[0]
    return None


def _price(page: Page, node: Node, offset: int) -> Span | None:
    """The currency and the cents often stand in elements of their own."""
    prices = amounts_within(page, max(offset - _REACH, 0), min(offset + _REACH, len(page.visible.text)))
    return _nearest(((each.start, each.end) for each in prices), (node.start, node.end), offset)


def _side(page: Page, offset: int, parameter: Parameter) -> Span | None:
    """For a single number, the side of dimensions under the pointer."""
    sides = None if parameter.type is ValueType.DIMENSIONS else sides_at(page, offset)
    return sides.printed[sides.nearest(offset)] if sides else None


def _quantity(page: Page, span: Span, offset: int, parameter: Parameter) -> Span:
    visible = page.visible
    line = visible.line(span[0])
    start, end = max(line[0], offset - _REACH), min(line[1], offset + _REACH)
    found = [(start + each.start, start + each.end) for each in find_quantities(visible.text[start:end], page.language)]
    fitting = (each for each in found if parameter.read(Finding(visible.between(*each), 1), page.language))
    nearest = _nearest(fitting, span, offset)
    if not nearest:
        return span
    # A cell is taken whole, so that a word such as "up to" or "without battery" stays with its number.
    alone = sum(each[0] < span[1] and each[1] > span[0] for each in found) == 1
    is_cell = alone and span[0] <= nearest[0] and nearest[1] <= span[1] and span[1] - span[0] <= _LONGEST_CELL
    # Not so "200 mg of magnesium", where the next page's cell may tell of zinc.
    is_of_thing = complement(visible, nearest[1]) and len(visible.text[span[0] : nearest[0]].split()) != 1
    return span if is_cell and not is_of_thing and is_labelled(page, span) else nearest


def _nearest(spans: Iterable[Span], within: Span, offset: int) -> Span | None:
    touching = (span for span in spans if span[0] < within[1] and span[1] > within[0])
    return min(touching, key=lambda span: max(span[0] - offset, offset - span[1], 0), default=None)
