"""The rules that could find a value at one place of a page."""

import re
from itertools import islice
from typing import Any

from shopcrawl.extraction.page import Node, Page
from shopcrawl.extraction.page.cells import header_of, own_column, siblings
from shopcrawl.extraction.page.labels import Label
from shopcrawl.extraction.products.tips import is_aside
from shopcrawl.extraction.rules.amounts import odd_words, parcel_words
from shopcrawl.extraction.rules.chain import Chain, Step, match_chain, step_of
from shopcrawl.extraction.rules.complements import complement
from shopcrawl.extraction.rules.context import section_at
from shopcrawl.extraction.rules.cues import (
    clause_after,
    clause_before,
    inflected,
    telling_words,
    words_after,
    words_before,
)
from shopcrawl.extraction.rules.elements import neighbour
from shopcrawl.extraction.rules.example import example_of
from shopcrawl.extraction.rules.occurrences import Span, all_labels
from shopcrawl.extraction.rules.parts import hedges
from shopcrawl.extraction.rules.path import TEXT, common_ancestor
from shopcrawl.extraction.rules.sides import order_of, side_of
from shopcrawl.extraction.rules.spec import OWN_COLUMN, TAG_EDGE, Cut
from shopcrawl.extraction.rules.walk import Reach, across, below, beside, on_line
from shopcrawl.extraction.values import find_quantities

RuleKeys = dict[str, Any]
"""The keys of a `RuleSpec`, not yet validated or tried."""
_FARTHEST_LABEL = 3000
_MOST_STEPS = 4


def from_label(page: Page, span: Span, text: str) -> RuleKeys | None:
    """A rule for a value whose label stands in the same row or list item."""
    labels = page.once(all_labels, text)
    nearest = sorted(labels, key=lambda each: abs(each.start - span[0]))[:3]
    ways = [
        (label, reach)
        for label in nearest
        if abs(label.start - span[0]) < _FARTHEST_LABEL and (reach := _reach(page, label, span))
    ]
    if not ways:
        return None
    # A tooltip may repeat the label, deeper in the same cell.
    label, reach = min(ways, key=lambda way: len(way[1].path.up))
    section = section_at(page, label.start)
    rivals = {section_at(page, other.start) for other in labels[:20] if not _has_same_value(page, other, span)}
    return {
        "label": label.text,
        "path": str(reach.path),
        "section": section,
        "avoid": sorted(each for each in rivals if each and section and each != section)[:3],
        "column": _column(page, reach),
        "aside": is_aside(page, label.node),
        **_cut(page, span, (reach.start, reach.end), label=label.text),
    }


def from_label_in_prose(page: Page, span: Span, text: str) -> RuleKeys | None:
    visible = page.visible
    start, end = clause_before(visible, span[0]), clause_after(visible, span[1])
    before = list(inflected(text).finditer(visible.folded, start, span[0]))[-1:]
    match = next(iter(before), None) or inflected(text).search(visible.folded, span[1], end)
    if not match:
        return None
    region = (match.end(), end) if before else (start, match.start())
    cut = _cut(page, span, region, in_prose=True)
    if cut["cut"] in (Cut.QUANTITY, Cut.PRICE):
        gap = telling_words(visible.text[slice(*((region[0], span[0]) if before else (span[1], region[1])))])
        cut |= {"before": gap if before else [], "after": [] if before else gap}
        cut |= {} if before else {"of": []}
    return {
        "label": visible.text[match.start() : match.end()],
        "path": f"{TEXT} {'+1' if before else '-1'}",
        **_text_box(page, span),
        **cut,
    }


def from_element(page: Page, span: Span) -> RuleKeys:
    """A rule for a value that fills most of an element."""
    visible = page.visible
    node = visible.holder(*span)
    near = neighbour(visible, node.start)
    stable = sum(map(str.isalpha, near)) > 1 and not any(each.tag == "h1" for each in node.lineage())
    cut = _cut(page, span, (node.start, node.end))
    if span == (node.start, min(node.end, visible.line(node.start)[1])) and cut["cut"] in (Cut.WHOLE, Cut.PART):
        cut = {"cut": Cut.LINE if visible.runs_within(span[0] + 1, span[1]) else Cut.TEXT}
    chain = _chain(page, node)
    # A page styled by utility classes alone has nothing else to name an element by.
    styled = (*chain[:-1], step_of(node, looks=True))
    if not chain[-1].tokens and not is_only_match(page, node, chain) and is_only_match(page, node, styled):
        chain = styled
    return {
        "element": " ".join(map(str, chain)),
        "near": [near] if stable else [],
        "aside": is_aside(page, node),
        **cut,
    }


def from_text(page: Page, span: Span) -> RuleKeys:
    """A rule for a value in a bare list, a delimited line or a sentence."""
    return _text_box(page, span) | _cut(page, span, page.visible.line(span[0]), in_prose=True)


def is_only_match(page: Page, node: Node, chain: Chain) -> bool:
    """Whether no element with another text fits the chain as well."""
    fits = match_chain(page, chain)
    text = page.visible.of(node)
    rivals = (other for other, fit in fits.items() if fit > 0.93 and page.visible.of(other) != text)
    return node in fits and all(is_aside(page, other) for other in rivals)


def _has_same_value(page: Page, label: Label, span: Span) -> bool:
    reach = on_line(page.visible, label) or beside(page.visible, label, 1)
    return reach is None or page.visible.between(*span) in page.visible.between(reach.start, reach.end)


def _reach(page: Page, label: Label, span: Span) -> Reach | None:
    visible = page.visible
    simple = [on_line(visible, label) or beside(visible, label, 1), below(visible, label)]
    if simple[0] and simple[0].cell and simple[0].cell.tag in ("tr", "tbody"):
        simple.reverse()  # What follows a head row's last cell is the whole next row.
    if reach := next((each for each in simple if each and each.start <= span[0] and span[1] <= each.end), None):
        return reach
    value = visible.holder(*span)
    top = common_ancestor(label.node, value)
    levels, direction = label.node.depth - top.depth, 1 if span[0] > label.start else -1
    if not levels or value is top or on_line(visible, label):
        return None
    own = next(islice(label.node.lineage(), levels - 1, None))
    if own.end - own.start > label.after - label.start + 200:
        return None
    for distance, cell in enumerate(islice(siblings(visible, own, direction), 12), 1):
        if cell.start <= span[0] < cell.end and (distance < 3 or header_of(page, cell) or cell.tag == "td"):
            return across(visible, label, levels, direction * distance)
    return None


def _column(page: Page, reach: Reach) -> str | None:
    header = header_of(page, reach.cell) if reach.cell and not reach.path.is_column else None
    if reach.cell is None or header is None:
        return None
    return OWN_COLUMN if own_column(page, reach.cell) is reach.cell else page.visible.of(header) or None


def _text_box(page: Page, span: Span) -> RuleKeys:
    """The nearest named box around a text; its paragraphs and items differ from page to page."""
    line = page.visible.holder(*page.visible.line(span[0]))
    lineage = list(line.lineage())
    headline = next((node for node in page.visible.holder(*span).lineage() if node.tag == "h1"), None)
    box = headline or next((node for node in lineage if step_of(node).tokens), line)
    return {"element": " ".join(map(str, _chain(page, box))), "aside": is_aside(page, line)}


def _chain(page: Page, node: Node) -> Chain:
    """Names the node and one ancestor, and adds ancestors until no other element fits."""
    ancestors = [step for each in islice(node.lineage(), 1, None) if (step := step_of(each)).tokens or each.tag == "h1"]
    ancestors = [step for step in ancestors if step.tag not in ("body", "html")][:8]
    own = step_of(node)
    if own.tag == "h1" and node is page.headline:
        return (Step("h1", own.tokens),)
    shortest = chain = (*ancestors[:1], own)
    for step in ancestors[1:]:
        if is_only_match(page, node, chain):
            return chain
        if len(chain) < _MOST_STEPS and len(_matching(page, (step, *chain))) < len(_matching(page, chain)):
            chain = (step, *chain)
    return chain if len(_matching(page, chain)) < len(_matching(page, shortest)) else shortest


def _matching(page: Page, chain: Chain) -> list[Node]:
    return [node for node, fit in match_chain(page, chain).items() if fit > 0.93]


def _cut(page: Page, span: Span, region: Span, *, in_prose: bool = False, label: str | None = None) -> RuleKeys:
    """The keys that cut the example (`span`) out of the text that the rule reaches (`region`)."""
    visible = page.visible
    if side := side_of(page, span):
        sides, place = side
        shared = sides.amounts[place].unit if visible.text[span[1] - 1].isdigit() else None
        order = {"side": place + 1, "sides": [order_of(page, sides, label)], "unit": shared and shared.name}
        return _quantity(page, sides.whole, region, in_prose) | order
    example = example_of(visible.between(*span), page.language)
    if (
        not example.is_price
        and not in_prose
        and not (visible.text[region[0] : span[0]] + visible.text[span[1] : region[1]]).strip(" .,;")
    ):
        return (
            {"cut": Cut.WHOLE}
            if span == region or visible.text[span[1] : region[1]] != "."
            else {"cut": Cut.PART, "after": ["."]}
        )
    if example.is_price:
        return {"cut": Cut.PRICE, **_cues(page, span, region)}
    for found in find_quantities(visible.text[region[0] : region[1]], page.language):
        if example.shape and example.text.isdigit() and not (found.dimension or in_prose):
            continue  # So many digits with no unit are a code, and the next product's may hold letters.
        if region[0] + found.start == span[0] and region[0] + found.end >= span[1] and example.quantity:
            end = region[0] + found.end
            unit = visible.text[span[1] : end].strip() or None
            return _quantity(page, (span[0], end), region, in_prose) | {"unit": unit}
    if in_prose:
        return {"cut": Cut.WORDS, **_edges(page, span, region), "despite": hedges(page, span)}
    return {"cut": Cut.PART, **_edges(page, span, region)}


def _cues(page: Page, span: Span, region: Span) -> RuleKeys:
    return {
        "before": words_before(page.visible, span[0], region[0])[:1],
        "after": words_after(page.visible, span[1], region[1])[:1],
    }


def _quantity(page: Page, span: Span, region: Span, in_prose: bool) -> RuleKeys:
    # Where the example itself is a part's, a parcel's or a comparison's, such words are no reason for doubt.
    known = [*odd_words(page, *span), *parcel_words(page, span[0])] if in_prose else []
    of = " ".join(complement(page.visible, span[1])) if span[1] < region[1] else ""
    return {"cut": Cut.QUANTITY, **_cues(page, span, region), "of": [of] if of else [], "known": known}


def _edges(page: Page, span: Span, region: Span) -> RuleKeys:
    """The keys `before` and `after`: a label's word, a tag, a mark or any word."""
    visible = page.visible
    lead, rest = visible.text[region[0] : span[0]].rstrip(), visible.text[span[1] : region[1]]
    before = re.findall(r"\w+(?=:?$)|\S$", lead[-40:])[:1]
    after = re.findall(r"\w+|\S", rest[:40])[:1]
    if after and not visible.runs_within(span[0] + 1, span[1]) and visible.runs_within(span[1], span[1] + 2):
        after = [TAG_EDGE]
    if before and not before[0].isalpha() and visible.runs_within(region[0] + 1, span[0] + 1) == [span[0]]:
        before = [TAG_EDGE]
    return {"before": before, "after": after}
