"""A cell's text as a reader takes it: without tooltips, and with icons as words."""

import re
from collections.abc import Iterator

from shopcrawl.locales import fold, words
from shopcrawl.page import Node, Page
from shopcrawl.page.text import squeeze
from shopcrawl.values.wording import read_boolean

LONGEST_LABEL = 100
LONGEST_VALUE = 1000
LONGEST_CELL = 3000
"""With its tooltips."""
_MOST_ICON_NODES = 12
_TOOLTIP = re.compile(r"tool-?tip|popover|popup|modal|tippy|hint|(?<![a-z])(?:help|tip)(?![a-z])|explanation", re.I)
_TRIGGER = ("title", "data-title", "data-original-title", "data-content", "data-tooltip", "data-tippy-content")
_HELP_MARKS = frozenset({"?", "(?)", "[?]", "i", "(i)", "ⓘ", "ℹ", "ℹ️"})
_ICON_FONT = re.compile(r"material-(?:icons|symbols)")
_TICK = re.compile(r"(?<![a-z])(?:check(?:ed|mark)?|tick|yes|true|ok|done)(?![a-z])")
_CROSS = re.compile(r"(?<![a-z])(?:cross|times|xmark|close|cancel|clear|unchecked|false|(?:no|x)(?![-_]?\w))(?![a-z])")
_SIGNS = frozenset("✓✔✅☑🗸✗✘✕✖❌❎☒")
_CONTROLS = frozenset({"select", "input", "textarea"})


def label_text(page: Page, cell: Node) -> str:
    if cell.end - cell.start > LONGEST_CELL:
        return ""
    return trimmed_label(_read(page, cell).replace("\n", " "))


def trimmed_label(text: str) -> str:
    """Empty where the text can be no label."""
    label = text.lstrip("•·▪●■►✓✔*–- ").rstrip(":： ")
    return label if len(label) <= LONGEST_LABEL and any(map(str.isalpha, label)) else ""


def value_text(page: Page, cell: Node) -> str:
    """Empty where the cell holds no value, but a form or a whole part of the page."""
    if cell.end - cell.start > LONGEST_CELL or (cell.children and cell in page.once(_wrappers)):
        return ""
    text = _read(page, cell)
    if not text:
        return _icon_text(page, cell)
    return joined(page, text.split("\n")) if len(text) <= LONGEST_VALUE else ""


def joined(page: Page, lines: list[str]) -> str:
    """Several lines of one value on one line."""
    first, *others = [line.strip() for line in lines if line.strip()] or [""]
    pieces = [first.removeprefix(":").lstrip()]
    for line in others:
        continues = not pieces[-1] or pieces[-1][-1] in ",;:./" or line[0] in "(,"
        pieces += [" " if continues else "; ", line]
    text = "".join(pieces).strip()
    sign = text.rstrip("\ufe0f")
    return _answer(page, answer.value == "yes") if sign in _SIGNS and (answer := read_boolean(sign)) else text


def is_tooltip(page: Page, node: Node) -> bool:
    if node.end - node.start <= 3 and page.visible.of(node) in _HELP_MARKS:
        return True
    if node.get("role") == "tooltip" or node.tag == "button" or node.hides_itself:
        return True
    # A word that opens a tooltip has the same class names as the tooltip, and is part of the text.
    named = _TOOLTIP.search(node.get("class")) and not any(map(node.get, _TRIGGER))
    return bool(named) and not any(
        _TOOLTIP.search(child.get("class")) and not child.is_empty for child in node.children
    )


def _read(page: Page, cell: Node) -> str:
    text = page.visible.text
    if not cell.children:
        return text[cell.start : cell.end]
    pieces, position = [], cell.start
    for extra in _extras(page, cell):
        pieces.append(text[position : extra.start])
        position = extra.end
    return re.sub(" {2,}", " ", "".join([*pieces, text[position : cell.end]])).strip()


def _extras(page: Page, cell: Node) -> Iterator[Node]:
    stack = cell.children[::-1]
    while stack:
        node = stack.pop()
        if node.is_empty:
            continue
        is_all = node.start == cell.start and node.end >= cell.end - 1
        if _ICON_FONT.search(node.get("class")) or (not is_all and is_tooltip(page, node)):
            yield node
        else:
            stack += node.children[::-1]


def _wrappers(page: Page) -> set[Node]:
    """The nodes that hold a form control, a table, a definition list or the headline."""
    held = [node for tag in (*_CONTROLS, "table", "dl", "h1") for node in page.visible.tagged(tag)]
    found: set[Node] = set()
    for node in held:
        if node.get("type") == "hidden" or (node.tag == "table" and _has_one_column(node)):
            continue
        for each in node.lineage():
            if each in found:
                break
            found.add(each)
    return found


def _has_one_column(table: Node) -> bool:
    return all(sum(not cell.is_empty for cell in row.children) <= 1 for body in table.children for row in body.children)


def _icon_text(page: Page, cell: Node) -> str:
    names = []
    for node, _ in zip(cell.subtree(), range(_MOST_ICON_NODES), strict=False):
        parts = list(node.element.iter("svg", "use", "title")) if node.tag == "svg" else [node.element]
        for part in parts:
            caption = squeeze(part.get("alt") or part.get("aria-label") or part.get("title") or part.text or "")
            if caption and (answer := read_boolean(caption)) and not answer.doubt:
                return _answer(page, answer.value == "yes")
            source = part.get("src") or part.get("href") or part.get("xlink:href") or ""
            names += [part.get("class") or "", caption, "" if source.startswith("data:") else source.rpartition("/")[2]]
    name = fold(" , ".join(names))
    tick, cross = _TICK.search(name), _CROSS.search(name)
    if bool(tick) != bool(cross):
        return _answer(page, bool(tick))
    pictures = [squeeze(node.get("alt")) for node in cell.subtree() if node.tag == "img"]
    return pictures[0] if len(pictures) == 1 and len(pictures[0]) <= 30 else ""


def _answer(page: Page, yes: bool) -> str:
    vocabulary = words(page.language or "en", "values") or words("en", "values")
    answer: str = vocabulary["yes" if yes else "no"][0]
    return answer.capitalize()
