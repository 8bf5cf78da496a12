"""Where a page prints a label as a label, and not as part of a longer one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from shopcrawl.base.locales import fold
from shopcrawl.extraction.page.page import Page
from shopcrawl.extraction.page.text import Node, VisibleText, squeeze
from shopcrawl.extraction.values.labels import label_units

_BULLETS = " •·▪►▸●○■✓✔*?ⓘ-–—"
_LAST_VALUE = re.compile(r":[^:,;|]*.$|\d[^,;|]{0,6}.$")
_BRACKET = re.compile(r" ?[(\[]([^()\[\]\n]{1,20})[)\]]")
_CLOSING = re.compile(r"(?: ?[?*ⓘ])*(?P<colon> ?[:：=]| [-–—](?= )| ?\.{3,})?(?: ?[?*ⓘ](?!\S))* ?")
_BEFORE_CODE = re.compile(r" ?(?:#:?|:(?! ?[?*ⓘ])|(?=[A-Z-]{0,10}[0-9]))")
_TOOLTIP = re.compile(r"tool-?tip|popover|hint|help", re.IGNORECASE)
_PUNCTUATED = re.compile("[.:#]")
_SHORTEST_EXPLANATION = 30


@dataclass(frozen=True)
class Label:
    start: int
    end: int
    after: int
    """Past its colon and its tooltip."""
    node: Node
    text: str
    exact: bool
    """False where the unit in brackets differs from the rule's."""


def find_labels(page: Page, label: str) -> Iterator[Label]:
    visible, (stem, bracket) = page.visible, _split(label)
    for match in label_pattern(stem).finditer(visible.folded):
        start, end = match.span()
        own = _BRACKET.match(visible.text, end)
        own = own if own and (_same(own[1], bracket) or _is_unit(own[1])) else None
        end = own.end() if own else end
        if after := label_end(visible, start, end):
            exact = _same(own[1] if own else "", bracket)
            yield Label(start, end, after, visible.holder(start, match.end()), visible.between(start, end), exact)


def label_end(visible: VisibleText, start: int, end: int, *, of_code: bool = False) -> int | None:
    """The offset past the colon and tooltip of these words; None where they are only part of a label or sentence.

    A code or brand is often printed in the middle of a line, and a code needs no colon before it.
    """
    if not (_opens(visible, start, end) or (of_code and _is_set_off(visible, start, end))):
        return None
    gap = _BEFORE_CODE.match(visible.text, end) if of_code else None
    return gap.end() if gap else _close(visible, start, end)


def bare_label(text: str) -> str:
    return squeeze(text).lstrip(_BULLETS).rstrip(" :：?*ⓘ")


def label_stem(label: str) -> str:
    """Equal for labels that differ only in case, diacritics, spacing or unit."""
    return fold(_split(label)[0]).replace(" ", "")


@lru_cache(maxsize=4096)
def label_pattern(label: str) -> re.Pattern[str]:
    """Matches the label in folded text, however the page spaces it."""
    return re.compile(r"\s?".join(map(re.escape, re.findall(r"\w+|\S", fold(label)))))


@lru_cache(maxsize=4096)
def _split(label: str) -> tuple[str, str]:
    """The label without a closing unit in brackets, and that unit."""
    label = bare_label(label)
    last = next((match for match in _BRACKET.finditer(label) if match.end() == len(label) and match.start()), None)
    return (label[: last.start()], last[1]) if last and _is_unit(last[1]) else (label, "")


def _is_unit(bracket: str) -> bool:
    """`kg` and `v mm` are; `s obalem, kg` says more than the unit."""
    return len(bracket.split()) <= 2 and "," not in bracket and bool(label_units(bracket, None))


def _same(one: str, other: str) -> bool:
    return fold(one).replace(" ", "") == fold(other).replace(" ", "")


def _opens(visible: VisibleText, start: int, end: int) -> bool:
    """Whether nothing before this offset belongs to the label."""
    line_start, line_end = visible.line(start)
    lead = visible.text[max(line_start, start - 200) : start].rstrip()
    if not lead.strip(_BULLETS):
        return True
    if visible.starts_run(start) and _is_tooltip(visible.holder(line_start, line_start + len(lead))):
        return True
    if end == line_end:
        return False
    # Several pairs on a line. `Max. hmotnost` and `Balení, hmotnost` are single labels.
    mark, after_pair = lead[-1], ":" in lead
    if visible.text[start - 1] == "-" and lead[-2:-1].isalpha() and not visible.starts_run(start):
        return False  # A compound, such as `Panel-Hersteller`.
    if mark in ";|•·*" or (mark in ",/-–." and after_pair and _LAST_VALUE.search(lead)):
        return True
    if mark in ".!" and visible.text[start].isupper() and lead.count(" ") > 1:
        return True
    own_element = visible.holder(start, start + 1).start == start
    return own_element and (after_pair or visible.text[start - 1] != " ")


def _is_set_off(visible: VisibleText, start: int, end: int) -> bool:
    """By a tag or a mark before it, and by its punctuation or capitals: not the `code` of "use code SALE5"."""
    text = visible.text
    parted = visible.starts_run(start) or text[max(start - 2, 0) : start].strip()[-1:] in ",(/."
    return parted and (text[start:end].isupper() or bool(_PUNCTUATED.search(text, end - 1, end + 2)))


def _close(visible: VisibleText, start: int, end: int) -> int | None:
    """Where the label is over; None where more of its words follow."""
    text, after, colon = visible.text, end, False
    while closing := _CLOSING.match(text, after):
        after, colon = closing.end(), colon or bool(closing["colon"])
        tooltip = _tooltip_at(visible, start, after)
        if not tooltip:
            break
        after = tooltip.end
    if after == len(text) or text[after] == "\n":
        return after
    if colon and not (closing and (closing["colon"] or "").strip() in "-–—" and _shares_cell(visible, start, after)):
        return after
    # With no colon, only the end of its element parts a label from a value on the same line.
    return after if visible.holder(start, end).end <= after and not _shares_cell(visible, start, after) else None


def _shares_cell(visible: VisibleText, start: int, after: int) -> bool:
    """Whether the rest of the line is more of a label, as in `<th><b>Hmotnost</b> balení</th>`."""
    line_end = visible.line(after)[1]
    cell = next((node for node in visible.holder(start, after + 1).lineage() if node.is_block), None)
    if visible.text[line_end - 1] == ":" or re.match(r"[^\W\d]+(?: [^\W\d]+)?:", visible.text[after : after + 40]):
        return True
    if cell is None or cell.parent is None or cell.end != line_end or cell.start != visible.line(start)[0]:
        return False
    return cell.tag in ("th", "dt") or (
        cell.tag != "li" and cell.index == 0 and len(cell.parent.children) == 2 and cell.tag == "td"
    )


def _tooltip_at(visible: VisibleText, start: int, offset: int) -> Node | None:
    """An explanation that follows the label inside the label's own cell."""
    offset += visible.text[offset : offset + 1] == "\n"
    if not visible.starts_run(offset):
        return None
    outermost = None
    for node in visible.holder(offset, offset + 1).lineage():
        if node.start != offset:
            if outermost and node.tag in ("th", "dt") and node.start <= start:
                explains = outermost.end - offset >= _SHORTEST_EXPLANATION
                return outermost if explains else None
            return None
        if _is_tooltip(node) and node.tag not in ("td", "dd") and _is_followed(node, start):
            return node
        outermost = node
    return None


def _is_followed(tooltip: Node, label_start: int) -> bool:
    """Values carry tooltips too; a label's stands in a cell that ends with it, or has the value after it."""
    parent = next((node for node in tooltip.lineage() if node.start <= label_start), tooltip)
    return (
        parent.end > tooltip.end
        or parent.tag in ("th", "dt", "td", "span", "label")
        or tooltip.end - tooltip.start > _SHORTEST_EXPLANATION
    )


def _is_tooltip(node: Node) -> bool:
    return node.get("role") == "tooltip" or bool(_TOOLTIP.search(node.get("class")))
