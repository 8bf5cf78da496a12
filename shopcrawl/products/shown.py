"""The amounts on a page, each with its role and with how much it looks like the product's price."""

import math
import re
from bisect import bisect_left
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice

from shopcrawl.page import Node, Page
from shopcrawl.products.amounts import is_named_price, printed_amounts
from shopcrawl.products.phrases import pattern
from shopcrawl.products.roles import TENTATIVE, Role, is_struck, role_by_names, role_by_words
from shopcrawl.products.subject import Subject, leads_away, marks
from shopcrawl.products.tiles import Tiles
from shopcrawl.values import Price

_LONGEST_LABEL = 60
_LONGEST_BOX = 110
_NEIGHBOURHOOD = 150
_MAIN_NAME = re.compile(r"final|current|special|actual|main|sale|now|our|new|selling|with-?vat|incl", re.IGNORECASE)
_VAT_RATES = tuple(Decimal(rate) / 100 + 1 for rate in (5, 7, 8, 10, 12, 15, 19, 20, 21, 22, 23, 27))
_RANGE = re.compile(r" ?[-–—] ?")
_LETTERS = re.compile(r"[^\W\d_]{2}")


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
    """Best first. Get them with `page.once(shown_prices)`."""
    reader = _Reader(page, printed_amounts(page))
    shown = [reader.read(number) for number, price in enumerate(reader.prices) if price.amount]
    own = [each for each in shown if each.role is not Role.FOREIGN]
    for number, one in enumerate(own):
        for other in own[number + 1 : number + 4]:
            if other.price.start - one.price.end < _NEIGHBOURHOOD and one.price.currency == other.price.currency:
                _compare(page, one, other)
    return sorted(shown, key=lambda each: -each.score)


def _compare(page: Page, first: Shown, second: Shown) -> None:
    """Two amounts side by side explain each other."""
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
    elif low.role is Role.PIECE and high.role is None:
        low.role = Role.UNIT
    elif high.role is Role.REGULAR and low.price.sign:
        high.role = Role.OLD
    elif not _LETTERS.search(between) and len(between) < 12 and low.price.amount / high.price.amount > 0.2:
        # A style sheet that we do not have crosses one out.
        high.role, high.score = Role.REGULAR, min(high.score, low.score - 0.5)


def is_with_vat(gross: Decimal, net: Decimal) -> bool:
    slack = Decimal("1.2") if net == int(net) and net > 100 else Decimal("0.02") if gross % 1 else Decimal("0.5")
    return any(abs(net * rate - gross) <= slack for rate in _VAT_RATES)


def _speak_of_vat(low: Shown, high: Shown) -> bool:
    if not all(each.is_payable or each.role is Role.NET for each in (low, high)):
        return False
    gross = pattern("<<gross>>")
    return Role.NET in (low.role, high.role) or bool(gross.search(high.context) and not gross.search(low.context))


class _Reader:
    def __init__(self, page: Page, prices: list[Price]) -> None:
        self._visible, self._subject, self.prices = page.visible, page.once(Subject), prices
        self._starts = [price.start for price in prices]
        self._tiles = Tiles(page, prices)

    def read(self, number: int) -> Shown:
        price = self.prices[number]
        node = self._visible.holder(price.start, price.end)
        in_tile = self._tiles.hold(node)
        if in_tile or self._subject.is_foreign(node):
            return Shown(price, node, Role.FOREIGN, 0, "", in_tile)
        boxes = [each for each in node.lineage() if self._holds_one(each)]
        before, after = self._context(number, boxes[-1] if boxes else None)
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

    def _holds_one(self, node: Node) -> bool:
        if node.end - node.start > _LONGEST_BOX or self._subject.holds_name(node):
            return False
        inside = self.prices[bisect_left(self._starts, node.start) : bisect_left(self._starts, node.end)]
        return len(inside) == 1

    def _context(self, number: int, box: Node | None) -> tuple[str, str]:
        """The folded words before and after an amount that are about it."""
        price, text = self.prices[number], self._visible.folded
        previous = self.prices[number - 1].end if number else 0
        following = self.prices[number + 1].start if number + 1 < len(self.prices) else len(text)
        start, end = self._visible.line(price.start)[0], self._visible.line(price.end)[1]
        if box and (box.start < price.start or box.end > price.end) and _LETTERS.search(self._beside(price, box)):
            start, end = max(start, box.start), min(end, box.end)
        if start == price.start and start and self._labels(start - 1, previous, box):
            start = self._visible.line(start - 1)[0]
        if end == price.end and box and box.end > end and box.end - end < 25:
            end = box.end
        before = text[max(start, previous, price.start - _LONGEST_LABEL) : price.start]
        after = text[price.end : min(end, following, price.end + _LONGEST_LABEL)]
        # Words between two amounts on a line lead to the second, unless that has its own words after it.
        if following < end and self._leads(after):
            after = ""
        if previous > start and not self._leads(before):
            before = pattern(r"\A[ (*]*/? ?(?:<<net_after|conditional_after|instalment_after>>|/.{,8})").sub("", before)
        return before.replace("\n", " "), after.replace("\n", " ")

    def _beside(self, price: Price, box: Node) -> str:
        return self._visible.text[box.start : price.start] + self._visible.text[price.end : box.end]

    @staticmethod
    def _leads(between: str) -> bool:
        return between.rstrip().endswith(":") or between.count("(") > between.count(")")

    def _labels(self, offset: int, previous: int, box: Node | None) -> bool:
        """Whether the line that ends at an offset is the label of the amount under it."""
        start = self._visible.line(offset)[0]
        if start < previous or offset - start > _LONGEST_LABEL or start <= self._subject.offset < offset:
            return False
        line = self._visible.folded[start:offset]
        named = self._visible.holder(start, offset).tag in ("dt", "th") or pattern("<<price_labels>>").search(line)
        return (
            line.endswith(":")
            or bool(named)
            or (box is not None and (box.start, box.end - offset < 40) == (start, True))
        )

    def _score(self, price: Price, node: Node, before: str, after: str) -> float:
        named = is_named_price(node)
        labelled = bool(pattern("<<price_labels|current>>").search(f"{before[-30:]} {after[:20]}"))
        line_start, line_end = self._visible.line(price.start)
        in_prose = line_end - line_start > 90 and node.end - node.start > price.end - price.start + 30
        to_button = min((abs(button.start - price.end) for button in self._subject.buttons[:3]), default=1e6)
        return (
            4
            - math.log2(1 + self._subject.distance(price.start) / 300) * (0.8 if self._subject.node else 0.3)
            + (2 if named or labelled else 0)
            + 0.5 * (named and labelled)
            + 0.5 * any(_MAIN_NAME.search(marks(each)) for each in islice(node.lineage(), 2) if named)
            + 1.2 * max(1 - to_button / 400, 0)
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
