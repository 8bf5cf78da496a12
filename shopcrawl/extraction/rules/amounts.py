"""Cuts a quantity or a price out of a longer text, by its kind and the words around it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from shopcrawl.base.locales import fold
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import DOUBTFUL
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.outline import phrases
from shopcrawl.extraction.products.amounts import amounts_within
from shopcrawl.extraction.products.roles import is_struck
from shopcrawl.extraction.products.specs.words import listed
from shopcrawl.extraction.rules import notes
from shopcrawl.extraction.rules.complements import (
    by_complement,
    complement,
    is_of_taught,
    is_substance,
    names_substance,
)
from shopcrawl.extraction.rules.cues import (
    among,
    clause_after,
    clause_before,
    stands_alone,
    telling_words,
    words_after,
    words_before,
)
from shopcrawl.extraction.rules.example import example_of
from shopcrawl.extraction.rules.others import of_enclosed_thing, of_other_product
from shopcrawl.extraction.rules.spec import RuleSpec
from shopcrawl.extraction.rules.spot import Spot
from shopcrawl.extraction.values import Price, Quantity, dimension_of, find_prices, find_quantities
from shopcrawl.extraction.values.context import TWO_NUMBERS, may_be_two_numbers
from shopcrawl.extraction.values.prices import lead_doubt
from shopcrawl.extraction.values.vocabulary import pattern

_MOST_RUNS = 6
_OF_ANY_PART = ("mass", "length", "volume")
_REST_OF_CODE = re.compile(r"[-/_][A-Z0-9]")
_EVERYDAY = ("length", "time", "count", None)  # Any text may hold one of these that is about something else.


def quantities(page: Page, spec: RuleSpec, parameter: Parameter | None, spot: Spot) -> list[Spot]:
    """The quantities in a spot that have the rule's dimension. Those in the taught unit rank a little higher."""
    taught = _taught(spec, page.language)
    dimension = (taught and taught.dimension) or (parameter and parameter.unit and dimension_of(parameter.unit))
    spots = []
    for found in find_quantities(page.visible.text[spot.start : spot.end], page.language):
        has_sides = bool(spec.side) or (taught is not None and taught.form == "dimensions")
        same_form = (taught is None and not spec.side) or (found.form == "dimensions") == has_sides
        bare = found.dimension is None and (taught is None or taught.dimension is None or found.form == "dimensions")
        any_unit = not dimension and found.form == "dimensions"
        if same_form and (found.dimension == (dimension or None) or bare or any_unit):
            cut = spot.narrowed(spot.start + found.start, spot.start + found.end)
            cut = cut.weighed(1 if taught is None or found.unit == taught.unit else 0.99, notes.OTHER_UNIT)
            if found.start and may_be_two_numbers(page.visible.folded, cut.start):
                cut = cut.weighed(DOUBTFUL, TWO_NUMBERS)
            if not found.dimension and _REST_OF_CODE.match(page.visible.text, cut.end):
                cut = cut.weighed(DOUBTFUL, notes.PART_OF_CODE)
            cut = by_complement(page.visible, spec, parameter, cut)
            spots.append(_without_unit(page, cut) if spec.unit and not spec.side else cut)
    return spots


def prices(page: Page, spot: Spot) -> list[Spot]:
    visible = page.visible
    found = amounts_within(page, spot.start, spot.end)
    # A word in the next element may touch the currency: 79 Kč<span>s DPH</span>.
    ends = visible.runs_within(spot.start + 1, spot.end)[:_MOST_RUNS]
    while ends and not found:
        found = amounts_within(page, spot.start, ends.pop())
    return [_price(page, spot, price) for price in found]


def _price(page: Page, region: Spot, price: Price) -> Spot:
    visible, spot = page.visible, region.narrowed(price.start, price.end)
    if [each.amount for each in find_prices(visible.between(price.start, price.end), page.language)] != [price.amount]:
        spot = replace(spot, price=price)
    node = visible.holder(price.start, price.end)
    if is_struck(node):
        return spot.weighed(0.3, notes.CROSSED_OUT)
    doubt = lead_doubt(visible.text, price.start) if max(node.start, region.start) < price.start else None
    return spot.weighed(DOUBTFUL, doubt) if doubt else spot


def in_cell(page: Page, spec: RuleSpec, region: Spot, spots: Sequence[Spot]) -> Iterator[Spot]:
    """Weighs the amounts found in one cell. Among several, the taught words, the unit or their order decide."""
    sound = [spot for spot in spots if spot.relevance >= region.relevance * 0.9]
    if len({page.visible.between(spot.start, spot.end) for spot in sound}) < 2:
        yield from spots
        return
    same_unit = [spot for spot in sound if spot.relevance == region.relevance]
    cued = [spot for spot in sound if _cue_strength(page, spec, None, region, spot) >= 0.9]
    chosen = cued or (same_unit if len(same_unit) == 1 else [])
    for spot in spots:
        factor = (1 if spot in chosen else 0.45) if chosen else (0.8 if spot is sound[0] else 0.45)
        yield spot.weighed(factor, notes.SEVERAL_IN_TEXT)


def in_prose(page: Page, spec: RuleSpec, parameter: Parameter | None, region: Spot, spot: Spot) -> Spot:
    """Weighs a quantity in running text. It has no label, so only the words around it say what it is."""
    if about_parcel(page, spec, spot):
        return spot.weighed(0.4, notes.SENTENCE_OF_PACKAGING)
    if strength := _cue_strength(page, spec, parameter, region, spot):
        return in_clause(page, spec, parameter, spot.weighed(strength, notes.RUNNING_TEXT))
    if stands_alone(page.visible, spot.start, spot.end) and not (spec.before or spec.after):
        return spot.weighed(0.92, notes.BY_UNIT_ALONE)
    taught = _taught(spec, page.language)
    everyday = taught is not None and taught.dimension in _EVERYDAY and taught.form != "dimensions" and not spec.side
    in_headline = page.headline is not None and page.headline.start <= spot.start < page.headline.end
    weak = (everyday or is_substance(spec, parameter)) and not (in_headline and taught and taught.dimension)
    return spot.weighed(0.45 if weak else 0.7, notes.WORDS_DIFFER)


def in_clause(page: Page, spec: RuleSpec, parameter: Parameter | None, spot: Spot) -> Spot:
    """Less sure where the clause speaks of a part, an older model or a difference, which the taught words fit too."""
    own = [spec.label or "", *spec.before, *spec.after, *spec.known, *(parameter.labels if parameter else ())]
    own = telling_words(" ".join([*own, *spec.of, page.name]))
    odd = odd_words(page, spot.start, spot.end)
    if not is_substance(spec, parameter):
        # "You need 1,200 lm" praises the lamp, while "you need 375 mg" is not what a capsule holds.
        odd = [word for word in odd if not pattern("<<rules.advising>>").fullmatch(word)]
    if any(not among(own, [word]) for word in telling_words(" ".join(odd))):
        return spot.weighed(0.8, notes.SENTENCE_OF_PART)
    return spot


def odd_words(page: Page, start: int, end: int) -> list[str]:
    """The folded words in a quantity's clause which suggest that it measures something else than the product."""
    visible = page.visible
    opening = clause_before(visible, start)
    found = pattern("<<other_measure|comparing|rules.advising>>").findall(
        visible.folded, opening, clause_after(visible, end)
    )
    found += of_other_product(page, start)
    quantity = example_of(visible.between(start, end), page.language).quantity
    if quantity and quantity.dimension in _OF_ANY_PART:
        # A part that is counted in comes after a preposition: "with its battery it weighs 2 kg".
        found += listed("parts").findall(pattern("<<with>> .*").sub("", visible.folded[opening:start]))
        found += of_enclosed_thing(page, start)
    return list(dict.fromkeys(found))


def about_parcel(page: Page, spec: RuleSpec, spot: Spot) -> bool:
    taught = fold(" ".join((spec.label or "", *spec.before, *spec.after)))
    untaught = set(parcel_words(page, spot.start)) - set(map(fold, spec.known))
    return bool(untaught) and not phrases("packaging").search(taught)


def parcel_words(page: Page, start: int) -> list[str]:
    """The clause's words for packaging, each with its preposition: to weigh "with the bag" is not to weigh the bag."""
    lead = page.visible.folded[clause_before(page.visible, start) : start]
    words = []
    for found in phrases("packaging").finditer(lead):
        prepositions = pattern("<<with>>").findall(" ".join(lead[: found.start()].split()[-3:]))
        words.append(" ".join([*prepositions[-1:], re.split(r"\W", lead[found.start() :])[0]]))
    return words


def _cue_strength(page: Page, spec: RuleSpec, parameter: Parameter | None, region: Spot, spot: Spot) -> float:
    before, after = (
        words_before(page.visible, spot.start, region.start),
        words_after(page.visible, spot.end, region.end),
    )
    next_to = among(spec.before, before[:1]) + among(spec.after, after[:1])
    names = [telling_words(label) for label in parameter.labels] if parameter else []
    named = any(words and all(among([word], before + after[:2]) for word in words) for words in names)
    if is_of_taught(page.visible, spec, parameter, (spot.start, spot.end)):
        return 0.99 if named or among(spec.before, before[:1]) else 0.93
    if names_substance(page.visible, spec, parameter, spot):
        return 0.92  # `by_complement` has weighed how it is named.
    if next_to and spec.of and not named and complement(page.visible, spot.end):
        return 0.8  # "Lasts 10 hours of playback" was taught, and this may be "lasts 200 hours of standby".
    if next_to:
        return 0.92 if next_to + named == 1 else 0.99
    if named:
        return 0.85
    return 0.8 if among(spec.before, before) or among(spec.after, after[:2]) else 0


def _taught(spec: RuleSpec, language: str | None) -> Quantity | None:
    return example_of(f"{spec.example} {spec.unit or ''}".strip(), language).quantity if spec.example else None


def _without_unit(page: Page, spot: Spot) -> Spot:
    """For an example taught without its unit: moves the unit into the label, where conversion finds it."""
    text = page.visible.text[spot.start : spot.end]
    number = re.match(r".*\d(?= ?[^\d\s.,])", text)
    if not number:
        return spot
    return replace(
        spot, end=spot.start + number.end(), label=f"{spot.label or ''} [{text[number.end() :].strip()}]".strip()
    )
