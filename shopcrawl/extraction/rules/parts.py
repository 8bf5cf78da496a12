"""Cuts words out of a longer text: between known neighbours, or as a known choice or kind of code."""

import re
from collections.abc import Iterator

from shopcrawl.base.locales import fold
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.page import Page, VisibleText
from shopcrawl.extraction.prose.passage import pattern as prose_pattern
from shopcrawl.extraction.rules import notes
from shopcrawl.extraction.rules.cues import (
    among,
    clause_after,
    clause_before,
    inflected,
    stands_alone,
    words_after,
    words_before,
)
from shopcrawl.extraction.rules.example import example_of
from shopcrawl.extraction.rules.others import of_enclosed_thing, of_other_product
from shopcrawl.extraction.rules.spec import TAG_EDGE, Cut, RuleSpec
from shopcrawl.extraction.rules.spot import Spot
from shopcrawl.extraction.values import ValueType

_MOST_PARTS = 50
_MOST_LOOSE_WORDS = 4


def opening(visible: VisibleText, region: Spot, *, plain: bool) -> Iterator[Spot]:
    """The region's first line. With `plain`, it leaves out trailing elements, which are badges or subtitles."""
    end = min(region.end, visible.line(region.start)[1])
    holder = visible.holder(region.start, end)
    own = [start for start in visible.runs_within(region.start, end) if visible.holder(start, start + 1) is holder]
    trailing = next(
        (child for child in holder.children if own and own[-1] < child.start < end and not child.is_empty), None
    )
    if plain and trailing:
        yield _trimmed(visible, region.narrowed(region.start, trailing.start)).weighed(0.85, notes.MORE_TEXT)
        yield region.narrowed(region.start, end).weighed(0.75, notes.MORE_MARKUP)
    else:
        yield region.narrowed(region.start, end).weighed(1 if end == region.end else 0.92, notes.MORE_LINES)


def bounded(page: Page, spec: RuleSpec, region: Spot) -> Iterator[Spot]:
    """From `before` to `after`; where the rule has none, from the region's start or to its end."""
    visible = page.visible
    starts = [end for edge in spec.before for _, end in _edges(visible, edge, region)][:_MOST_PARTS]
    if spec.before and not starts:
        yield _trimmed(visible, _up_to_after(visible, spec, region)).weighed(
            0.6 if _only_tags(spec.before) else 0.3, notes.WORDS_BEFORE_MISSING
        )
    if starts and not spec.after and not _is_word(spec.before[0]):
        starts = starts[-1:]
    for start in starts if spec.before else [region.start]:
        yield _trimmed(visible, _up_to_after(visible, spec, _trimmed(visible, region.narrowed(start, region.end))))


def recognised(page: Page, spec: RuleSpec, parameter: Parameter | None, region: Spot) -> Iterator[Spot]:
    """Finds the parameter's choices, the taught values, and codes shaped like the example."""
    visible = page.visible
    choices = [name for choice, others in (parameter.choices if parameter else ()) for name in (choice, *others)]
    taught = filter(None, (spec.example, *spec.known))
    searches = [
        *((inflected(name), visible.folded) for name in choices),
        *((re.compile(rf"(?<!\w){re.escape(fold(text))}(?!\w)"), visible.folded) for text in taught),
        *((shape, visible.text) for shape in [example_of(spec.example or "", page.language).shape] if shape),
    ]
    for pattern, text in searches:
        for match in pattern.finditer(text, region.start, region.end):
            spot = region.narrowed(*match.span())
            if parameter and parameter.type is ValueType.AVAILABILITY:
                # The taught "in stock" is part of "not in stock" too.
                start, end = (
                    clause_before(visible, spot.start, region.start),
                    clause_after(visible, spot.end, region.end),
                )
                spot = _trimmed(visible, spot.narrowed(start, end))
            yield _by_wording(page, spec, parameter, spot, match.span())


def _by_wording(page: Page, spec: RuleSpec, parameter: Parameter | None, spot: Spot, span: tuple[int, int]) -> Spot:
    """Sure of a known value that stands alone, of a grade, and of a code or a choice beside a taught word."""
    visible, example = page.visible, spec.example or ""
    is_kind = bool(example_of(example, page.language).shape or (parameter and parameter.choices))
    is_stock = parameter is not None and parameter.type is ValueType.AVAILABILITY
    if not (is_kind or is_stock or spec.known) and _is_phrase(example):
        return spot.weighed(0.6, notes.ONLY_THIS_TEXT)
    if stands_alone(visible, *span):
        return spot.weighed(0.92, notes.BY_WORDING_ALONE)
    before, after = words_before(visible, span[0]), words_after(visible, span[1])
    names = [label for label in (parameter.labels if parameter else ()) if " " not in label]
    is_cued = among([*spec.before, *names], before[:2]) or among(spec.after, after[:1])
    if not (is_kind and is_cued) and not example_of(example, page.language).is_grade:
        return spot.weighed(0.8, notes.BY_WORDING_ALONE)
    if any(not among([*spec.despite, *page.name.split()], [word]) for word in hedges(page, span)):
        return spot.weighed(0.7, notes.SENTENCE_DENIES)
    return spot.weighed(0.92, notes.RUNNING_TEXT)


def hedges(page: Page, span: tuple[int, int]) -> list[str]:
    """The folded words in a value's clause that deny it, make it an option, or give it to a part or another model."""
    visible = page.visible
    clause = visible.folded[clause_before(visible, span[0]) : clause_after(visible, span[1])]
    lists = "denials|rules.denying|options|parts|specs.parts|values.optional|values.comparing"
    found = prose_pattern(f"<<{lists}>>").findall(clause)
    return list(dict.fromkeys([*found, *of_other_product(page, span[0]), *of_enclosed_thing(page, span[0])]))


def _is_phrase(text: str) -> bool:
    """Whether a text is too particular to stand on another product's page."""
    return len(text.split()) > (2 if any(map(str.isdigit, text)) else _MOST_LOOSE_WORDS)


def in_sentence(page: Page, spec: RuleSpec, spot: Spot) -> Spot:
    """Ends a value in running text with its clause, and doubts one that is much longer than the example."""
    visible, words = page.visible, len((spec.example or "").split())
    if spec.before and not any(mark in (spec.example or "") for mark in ",;()"):
        spot = spot.narrowed(spot.start, clause_after(visible, spot.start, spot.end))
    elif spec.after and any(map(_is_word, spec.after)):
        spot = spot.narrowed(clause_before(visible, spot.end, spot.start), spot.end)
    spot = _trimmed(visible, spot)
    text = visible.text[spot.start : spot.end]
    unlike = len(text.split()) > words + _MOST_LOOSE_WORDS or text[:1].isdigit() != (spec.example or text)[:1].isdigit()
    # One ordinary word on one side is too little to go by.
    loose = not spec.label and not (spec.before and spec.after) and all(map(_is_word, (*spec.before, *spec.after)))
    return spot.weighed(0.4 if unlike or loose else 0.7, notes.UNCLEAR_END)


def _up_to_after(visible: VisibleText, spec: RuleSpec, region: Spot) -> Spot:
    if not spec.after:
        return region
    ends = sorted(start for edge in spec.after for start, _ in _edges(visible, edge, region) if start > region.start)
    if not ends:
        needed = spec.cut is Cut.WORDS or any(map(_is_word, spec.after))
        return region.weighed(0.7 if needed else 0.97, notes.TEXT_AFTER_DIFFERS)
    if len(ends) == 1 or _only_tags(spec.after) or any(map(_is_word, spec.after)):
        return region.narrowed(region.start, ends[0])
    # A mark that the example itself holds cannot be what ends a value, unless it is the last one.
    inner = any(edge in (spec.example or "") for edge in spec.after)
    spot = region.narrowed(region.start, ends[-1] if inner else ends[0])
    return spot if spec.before else spot.weighed(0.85, notes.OTHER_END)


def _edges(visible: VisibleText, edge: str, region: Spot) -> Iterator[tuple[int, int]]:
    if edge == TAG_EDGE:
        yield from ((start, start) for start in visible.runs_within(region.start + 1, region.end)[:_MOST_PARTS])
        return
    spaced = edge in "-–—/"
    pattern = (
        inflected(edge)
        if _is_word(edge)
        else re.compile(rf"(?<=\s){re.escape(edge)}(?=\s)" if spaced else re.escape(edge))
    )
    for match, _ in zip(pattern.finditer(visible.folded, region.start, region.end), range(_MOST_PARTS), strict=False):
        yield match.span()


def _trimmed(visible: VisibleText, spot: Spot) -> Spot:
    text = visible.text[spot.start : spot.end]
    start = spot.start + len(text) - len(text.lstrip(" \n:"))
    return spot.narrowed(start, max(start, spot.start + len(text.rstrip(" \n"))))


def _is_word(edge: str) -> bool:
    return edge[:1].isalnum()


def _only_tags(edges: tuple[str, ...]) -> bool:
    return set(edges) == {TAG_EDGE}
