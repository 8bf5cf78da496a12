"""The words and lines of a PDF's pages, from pdfium. Only the worker process imports this."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from shopcrawl.extraction.pdf.problems import MAX_CHARS, MAX_PAGES, UnreadableError
from shopcrawl.extraction.pdf.shapes import Sheet, Stroke, Text

_FEWEST_LETTERS = 20
_MOST_PATHS = 20_000
_MOST_SEGMENTS = 2_000
_THIN = 2.5
_BOLD = re.compile(rb"bold|black|heavy|demi|cmbx|sfbx|csbx", re.IGNORECASE)
_UNKNOWN = "\ufffd"
# TeX prints an accent as a glyph of its own, over the letter that follows.
_ACCENTS = dict(zip("´ˇ˚¨˝˙˛", "\u0301\u030c\u030a\u0308\u030b\u0307\u0328", strict=True))
# Word keeps the Symbol font's signs in the private area, at their places in that font.
_SYMBOLS = dict(zip("\uf0b1\uf0b0\uf0a3\uf0b3\uf0b4\uf06d\uf057\uf02d\uf0bb\uf044", "±°≤≥×µΩ-≈Δ", strict=True))
Point = tuple[float, float]


class _Glyph(NamedTuple):
    letter: str
    quarter: int
    """By how many right angles it is turned."""
    corners: tuple[Point, Point]
    origin: Point
    size: float
    bold: bool


def read_sheets(body: bytes) -> tuple[str, list[Sheet]]:
    """The title in the file's properties, and its pages."""
    try:
        pdf = pdfium.PdfDocument(body)
        if len(pdf) > MAX_PAGES:
            raise UnreadableError("too_many_pages")
        sheets, count = [], 0
        for page in pdf:
            text = page.get_textpage()
            if (count := count + text.count_chars()) > MAX_CHARS:
                raise UnreadableError("too_much_text")
            sheets.append(_sheet(page, list(_glyphs(text))))
            page.close()
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise UnreadableError("encrypted" if locked else "broken") from error
    _check_text("".join(word.text for sheet in sheets for word in sheet.words))
    return pdf.get_metadata_value("Title"), sheets


def _check_text(text: str) -> None:
    if 3 * text.count(_UNKNOWN) > len(text):
        raise UnreadableError("garbled")
    if sum(map(str.isalnum, text)) < _FEWEST_LETTERS:
        raise UnreadableError("scanned")


def _sheet(page: Any, glyphs: list[_Glyph]) -> Sheet:
    """The page, turned so that most of its text runs from left to right. Text that runs otherwise is left out."""
    quarter = next(iter(Counter(glyph.quarter for glyph in glyphs).most_common(1)), (0, 0))[0]
    left, bottom, right, top = page.get_bbox()
    (x0, x1), (y0, y1) = map(sorted, zip(_turned((left, bottom), quarter), _turned((right, top), quarter), strict=True))
    sheet = Sheet(y1 - y0)
    words = _words([glyph for glyph in glyphs if glyph.quarter == quarter or glyph.letter == " "], quarter)
    sheet.words = [word for word in words if x0 <= word.x <= x1 and y0 <= word.y <= y1]
    for path, matrix in islice(_paths(page), _MOST_PATHS if words else 0):
        _add_strokes(sheet, path, matrix, quarter)
    return sheet


def _turned(point: Point, quarter: int) -> Point:
    x, y = point
    return ((x, -y), (y, x), (-x, y), (-y, -x))[quarter]


def _glyphs(text: Any) -> Iterator[_Glyph]:
    handle, box, matrix = text.raw, raw.FS_RECTF(), raw.FS_MATRIX()
    x, y, font = ctypes.c_double(), ctypes.c_double(), ctypes.create_string_buffer(128)
    for index in range(text.count_chars()):
        letter = _letter(handle, index)
        if letter.isspace():
            yield _Glyph(" ", -1 - index, ((0, 0), (0, 0)), (0, 0), 0, False)
            continue
        raw.FPDFText_GetMatrix(handle, index, matrix)
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        raw.FPDFText_GetFontInfo(handle, index, font, len(font), None)
        size = raw.FPDFText_GetFontSize(handle, index)
        turns = math.atan2(matrix.b * size, matrix.a * size) / (math.pi / 2)
        size = abs(size * (matrix.a * matrix.d - matrix.b * matrix.c)) / (math.hypot(matrix.a, matrix.b) or 1)
        if abs(turns - round(turns)) < 0.05 and size > 1:  # Slanted text is a watermark.
            corners = (box.left, box.bottom), (box.right, box.top)
            yield _Glyph(letter, round(turns) % 4, corners, (x.value, y.value), size, bool(_BOLD.search(font.value)))


def _letter(handle: Any, index: int) -> str:
    """An unknown glyph keeps its place, or "≤5" and "-5" would be read as "5"."""
    code = raw.FPDFText_GetUnicode(handle, index)
    if code in (2, 0xAD, 0xFFFE):  # A hyphen at the end of a line.
        return "-"
    letter = chr(code) if code <= 0x10FFFF else _UNKNOWN
    if letter in _SYMBOLS or letter.isspace():
        return _SYMBOLS.get(letter, " ")
    if unicodedata.category(letter) in ("Cc", "Co", "Cs", "Cn"):
        return _UNKNOWN
    return unicodedata.normalize("NFKC", letter) if "\ufb00" <= letter <= "\ufb06" else letter


def _words(glyphs: list[_Glyph], quarter: int) -> list[Text]:
    words: list[Text] = []
    is_open = False
    for glyph in glyphs:
        if glyph.letter == " ":
            is_open = False
            continue
        left, right = sorted(_turned(corner, quarter)[0] for corner in glyph.corners)
        base, last = _turned(glyph.origin, quarter)[1], words[-1] if is_open else None
        slack = 0.4 * glyph.size
        if last and last.text[-1] in _ACCENTS and last.left - slack < left < last.right:
            letter = glyph.letter.replace("ı", "i") + _ACCENTS[last.text[-1]]
            last.text, last.right, last.base = last.text[:-1] + unicodedata.normalize("NFC", letter), right, base
        elif last and _goes_on(last, left, base, glyph):
            last.text, last.right = last.text + glyph.letter, max(right, last.right)
        else:
            words.append(Text(glyph.letter, left, right, base, glyph.size, glyph.bold))
        is_open = True
    # Some programs make bold by printing a word twice.
    return list({(word.text, round(word.left / 2), round(word.base / 2)): word for word in words}.values())


def _goes_on(word: Text, left: float, base: float, glyph: _Glyph) -> bool:
    is_level = abs(base - word.base) < (0.4 if glyph.letter in _ACCENTS else 0.15) * word.size
    return is_level and word.left - 0.2 * word.size <= left < word.right + 0.25 * word.size


def _paths(page: Any, form: Any = None, outer: Any = None, depth: int = 0) -> Iterator[tuple[Any, Any]]:
    """Each path with the matrix that puts it on the page."""
    for each in page.get_objects(max_depth=1, form=form):
        if each.type in (raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_FORM):
            matrix = each.get_matrix().multiply(outer) if outer else each.get_matrix()
            if each.type == raw.FPDF_PAGEOBJ_PATH:
                yield each.raw, matrix
            elif depth < 8:
                yield from _paths(page, each, matrix, depth + 1)


def _add_strokes(sheet: Sheet, path: Any, matrix: Any, quarter: int) -> None:
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, filled, stroked)
    for figure in _figures(path, matrix, quarter):
        xs, ys = zip(*(point for point, _ in figure), strict=True)
        width, height = max(xs) - min(xs), max(ys) - min(ys)
        if min(width, height) <= _THIN:
            if width > height:
                sheet.level.append(Stroke(min(ys) + height / 2, min(xs), max(xs)))
            else:
                sheet.upright.append(Stroke(min(xs) + width / 2, min(ys), max(ys)))
        elif stroked.value:
            for ((x0, y0), _), ((x1, y1), is_straight) in pairwise(figure):
                if is_straight and abs(y1 - y0) < 0.5:
                    sheet.level.append(Stroke(y0, min(x0, x1), max(x0, x1)))
                elif is_straight and abs(x1 - x0) < 0.5:
                    sheet.upright.append(Stroke(x0, min(y0, y1), max(y0, y1)))


def _figures(path: Any, matrix: Any, quarter: int) -> list[list[tuple[Point, bool]]]:
    """A path's connected parts: their points, each with whether a straight line leads to it."""
    figures: list[list[tuple[Point, bool]]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(min(raw.FPDFPath_CountSegments(path), _MOST_SEGMENTS)):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        kind = raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_MOVETO or not figures:
            figures.append([])
        figures[-1].append((_turned(matrix.on_point(x.value, y.value), quarter), kind == raw.FPDF_SEGMENT_LINETO))
        if raw.FPDFPathSegment_GetClose(segment):
            figures[-1].append((figures[-1][0][0], True))
    return figures
