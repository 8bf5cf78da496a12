"""The amounts on a page, each with its role and with how much it looks like the product's price."""

import math
import re
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice

from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.products.amounts import printed_amounts
from shopcrawl.extraction.products.captions import LETTERS, Captions
from shopcrawl.extraction.products.looks import Looks
from shopcrawl.extraction.products.phrases import pattern
from shopcrawl.extraction.products.roles import TENTATIVE, Role, is_struck, role_by_names, role_by_words
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.products.tiles import Tiles
from shopcrawl.extraction.trained import trained
from shopcrawl.extraction.values import Price
from shopcrawl.extraction.values.vocabulary import table

PLAUSIBLE, CLEAR = 0.0, math.log(9)
"""The scores at which an amount with no rival and no markup would be offered as the price, and accepted."""
_MOST_WEIGHED = 16
_NEIGHBOURHOOD = 150
_VAT_RATES = tuple(Decimal(rate) / 100 + 1 for rate in (5, 7, 8, 10, 12, 15, 19, 20, 21, 22, 23, 27))
_RANGE = re.compile(r" ?[-–—] ?")
_ASIDE = re.compile(r" ?[(/|~≈] ?")


@dataclass
class Shown:
    price: Price
    node: Node
    in_tile: bool = False
    role: Role | None = Role.FOREIGN
    context: str = ""
    """The folded words around it."""
    features: dict[str, float] = field(default_factory=dict)
    score: float = -math.inf
    """The log of the odds that it is the price, by what a reader sees. Hopeless amounts are not weighed."""

    @property
    def is_payable(self) -> bool:
        return self.role is None or self.role in TENTATIVE


def shown_prices(page: Page) -> list[Shown]:
    """The printed amounts, likeliest to be the price first. Get them with `page.once(shown_prices)`."""
    reader, distance = _Reader(page), page.once(Subject).distance
    shown = [reader.read(number) for number, price in enumerate(reader.prices) if price.amount]
    own = [each for each in shown if each.role is not Role.FOREIGN]
    for number, one in enumerate(own):
        for other in own[number + 1 : number + 4]:
            if other.price.start - one.price.end < _NEIGHBOURHOOD:
                _compare(page, one, other)
    weighed = sorted(own, key=lambda each: distance(each.price.start))[:_MOST_WEIGHED]
    for each in weighed:
        if each.role is Role.NET and has_tax_on_top(each.price) and not each.features.get("beside_gross"):
            each.role, each.features = None, {}
        each.features |= page.once(Looks).of(each.price, each.node, each.context)
    for each in weighed:
        each.features |= _among(each, weighed)
        each.score = trained("price").score(each.features)
    return sorted(shown, key=lambda each: -each.score)


def is_with_vat(gross: Decimal, net: Decimal) -> bool:
    return vat_rate(gross, net) is not None


def vat_rate(gross: Decimal, net: Decimal) -> Decimal | None:
    """The factor, such as 1.21, by which one amount is the other with VAT."""
    slack = Decimal("1.2") if net == int(net) and net > 100 else Decimal("0.02") if gross % 1 else Decimal("0.5")
    rate = min(_VAT_RATES, key=lambda rate: abs(net * rate - gross))
    return rate if abs(net * rate - gross) <= slack else None


def has_tax_on_top(price: Price) -> bool:
    return (price.currency or price.sign) in table("currencies")["tax_on_top"]


def _among(one: Shown, weighed: list[Shown]) -> dict[str, float]:
    """The features of an amount's role, and of its standing among the others, which come nearest first."""
    amount = one.price.amount
    twins = [each for each in weighed if each.price.amount == amount and each is not one]
    payable = [each for each in weighed if each.is_payable and not each.features["hidden"]]
    rivals = [each for each in payable if each.price.amount != amount]
    named = [each.price.amount for each in rivals if each.features["named"]]
    ahead = {each.price.amount for each in rivals if each.features["distance"] < one.features["distance"]}
    alike = {each.price.amount for each in rivals if (each.node.tag, each.node.depth) == (one.node.tag, one.node.depth)}
    return {
        f"role_{one.role.name.lower() if one.role else 'none'}": 1,
        "not_payable": not one.is_payable,
        "unit_alone": one.role is Role.UNIT and not rivals,
        "nearest": one.is_payable and not ahead,
        "rivals_ahead": math.log1p(len(ahead)),
        "no_rival": one.is_payable and not rivals,
        "rivals_alike": math.log1p(len(alike)),
        "repeated": any(each.is_payable for each in twins),
        "repeated_as_old": any(each.role is Role.OLD for each in twins),
        "repeated_as_other": any(not each.is_payable and each.role is not Role.OLD for each in twins),
        "in_cents": any(each.price.amount * 100 == amount for each in rivals),
        "tiny": any(amount < other / 5 for other in named[:2]),
        "rival_is_named": bool(named) and not one.features["named"],
    }


def _compare(page: Page, first: Shown, second: Shown) -> None:
    """Sets what two neighbouring amounts show of each other: net and gross, old and new, a range."""
    low, high = sorted((first, second), key=lambda each: each.price.amount)
    between = page.visible.text[first.price.end : second.price.start]
    if low.price.amount == high.price.amount:
        return
    if first.price.currency != second.price.currency:
        if first.price.currency and second.price.currency and second.role is None and _ASIDE.fullmatch(between):
            second.role = Role.CONVERTED
    elif is_with_vat(high.price.amount, low.price.amount) and _speak_of_vat(low, high):
        low.role, high.role = Role.NET, None if high.role is Role.NET else high.role
        high.features["beside_net"] = low.features["beside_gross"] = 1
    elif low.role is Role.NET and high.is_payable and high.price.amount < low.price.amount * _VAT_RATES[-1]:
        low.features["beside_gross"] = 1
    elif low.is_payable and high.role is Role.OLD:
        low.features["beside_old"] = 1
    elif low.is_payable and high.is_payable:
        _compare_payable(low, high, between)


def _compare_payable(low: Shown, high: Shown, between: str) -> None:
    if low.price.amount < high.price.amount / 10:
        high.features["higher_of_two"] = between in ("", " ")
    elif low.price.start < high.price.start and _RANGE.fullmatch(between):
        low.role, high.role = Role.FROM, Role.CONDITIONAL
    elif low.role is Role.PIECE and high.role is not Role.PIECE:
        low.role = Role.UNIT
    elif high.role is Role.REGULAR and low.price.sign:
        high.role, low.features["beside_old"] = Role.OLD, 1
    elif not LETTERS.search(between) and len(between) < 12 and low.price.amount > high.price.amount / 5:
        # A style sheet that we do not have crosses one out.
        high.role, high.features["higher_of_two"], low.features["lower_of_two"] = Role.REGULAR, 1, 1


def _speak_of_vat(low: Shown, high: Shown) -> bool:
    if not all(each.is_payable or each.role is Role.NET for each in (low, high)):
        return False
    gross = pattern("<<gross>>")
    return Role.NET in (low.role, high.role) or bool(gross.search(high.context) and not gross.search(low.context))


class _Reader:
    def __init__(self, page: Page) -> None:
        self._visible, self._subject, self.prices = page.visible, page.once(Subject), page.once(printed_amounts)
        self._captions, self._tiles = Captions(page), page.once(Tiles)

    def read(self, number: int) -> Shown:
        price = self.prices[number]
        node = self._visible.holder(price.start, price.end)
        in_tile = self._tiles.hold(node)
        if in_tile or self._subject.is_aside(node):
            return Shown(price, node, in_tile)
        boxes = self._captions.boxes(node)
        before, after = self._captions.around(number, boxes)
        worded, named = role_by_words(before, after), role_by_names(boxes)
        if named is Role.NET and pattern("<<gross>>").search(f"{before} {after}"):
            named = None
        placed = _role_by_place(node)
        role = min(filter(None, (worded, named, placed)), key=lambda role: role in TENTATIVE, default=None)
        # The currency sign may stand outside the element that crosses the digits out.
        middle = (price.start + price.end) // 2
        struck = is_struck(node) or bool(node.children and is_struck(self._visible.holder(middle - 1, middle)))
        features: dict[str, float] = {
            "struck": struck,
            "role_by_words": worded is not None and worded not in TENTATIVE,
            "role_by_names": named is not None and named not in TENTATIVE,
            "role_by_place": placed is not None,
        }
        return Shown(price, node, False, Role.OLD if struck else role, f"{before} {after}", features)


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
