"""Rows that a site's template prints on every page, and the true values among them."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import TRUSTED
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.labels.matching import known_as, match_rows
from shopcrawl.extraction.products.labels.senses import row_senses
from shopcrawl.extraction.products.specs import Row, find_rows
from shopcrawl.extraction.profile.signs import short_digest

_WORDS_OF_SENTENCE = 8
_MOST_BLOCKS = 30


def blocks_of(page: Page) -> dict[str, list[Row]]:
    """By digest, what may be repeated: a whole block, or a sentence. A short row among others that vary is a value."""
    blocks = defaultdict[int, list[Row]](list)
    for row in (rows := page.once(find_rows)):
        blocks[row.block].append(row)
    units = [*blocks.values(), *([row] for row in rows if _is_sentence(row))][:_MOST_BLOCKS]
    return {short_digest(repr([(row.label, row.value) for row in unit])): unit for unit in units}


def furniture_rows(page: Page, repeated: Collection[str], parameters: Mapping[str, Parameter]) -> set[Row]:
    """The rows of the repeated blocks, but for those that all of a shop's products may truly share."""
    rows = {row for key in repeated for row in page.once(blocks_of).get(key, ())}
    own_labels = {row.label for row in page.once(find_rows) if row not in rows}
    return {row for row in rows if row.label in own_labels or not _may_be_true(page, row, parameters, own_labels)}


def _may_be_true(page: Page, row: Row, parameters: Mapping[str, Parameter], own_labels: Collection[str]) -> bool:
    if _is_sentence(row):
        return any(found[0].relevance >= TRUSTED for found in match_rows(page, parameters, [row]).values())
    is_only_specification = not own_labels and not row.doubt
    return is_only_specification or bool(known_as(row, parameters) or row_senses(row.label, row.section)[0])


def _is_sentence(row: Row) -> bool:
    return row.value.endswith((".", "!")) and row.value.count(" ") + 1 >= _WORDS_OF_SENTENCE
