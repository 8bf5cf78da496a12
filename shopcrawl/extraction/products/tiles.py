"""Tiles: the like boxes, each with a link and a price, in which shops show many products."""

from bisect import bisect_left

from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.marks import leads_away
from shopcrawl.extraction.products.amounts import printed_amounts
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.products.tips import is_in_tip

_LONGEST_TILE = 1_500
_LONGEST_ADVERT = 200
_SHORTEST_NAME = 6


def is_foreign(page: Page, node: Node) -> bool:
    """Whether a node says nothing about the page's own product."""
    return page.once(Tiles).hold(node) or page.once(Subject).is_aside(node)


class Tiles:
    """Tells what stands in another product's tile. Get it with `page.once(Tiles)`."""

    def __init__(self, page: Page) -> None:
        self._visible, self._subject, self._prices = page.visible, page.once(Subject), page.once(printed_amounts)
        self._page = page
        self._starts = [price.start for price in self._prices]
        holders = (self._visible.holder(price.start, price.end) for price in self._prices)
        self._holders = [(holder.tag, holder.depth) for holder in holders]
        self._targets: dict[Node, str | None] = {}
        self._verdicts: dict[Node, bool] = {}

    def hold(self, node: Node) -> bool:
        """Whether a node is in a tile, or in a tip, which is a tile with no twin."""
        if is_in_tip(self._page, node):
            return True
        for each in node.lineage():
            if each.end - each.start > _LONGEST_TILE or self._subject.holds_name(each):
                return False
            if each not in self._verdicts:
                self._verdicts[each] = self._is_tile(each)
            if self._verdicts[each]:
                return True
        return False

    def may_be_advert(self, node: Node) -> bool:
        """Whether a node is in a small box with a link and a price above the name, such as the offer of the day."""
        for each in node.lineage():
            if each.end > self._subject.offset or each.end - each.start > _LONGEST_ADVERT:
                return False
            if self._price_holders(each) and self._target(each):
                return True
        return False

    def _is_tile(self, node: Node) -> bool:
        if not node.children or not node.parent or not self._price_holders(node):
            return False
        beside = node.parent.children[max(node.index - 2, 0) : node.index + 3]
        twins = [each for each in beside if each is not node and each.tag == node.tag and self._are_alike(node, each)]
        return any(self._target(node) and self._target(twin) not in (None, self._target(node)) for twin in twins)

    def _are_alike(self, one: Node, other: Node) -> bool:
        """Whether both are built the same way around a price."""
        classes, others = set(one.get("class").split()), set(other.get("class").split())
        if (classes != others and classes.isdisjoint(others)) or self._subject.holds_name(other):
            return False
        return not self._price_holders(one).isdisjoint(self._price_holders(other))

    def _price_holders(self, node: Node) -> set[tuple[str, int]]:
        return set(self._holders[bisect_left(self._starts, node.start) : bisect_left(self._starts, node.end)][:5])

    def _target(self, node: Node) -> str | None:
        """Where the picture or the name above the price leads."""
        if node not in self._targets:
            last = self._starts[bisect_left(self._starts, node.end) - 1]
            links = (each for each in self._visible.inside("a", node, 150) if leads_away(each) and each.start <= last)
            named = (
                link
                for link in links
                if link.end - link.start >= _SHORTEST_NAME or link.element.find(".//img") is not None
            )
            self._targets[node] = next((link.get("href") for link in named), None)
        return self._targets[node]
