"""Cuts a quantity or a price out of a longer text, by its kind and the words around it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from shopcrawl.catalog import Parameter
from shopcrawl.locales import fold
from shopcrawl.page import Page
from shopcrawl.page.outline import phrases
from shopcrawl.products.roles import is_struck
from shopcrawl.rules.cues import clause_before, same_word, stands_alone, telling_words, words_after, words_before
from shopcrawl.rules.example import example_of
from shopcrawl.rules.spec import RuleSpec
from shopcrawl.rules.spot import Spot
from shopcrawl.values import Quantity, dimension_of, find_prices, find_quantities

_MOST_RUNS = 6
_EVERYDAY = ("length", "time", "count", None)  # Any text may hold one of these that is about something else.


def quantities(page: Page, spec: RuleSpec, parameter: Parameter | None, spot: Spot) -> list[Spot]:
    """Those in a spot that are of the rule's kind. The unit that was taught comes first among equals."""
    taught = _taught(spec, page.language)
    dimension = (taught and taught.dimension) or (parameter and parameter.unit and dimension_of(parameter.unit))
    spots = []
    for found in find_quantities(page.visible.text[spot.start : spot.end], page.language):
        same_form = taught is None or (found.form == "dimensions") == (taught.form == "dimensions")
        bare = found.dimension is None and (taught is None or taught.dimension is None or found.form == "dimensions")
        any_unit = not dimension and found.form == "dimensions"
        if same_form and (found.dimension == (dimension or None) or bare or any_unit):
            cut = spot.narrowed(spot.start + found.start, spot.start + found.end)
            cut = cut.weighed(1 if taught is None or found.unit == taught.unit else 0.99, "it is in another unit")
            spots.append(_without_unit(page, cut) if spec.unit else cut)
    return spots


def prices(page: Page, spot: Spot) -> list[Spot]:
    visible = page.visible
    found = find_prices(visible.between(spot.start, spot.end), page.language)
    # A word in the next element may touch the currency: 79 Kč<span>s DPH</span>.
    ends = visible.runs_within(spot.start + 1, spot.end)[:_MOST_RUNS]
    while ends and not found:
        found = find_prices(visible.between(spot.start, ends.pop()), page.language)
    spots = [spot.narrowed(spot.start + price.start, spot.start + price.end) for price in found]
    return [
        each.weighed(0.3 if is_struck(visible.holder(each.start, each.end)) else 1, "it is crossed out")
        for each in spots
    ]


def in_cell(page: Page, spec: RuleSpec, region: Spot, spots: Sequence[Spot]) -> Iterator[Spot]:
    """The label or the element has said what they are; among several, the words around them or their order decide."""
    sound = [spot for spot in spots if spot.relevance >= region.relevance * 0.9]
    if len({page.visible.between(spot.start, spot.end) for spot in sound}) < 2:
        yield from spots
        return
    same_unit = [spot for spot in sound if spot.relevance == region.relevance]
    cued = [spot for spot in sound if _cue_strength(page, spec, None, region, spot) >= 0.9]
    chosen = cued or (same_unit if len(same_unit) == 1 else [])
    for spot in spots:
        factor = (1 if spot in chosen else 0.45) if chosen else (0.8 if spot is sound[0] else 0.45)
        yield spot.weighed(factor, "the text holds several such values")


def in_prose(page: Page, spec: RuleSpec, parameter: Parameter | None, region: Spot, spot: Spot) -> Spot:
    """With no label, only the words around a quantity say what it is."""
    if about_parcel(page, spec, spot):
        return spot.weighed(0.4, "its sentence speaks of the packaging")
    if strength := _cue_strength(page, spec, parameter, region, spot):
        return spot.weighed(strength, "it was read from running text")
    if stands_alone(page.visible, spot.start, spot.end) and not (spec.before or spec.after):
        return spot.weighed(0.92, "it is known by its unit alone")
    taught = _taught(spec, page.language)
    everyday = taught is not None and taught.dimension in _EVERYDAY and taught.form != "dimensions"
    in_headline = page.headline is not None and page.headline.start <= spot.start < page.headline.end
    weak = everyday and not (in_headline and taught and taught.dimension)
    return spot.weighed(0.45 if weak else 0.7, "the words around it differ from the example's")


def about_parcel(page: Page, spec: RuleSpec, spot: Spot) -> bool:
    taught = fold(" ".join((spec.label or "", *spec.before, *spec.after)))
    clause = phrases("packaging").search(page.visible.folded, clause_before(page.visible, spot.start), spot.start)
    return bool(clause) and not phrases("packaging").search(taught)


def _cue_strength(page: Page, spec: RuleSpec, parameter: Parameter | None, region: Spot, spot: Spot) -> float:
    before, after = (
        words_before(page.visible, spot.start, region.start),
        words_after(page.visible, spot.end, region.end),
    )
    next_to = _among(spec.before, before[:1]) + _among(spec.after, after[:1])
    names = [telling_words(label) for label in parameter.labels] if parameter else []
    named = any(words and all(_among([word], before + after[:2]) for word in words) for words in names)
    if next_to:
        return 0.92 if next_to + named == 1 else 0.99
    if named:
        return 0.85
    return 0.8 if _among(spec.before, before) or _among(spec.after, after[:2]) else 0


def _among(cues: Sequence[str], words: Sequence[str]) -> bool:
    return any(same_word(cue, word) for cue in cues for word in words)


def _taught(spec: RuleSpec, language: str | None) -> Quantity | None:
    return example_of(f"{spec.example} {spec.unit or ''}".strip(), language).quantity if spec.example else None


def _without_unit(page: Page, spot: Spot) -> Spot:
    """The example was taught without its unit. That goes into the label, where conversion finds it."""
    text = page.visible.text[spot.start : spot.end]
    number = re.match(r".*\d(?= ?[^\d\s.,])", text)
    if not number:
        return spot
    return replace(
        spot, end=spot.start + number.end(), label=f"{spot.label or ''} [{text[number.end() :].strip()}]".strip()
    )
