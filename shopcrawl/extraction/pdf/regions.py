"""Cuts a page into its columns. The gap between a table's labels and values looks the same, and must stay."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from shopcrawl.extraction.pdf.phrases import is_item, lines_of
from shopcrawl.extraction.pdf.rulings import Rulings
from shopcrawl.extraction.pdf.shapes import Line, Stroke, Text

_FAR = 1e6
_MOST_PLACES, _MOST_CUTS = 120, 8
_FEWEST_LINES = 3
_PROSE_WORDS = 7
_TALLEST_ROW, _TALLEST_GROUP = 9, 35
"""In font sizes: a table's row with wrapped cells, and the rows beside one merged cell."""
_LABEL = re.compile(r"\W{0,2}[^\W\d_][^\d]{2}|[^\W\d_]+ [^\W\d_]{3}")


class _Gutter(NamedTuple):
    """An upright strip that no text or level line crosses."""

    x: float
    top: float
    bottom: float
    left: list[Text]
    right: list[Text]
    lids: tuple[Stroke | None, Stroke | None]
    """The lines that end it above and below, where lines do."""


def regions_of(texts: list[Text], rulings: Rulings, cuts: int = 0) -> Iterator[list[Text]]:
    """In reading order."""
    gutters = sorted(_gutters(texts, rulings), key=lambda each: -len(each.left) - len(each.right))
    gutter = next((each for each in gutters if _parts_columns(each, rulings)), None) if cuts < _MOST_CUTS else None
    if gutter is None:
        yield texts
        return
    above, below = [each for each in texts if each.y < gutter.top], [each for each in texts if each.y >= gutter.bottom]
    for part in filter(None, (above, gutter.left, gutter.right, below)):
        yield from regions_of(part, rulings, cuts + 1)


def _gutters(texts: list[Text], rulings: Rulings) -> Iterator[_Gutter]:
    if len(texts) <= _FEWEST_LINES:
        return
    texts = sorted(texts, key=lambda each: each.y)
    heights = [each.y for each in texts]
    strokes = rulings.between(texts[0].top - 20, texts[-1].bottom + 20)
    starts = Counter([*(int(each.left) for each in texts), *(int(each.start) for each in strokes)])
    for x in sorted(start - 2 for start, _ in starts.most_common(_MOST_PLACES)):
        ends: list[tuple[float, float, Stroke | None]] = [(-_FAR, -_FAR, None), (_FAR, _FAR, None)]
        ends += [(each.top, each.bottom, None) for each in texts if each.left < x and each.right > x - 3]
        ends += [(each.at, each.at, each) for each in strokes if each.start < x < each.end]
        top, lid = -_FAR, None
        for start, end, stroke in sorted(ends, key=lambda each: each[0]):
            inside = texts[bisect_left(heights, top) : bisect_left(heights, start)]
            left, right = [each for each in inside if each.left < x], [each for each in inside if each.left >= x]
            if left and right and len(inside) > _FEWEST_LINES:
                yield _Gutter(x, top, start, left, right, (lid, stroke))
            if end >= top:
                top, lid = end, stroke


def _parts_columns(gutter: _Gutter, rulings: Rulings) -> bool:
    left, right = lines_of(gutter.left), lines_of(gutter.right)
    fewer, more = sorted((left, right), key=len)
    if len(more) < _FEWEST_LINES or _is_in_table(gutter, rulings, len(left)):
        return False
    aligned = _aligned_share(fewer, more)
    if len(more) > _FEWEST_LINES + 1 and aligned < 0.5 and not _are_centred(left, right):
        return True
    if aligned < 0.85 and any(_is_ruled_table(side, gutter, rulings) for side in (left, right)):
        return True
    if len(fewer) < 2:
        return False
    if _is_stacked(left) and _is_stacked(right):
        return True
    if _is_prose(right):
        return _is_prose(left) or (_has_pairs(left) and _has_numbers(left) and _is_list(right))
    return _has_pairs(right) and (_is_prose(left) or (_has_pairs(left) and _has_numbers(left)))


def _is_in_table(gutter: _Gutter, rulings: Rulings, lines_on_left: int) -> bool:
    above, below = gutter.lids
    if above is None or below is None:
        return False
    height = (below.at - above.at) / median(each.size for each in gutter.right)
    if height < _TALLEST_ROW or lines_on_left < _FEWEST_LINES:
        return True
    reach = max(each.right for each in gutter.left), min(each.left for each in gutter.right)
    walls = (each for each in rulings.upright if reach[0] <= each.at <= reach[1])
    return height < _TALLEST_GROUP and any(each.start < above.at + 3 and each.end > below.at - 3 for each in walls)


def _aligned_share(lines: list[Line], others: list[Line]) -> float:
    def is_level(one: Text, other: Text) -> bool:
        return abs(one.base - other.base) < 0.2 * one.size and abs(one.size - other.size) < 0.25 * one.size

    return sum(any(is_level(line[0], other[0]) for other in others) for line in lines) / len(lines)


def _are_centred(labels: list[Line], values: list[Line]) -> bool:
    """Whether most labels stand level with a value, or midway between its two lines."""
    bases = [line[0].base for line in values]
    places = [*bases, *((one + other) / 2 for one, other in pairwise(bases))]
    centred = sum(any(abs(line[0].base - place) < 0.08 * line[0].size for place in places) for line in labels)
    return len(labels) >= _FEWEST_LINES and centred >= 0.8 * len(labels)


def _is_ruled_table(lines: list[Line], gutter: _Gutter, rulings: Rulings) -> bool:
    wide = [line for line in lines if len(line) > 1]
    if len(wide) < _FEWEST_LINES:
        return False
    left, right = median(line[0].x for line in wide), median(line[-1].x for line in wide)
    strokes = rulings.between(gutter.top + 1, gutter.bottom - 1)
    return sum(each.start < left and right < each.end for each in strokes) >= _FEWEST_LINES


def _is_stacked(lines: list[Line]) -> bool:
    """Whether bold labels stand above their values."""
    labels = [above for above, below in pairwise(lines) if above[0].bold and not below[0].bold]
    return len(labels) >= max(2, 0.3 * len(lines)) and all(_LABEL.match(line[0].text) for line in labels)


def _is_list(lines: list[Line]) -> bool:
    return 3 * sum(is_item(line[0]) or ": " in line[0].text for line in lines) >= len(lines)


def _is_prose(lines: list[Line]) -> bool:
    return _is_list(lines) or 2 * sum(line[0].text.count(" ") + 1 >= _PROSE_WORDS for line in lines) > len(lines)


def _has_pairs(lines: list[Line]) -> bool:
    """Whether the lines are labels with values. A further column of values repeats itself or its neighbour."""
    wide = [line for line in lines if len(line) > 1]
    labels = {line[0].text for line in wide if _LABEL.match(line[0].text) and line[0].text[:4] != line[1].text[:4]}
    return len(wide) >= max(2, 0.4 * len(lines)) and len(labels) >= 0.75 * len(wide)


def _has_numbers(lines: list[Line]) -> bool:
    values = [line[-1].text for line in lines if len(line) > 1]
    has_colons = 2 * sum(line[0].text.endswith(":") for line in lines) > len(values)
    return has_colons or 3 * sum(bool(re.search(r"(?<![^\W\d_])\d", value)) for value in values) >= len(values)
