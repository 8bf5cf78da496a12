"""Which of a page's pairs are the product's specifications. A trained model judges each block of them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator

from shopcrawl.base.locales import fold
from shopcrawl.extraction.findings import ANSWERED
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.products.specs.block import Block
from shopcrawl.extraction.products.specs.features import is_code
from shopcrawl.extraction.products.specs.grids import definition_pairs, grid_pairs
from shopcrawl.extraction.products.specs.lines import line_pairs
from shopcrawl.extraction.products.specs.row import Layout, Pair, Row
from shopcrawl.extraction.products.specs.setting import Setting
from shopcrawl.extraction.products.specs.tables import table_pairs
from shopcrawl.extraction.trained import trained

_MANY = 8


def find_rows(page: Page) -> list[Row]:
    """The specification rows in page order, each once. Get them with `page.once(find_rows)`."""
    return judged_rows(page, _in_datasheet if page.is_pdf else _by_model)


def judged_rows(page: Page, judge: Callable[[Block], float]) -> list[Row]:
    """`judge` gives the probability that a block holds the product's specifications."""
    taken = bytearray(len(page.visible.text))
    blocks: list[Block] = []
    # From the surest layout down: a line in a table's cell is part of that cell's value.
    for finder in (table_pairs, definition_pairs, grid_pairs, line_pairs):
        free = [pair for pair in finder(page) if taken.find(1, pair.start, pair.end) < 0]
        candidates = list(_candidates(page, free))
        for block in candidates:
            block.probability = judge(block)
        for block in (each for each in candidates if each.probability >= ANSWERED):
            block.own = _claimed(block.own, taken)
            blocks += [block] if block.own else []
    placed = sorted(
        ((pair, block) for block in _without_digests(blocks) for pair in block.own), key=lambda each: each[0].start
    )
    return list(dict.fromkeys(block.row(pair) for pair, block in placed))


def _by_model(block: Block) -> float:
    return trained("specifications").probability(block.features())


def _in_datasheet(block: Block) -> float:
    """All of a datasheet is specifications, but for its praise, its questions and its lists of extras."""
    features = block.features()
    is_prose = features["label_sentences"] > 0.5 or (block.layout is not Layout.TABLE and features["sentences"] > 0.5)
    return not (is_prose or features["size_labels"] > 0.5 or block.setting is Setting.FOREIGN)


def _candidates(page: Page, pairs: Iterable[Pair]) -> Iterator[Block]:
    """The pairs grouped by their boxes, innermost first, without those that need no judging."""
    grouped: dict[Node, list[Pair]] = defaultdict(list)
    for pair in pairs:
        grouped[pair.block].append(pair)
    blocks = [Block(page, grouped[box]) for box in sorted(grouped, key=lambda box: -box.depth)]
    alike: dict[Hashable, list[Block]] = defaultdict(list)
    openings = Counter(opening for opening, _ in {(each.opening, _values(each)) for each in blocks})
    for block in blocks:
        block.rivals = openings[block.opening] - 1
        alike[block.template].append(block)
        block.twins = alike[block.template]
    long = (block for block in blocks if block.layout is not Layout.LINE and len(block.pairs) > 1)
    vouched = {block.template for block in long if block.stands_alone}
    return (each for each in blocks if (each.stands_alone or each.template in vouched) and each.is_about_product())


def _values(block: Block) -> tuple[str, ...]:
    return tuple(pair.value for pair in block.pairs)


def _claimed(pairs: list[Pair], taken: bytearray) -> list[Pair]:
    """The pairs whose text no other row has taken, which it marks in `taken`. Of two that overlap, the shorter."""
    spans = set()
    for start, end in sorted({(pair.start, pair.end) for pair in pairs}, key=lambda span: (span[1] - span[0], span)):
        if taken.find(1, start, end) < 0:
            taken[start:end] = b"\1" * (end - start)
            spans.add((start, end))
    return [pair for pair in pairs if (pair.start, pair.end) in spans]


def _without_digests(blocks: list[Block]) -> list[Block]:
    """Drops a teaser that repeats the full specification, and a block of mere codes beside it."""
    kept: list[Block] = []
    values: set[str] = set()
    for block in sorted(blocks, key=lambda block: (block.layout is Layout.LINE, -len(block.own))):
        repeated = sum(fold(pair.value) in values for pair in block.own)
        codes = sum(is_code(pair.label) for pair in block.own)
        is_teaser = block.layout is Layout.LINE and 3 * repeated >= len(block.own)
        only_names_it = len(values) > len(block.own) == codes or (
            len(values) >= _MANY and codes >= len(block.own) - 1 > 1
        )
        if block.setting is Setting.SPECIFICATIONS or not (is_teaser or only_names_it):
            kept.append(block)
            values.update(fold(pair.value) for pair in block.own)
    return kept
