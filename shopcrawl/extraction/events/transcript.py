"""A page's visible text cut into the lines that a reader sees."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property

from shopcrawl.base.locales import fold
from shopcrawl.extraction.events.model import Span
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.furniture import Furniture, Piece

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_STYLING = frozenset({"b", "strong", "i", "em", "u", "font", "sup", "sub", "mark", "abbr", "span"})
_FURNITURE = (Piece.NAVIGATION, Piece.FRAME, Piece.COMMENTS, Piece.NOT_PROSE)
_SENTENCE_END = re.compile(r"(?:(?<=[^\W\d_]{4})|(?<=\d{4})|(?<=[)“”\"])|(?<=Kč)|(?<=Uhr))[.!?]+ (?=[^\W\d_]|[„\"])")
_LONGEST_SENTENCE = 400


class Transcript:
    """Style sheets set a row's spans apart, so a line also ends between two elements that no text joins.

    Offsets are the transcript's own; `span` and `holder` translate to and from the page's nodes.
    """

    def __init__(self, page: Page) -> None:
        self.page, self.visible = page, page.visible
        self._added: list[int] = []
        """The page's offsets before which the transcript has one more character."""
        self._furniture = Furniture(page.visible, page.headline, _FURNITURE)
        self.text = "".join(self._pieces())
        self.folded = fold(self.text)
        self._added_here = [offset + number for number, offset in enumerate(self._added)]

    def span(self, node: Node) -> Span:
        start = node.start + bisect_right(self._added, node.start)
        return Span(start, max(start, node.end + bisect_left(self._added, node.end)))

    def holder(self, span: tuple[int, int]) -> Node:
        return self.visible.holder(*map(self.on_page, span))

    def on_page(self, offset: int) -> int:
        return offset - bisect_left(self._added_here, offset)

    def of(self, span: tuple[int, int]) -> str:
        return self.text[span[0] : span[1]].replace("\n", " ").strip()

    def line(self, offset: int) -> Span:
        number = min(bisect_right(self._starts, offset), len(self._starts) - 1)
        return Span(self._starts[number - 1], self._starts[number] - 1)

    def lines(self, span: tuple[int, int]) -> Iterator[Span]:
        """The lines that overlap the span, each cut to it."""
        position, end = span
        while position < min(end, len(self.text)):
            stop = min(self.line(position).end, end)
            if stop > position:
                yield Span(position, stop)
            position = stop + 1

    def sentence(self, span: tuple[int, int]) -> Span:
        start = max(self.line(span[0]).start, span[0] - _LONGEST_SENTENCE)
        end = min(self.line(span[1]).end, span[1] + _LONGEST_SENTENCE)
        stops = [stop for stop in _SENTENCE_END.finditer(self.text, start, end) if not self.text[stop.end()].islower()]
        start = max((stop.end() for stop in stops if stop.end() <= span[0]), default=start)
        return Span(start, min((stop.end() - 1 for stop in stops if stop.start() >= span[1]), default=end))

    def says(self, pattern: re.Pattern[str], span: tuple[int, int]) -> re.Match[str] | None:
        return pattern.search(self.folded, max(span[0], 0), span[1])

    def is_furniture(self, node: Node) -> bool:
        """In a menu, the page's footer, comments, or struck-out text."""
        return self._furniture.holds(node)

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text)), len(self.text) + 1]

    def _pieces(self) -> Iterator[str]:
        text, starts, owners = self.visible.text, self.visible.run_starts, self.visible.run_owners
        ends = [*starts[1:], len(text)]
        worded = {owner for owner, start, end in zip(owners, starts, ends, strict=False) if end - start > 3}
        done = 0
        for before, owner, start in zip(owners, owners[1:], starts[1:], strict=False):
            gap = text[start - 1]
            if gap == "\n" or before is owner:
                continue
            if _stand_apart(before, owner, start, worded):
                mark = "\n"
            elif gap != " " and _are_glued(gap, text[start]):
                mark = " "
            else:
                continue
            yield text[done : start - (gap == " ")] + mark
            done = start
            if gap != " ":
                self._added.append(start)
        yield text[done:]


def _stand_apart(left: Node, right: Node, offset: int, worded: set[Node]) -> bool:
    if left.end > offset or right.start < offset:
        return False
    while left.parent and left.parent.end <= offset:
        left = left.parent
    while right.parent and right.parent.start >= offset:
        right = right.parent
    styling = all(node.tag in _STYLING and not node.get("class") for node in (left, right))
    return left.parent not in worded and not (styling and (left.tag != "span" or bool(left.get("style"))))


def _are_glued(last: str, first: str) -> bool:
    return (last.isalpha() and first.isdigit()) or ((last.isdigit() or last.islower()) and first.isupper())
