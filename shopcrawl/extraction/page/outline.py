"""The parts of a page: under which heading a text stands, and whether it is about something else."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Protocol

from shopcrawl.base.locales.patterns import WordLists
from shopcrawl.extraction.page.furniture import Furniture, Piece
from shopcrawl.extraction.page.marks import Names
from shopcrawl.extraction.page.text import Node, VisibleText

_WORDS = WordLists("page", r"\w")
_LEVELS = {"h1": 1, "h2": 2, "h3": 3, "h4": 4, "h5": 5, "h6": 6, "summary": 6, "legend": 6, "caption": 7}
_GROUP_LEVEL, _PLAIN_LEVEL = 8, 9
_PLAIN_TAGS = frozenset({"div", "p", "span", "b", "strong"})
_MAY_HEAD = frozenset({*_LEVELS, *_PLAIN_TAGS, "tr"})
_LONGEST_PLAIN = 50
_MOST_PLAIN_ROWS = 60
_GROUP_CLASS = Names(r"(?:group|section|categor\w+|block|box)[-_]*(?:title|name|head|label)|subhead")
_NO_HEADING = re.compile(r": |\d\d")  # A spanning cell may hold a pair or a price as well.
_LONGEST_HEADING = 80
_LONGEST_ROW = 600
_ASIDES = (Piece.NAVIGATION, Piece.FOOTER, Piece.OTHER_PRODUCTS)


class Headed(Protocol):
    """What an outline is made from: a `Page`, or the search for its headline."""

    @property
    def visible(self) -> VisibleText: ...
    @property
    def headline(self) -> Node | None: ...


@dataclass(frozen=True)
class Heading:
    node: Node
    text: str
    level: int
    reach: int
    """The offset at which its section ends at the latest."""
    parent: Heading | None

    def lineage(self) -> Iterator[Heading]:
        heading: Heading | None = self
        while heading:
            yield heading
            heading = heading.parent


class Outline:
    """A page's headings, nested by their levels. Get it with `page.once(Outline)`."""

    def __init__(self, page: Headed) -> None:
        self._visible, self._headline = page.visible, page.headline
        self._furniture = Furniture(page.visible, page.headline, _ASIDES)
        self.headings: list[Heading] = []
        for node in self._visible.nodes:
            if node.tag in _MAY_HEAD and 0 < node.end - node.start <= _LONGEST_HEADING and (level := self._level(node)):
                self._add(node, level)
        self._ends = [heading.node.end for heading in self.headings]

    def above(self, offset: int) -> list[Heading]:
        """The headings whose sections hold an offset, nearest first."""
        number = bisect_right(self._ends, offset)
        return [each for each in self.headings[number - 1].lineage() if offset < each.reach] if number else []

    def is_aside(self, node: Node) -> bool:
        """Whether a node is in a menu, a footer, or a box or card about other products."""
        if self._furniture.holds(node):
            return True
        # Products' names are headings too, but linked ones; any other heading has ended the box of other products.
        own = next(
            (each for each in self.above(node.start) if each.level < _PLAIN_LEVEL and not _is_linked(each.node)), None
        )
        return own is not None and self._announces_others(own)

    def _add(self, node: Node, level: int) -> None:
        if self.headings and node.start < self.headings[-1].node.end:
            return
        parent = self.headings[-1] if self.headings else None
        while parent and (parent.level >= level or parent.reach <= node.start):
            parent = parent.parent
        # A heading's own box may also hold a "show all" link; its section is the first box with more than that.
        slack = 0 if level > _LEVELS["h6"] else 20
        box = next((each for each in node.lineage() if each.end > node.end + slack), node)
        reach = _plain_reach(node) if level == _PLAIN_LEVEL else box.end
        self.headings.append(Heading(node, self._visible.of(node).rstrip(": "), level, reach, parent))

    def _level(self, node: Node) -> int | None:
        if node.tag in _LEVELS:
            return _LEVELS[node.tag]
        if node.tag == "tr":
            cells = node.children
            alone = len(cells) == 1 and (cells[0].tag == "th" or cells[0].get("colspan") not in ("", "1"))
            alone = alone and not is_further_value(cells[0])
            return _GROUP_LEVEL if alone and not _NO_HEADING.search(self._visible.of(node)) else None
        if node.tag == "div" and _GROUP_CLASS.search(node.get("class")):
            return _GROUP_LEVEL
        return _PLAIN_LEVEL if node.tag in _PLAIN_TAGS and self._heads_other_rows(node) else None

    def _heads_other_rows(self, node: Node) -> bool:
        """A line such as "Packaging" over some rows is their heading, though no tag or class says so."""
        visible, span = self._visible, (node.start, node.end)
        if node.end - node.start > _LONGEST_PLAIN or not node.parent or node.parent.end == node.end:
            return False
        if not phrases("packaging|extras").match(visible.folded, *span):
            return False
        if visible.line(node.start) != span or _NO_HEADING.search(visible.of(node)):
            return False
        # What follows a label is its value; what follows a heading is at least a label and a value.
        under = visible.text[node.end + 1 : min(_plain_reach(node), node.end + _LONGEST_ROW)]
        return "\n" in under or ":" in under

    def _announces_others(self, heading: Heading) -> bool:
        if self._headline and heading.node.start <= self._headline.start < heading.reach:
            return False
        return bool(phrases("other_products").search(self._visible.folded, heading.node.start, heading.node.end))


@cache
def phrases(key: str) -> re.Pattern[str]:
    """Matches, in folded text, a word that starts with an entry of the page word list `key`."""
    return _WORDS.pattern(f"<<{key}*>>")


def is_further_value(cell: Node) -> bool:
    """Whether a cell that is alone in its row is marked up as the value above it is, and not as that one's label."""
    row = cell.parent
    if not row or not row.parent or not any(own := _markup(cell)):
        return False
    earlier = reversed(row.parent.children[max(row.index - _MOST_PLAIN_ROWS, 0) : row.index])
    above = next((each.children for each in earlier if len(each.children) > 1), None)
    return above is not None and own == _markup(above[-1]) != _markup(above[-2])


def _markup(cell: Node) -> tuple[str, str]:
    return cell.get("class"), re.sub("[0-9]+", "", cell.get("id"))


def _plain_reach(heading: Node) -> int:
    """Where the section of an unmarked heading ends: at the next element like it, or with its box."""
    box = heading.parent or heading
    later = box.children[heading.index + 1 : heading.index + _MOST_PLAIN_ROWS]
    like = (each for each in later if each.tag == heading.tag and each.get("class") == heading.get("class"))
    return next((each.start for each in like), box.end)


def _is_linked(heading: Node) -> bool:
    links = (node for node in (*heading.lineage(), *heading.children) if node.tag == "a")
    return any(link.get("href")[:1] not in ("", "#") for link in links)
