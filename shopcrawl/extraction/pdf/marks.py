"""The words of a PDF's pages, from pdfium. Only the worker process imports this."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from shopcrawl.extraction.pdf.problems import MAX_CHARS, MAX_PAGES, UnreadableError
from shopcrawl.extraction.pdf.shapes import Point, Sheet, Text, turned
from shopcrawl.extraction.pdf.strokes import add_strokes

_FEWEST_LETTERS = 20
_BOLD = re.compile(rb"bold|black|heavy|demi|cmbx|sfbx|csbx", re.IGNORECASE)
_PICTURES = re.compile(rb"wingding|webding|dingbat", re.IGNORECASE)
_UNKNOWN = "\ufffd"
# TeX prints an accent as a glyph of its own, over the letter that follows.
_ACCENTS = dict(zip("´ˇ˚¨˝˙˛", "\u0301\u030c\u030a\u0308\u030b\u0307\u0328", strict=True))
# Word keeps the Symbol font's signs in the private area, at their places in that font.
_SYMBOLS = dict(zip("\uf0b1\uf0b0\uf0a3\uf0b3\uf0b4\uf06d\uf057\uf02d\uf0bb\uf044", "±°≤≥×µΩ-≈Δ", strict=True))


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
    (x0, x1), (y0, y1) = map(sorted, zip(turned((left, bottom), quarter), turned((right, top), quarter), strict=True))
    sheet = Sheet(y1 - y0)
    words = _words([glyph for glyph in glyphs if glyph.quarter == quarter or glyph.letter == " "], quarter)
    sheet.words = [word for word in words if x0 <= word.x <= x1 and y0 <= word.y <= y1]
    if words:
        add_strokes(sheet, page, quarter)
    return sheet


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
        if letter < "\u2000" and _PICTURES.search(font.value):
            letter = _UNKNOWN
        size = raw.FPDFText_GetFontSize(handle, index)
        turns = math.atan2(matrix.b * size, matrix.a * size) / (math.pi / 2)
        size = abs(size * (matrix.a * matrix.d - matrix.b * matrix.c)) / (math.hypot(matrix.a, matrix.b) or 1)
        if abs(turns - round(turns)) < 0.05 and size > 1:  # Slanted text is a watermark.
            corners = (box.left, box.bottom), (box.right, box.top)
            yield _Glyph(letter, round(turns) % 4, corners, (x.value, y.value), size, bool(_BOLD.search(font.value)))


def _letter(handle: Any, index: int) -> str:
    """An unknown glyph keeps its place, or "≤5" and "-5" would be read as "5"."""
    code = raw.FPDFText_GetUnicode(handle, index)
    if code == 0xAD or (code in (2, 0xFFFE) and raw.FPDFText_IsHyphen(handle, index)):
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
        left, right = sorted(turned(corner, quarter)[0] for corner in glyph.corners)
        base, last = turned(glyph.origin, quarter)[1], words[-1] if is_open else None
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
