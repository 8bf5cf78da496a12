"""The one walk over a page: its visible text as a string, and the span of that string under each element."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from operator import attrgetter, methodcaller
from typing import Any, cast

from lxml import etree

from shopcrawl.base.errors import InputError
from shopcrawl.base.locales import fold
from shopcrawl.base.memory import remembered
from shopcrawl.base.messages import message

# lxml silently drops whatever follows about 2,000 levels; real pages stay under 100.
MAX_DEPTH = 1000
TOO_DEEP = message("page.too_deep", "the page nests more than {most} elements deep", most=MAX_DEPTH)
BLOCKS = frozenset(
    """address article aside blockquote body br button caption center dd details dialog div dl dt fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main menu nav ol option p pre section select summary
    table tbody td tfoot th thead tr ul""".split()  # noqa: SIM905
)
_UNREAD = frozenset({"head", "script", "style", "noscript", "template", "svg", "iframe", "textarea", "datalist"})
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff\ue000-\uf8ff]")  # Private use: glyphs of icon fonts.
_is_hiding_style = remembered(re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE).search)
_NUMBER, _START = attrgetter("number"), attrgetter("start")


class PageError(InputError):
    """A page that cannot be read whole."""


class Node:
    """An element with its span in the visible text. An element without text has start == end."""

    __slots__ = (
        "_attributes", "_nodes", "after", "children", "depth", "element", "end", "index", "number", "parent", "start",
        "tag",
    )  # fmt: skip

    def __init__(self, element: etree._Element, tag: str, parent: Node | None, nodes: Sequence[Node] = ()) -> None:
        """`nodes` are the page's so far, in page order."""
        self.element = element
        self.tag = tag
        self.parent = parent
        self.children: list[Node] = []
        self.start = self.end = -1
        self.depth: int = parent.depth + 1 if parent else 0
        self.index: int = len(parent.children) if parent else 0
        self.number = self.after = len(nodes)
        """Its place among the page's nodes, and that of the first one after its descendants."""
        self._nodes = nodes
        self._attributes: dict[str, str] | None = None

    def __repr__(self) -> str:
        return f"<{self.tag} {self.start}:{self.end}>"

    @property
    def attributes(self) -> dict[str, str]:
        if self._attributes is None:
            self._attributes = dict(attributes_of(self.element))
        return self._attributes

    def get(self, attribute: str) -> str:
        known = self._attributes
        return (self.attributes if known is None else known).get(attribute, "")

    def lineage(self) -> Iterator[Node]:
        """This node, then its ancestors."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def subtree(self) -> Iterator[Node]:
        """This node, then its descendants in page order."""
        if not self.children:
            return iter((self,))
        return map(self._nodes.__getitem__, range(self.number, self.after))

    @property
    def is_empty(self) -> bool:
        return self.start == self.end

    @property
    def is_block(self) -> bool:
        return self.tag in BLOCKS

    @property
    def hides_itself(self) -> bool:
        """By an attribute or an inline style. Such text is kept: closed tabs often hold the specifications."""
        return "hidden" in self.attributes or _is_hiding_style(self.get("style")) is not None


class VisibleText:
    """What a reader sees: words parted by one space, blocks and table cells by one line break."""

    def __init__(self, root: etree._Element) -> None:
        walk = _Walk(root)
        self.text = "".join(walk.pieces)
        self.nodes, self._by_tag = walk.nodes, walk.by_tag
        self.run_starts, self.run_owners = walk.run_starts, walk.run_owners

    @cached_property
    def folded(self) -> str:
        """The text in lower case and without diacritics, at the same offsets."""
        return fold(self.text)

    def of(self, node: Node) -> str:
        """A node's text on one line."""
        return self.between(node.start, node.end)

    def between(self, start: int, end: int) -> str:
        return self.text[start:end].replace("\n", " ")

    def tagged(self, tag: str) -> list[Node]:
        return self._by_tag.get(tag, [])

    def inside(self, tag: str, box: Node, most: int | None = None) -> list[Node]:
        """Those with a tag among a box and its descendants, or among the first `most` of these."""
        nodes, end = self.tagged(tag), box.after if most is None else min(box.after, box.number + most)
        return nodes[bisect_left(nodes, box.number, key=_NUMBER) : bisect_left(nodes, end, key=_NUMBER)]

    def starting(self, tag: str, start: int, end: int) -> list[Node]:
        """Those with a tag that start in a span."""
        nodes = self.tagged(tag)
        return nodes[bisect_left(nodes, start, key=_START) : bisect_left(nodes, end, key=_START)]

    def node_of(self, element: etree._Element) -> Node | None:
        """The node of an element that a selector found; None inside scripts and the head."""
        return self._by_element.get(element)

    def holder(self, start: int, end: int) -> Node:
        """The innermost node that holds a whole span."""
        if not self.run_owners:
            return self.nodes[0]
        owner = self.run_owners[max(bisect_right(self.run_starts, start) - 1, 0)]
        while owner.end < end and owner.parent:
            owner = owner.parent
        return owner

    def line(self, offset: int) -> tuple[int, int]:
        """The span of the line around an offset."""
        number = bisect_right(self._line_starts, offset)
        return self._line_starts[number - 1], self._line_starts[min(number, len(self._line_starts) - 1)] - 1

    def lines(self) -> Iterator[tuple[int, int]]:
        return ((start, after - 1) for start, after in zip(self._line_starts, self._line_starts[1:], strict=False))

    def runs_within(self, start: int, end: int) -> list[int]:
        """Where the runs in a span start. A run is the text between two tags."""
        return self.run_starts[bisect_left(self.run_starts, start) : bisect_left(self.run_starts, end)]

    def starts_run(self, offset: int) -> bool:
        """Whether a tag stands right before this offset."""
        number = bisect_right(self.run_starts, offset)
        return number > 0 and self.run_starts[number - 1] == offset

    @cached_property
    def _line_starts(self) -> list[int]:
        return list(accumulate([len(line) + 1 for line in self.text.split("\n")], initial=0))

    @cached_property
    def _by_element(self) -> dict[etree._Element, Node]:
        return {node.element: node for node in self.nodes}


attributes_of = cast("Callable[[etree._Element], list[tuple[str, str]]]", methodcaller("items"))
"""The names and values. lxml's stubs say that they may be bytes."""


def squeeze(text: str) -> str:
    """Text as VisibleText holds it: composed, without invisible marks, with single spaces."""
    return " ".join(_clean(text).split())


def _clean(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


class _Walk:
    def __init__(self, root: etree._Element) -> None:
        self.pieces: list[str] = []
        self.nodes: list[Node] = []
        self.by_tag: dict[str, list[Node]] = defaultdict(list)
        self.run_starts: list[int] = []
        self.run_owners: list[Node] = []
        self.length = 0
        self._walk(etree.iterwalk(root, events=("start", "end", "comment", "pi")))

    def _walk(self, walker: etree.iterwalk[Any]) -> None:  # noqa: C901
        """A crawl spends more time in this loop than in any other, so it calls as little as it can."""
        nodes, by_tag, node = self.nodes, self.by_tag, cast(Any, None)
        gap = ""  # Written only once more text follows, so that spans carry no white space.
        for event, element in walker:
            if event == "start":
                parent, tag = node, element.tag
                node = Node(element, tag, parent, nodes)
                if node.depth > MAX_DEPTH:
                    raise PageError(TOO_DEEP)
                if parent:
                    parent.children.append(node)
                nodes.append(node)
                by_tag[tag].append(node)
                if tag in BLOCKS:
                    gap = "\n"
                elif tag in _UNREAD:
                    walker.skip_subtree()
                    continue
                elif tag == "sup" and not gap and self.pieces and self.pieces[-1][-1].isdigit():
                    gap = " "  # Raised cents and footnote marks are no further digits of the number.
                text = element.text
            else:
                if event == "end":
                    node.end, node.after = self.length, len(nodes)
                    if node.start < 0:
                        node.start = self.length
                    if node.tag in BLOCKS:
                        gap = "\n"
                    node = node.parent
                text = element.tail
            if text and node:
                gap = (gap or " ") if text.isspace() else self._write(text, node, gap)

    def _write(self, raw: str, owner: Node, gap: str) -> str:
        """Appends a text, after the space or line break that is pending. Returns the one that is pending next."""
        raw = raw if raw.isascii() else _clean(raw)
        text = " ".join(raw.split())
        if not gap and raw[:1].isspace():
            gap = " "
        if not text:
            return gap
        if gap and self.length:
            self.pieces.append(gap)
            self.length += 1
        node: Node | None = owner
        while node and node.start < 0:
            node.start = self.length
            node = node.parent
        self.run_starts.append(self.length)
        self.run_owners.append(owner)
        self.pieces.append(text)
        self.length += len(text)
        return " " if raw[-1].isspace() else ""
