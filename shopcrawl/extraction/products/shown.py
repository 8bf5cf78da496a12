"""The amounts on a page, each with its role and with how much it looks like the product's price."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice

from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.marks import leads_away, marks
from shopcrawl.extraction.products.amounts import is_named_price, printed_amounts
from shopcrawl.extraction.products.buttons import buy_buttons
from shopcrawl.extraction.products.captions import LETTERS, Captions
from shopcrawl.extraction.products.phrases import pattern
from shopcrawl.extraction.products.roles import TENTATIVE, Role, is_struck, role_by_names, role_by_words
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.products.tiles import Tiles
from shopcrawl.extraction.values import Price

PLAUSIBLE, CLEAR = 2.2, 4.5
"""The scores from which an amount is offered as the price, and from which it needs no markup to be believed."""
_NEIGHBOURHOOD = 150
_MAIN_NAME = re.compile(r"final|current|special|actual|main|sale|now|our|new|selling|with-?vat|incl", re.IGNORECASE)
_VAT_RATES = tuple(Decimal(rate) / 100 + 1 for rate in (5, 7, 8, 10, 12, 15, 19, 20, 21, 22, 23, 27))
_RANGE = re.compile(r" ?[-–—] ?")


@dataclass
class Shown:
    price: Price
    node: Node
    role: Role | None
    score: float
    """About 6 for an amount that is named a price and stands alone right under the product's name."""
    context: str
    in_tile: bool

    @property
    def is_payable(self) -> bool:
        return self.role is None or self.role in TENTATIVE


def shown_prices(page: Page) -> list[Shown]:
    """The printed amounts, likeliest to be the price first. Get them with `page.once(shown_prices)`."""
    reader = _Reader(page)
    shown = [reader.read(number) for number, price in enumerate(reader.prices) if price.amount]
    own = [each for each in shown if each.role is not Role.FOREIGN]
    for number, one in enumerate(own):
        for other in own[number + 1 : number + 4]:
            if other.price.start - one.price.end < _NEIGHBOURHOOD and one.price.currency == other.price.currency:
                _compare(page, one, other)
    # Other sellers, sets and extras follow the product's own price.
    below = (each for each in own if each.price.start >= page.once(Subject).offset)
    if first := next(
        (each for each in below if each.role in (None, Role.FROM, Role.PIECE) and each.score >= CLEAR - 1), None
    ):
        first.score += 0.8
    return sorted(shown, key=lambda each: -each.score)


def _compare(page: Page, first: Shown, second: Shown) -> None:
    """Sets the roles that two neighbouring amounts show of each other: net and gross, old and new, a range."""
    low, high = sorted((first, second), key=lambda each: each.price.amount)
    between = page.visible.text[first.price.end : second.price.start]
    if low.price.amount == high.price.amount:
        return
    if is_with_vat(high.price.amount, low.price.amount) and _speak_of_vat(low, high):
        low.role, high.role = Role.NET, None if high.role is Role.NET else high.role
    elif not (low.is_payable and high.is_payable) or low.price.amount < high.price.amount / 10:
        return
    elif first is low and _RANGE.fullmatch(between):
        low.role, high.role = Role.FROM, Role.CONDITIONAL
    elif low.role is Role.PIECE and high.role is not Role.PIECE:
        low.role = Role.UNIT
    elif high.role is Role.REGULAR and low.price.sign:
        high.role = Role.OLD
    elif not LETTERS.search(between) and len(between) < 12 and low.price.amount / high.price.amount > 0.2:
        # A style sheet that we do not have crosses one out.
        high.role, high.score = Role.REGULAR, min(high.score, low.score - 0.5)


def is_with_vat(gross: Decimal, net: Decimal) -> bool:
    return vat_rate(gross, net) is not None


def vat_rate(gross: Decimal, net: Decimal) -> Decimal | None:
    """The factor, such as 1.21, by which one amount is the other with VAT."""
    slack = Decimal("1.2") if net == int(net) and net > 100 else Decimal("0.02") if gross % 1 else Decimal("0.5")
    rate = min(_VAT_RATES, key=lambda rate: abs(net * rate - gross))
    return rate if abs(net * rate - gross) <= slack else None


def _speak_of_vat(low: Shown, high: Shown) -> bool:
    if not all(each.is_payable or each.role is Role.NET for each in (low, high)):
        return False
    gross = pattern("<<gross>>")
    return Role.NET in (low.role, high.role) or bool(gross.search(high.context) and not gross.search(low.context))


class _Reader:
    def __init__(self, page: Page) -> None:
        self._visible, self._subject, self.prices = page.visible, page.once(Subject), page.once(printed_amounts)
        self._captions = Captions(page)
        self._tiles, self._buttons = page.once(Tiles), page.once(buy_buttons)

    def read(self, number: int) -> Shown:
        price = self.prices[number]
        node = self._visible.holder(price.start, price.end)
        in_tile = self._tiles.hold(node)
        if in_tile or self._subject.is_aside(node):
            return Shown(price, node, Role.FOREIGN, 0, "", in_tile)
        boxes = self._captions.boxes(node)
        before, after = self._captions.around(number, boxes)
        named = role_by_names(boxes)
        if named is Role.NET and pattern("<<gross>>").search(f"{before} {after}"):
            named = None
        roles = (role_by_words(before, after), named, _role_by_place(node))
        role = min(filter(None, roles), key=lambda role: role in TENTATIVE, default=None)
        # The currency sign may stand outside the element that crosses the digits out.
        middle = (price.start + price.end) // 2
        if is_struck(node) or (node.children and is_struck(self._visible.holder(middle - 1, middle))):
            role = Role.OLD
        return Shown(price, node, role, self._score(price, node, before, after), f"{before} {after}", False)

    def _score(self, price: Price, node: Node, before: str, after: str) -> float:
        named = is_named_price(node)
        labelled = bool(pattern("<<price_labels|current>>").search(f"{before[-30:]} {after[:20]}"))
        line_start, line_end = self._visible.line(price.start)
        in_prose = line_end - line_start > 90 and node.end - node.start > price.end - price.start + 30
        to_button = min((abs(button.start - price.end) for button in self._buttons[:3]), default=1e6)
        return (
            4
            - math.log2(1 + self._subject.distance(price.start) / 300) * (0.8 if self._subject.node else 0.3)
            + (2 if named or labelled else 0)
            + 0.5 * (named and labelled)
            + 0.5 * any(_MAIN_NAME.search(marks(each)) for each in islice(node.lineage(), 2) if named)
            + 1.2 * max(1 - to_button / 400, 0)
            - 0.7 * (price.start < self._subject.offset)
            - 2 * self._tiles.may_be_advert(node)
            - 3 * in_prose
            - 1.5 * (not named and not labelled and len(before) + len(after) > 20)
            - 2.5 * self._subject.is_hidden(node)
            - 1.5 * (not price.sign)
            - 2 * any(map(leads_away, islice(node.lineage(), 4)))
        )


def _role_by_place(node: Node) -> Role | None:
    """An amount beside a box to tick is for an extra; one in a picker is for a variant that may not be chosen."""
    for each in islice(node.lineage(), 4):
        if each.tag == "option" and each.element.get("selected") is None:
            return Role.CONDITIONAL
        if each.tag == "label":
            fields = [*each.element.iter("input"), *islice(each.element.itersiblings("input", preceding=True), 1)]
            if fields and fields[0].get("type") in ("checkbox", "radio") and fields[0].get("checked") is None:
                return Role.FEE
    return None
