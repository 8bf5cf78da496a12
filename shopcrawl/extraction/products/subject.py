"""The part of a page that is about its own product: what stands near the headline, and is not hidden or aside."""

import re
from itertools import takewhile

from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.furniture import Furniture, Piece
from shopcrawl.extraction.page.outline import Outline

# The offer stands near the name. Reading no further keeps huge pages cheap.
_REACH_BEFORE, _REACH_AFTER = 1_000, 8_000
_HIDDEN_CLASSES = frozenset(
    {
        "hidden",
        "hide",
        "d-none",
        "is-hidden",
        "no-display",
        "noDisplay",
        "none",
        "ng-hide",
        "displaynone",
        "display-none",
    }
)
_STREAMED = re.compile("S:[0-9a-f]+")  # React sends a late part of the page hidden, and then moves it into its place.
_SHOWN_WHEN_WIDE = re.compile(r"\b(?:d-(?:sm|md|lg|xl)-|(?:sm|md|lg|xl):)(?:block|flex|inline|grid|table)")
_DIALOG = re.compile(r"(?:^|\s)(?:modal|popup)(?:\s|$)")


class Subject:
    """`node` is the headline, and `start` to `end` the text around it. Get it with `page.once(Subject)`."""

    def __init__(self, page: Page) -> None:
        self._page, self._visible = page, page.visible
        self._hidden: dict[Node, bool] = {}
        self._header = Furniture(page.visible, page.headline, [Piece.HEADER])
        self.node = page.headline
        self.name = self._visible.of(self.node) if self.node else ""
        self.offset = self.node.start if self.node else 0
        self.start = self._visible.line(max(self.offset - _REACH_BEFORE, 0))[0]
        self.end = min(self.offset + _REACH_AFTER * (1 if self.node else 3), len(self._visible.text))

    def distance(self, offset: int) -> int:
        """From the name, in characters. What stands above the name is seldom about it, so it counts as further."""
        return (
            max(offset - (self.node.end if self.node else 0), 0)
            if offset >= self.offset
            else 4 * (self.offset - offset)
        )

    def holds_name(self, node: Node) -> bool:
        return self.node is not None and node.start <= self.node.start and self.node.end <= node.end

    def is_aside(self, node: Node) -> bool:
        """Whether a node is about other products, or is part of the frame that every page has."""
        return self._page.once(Outline).is_aside(node) or self._header.holds(node)

    def is_hidden(self, node: Node) -> bool:
        unknown = list(takewhile(lambda each: each not in self._hidden, node.lineage()))
        for each in reversed(unknown):
            in_hidden = each.parent is not None and self._hidden[each.parent]
            self._hidden[each] = in_hidden or (not self.holds_name(each) and _hides(each))
        return self._hidden[node]


def _hides(node: Node) -> bool:
    if not node.attributes:
        return node.tag == "dialog"
    classes = node.get("class")
    if node.tag == "dialog" or _DIALOG.search(classes):
        return True
    if _STREAMED.fullmatch(node.get("id")):
        return False
    return node.hides_itself or not (_HIDDEN_CLASSES.isdisjoint(classes.split()) or _SHOWN_WHEN_WIDE.search(classes))
