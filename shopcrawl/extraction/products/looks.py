"""Where a printed amount stands and how it is marked, as features for the model of prices."""

import math
import re
from itertools import islice

from shopcrawl.base.locales import fold
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.headline import title_parts
from shopcrawl.extraction.page.marks import Names, leads_away, marks
from shopcrawl.extraction.page.outline import Outline
from shopcrawl.extraction.products.amounts import PRICE_NAME
from shopcrawl.extraction.products.buttons import buy_buttons
from shopcrawl.extraction.products.phrases import pattern
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.products.tiles import Tiles
from shopcrawl.extraction.values import Price

_MAIN_NAME = Names(r"final|current|special|actual|main|sale|now|our|new|selling|with-?vat|incl")
_LARGE_NAME = Names(r"large|big|(?<![a-z])(?:[2-4]?xl|lg|h[1-4])\b|bold|primary")
_PROMOTION_NAME = Names(r"promo|banner|announce|upsell|add-?on|bundle|accessor|mini-?cart")
_STRESSING = frozenset({"h1", "h2", "h3", "h4", "b", "strong", "ins", "big"})
_WORD = re.compile(r"[^\W\d_]{2,}")
_MOST_NAMES = 8


class Looks:
    """Get it with `page.once(Looks)`."""

    def __init__(self, page: Page) -> None:
        self._page, self._visible, self._subject = page, page.visible, page.once(Subject)
        self._buttons = page.once(buy_buttons)[:3]
        self._names = self._ends_of_names()

    def of(self, price: Price, node: Node, context: str) -> dict[str, float]:
        """`context` is the folded words around the amount."""
        return {"printed": 1} | self._place(price, node) | self._marks(node) | self._wording(price, node, context)

    def _place(self, price: Price, node: Node) -> dict[str, float]:
        subject, start = self._subject, price.start
        with_name = next((each for each in node.lineage() if subject.holds_name(each)), self._visible.nodes[0])
        to_button = min((max(each.start - price.end, 2 * (start - each.end)) for each in self._buttons), default=1e6)
        to_name = min((start - end for end in self._names if end <= start), default=1e6)
        headings = [
            each
            for each in self._page.once(Outline).above(start)[:1]
            if each.node.start >= subject.offset + len(subject.name)
        ]
        return {
            "distance": math.log1p(subject.distance(start) / 100),
            "no_headline": subject.node is None,
            "above_name": start < subject.offset,
            "box_with_name": math.log1p((with_name.end - with_name.start) / 1000),
            "by_button": nearness(to_button),
            "after_button": bool(self._buttons) and start > self._buttons[0].end,
            "no_button": not self._buttons,
            "by_any_name": nearness(to_name),
            "hidden": subject.is_hidden(node),
            "advert": self._page.once(Tiles).may_be_advert(node),
            "under_other_offer": any(pattern("<<conditional_before>>").search(fold(each.text)) for each in headings),
            "after_consent": asks_consent(self._page, start),
        }

    def _marks(self, node: Node) -> dict[str, float]:
        around = [each for each in islice(node.lineage(), 5) if each.end - each.start < 300]
        names, tags = [marks(each) for each in around], [each.tag for each in around]
        named = [bool(PRICE_NAME.search(f"{name} {_data_of(each)}")) for name, each in zip(names, around, strict=True)]
        return {
            "named": any(named[:3]),
            "named_itself": any(named[:1]),
            "named_around": any(named),
            "named_main": any(named) and any(map(_MAIN_NAME.search, names[:2])),
            "named_large": any(map(_LARGE_NAME.search, names[:2])),
            "named_promotion": any(map(_PROMOTION_NAME.search, names)),
            "stressed": not _STRESSING.isdisjoint(tags[:2]),
            "in_link": any(map(leads_away, around)),
            "in_list": "li" in tags,
            "in_control": "option" in tags or "label" in tags,
        }

    def _wording(self, price: Price, node: Node, context: str) -> dict[str, float]:
        start, end = self._visible.line(price.start)
        has_own_tag = node.end - node.start <= price.end - price.start + 3
        labelled = bool(pattern("<<price_labels|current>>").search(context))
        return {
            "labelled": labelled,
            "with_tax": bool(pattern("<<gross>>").search(context)),
            "own_tag": has_own_tag,
            "own_line": end - start <= price.end - price.start + 4,
            "other_words": 0 if labelled else math.log1p(len(_WORD.findall(context))),
            "in_prose": end - start > 90 and node.end - node.start > price.end - price.start + 30,
            "no_sign": not price.sign,
            "round": price.amount % 5 == 0 and price.amount <= 500 and self._visible.text[price.end - 3] not in ".,",
        }

    def _ends_of_names(self) -> list[int]:
        """Where the page prints the headline or the title: buy boxes repeat the name, and a headline may be wrong."""
        folded, subject = self._visible.folded, self._subject
        names = {fold(name) for name in (subject.name, *title_parts(self._page.title)[:1]) if len(name) > 3}
        ends = []
        for name in names:
            start = folded.find(name, subject.start, subject.end)
            for _ in range(_MOST_NAMES):
                if start >= 0:
                    ends.append(start + len(name))
                    start = folded.find(name, ends[-1], subject.end)
        return ends


def nearness(characters: float) -> float:
    """From 1 for what touches to 0 for what is far."""
    return 1 / (1 + max(characters, 0) / 150)


def asks_consent(page: Page, offset: int) -> bool:
    """Whether the headline leads straight to a button that accepts cookies, and that to this offset."""
    button = page.once(_consent_button)
    return button is not None and button.end <= offset


def _data_of(node: Node) -> str:
    """Where class names are generated, only attributes for scripts and tests say what an element is."""
    return " ".join([f"{name} {value[:40]}" for name, value in node.attributes.items() if name.startswith("data-")])


def _consent_button(page: Page) -> Node | None:
    subject, visible = page.once(Subject), page.visible
    found = pattern("<<consent>>").search(visible.folded, subject.offset, subject.offset + 600)
    node = visible.holder(*found.span()) if found else None
    return node if node and not (subject.is_hidden(node) or subject.is_aside(node)) else None
