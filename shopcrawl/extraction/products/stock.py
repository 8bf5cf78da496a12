"""Availability, from what the markup claims and what the page says."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.findings import DOUBTFUL, Finding
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.marks import class_names, leads_away, marks
from shopcrawl.extraction.products import notes
from shopcrawl.extraction.products.buttons import buy_buttons
from shopcrawl.extraction.products.declared import Declared
from shopcrawl.extraction.products.phrases import pattern
from shopcrawl.extraction.products.shown import shown_prices
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.products.tiles import Tiles, is_foreign
from shopcrawl.extraction.values import find_prices, read_availability
from shopcrawl.extraction.values.availability import HEDGED, is_hedged

_PHRASE = "<<values.InStock|values.OutOfStock|values.PreOrder|values.BackOrder|unsellable>>"
_STOCK_NAME = class_names("stock|availab|inventory", "stock")
# Themes print these for every product and leave it to the style sheet which of them show.
_SWITCHED_NAME = re.compile(r"badge|swatch|tooltip|modal|dialog|popup|error|size|legend|filter", re.IGNORECASE)
_PICKER_NAME = re.compile(r"variant|swatch|(?<!font-)(?<!text-)\bsize", re.IGNORECASE)
_BEST_FIRST = ("InStock", "PreOrder", "BackOrder", "OutOfStock")
_LONGEST_LINE = 90
_NEAR, _REACH = 400, 2_500
_MOST_PHRASES = 25


@dataclass(frozen=True)
class _Said:
    """A stock phrase that the page prints."""

    text: str
    status: str
    is_plain: bool
    """Whether the page marks it as the availability, or prints it alone right by the name or the price."""


def find_stock(page: Page) -> list[Finding]:
    return [
        each.at_most(DOUBTFUL, HEDGED) if each.value == "InStock" and is_hedged(each.text) else each
        for each in _weighed(page)
    ]


def _weighed(page: Page) -> list[Finding]:
    said = sorted(_said(page), key=lambda each: not each.is_plain)
    claimed = _claimed(page)
    plain = [each for each in said if each.is_plain]
    if claimed:
        return _checked(page, claimed, said, plain)
    if not plain:
        said = [each for each in said if each.status != "OutOfStock" or not _can_buy(page)]
        return [_finding(each, 0.6, notes.STOCK_UNMARKED) for each in said[:1]]
    denied = plain[0].status == "OutOfStock" and _can_buy(page)
    if other := next((each for each in plain if each.status != plain[0].status), None):
        states = (other, plain[0]) if denied else (plain[0], other)
        return [_finding(each, 0.6, notes.STOCK_SEVERAL) for each in states]
    if denied:
        return [_finding(plain[0], DOUBTFUL, notes.STOCK_STILL_BUYABLE)]
    return [_finding(plain[0], 0.93, None)]


def _checked(page: Page, claimed: str, said: list[_Said], plain: list[_Said]) -> list[Finding]:
    def claim(relevance: float, note: Message | None, text: str = claimed) -> Finding:
        return Finding(text, relevance, "markup", value=claimed, note=note)

    if agreeing := next((each for each in plain or said if each.status == claimed), None):
        if plain and agreeing is not plain[0]:
            return [claim(0.8, notes.STOCK_SEVERAL, agreeing.text), _finding(plain[0], 0.5, None)]
        return [claim(0.98, None, agreeing.text)]
    if claimed == "OutOfStock" and not said and _can_buy(page) and _has_picker(page):
        note = notes.STOCK_VARIANT_SOLD_OUT
        return [Finding("InStock", 0.5, "page", value="InStock", note=note), claim(0.5, notes.STOCK_BUYABLE)]
    if plain:
        return [
            _finding(
                plain[0],
                DOUBTFUL,
                message("stock.markup_differs", "The markup says {status}.", status=notes.STOCK_STATES[claimed]),
            ),
            claim(0.5, notes.STOCK_PAGE_DIFFERS),
        ]
    return [claim(0.8, notes.STOCK_ONLY_IN_MARKUP)]


def _finding(said: _Said, relevance: float, note: Message | None) -> Finding:
    return Finding(said.text, relevance, "page", value=said.status, note=note)


def _claimed(page: Page) -> str | None:
    """The stock state in the markup; of several variants that may be the shown one, the best."""
    for claims in page.once(Declared).sources:
        if statuses := [claim.availability for claim in claims if claim.availability]:
            return min(statuses, key=_BEST_FIRST.index)
    return None


def _can_buy(page: Page) -> bool:
    subject = page.once(Subject)
    return any(node.element.get("disabled") is None and not subject.is_hidden(node) for node in page.once(buy_buttons))


def _has_picker(page: Page) -> bool:
    """Whether a variant is chosen above the buy button."""
    subject, visible = page.once(Subject), page.visible
    starts = visible.runs_within(subject.offset, page.once(buy_buttons)[0].start)
    nodes = (each for start in starts for each in islice(visible.holder(start, start + 1).lineage(), 3))
    return any(_PICKER_NAME.search(marks(node)) for node in nodes)


def _said(page: Page) -> Iterator[_Said]:
    subject, visible = page.once(Subject), page.visible
    price = next((each.price.start for each in page.once(shown_prices) if each.is_payable), subject.offset)
    found = pattern(_PHRASE).finditer(visible.folded, max(subject.offset - 200, 0), max(subject.offset, price) + _REACH)
    for phrase in sorted(islice(found, _MOST_PHRASES), key=lambda phrase: subject.distance(phrase.start())):
        node = visible.holder(*phrase.span())
        start, end = visible.line(phrase.start())
        if end - start > _LONGEST_LINE:
            start, end = max(start, node.start), min(end, node.end)
        if end - start > _LONGEST_LINE or not _is_own(page, node):
            continue
        near = min(subject.distance(start), abs(start - price)) < _NEAR
        if said := _read(page, phrase, start, end, near=near):
            yield said


def _read(page: Page, phrase: re.Match[str], start: int, end: int, *, near: bool) -> _Said | None:
    visible = page.visible
    label = pattern(r"(?m:^)<<parameters.availability>>:?\s|<<parameters.availability>> ?:\s?").search(
        visible.folded, max(start - 20, 0), phrase.start()
    )
    start = max(start, label.end()) if label else start
    text, folded = visible.between(start, end), visible.folded[start:end]
    unsellable = pattern("<<unsellable>>").match(phrase[0])
    status = "OutOfStock" if unsellable else read_availability(text)
    if not status or (status != "InStock" and pattern("<<elsewhere>>").search(folded)):
        return None
    around = [each for each in islice(visible.holder(*phrase.span()).lineage(), 4) if each.end - each.start < 200]
    opens = phrase.start() == start and not re.match(r" ?[a-z]", visible.folded[phrase.end() : end])
    alone = opens or len(re.findall("[a-z]", folded)) <= len(phrase[0]) + (12 if status == "InStock" else 20)
    named = any(_STOCK_NAME.search(marks(each)) for each in around[:3])
    if not (label or named or (near and (alone or unsellable or status != "InStock"))):
        return None
    # A row with a price of its own is about one variant or one seller.
    in_row = any(each.tag == "tr" and find_prices(visible.of(each), page.language) for each in around)
    weak = pattern("<<notify|elsewhere>>").search(folded) or any(
        _SWITCHED_NAME.search(marks(each)) for each in around[:3]
    )
    sure = label or (
        not in_row and ((named and alone) or (near and (alone or unsellable or (named and status != "OutOfStock"))))
    )
    return _Said(text, status, bool(sure and not weak))


def _is_own(page: Page, node: Node) -> bool:
    subject = page.once(Subject)
    if is_foreign(page, node) or subject.is_hidden(node) or node is subject.node:
        return False
    if page.once(Tiles).may_be_advert(node):
        return False
    return not any(
        each.tag in ("option", "label") or (leads_away(each) and each.end <= subject.offset)
        for each in islice(node.lineage(), 3)
    )
