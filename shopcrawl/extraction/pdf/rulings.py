"""A page's lines, joined from their pieces, and which of them stand around a text."""

from bisect import bisect_left
from collections.abc import Iterable

from shopcrawl.extraction.pdf.shapes import Stroke, Text

_SAME_PLACE = 1.6
_SHORTEST_LEVEL, _SHORTEST_UPRIGHT = 12, 5


class Rulings:
    def __init__(self, level: list[Stroke], upright: list[Stroke]) -> None:
        self.level = [each for each in _joined(level, 4) if each.end - each.start >= _SHORTEST_LEVEL]
        self.upright = [each for each in _joined(upright, 1.5) if each.end - each.start >= _SHORTEST_UPRIGHT]

    def drop_underlines(self, texts: list[Text]) -> None:
        underlines = {
            id(stroke)
            for text in texts
            for stroke in self.between(text.y, text.base + 0.3 * text.size)
            if text.left - 1.5 < stroke.start and stroke.end < text.right + 0.4 * text.size
        }
        self.level = [stroke for stroke in self.level if id(stroke) not in underlines]

    def between(self, top: float, bottom: float) -> list[Stroke]:
        return _within(self.level, top, bottom)

    def parts(self, left: float, right: float, y: float) -> bool:
        """Whether an upright line passes between two places at one height."""
        return any(each.start <= y <= each.end for each in _within(self.upright, left, right))

    def sides(self, text: Text) -> tuple[float | None, float | None]:
        """The nearest upright lines to its left and right."""
        return _around(self.upright, text.x, text.y)

    def floors(self, text: Text) -> tuple[float | None, float | None]:
        """The nearest level lines above and below it."""
        return _around(self.level, text.y, text.x)


def _within(strokes: list[Stroke], low: float, high: float) -> list[Stroke]:
    return strokes[bisect_left(strokes, low, key=_place) : bisect_left(strokes, high, key=_place)]


def _place(stroke: Stroke) -> float:
    return stroke.at


def _around(strokes: list[Stroke], at: float, across: float) -> tuple[float | None, float | None]:
    def first(numbers: Iterable[int]) -> float | None:
        return next((strokes[n].at for n in numbers if strokes[n].start <= across <= strokes[n].end), None)

    middle = bisect_left(strokes, at, key=_place)
    return first(range(middle - 1, -1, -1)), first(range(middle, len(strokes)))


def _joined(strokes: list[Stroke], gap: float) -> list[Stroke]:
    """Tables are mostly drawn cell by cell. The result is sorted by place."""
    groups: list[list[Stroke]] = []
    for stroke in sorted(strokes, key=_place):
        if groups and stroke.at - groups[-1][0].at <= _SAME_PLACE:
            groups[-1].append(stroke)
        else:
            groups.append([stroke])
    whole: list[Stroke] = []
    for group in groups:
        for number, stroke in enumerate(sorted(group, key=lambda each: each.start)):
            if number and stroke.start <= whole[-1].end + gap:
                whole[-1].end = max(whole[-1].end, stroke.end)
            else:
                whole.append(Stroke(group[0].at, stroke.start, stroke.end))
    return whole
