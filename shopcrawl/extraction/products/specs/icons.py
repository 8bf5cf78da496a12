"""Ticks and crosses, as the page language's yes and no."""

import re
from functools import lru_cache
from itertools import islice

from lxml import etree

from shopcrawl.base.locales import fold, words
from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.text import squeeze
from shopcrawl.extraction.values.wording import read_boolean

ICON_FONT = re.compile(r"material-(?:icons|symbols)")
"""These fonts draw a word, such as `check`, as an icon."""
_MOST_ELEMENTS = 16
_LONGEST_CAPTION = 30
_TELLING = frozenset({"alt", "aria-label", "title", "class", "data-icon", "src", "href", "xlink:href"})
_SIGNS = frozenset("✓✔✅☑🗸✗✘✕✖❌❎☒")
_TICK = re.compile(r"(?<![a-z])(?:check(?:ed|mark)?|tick|true|ok|done)(?![a-z])")
_CROSS = re.compile(r"(?<![a-z])(?:cross|times|xmark|close|cancel|unchecked|false)(?![a-z])|(?:icon|bi|fa)-+x(?![a-z])")
# In `icon-no` and `ne.png`, but not in `no-padding` or `col-1`.
_LAST_WORD = re.compile(r"(?<![a-z])([a-z]{2,4})(?:\.[a-z]{3,4})?(?!\S)")


def sign_as_word(page: Page, text: str) -> str:
    answer = _said(text) if text.rstrip("\ufe0f") in _SIGNS else None
    return text if answer is None else _word(page, answer)


def icon_text(page: Page, cell: Node) -> str:
    """What a cell with no text shows: yes, no, or the caption of its one picture."""
    if not len(cell.element) and _TELLING.isdisjoint(cell.attributes):
        return ""
    elements = list(islice(cell.element.iter(etree.Element), _MOST_ELEMENTS))
    captions = [
        squeeze(each.get("alt") or each.get("aria-label") or each.get("title") or each.text or "") for each in elements
    ]
    answers = _answers(tuple(captions), " ".join(map(_names, elements)))
    if answers:
        return _word(page, True in answers) if len(answers) == 1 else ""
    pictures = [squeeze(each.get("alt") or "") for each in elements if each.tag == "img"]
    return pictures[0] if len(pictures) == 1 and len(pictures[0]) <= _LONGEST_CAPTION else ""


@lru_cache(maxsize=256)
def _answers(captions: tuple[str, ...], names: str) -> frozenset[bool | None]:
    """The yeses and noes that icons give: by their captions, else by the names of their classes and files."""
    if said := frozenset(map(_said, captions)) - {None}:
        return said
    names = fold(" ".join([*captions, names]))
    drawn = (answer for answer, icon in ((True, _TICK), (False, _CROSS)) if icon.search(names))
    return frozenset((*map(_said, _LAST_WORD.findall(names)), *drawn)) - {None}


def _names(element: etree._Element) -> str:
    source = element.get("src") or element.get("href") or element.get("xlink:href") or ""
    file = "" if source.startswith("data:") or element.tag == "a" else source.partition("?")[0].rpartition("/")[2]
    return f"{element.get('class') or ''} {element.get('data-icon') or ''} {file}"


def _said(text: str) -> bool | None:
    answer = read_boolean(text) if 0 < len(text) <= _LONGEST_CAPTION else None
    return answer.value == "yes" if answer and not answer.doubt else None


def _word(page: Page, yes: bool) -> str:
    vocabulary = words(page.language or "en", "values") or words("en", "values")
    answer: str = vocabulary["yes" if yes else "no"][0]
    return answer.capitalize()
