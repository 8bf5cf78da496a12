"""The HTML around a PDF's pages. It marks the document as a PDF, so a stored snapshot still tells."""

import re
from collections.abc import Iterable
from html import escape

from shopcrawl.base.messages import Message
from shopcrawl.extraction.pdf.problems import PROBLEMS

PAGE_ATTRIBUTE = "data-pdf-page"
RULED_ATTRIBUTE = "data-ruled"
"""On a cell whose columns are marked by lines."""
UNSURE_ATTRIBUTE = "data-unsure"
"""On a cell whose columns the layout does not settle."""
_OPENING = '<!DOCTYPE html><html data-pdf="'
_STYLE = (
    "body{font:14px/1.4 sans-serif;margin:1em}section{border-bottom:2px solid #999;padding:1em 0}"
    "table{border-collapse:collapse;margin:.6em 0}td,th{border:1px solid #ccc;padding:2px 6px;text-align:left}"
)
_STATE = re.compile(re.escape(_OPENING) + r'(\w+)"')


def document(title: str, pages: Iterable[str], state: str = "read") -> str:
    """`pages` are HTML, and `state` is "read" or a key of PROBLEMS."""
    body = "".join(
        f'<section id="pdf-page-{number}" {PAGE_ATTRIBUTE}="{number}">\n{page}\n</section>\n'
        for number, page in enumerate(pages, 1)
    )
    head = f'<meta charset="utf-8"><title>{escape(title)}</title><style>{_STYLE}</style>'
    return f'{_OPENING}{state}"><head>{head}</head><body>\n{body}</body></html>'


def is_from_pdf(html: str) -> bool:
    return html.startswith(_OPENING)


def problem_of(html: str) -> Message | None:
    state = _STATE.match(html)
    return PROBLEMS.get(state[1]) if state else None
