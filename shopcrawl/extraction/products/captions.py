"""The words around an amount that are about it, and not about the amount beside it."""

import re
from bisect import bisect_left

from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.products.amounts import printed_amounts
from shopcrawl.extraction.products.phrases import pattern
from shopcrawl.extraction.products.subject import Subject
from shopcrawl.extraction.values import Price

LETTERS = re.compile(r"[^\W\d_]{2}")
_LONGEST_LABEL = 60
_LONGEST_BOX = 110


class Captions:
    def __init__(self, page: Page) -> None:
        self._visible, self._subject, self._prices = page.visible, page.once(Subject), page.once(printed_amounts)
        self._starts = [price.start for price in self._prices]

    def boxes(self, node: Node) -> list[Node]:
        """The small elements, from a node up, that hold its amount and no other."""
        return [each for each in node.lineage() if self._holds_one(each)]

    def around(self, number: int, boxes: list[Node]) -> tuple[str, str]:
        """The folded words before and after an amount. `number` is its index in `printed_amounts`."""
        before, after = self._on_lines(number, boxes[-1] if boxes else None)
        cell = next((each for each in boxes if each.tag == "td"), None)
        return (self._column_head(cell) if cell else "") or before, after

    def _column_head(self, cell: Node) -> str:
        """The head of the cell's column if it says what the amount is, as "Cena bez DPH" does; else empty."""
        table = next((each for each in cell.lineage() if each.tag == "table" and each.children), None)
        top = next((each for each in table.subtree() if each.tag == "tr"), None) if table else None
        if not top or not cell.parent or top.end > cell.start or len(top.children) != len(cell.parent.children):
            return ""
        head = top.children[cell.index]
        is_head = len(top.children) > 1 and bisect_left(self._starts, top.start) == bisect_left(self._starts, top.end)
        text = self._visible.folded[head.start : min(head.end, head.start + _LONGEST_LABEL)]
        return text if is_head and pattern("<<net_before|gross|old_before|conditional_before>>").search(text) else ""

    def _holds_one(self, node: Node) -> bool:
        if node.end - node.start > _LONGEST_BOX or self._subject.holds_name(node):
            return False
        inside = self._prices[bisect_left(self._starts, node.start) : bisect_left(self._starts, node.end)]
        return len(inside) == 1

    def _on_lines(self, number: int, box: Node | None) -> tuple[str, str]:
        price, text = self._prices[number], self._visible.folded
        previous = self._prices[number - 1].end if number else 0
        following = self._prices[number + 1].start if number + 1 < len(self._prices) else len(text)
        start, end = self._visible.line(price.start)[0], self._visible.line(price.end)[1]
        if box and (box.start < price.start or box.end > price.end) and LETTERS.search(self._beside(price, box)):
            start, end = max(start, box.start), min(end, box.end)
        if start == price.start and start and self._labels(start - 1, previous, box):
            start = self._visible.line(start - 1)[0]
        if end == price.end and box and box.end > end and box.end - end < 25:
            end = box.end
        elif end == price.end and end < len(text) and self._is_footnote(end + 1, following):
            end = self._visible.line(end + 1)[1]
        before = text[max(start, previous, price.start - _LONGEST_LABEL) : price.start]
        after = text[price.end : min(end, following, price.end + _LONGEST_LABEL)]
        # Words between two amounts on a line lead to the second, unless that has its own words after it.
        if following < end and self._leads(after):
            after = ""
        if previous > start and not self._leads(before):
            before = pattern(r"\A[ (*]*/? ?(?:<<net_after|conditional_after|instalment_after>>|/.{,8})").sub("", before)
        return before.replace("\n", " "), after.replace("\n", " ")

    def _is_footnote(self, offset: int, following: int) -> bool:
        """Whether the line under an amount says only "without VAT", with no amount under it that it could label."""
        start, end = self._visible.line(offset)
        alone = following > end + 1 or following == len(self._visible.text)
        return alone and bool(pattern(r"[(*]*<<net_after>>[.)]*").fullmatch(self._visible.folded[start:end]))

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
