"""What tells a block of specifications from a list of tabs, promises, addresses or another product's values."""

import re
from collections.abc import Callable, Sequence
from itertools import islice
from math import log1p

from shopcrawl.base.locales import fold
from shopcrawl.base.memory import remembered
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.marks import leads_away
from shopcrawl.extraction.products.specs.row import Pair
from shopcrawl.extraction.products.specs.words import listed
from shopcrawl.extraction.vocabulary.meanings import senses_of
from shopcrawl.extraction.vocabulary.phrases import words_of

_MEASURE = re.compile(r"\d ?(?:[kmc]?[gmlwv]|[kmg]?hz|[mgt]b|mah|db|°c|oz|lbs?|ft|\"|''|%)(?!\w)|\d ?[x×] ?\d")
_QUANTITY = re.compile(r"\d ?[^\W\d_]{1,3}(?![^\W\d_])")
"""A number with what may be a unit in any language."""
_SIZE = re.compile(r"\d?x{0,3}[sml]|(?:eu|uk|us) ?\d\d?")
_DIGIT = re.compile(r"\d")
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6", "summary", "button"})
_CONTROLS = frozenset({"input", "select", "button"})
_OPENING = 60
_MOST_PAIRS = 24
_MOST_NODES = 120


def is_telling(label: str, value: str) -> bool:
    """Whether a pair has a label that many products have, or a measure."""
    return _is_common(label) or is_code(label) or _is_measure(value)


@remembered
def is_code(label: str) -> bool:
    return bool(listed("code_labels").search(fold(label)))


def text_features(pairs: Sequence[Pair]) -> dict[str, float]:
    """Of the labels and values alone. Most are the share of the pairs that are so."""
    some = pairs[:_MOST_PAIRS]

    def share(test: Callable[[Pair], object]) -> float:
        return len(list(filter(test, some))) / len(some)

    def typical(size: Callable[[Pair], int]) -> float:
        return log1p(sorted(map(size, some))[len(some) // 2])

    telling = share(lambda pair: is_telling(pair.label, pair.value))
    return {
        "pairs": log1p(len(some)),
        "telling": telling,
        "telling_pairs": log1p(telling * len(some)),
        "common_labels": share(lambda pair: _is_common(pair.label)),
        "code_labels": share(lambda pair: is_code(pair.label)),
        "measures": share(lambda pair: _is_measure(pair.value)),
        "quantities": share(lambda pair: _QUANTITY.search(pair.value, 0, _OPENING)),
        "numbers": share(lambda pair: pair.value[0].isdigit()),
        "short_values": share(lambda pair: pair.value.count(" ") < 4),
        "sentences": share(lambda pair: pair.value.count(" ") >= 8 and pair.value[-1] in ".!"),
        "value_lines": share(lambda pair: "\n" in pair.value),
        "value_words": typical(lambda pair: pair.value.count(" ")),
        "label_words": typical(lambda pair: pair.label.count(" ")),
        "label_digits": share(lambda pair: _DIGIT.search(pair.label)),
        "label_sentences": share(lambda pair: pair.label[-1] in "?!"),
        "size_labels": share(lambda pair: _is_size(pair.label)),
        "heading_labels": share(lambda pair: _is_heading(pair.label)),
        "repeated_labels": 1 - len({pair.label for pair in some}) / len(some),
        "repeated_values": 1 - len({pair.value for pair in some}) / len(some),
    }


def build_features(page: Page, pairs: Sequence[Pair]) -> dict[str, float]:
    """Of the elements that hold the pairs, and of their place on the page."""
    first, box, headline = pairs[0], pairs[0].block, page.headline
    nodes = list(islice(box.subtree(), _MOST_NODES))
    tags = [node.tag for node in nodes]
    links = filter(leads_away, page.visible.inside("a", box, _MOST_NODES))
    length = max(min(box.end, nodes[-1].end) - box.start, 1)
    name_end = headline.end if headline else 0
    return {
        "above_name": first.start < name_end,
        "fills_box": min(sum(pair.end - pair.start for pair in pairs) / max(box.end - box.start, 1), 1),
        "linked": min(sum(node.end - node.start for node in links) / length, 1),
        "in_link": any(map(leads_away, _near(box))),
        "controls": min(sum(map(tags.count, _CONTROLS)) / len(pairs), 1),
        "pictures": min(tags.count("img") / len(pairs), 1),
        "label_is_heading": first.cell.tag in _HEADINGS or any(each.tag in _HEADINGS for each in first.cell.children),
        "in_list": any(each.tag == "li" for each in _near(first.cell)),
    }


def _near(node: Node) -> list[Node]:
    return list(islice(node.lineage(), 3))


@remembered
def _is_common(label: str) -> bool:
    return bool(listed("common_labels").search(fold(label)) or senses_of(words_of(label)))


@remembered
def _is_size(label: str) -> bool:
    return bool(_SIZE.fullmatch(fold(label)))


@remembered
def _is_heading(label: str) -> bool:
    return bool(listed("headings").search(fold(label)))


@remembered
def _is_measure(value: str) -> bool:
    return bool(_MEASURE.search(fold(value[:_OPENING])))
