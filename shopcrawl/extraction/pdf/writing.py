"""Writes a PDF's pages as HTML."""

from html import escape
from itertools import groupby

from shopcrawl.extraction.pdf.envelope import document
from shopcrawl.extraction.pdf.shapes import Sheet


def write_html(title: str, sheets: list[Sheet]) -> str:
    return document(title, map(_page, sheets))


def _page(sheet: Sheet) -> str:
    lines = groupby(sheet.words, lambda word: round(word.base))
    return "\n".join(f"<p>{escape(' '.join(word.text for word in words))}</p>" for _, words in lines)
