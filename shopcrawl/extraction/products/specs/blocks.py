"""Which of a page's pairs are the product's specifications. Pairs that share a box stand or fall together."""

import re
from collections.abc import Hashable, Iterable
from functools import cached_property, lru_cache

from shopcrawl.base.locales import fold
from shopcrawl.base.messages import message
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.outline import Outline
from shopcrawl.extraction.pdf.envelope import UNSURE_ATTRIBUTE
from shopcrawl.extraction.products.specs.grids import definition_pairs, grid_pairs
from shopcrawl.extraction.products.specs.lines import line_pairs
from shopcrawl.extraction.products.specs.row import Layout, Pair, Row
from shopcrawl.extraction.products.specs.setting import Setting, lead_of, setting_of
from shopcrawl.extraction.products.specs.tables import table_pairs
from shopcrawl.extraction.products.specs.words import listed
from shopcrawl.extraction.values import find_prices

_UNALIGNED = message("pdf.unaligned", "The text does not line up with the columns of its table.")
_MEASURE = re.compile(r"\d ?(?:[kmc]?[gmlwv]|[kmg]?hz|[mgt]b|mah|db|°c|\")(?!\w)|\d ?[x×] ?\d")
_CONTACT = re.compile(r"\w@\w+\.|\+\d{2,3}[ \d]{9}")
_SIZE = re.compile(r"\d?x{0,3}[sml]|(?:eu|uk|us) ?\d\d?")
_DIGIT = re.compile(r"\d")
_LONGEST_PRICE = 60
_SENTENCE_WORDS = 12
_MANY = 8


def find_rows(page: Page) -> list[Row]:
    """The specification rows in page order, each once. Get them with `page.once(find_rows)`."""
    taken = bytearray(len(page.visible.text))
    blocks: list[_Block] = []
    # From the surest layout down: a line in a table's cell is part of that cell's value.
    for finder in (table_pairs, definition_pairs, grid_pairs, line_pairs):
        free = [pair for pair in finder(page) if taken.find(1, pair.start, pair.end) < 0]
        for block in _chosen(page, free):
            block.own = _claimed(block.own, taken)
            blocks += [block] if block.own else []
    placed = sorted(
        ((pair, block) for block in _without_digests(blocks) for pair in block.own), key=lambda each: each[0].start
    )
    return list(dict.fromkeys(block.row(pair) for pair, block in placed))


class _Block:
    def __init__(self, page: Page, pairs: list[Pair]) -> None:
        self._page, self._pairs = page, pairs
        self.layout = pairs[len(pairs) // 2].layout
        self.is_long = len(pairs) > 1

    @cached_property
    def own(self) -> list[Pair]:
        return [pair for pair in self._pairs if pair.value and not _is_foreign(self._page, pair)]

    @cached_property
    def setting(self) -> Setting:
        return setting_of(self._page, self._pairs[0])

    @cached_property
    def template(self) -> Hashable:
        """How the block is built. The sections of one specification are built alike, so a sure one vouches for all."""
        cell, box = self._pairs[0].cell, self._pairs[0].block
        names = cell.get("class"), cell.parent.get("class") if cell.parent else "", box.get("class")
        return cell.tag, box.tag, names if any(names) else box.parent, self.layout

    def row(self, pair: Pair) -> Row:
        headings = [each.text for each in self._page.once(Outline).above(pair.start) if each.level > 1]
        sections = tuple(dict.fromkeys(filter(None, (pair.group, self._lead, *headings))))
        cells = pair.cell.parent.children if self._page.is_pdf and pair.cell.parent else ()
        is_unsure = any(cell.element.get(UNSURE_ATTRIBUTE) is not None for cell in cells)
        return Row(pair.label, pair.value, sections, pair.start, _UNALIGNED if is_unsure else None)

    @cached_property
    def _lead(self) -> str:
        return lead_of(self._page, self._pairs[0])

    def is_possible(self) -> bool:
        return bool(self.own) and not (self._is_prose() or self._is_size_chart() or self.setting is Setting.FOREIGN)

    def convinces(self) -> bool:
        loose = self.layout in (Layout.BARE, Layout.LINE)
        if len(self._pairs) < 1 + loose or not self.own:
            return False
        count, telling = len(self.own), sum(is_telling(pair.label, pair.value) for pair in self.own)
        if (loose and not telling) or not self.is_possible():
            return False
        if self.setting is Setting.SPECIFICATIONS:
            return self.layout is not Layout.BARE or 5 * telling >= count
        if 2 * count <= len(self._pairs) or (count < 2 and self.layout is not Layout.TABLE):
            return False
        if loose:
            return count >= 3 and (2 * telling >= count or (count >= _MANY and 4 * telling >= count))
        return telling > 0 and (self.layout is Layout.TABLE or count >= _MANY or 3 * telling >= count)

    def _is_prose(self) -> bool:
        """Whether most pairs are a feature and a sentence of praise, or a question and its answer."""
        loose = self.layout is not Layout.TABLE
        wordy = (pair.label.endswith("?") or (loose and _is_sentence(pair.value)) for pair in self.own)
        return 2 * sum(wordy) > len(self.own)

    def _is_size_chart(self) -> bool:
        return 2 * sum(bool(_SIZE.fullmatch(fold(pair.label))) for pair in self.own) > len(self.own)


def _chosen(page: Page, pairs: Iterable[Pair]) -> list[_Block]:
    """The pairs grouped by their boxes, innermost first, without the groups that are no specifications."""
    grouped: dict[Node, list[Pair]] = {}
    for pair in pairs:
        grouped.setdefault(pair.block, []).append(pair)
    blocks = [_Block(page, grouped[box]) for box in sorted(grouped, key=lambda box: -box.depth)]
    sure = {block for block in blocks if block.convinces()}
    templates = {block.template for block in sure if block.layout is not Layout.LINE and block.is_long}
    return [
        block
        for block in blocks
        if block in sure or (templates and block.template in templates and block.is_possible())
    ]


def _claimed(pairs: list[Pair], taken: bytearray) -> list[Pair]:
    """The pairs whose text no other row has taken, which it marks in `taken`. Of two that overlap, the shorter."""
    spans = set()
    for start, end in sorted({(pair.start, pair.end) for pair in pairs}, key=lambda span: (span[1] - span[0], span)):
        if taken.find(1, start, end) < 0:
            taken[start:end] = b"\1" * (end - start)
            spans.add((start, end))
    return [pair for pair in pairs if (pair.start, pair.end) in spans]


def _without_digests(blocks: list[_Block]) -> list[_Block]:
    """Drops a teaser that repeats the full specification, and a block of mere codes beside it."""
    kept: list[_Block] = []
    values: set[str] = set()
    for block in sorted(blocks, key=lambda block: (block.layout is Layout.LINE, -len(block.own))):
        repeated = sum(fold(pair.value) in values for pair in block.own)
        codes = sum(bool(listed("code_labels").search(fold(pair.label))) for pair in block.own)
        is_teaser = block.layout is Layout.LINE and 3 * repeated >= len(block.own)
        only_names_it = len(values) > len(block.own) == codes or (
            len(values) >= _MANY and codes >= len(block.own) - 1 > 1
        )
        if block.setting is Setting.SPECIFICATIONS or not (is_teaser or only_names_it):
            kept.append(block)
            values.update(fold(pair.value) for pair in block.own)
    return kept


def _is_sentence(text: str) -> bool:
    return text.count(" ") >= _SENTENCE_WORDS and text[-1] in ".!"


def is_telling(label: str, value: str) -> bool:
    """Whether a pair has a label that many products have, or a measure."""
    return _is_known_label(label) or bool(_MEASURE.search(fold(value[:_LONGEST_PRICE])))


@lru_cache(maxsize=4096)
def _is_known_label(label: str) -> bool:
    return bool(listed("common_labels").search(fold(label)) or listed("code_labels").search(fold(label)))


@lru_cache(maxsize=4096)
def _is_shops_label(label: str) -> bool:
    return bool(listed("sale_words").search(fold(label)) or listed("shop_labels").fullmatch(fold(label)))


def _is_foreign(page: Page, pair: Pair) -> bool:
    if _is_shops_label(pair.label) or _CONTACT.search(pair.value):
        return True
    if len(pair.value) > _LONGEST_PRICE:
        return False
    if listed("sale_values").match(fold(pair.value)):
        return True
    return bool(_DIGIT.search(pair.value)) and any(price.currency for price in find_prices(pair.value, page.language))
