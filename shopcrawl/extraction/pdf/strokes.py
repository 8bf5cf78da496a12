"""The lines and shaded boxes of a PDF's page, from pdfium. Only the worker process imports this."""

import ctypes
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import Any, NamedTuple

import pypdfium2.raw as raw

from shopcrawl.extraction.pdf.shapes import Point, Sheet, Stroke, turned

_MOST_PATHS = 20_000
_MOST_SEGMENTS = 2_000
_MOST_CORNERS = 6
_THIN = 2.5
_WHITE = (255, 255, 255)
Figure = list[tuple[Point, bool]]
"""Points, each with whether a straight line leads to it."""


class _Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


def add_strokes(sheet: Sheet, page: Any, quarter: int) -> None:
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    shaded: deque[tuple[_Box, tuple[int, ...]]] = deque(maxlen=60)
    for path, matrix in islice(_paths(page), _MOST_PATHS):
        raw.FPDFPath_GetDrawMode(path, filled, stroked)
        for figure in _figures(path, matrix, quarter):
            xs, ys = zip(*(point for point, _ in figure), strict=True)
            box = _Box(min(xs), min(ys), max(xs), max(ys))
            width, height = box.right - box.left, box.bottom - box.top
            if height <= _THIN and width > height:
                sheet.level.append(Stroke(box.top + height / 2, box.left, box.right))
            elif width <= _THIN:
                sheet.upright.append(Stroke(box.left + width / 2, box.top, box.bottom))
            elif stroked.value:
                _add_outline(sheet, figure)
            elif len(figure) <= _MOST_CORNERS and _shows(box, colour := _colour(path), shaded):
                shaded.appendleft((box, colour))
                _add_outline(sheet, [*figure, (figure[0][0], True)])


def _paths(page: Any, form: Any = None, outer: Any = None, depth: int = 0) -> Iterator[tuple[Any, Any]]:
    """Each path with the matrix that puts it on the page."""
    for each in page.get_objects(max_depth=1, form=form):
        if each.type in (raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_FORM):
            matrix = each.get_matrix().multiply(outer) if outer else each.get_matrix()
            if each.type == raw.FPDF_PAGEOBJ_PATH:
                yield each.raw, matrix
            elif depth < 8:
                yield from _paths(page, each, matrix, depth + 1)


def _add_outline(sheet: Sheet, figure: Figure) -> None:
    for ((x0, y0), _), ((x1, y1), is_straight) in pairwise(figure):
        if is_straight and abs(y1 - y0) < 0.5:
            sheet.level.append(Stroke(y0, min(x0, x1), max(x0, x1)))
        elif is_straight and abs(x1 - x0) < 0.5:
            sheet.upright.append(Stroke(x0, min(y0, y1), max(y0, y1)))


def _colour(path: Any) -> tuple[int, ...]:
    parts = [ctypes.c_uint() for _ in range(4)]
    raw.FPDFPageObj_GetFillColor(path, *parts)
    return tuple(part.value for part in parts[:3])


def _shows(box: _Box, colour: tuple[int, ...], earlier: Iterable[tuple[_Box, tuple[int, ...]]]) -> bool:
    """Word shades each line of a shaded cell once more, and those boxes' edges cannot be seen."""
    under = (
        shade
        for other, shade in earlier
        if other.left - 1 <= box.left and box.right <= other.right + 1
        if other.top - 1 <= box.top and box.bottom <= other.bottom + 1
    )
    return colour != next(under, _WHITE)


def _figures(path: Any, matrix: Any, quarter: int) -> list[Figure]:
    """A path's connected parts."""
    figures: list[Figure] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(min(raw.FPDFPath_CountSegments(path), _MOST_SEGMENTS)):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        kind = raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_MOVETO or not figures:
            figures.append([])
        figures[-1].append((turned(matrix.on_point(x.value, y.value), quarter), kind == raw.FPDF_SEGMENT_LINETO))
        if raw.FPDFPathSegment_GetClose(segment):
            figures[-1].append((figures[-1][0][0], True))
    return figures
