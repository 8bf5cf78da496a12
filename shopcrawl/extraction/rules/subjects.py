"""Which model a value is about, by its sentence, its row or its heading."""

import re
from bisect import bisect_left
from itertools import islice, pairwise
from typing import NamedTuple

from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.outline import Outline
from shopcrawl.extraction.products.tips import is_aside
from shopcrawl.extraction.rules.cues import clause_after, clause_before
from shopcrawl.extraction.rules.mentions import Mention, Mentions, is_model_head
from shopcrawl.extraction.rules.spot import Spot

_REACH = 300
_MOST_BESIDE_NAME = 20
_DIGIT = re.compile(r"\d")
_BRACKET = re.compile(r" ?\([^\d()\n]{0,25}")
_CONTROLS = frozenset({"a", "button", "label", "option"})
_CELLS = frozenset({"dd", "td", "th"})


class Sibling(NamedTuple):
    """A value is about another model than the page's, or may be."""

    is_sure: bool
    """Only that model is named there, and the page's own has a like place."""


class _Section(NamedTuple):
    start: int
    end: int
    mentions: list[Mention]


def subject_of(page: Page, mentions: Mentions, spot: Spot, *, in_label: bool) -> Sibling | None:
    """None for a value of the page's own model, or of none. With `in_label`, its label may name the model."""
    if all(each.is_own for each in mentions.all) or mentions.between(spot.start, spot.end):
        return None
    if named := _in_passage(page, mentions, spot, in_label):
        line = page.visible.holder(*page.visible.line(spot.start))
        box = line.parent or line
        around = [each for each in mentions.between(box.start, box.end) if not _is_in_headline(page, each)]
        return _sibling(named, around)
    sections = page.once(_headed_sections, mentions) or page.once(_plain_sections, mentions)
    named = next((each.mentions for each in reversed(sections) if each.start <= spot.start < each.end), [])
    # Under "S1 and S2" stands what both have.
    if not named or any(each.is_own for each in named):
        return None
    return _sibling(named, [each for section in sections for each in section.mentions])


def _sibling(named: list[Mention], around: list[Mention]) -> Sibling | None:
    others = [each for each in named if not each.is_own]
    has_own_place = any(each.is_own for each in around)
    # Two capitalised words are a model's name only beside the page's own.
    if not others or not (has_own_place or any(each.has_number for each in others)):
        return None
    return Sibling(has_own_place and others == named and all(each.has_number for each in others))


def _in_passage(page: Page, mentions: Mentions, spot: Spot, in_label: bool) -> list[Mention]:
    """The names that go with the value in its clause; else the last ones before it in its paragraph or row."""
    visible = page.visible
    before = mentions.between(_passage_start(page, spot), spot.start)
    if not in_label and spot.label_start is not None:
        label = range(spot.label_start, spot.label_start + len(spot.label or ""))
        before = [each for each in before if each.start not in label]
    if (bracket := _BRACKET.match(visible.text, spot.end)) and (named := mentions.between(spot.end, bracket.end() + 1)):
        return named
    opening, closing = clause_before(visible, spot.start), clause_after(visible, spot.end)
    # In "S1 weighs 2 kg and S2 3 kg", S2 goes with the later number.
    after = [each for each in mentions.between(spot.end, closing)[-1:] if not _has_digit(page, each.end, closing)]
    near = [each for each in before if each.start >= opening]
    return [*_last_run(page, near), *after] or _last_run(page, before)


def _passage_start(page: Page, spot: Spot) -> int:
    rows = (each for each in islice(page.visible.holder(spot.start, spot.end).lineage(), 4) if each.tag == "tr")
    starts = [spot.label_start, *(row.start for row in rows)]
    near = [start for start in starts if start is not None and spot.start - start < _REACH]
    return min([max(page.visible.line(spot.start)[0], spot.start - _REACH), *near])


def _last_run(page: Page, named: list[Mention]) -> list[Mention]:
    """The last name, and those before it that have no number of their own: "S1 and S2 weigh"."""
    run = named[-1:]
    for later, earlier in pairwise(reversed(named)):
        if _has_digit(page, earlier.end, later.start):
            break
        run.append(earlier)
    return run


def _headed_sections(page: Page, mentions: Mentions) -> list[_Section]:
    """The parts of the page under headings that name models, in page order."""
    headings = [each for each in page.once(Outline).headings if not _holds_headline(page, each.node)]
    sections = []
    for number, heading in enumerate(headings):
        if named := mentions.between(heading.node.start, heading.node.end):
            closing = (each.node.start for each in islice(headings, number + 1, None) if each.level <= heading.level)
            reach = max(heading.reach, _box_end(heading.node, heading.node.end))
            sections.append(_Section(heading.node.end, min(reach, next(closing, reach)), named))
    return sections if any(not each.is_own for section in sections for each in section.mentions) else []


def _plain_sections(page: Page, mentions: Mentions) -> list[_Section]:
    """The same under short lines with no heading's tag. One such line alone may be a remark, so it takes two."""
    visible = page.visible
    lines = dict.fromkeys(visible.line(each.start) for each in mentions.all if _may_head_section(page, each))
    starts = {start for start, _ in lines}
    headings = [*(each.node.start for each in page.once(Outline).headings), len(visible.text)]
    sections = []
    # A list of bare names heads nothing.
    for start, end in (line for line in lines if line[1] + 1 not in starts):
        closing = min(_box_end(visible.holder(start, end), end), headings[bisect_left(headings, end)])
        if closing > end:
            sections.append(_Section(end, closing, mentions.between(start, end)))
    return sections if len({each.mentions[0].model for each in sections}) > 1 else []


def _box_end(node: Node, offset: int) -> int:
    """Where the first box around a node ends that goes on past an offset."""
    return next((each.end for each in node.lineage() if each.end > offset), offset)


def _may_head_section(page: Page, mention: Mention) -> bool:
    """Whether the name is about all of its line, and is no link or option."""
    start, end = page.visible.line(mention.start)
    if end - start > mention.end - mention.start + _MOST_BESIDE_NAME or _is_in_headline(page, mention):
        return False
    if _has_digit(page, mention.end, end) or page.visible.text[end - 1] == ".":
        return False
    node = page.visible.holder(mention.start, mention.end)
    tags = {each.tag for each in islice(node.lineage(), 3) if each.end - each.start <= end - start}
    # In a cell, a name heads the rows below it only as "Model: S1", or at the top of its table.
    if not tags.isdisjoint(_CELLS) and not (_opens_table(node) or is_model_head(_line_before(page, start))):
        return False
    return tags.isdisjoint(_CONTROLS) and not is_aside(page, node)


def _opens_table(node: Node) -> bool:
    row, table = (next((each for each in node.lineage() if each.tag == tag), None) for tag in ("tr", "table"))
    return row is not None and table is not None and row.start == table.start and len(row.children) <= 2


def _line_before(page: Page, start: int) -> str:
    return page.visible.between(*page.visible.line(max(start - 1, 0)))


def _has_digit(page: Page, start: int, end: int) -> bool:
    return bool(_DIGIT.search(page.visible.text, start, end))


def _is_in_headline(page: Page, mention: Mention) -> bool:
    return page.headline is not None and page.headline.start <= mention.start < page.headline.end


def _holds_headline(page: Page, node: Node) -> bool:
    return page.headline is not None and node.start <= page.headline.start < node.end
