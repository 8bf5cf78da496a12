"""The value under the pointer in running text: a choice, a quantity, a code, a name or a word."""

import re
from collections.abc import Iterable, Iterator

from shopcrawl.extraction.catalog import BUILT_IN, Parameter
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.rules.cues import inflected, is_in_sentence
from shopcrawl.extraction.rules.occurrences import Span, label_guesses
from shopcrawl.extraction.values import ValueType, find_quantities

_REACH = 120
_SHORT, _LONGEST_CELL = 4, 8
_TOKEN = r"[^\W_]+(?:[-./:,][^\W_]+)*\+*"
_WORD = re.compile(_TOKEN)
_CAPITALISED = rf"(?<!\w)(?=[^\W\d_a-zà-ž]|[ČĎĚŇŘŠŤŮŽŁŚŹŻ]){_TOKEN}"
# Gorilla Glass, USB 3.2. A sentence's first word has its capital for another reason.
_NAME = re.compile(
    rf"(?<=[^.!?\n] ){_CAPITALISED}(?: {_CAPITALISED})*(?: \d+(?:\.\d+)?(?![\w,]))?|[A-Z]{{2,}} \d[\d.]*\b"
)


def word_at(page: Page, span: Span, offset: int, key: str, parameter: Parameter) -> Span | None:
    """None where all of `span` is meant: a cell, a short item, or a phrase that says yes or tells the stock."""
    if parameter.type in (ValueType.BOOLEAN, ValueType.AVAILABILITY):
        return None
    words = len(page.visible.text[span[0] : span[1]].split())
    labelled = is_labelled(page, span)
    if (labelled and words <= _LONGEST_CELL) or (key in BUILT_IN and words <= _SHORT):
        return None
    offset = max(offset, span[0])
    near = max(span[0], offset - _REACH), min(span[1], offset + _REACH)
    if exact := _under(_values(page, near, parameter), offset):
        return exact
    is_item = words <= _LONGEST_CELL and not is_in_sentence(page.visible, offset, offset + 1)
    if labelled or words <= _SHORT or is_item:
        return None
    found = (match.span() for pattern in (_NAME, _WORD) for match in pattern.finditer(page.visible.text, *near))
    return _under(found, offset)


def is_labelled(page: Page, span: Span) -> bool:
    """Whether a span is all that stands beside a label."""
    visible = page.visible
    start, end = visible.line(span[0])
    if visible.text[max(start, span[0] - 2) : span[0]].rstrip().endswith(":"):
        return True
    if is_in_sentence(visible, *span):
        return False
    in_table = any(each.tag in ("td", "dd") for each in visible.holder(*span).lineage() if each.end <= end)
    return in_table or any(marked for _, marked in label_guesses(page, span))


def _values(page: Page, span: Span, parameter: Parameter) -> Iterator[Span]:
    """What is a value by its own looks: the parameter's choices, quantities with a unit, and codes."""
    visible = page.visible
    names = sorted((name for choice, others in parameter.choices for name in (choice, *others)), key=len, reverse=True)
    yield from (match.span() for name in names for match in inflected(name).finditer(visible.folded, *span))
    quantities = find_quantities(visible.text[span[0] : span[1]], page.language)
    yield from ((span[0] + each.start, span[0] + each.end) for each in quantities if each.dimension or each.amounts[1:])
    words = _WORD.finditer(visible.text, *span)
    yield from (each.span() for each in words if any(map(str.isdigit, each[0])) and any(map(str.isalpha, each[0])))


def _under(spans: Iterable[Span], offset: int) -> Span | None:
    """The mark right after a value counts as a click on it."""
    return next((span for span in spans if span[0] <= offset <= span[1]), None)
