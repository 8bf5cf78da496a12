"""The stock phrases that a page prints about its own product, each with its features."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.marks import Names, class_names, leads_away, marks
from shopcrawl.extraction.products.buttons import buy_buttons
from shopcrawl.extraction.products.looks import asks_consent
from shopcrawl.extraction.products.phrases import pattern
from shopcrawl.extraction.products.shown import shown_prices
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.products.tiles import Tiles, is_foreign
from shopcrawl.extraction.values import find_prices, read_availability
from shopcrawl.extraction.values.availability import read_stock
from shopcrawl.extraction.values.doubts import SEVERAL_STOCK_STATES

_PHRASE = "<<values.InStock|values.OutOfStock|values.PreOrder|values.BackOrder|unsellable>>"
_LABEL = r"(?m:^)<<parameters.availability>>:?\s|<<parameters.availability>> ?:\s?"
_STOCK_NAME = class_names("stock|availab|inventory", "stock")
# Themes print these for every product and leave it to the style sheet which of them show.
_SWITCHED_NAME = Names(r"badge|swatch|tooltip|modal|dialog|popup|error|size|legend|filter")
_CHOICES = ("option", "label")
_LONGEST_LINE = 90
_NEAR, _REACH = 400, 2_500
_MOST_PHRASES = 25


@dataclass(frozen=True)
class Said:
    text: str
    status: str
    node: Node
    features: dict[str, float]


def stock_phrases(page: Page) -> Iterator[Said]:
    """Nearest to the name first."""
    subject, visible = page.once(Subject), page.visible
    price = next((each.price.start for each in page.once(shown_prices) if each.is_payable), subject.offset)
    found = pattern(_PHRASE).finditer(visible.folded, max(subject.offset - 200, 0), max(subject.offset, price) + _REACH)
    for phrase in sorted(islice(found, _MOST_PHRASES), key=lambda phrase: subject.distance(phrase.start())):
        node = visible.holder(*phrase.span())
        start, end = visible.line(phrase.start())
        # One line may tell of several sizes or branches, each in an element of its own.
        if end - start > _LONGEST_LINE or _tells_several(visible.between(start, end)):
            start, end = max(start, node.start), min(end, node.end)
        if end - start > _LONGEST_LINE or not _is_own(page, node):
            continue
        if said := _read(page, phrase, start, end, min(subject.distance(start), abs(start - price))):
            yield said


def _read(page: Page, phrase: re.Match[str], start: int, end: int, distance: int) -> Said | None:
    visible, node = page.visible, page.visible.holder(*phrase.span())
    label = pattern(_LABEL).search(visible.folded, max(start - 20, 0), phrase.start())
    start = max(start, label.end()) if label else start
    text, folded = visible.between(start, end), visible.folded[start:end]
    unsellable = bool(pattern("<<unsellable>>").match(phrase[0]))
    if not (status := "OutOfStock" if unsellable else read_availability(text)):
        return None
    notify = pattern("<<notify>>").search(folded)
    if notify and status == "InStock" and start + notify.start() < phrase.start():
        status = "OutOfStock"  # "Email me when it is available"
    around = [each for each in islice(node.lineage(), 4) if each.end - each.start < 200]
    other_letters = max(len(re.findall("[a-z]", folded)) - len(phrase[0]), 0)
    opens = phrase.start() == start and not re.match(r" ?[a-z]", visible.folded[phrase.end() : end])
    alone = opens or unsellable or other_letters <= (12 if status == "InStock" else 20)
    named = any(_STOCK_NAME.search(marks(each)) for each in around[:3])
    against = {
        # A row with a price of its own is about one variant or one seller.
        "in_priced_row": any(each.tag == "tr" and find_prices(visible.of(each), page.language) for each in around),
        "notify": notify is not None,
        "elsewhere": bool(pattern("<<elsewhere>>").search(folded)),
        "switched": any(_SWITCHED_NAME.search(marks(each)) for each in around[:3]),
        "shares_line": _is_among_states(page, node, start),
        "after_consent": asks_consent(page, start),
    }
    features: dict[str, float] = {
        **against,
        "distance": math.log1p(distance / 100),
        "labelled": label is not None,
        "named": named,
        "alone": alone,
        "other_words": 0 if alone else math.log1p(other_letters / 10),
        "unsellable": unsellable,
        "on_button": any(each in around for each in page.once(buy_buttons)),
        "plain": bool(label or (alone and (named or distance < _NEAR))) and not any(against.values()),
    }
    return Said(text, status, node, features)


def _tells_several(text: str) -> bool:
    stock = read_stock(text)
    return stock is not None and stock.doubt is SEVERAL_STOCK_STATES


def _is_own(page: Page, node: Node) -> bool:
    subject = page.once(Subject)
    if is_foreign(page, node) or subject.is_hidden(node) or node is subject.node:
        return False
    if page.once(Tiles).may_be_advert(node):
        return False
    around = list(islice(node.lineage(), 3))
    if any(leads_away(each) and each.end <= subject.offset for each in around):
        return False
    return all(_is_chosen(each) for each in around if each.tag in _CHOICES)


def _is_among_states(page: Page, node: Node, start: int) -> bool:
    """Whether a text's line tells of other states too, and neither its opening nor a picker singles the text out."""
    line = page.visible.line(start)
    if start == line[0] or any(each.tag in _CHOICES for each in islice(node.lineage(), 3)):
        return False
    return _tells_several(page.visible.between(max(line[0], start - _LONGEST_LINE), min(line[1], start + _NEAR)))


def _is_chosen(choice: Node) -> bool:
    """What a picker says of another variant is nothing about the one shown."""
    if choice.tag == "label":
        return any(each.get("checked") is not None for each in choice.element.iter("input"))
    return choice.element.get("selected") is not None or (
        choice.parent is not None and len(choice.parent.children) == 1
    )
