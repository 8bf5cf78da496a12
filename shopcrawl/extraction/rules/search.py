"""Applies one way of finding a value: reach a text, then cut the value out of it."""

import re
from collections.abc import Iterator
from itertools import chain as joined

from shopcrawl.base.locales import fold
from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import ANSWERED
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.tips import is_aside
from shopcrawl.extraction.rules import amounts, notes, parts
from shopcrawl.extraction.rules.chain import match_chain, nodes_by_token, parse_chain
from shopcrawl.extraction.rules.context import in_context
from shopcrawl.extraction.rules.cues import clause_after, clause_before, inflected, telling_words
from shopcrawl.extraction.rules.elements import find_elements, is_near, thinned
from shopcrawl.extraction.rules.listings import is_filter
from shopcrawl.extraction.rules.occurrences import all_labels
from shopcrawl.extraction.rules.path import parse_path
from shopcrawl.extraction.rules.siblings import Siblings
from shopcrawl.extraction.rules.sides import cut_side
from shopcrawl.extraction.rules.spec import Cut, RuleSpec
from shopcrawl.extraction.rules.spot import Spot
from shopcrawl.extraction.rules.walk import walk


class Search:
    def __init__(self, spec: RuleSpec, parameter: Parameter | None) -> None:
        self.spec, self.parameter = spec, parameter
        self.path = parse_path(spec.path) if spec.path else None
        self.chain = parse_chain(spec.element) if spec.element else ()
        self.siblings = Siblings(spec, parameter)

    def spots(self, page: Page) -> list[Spot]:
        """What the rule reaches; where it names a sibling model, also what it reaches for the page's own."""
        found = self._as_written(page)
        if not (adapted := self.siblings.for_own_model(page)):
            return found
        spec, certainty = adapted
        own = Search(spec, self.parameter)._as_written(page)
        if (spec.label, spec.section) != (self.spec.label, self.spec.section):
            found = [spot if spot.is_own is not None else self.siblings.doubted(page, spot) for spot in found]
        return [spot.weighed(certainty, notes.OTHER_MODEL_TAUGHT) for spot in own] + found

    def _as_written(self, page: Page) -> list[Spot]:
        if not self.spec.label:
            found = self._by_element(page)
        elif self.path and self.path.is_prose:
            found = self._by_label_in_prose(page, self.spec.label, self.path.distance)
        else:
            found = self._by_label(page, self.spec.label)
        if self.spec.side:
            found = (cut_side(page, self.spec, self.parameter, spot) for spot in found)
        return [self._whose(page, spot) for spot in found if spot.start < spot.end]

    def _whose(self, page: Page, spot: Spot) -> Spot:
        """Less sure where the value is a filter's or another model's."""
        if spot.relevance < ANSWERED:
            return spot
        if spot.label_start is not None and not self.spec.aside and is_filter(page, spot):
            return spot.weighed(0.3, notes.FILTER)
        return self.siblings.judged(page, spot)

    def _by_label(self, page: Page, text: str) -> Iterator[Spot]:
        for label in thinned(page.once(all_labels, text), lambda each: _text_after(page, each.after)):
            if walked := walk(page, label, self.path):
                region = self.siblings.in_table(page, *walked, label)
                if region.start < region.end:
                    yield from self._cut_cell(page, in_context(page, self.spec, region, label.start))

    def _cut_cell(self, page: Page, region: Spot) -> Iterator[Spot]:
        if self.spec.cut is Cut.WHOLE:
            yield region
        elif self.spec.cut in (Cut.LINE, Cut.TEXT):
            yield from parts.opening(page.visible, region, plain=self.spec.cut is Cut.TEXT)
        elif self.spec.cut in (Cut.PART, Cut.WORDS):
            yield from parts.bounded(page, self.spec, region)
        else:
            yield from amounts.in_cell(page, self.spec, region, self._amounts(page, region))

    def _amounts(self, page: Page, region: Spot) -> list[Spot]:
        if self.spec.cut is Cut.PRICE:
            return amounts.prices(page, region)
        return amounts.quantities(page, self.spec, self.parameter, region)

    def _by_label_in_prose(self, page: Page, text: str, direction: int) -> Iterator[Spot]:
        visible = page.visible
        homes = set(match_chain(page, self.chain)) if self.chain else set()
        for match in inflected(text).finditer(visible.folded):
            start, end = match.span()
            span = (end, clause_after(visible, end)) if direction > 0 else (clause_before(visible, start), start)
            region = in_context(page, self.spec, Spot(*span, 0.95, visible.text[start:end], label_start=start), start)
            at_home = not self.chain or not homes.isdisjoint(visible.holder(start, end).lineage())
            yield from self._cut_clause(page, region.weighed(1 if at_home else 0.8, notes.OTHER_TEXT), direction)

    def _cut_clause(self, page: Page, region: Spot, direction: int) -> Iterator[Spot]:
        if self.spec.cut not in (Cut.QUANTITY, Cut.PRICE):
            known = list(parts.recognised(page, self.spec, self.parameter, region))
            yield from known or (
                parts.in_sentence(page, self.spec, spot) for spot in parts.bounded(page, self.spec, region)
            )
            return
        for spot in self._amounts(page, region)[::direction][:1]:
            gap = page.visible.text[slice(*((region.start, spot.start) if direction > 0 else (spot.end, region.end)))]
            others = [word for word in telling_words(gap) if word not in (*self.spec.before, *self.spec.after)]
            spot = spot.weighed(0.4 if amounts.about_parcel(page, self.spec, spot) else 1, notes.OF_PACKAGING)
            spot = amounts.in_clause(page, self.spec, self.parameter, spot)
            yield spot.weighed(1 - 0.15 * len(others), notes.WORDS_BETWEEN)

    def _by_element(self, page: Page) -> Iterator[Spot]:
        regions = list(find_elements(page, self.spec, self.chain))
        if self.spec.cut in (Cut.QUANTITY, Cut.WORDS):
            return self._in_text(page, regions)
        return self._in_elements(page, regions)

    def _in_text(self, page: Page, regions: list[Spot]) -> Iterator[Spot]:
        found = [spot for region in regions for spot in self._cut_text(page, region)]
        yield from found
        if not any(spot.relevance >= ANSWERED for spot in found):
            lines = (Spot(*line, 0.75, note=notes.OTHER_TEXT) for line in self._promising_lines(page))
            yield from (spot for line in lines if not self._is_aside(page, line) for spot in self._cut_text(page, line))

    def _cut_text(self, page: Page, region: Spot) -> Iterator[Spot]:
        spec = self.spec
        if spec.cut is Cut.QUANTITY:
            return (amounts.in_prose(page, spec, self.parameter, region, each) for each in self._amounts(page, region))
        between = (parts.in_sentence(page, spec, spot) for spot in parts.bounded(page, spec, region))
        return joined(parts.recognised(page, spec, self.parameter, region), between)

    def _promising_lines(self, page: Page) -> list[tuple[int, int]]:
        """The lines that print the example or its unit. Reading quantities in all lines would be slow."""
        example = fold(f"{self.spec.example or ''}{self.spec.unit or ''}")
        unit = re.split(r"\d ?", example)[-1]
        wanted = rf"\d ?{re.escape(unit)}" if self.spec.cut is Cut.QUANTITY else re.escape(example)
        hits = re.finditer(rf"{wanted}(?!\w)", page.visible.folded) if unit else ()
        return list(dict.fromkeys(page.visible.line(hit.start()) for hit in hits))

    def _in_elements(self, page: Page, regions: list[Spot]) -> Iterator[Spot]:
        spots = [(region, spot) for region in regions for spot in self._cut_cell(page, region)]
        if not spots:
            yield from self._without_element(page)
        near = {region for region, _ in spots if is_near(page.visible, self.spec, region.start)}
        unnamed = not self.chain[-1].tokens and len(regions) > 1
        for region, spot in spots:
            doubt = 1 if region in near or not self.spec.near else (0.8 if near or unnamed else 0.98)
            yield spot.weighed(doubt, notes.TEXT_BEFORE_DIFFERS)

    def _without_element(self, page: Page) -> Iterator[Spot]:
        """Where the rule's element is missing: values of the right kind that follow the taught words."""
        visible, redesigned = page.visible, self._is_redesigned(page)
        if self.spec.cut is Cut.PRICE:
            found = [spot for line in visible.lines() for spot in amounts.prices(page, Spot(*line))]
        else:
            found = [
                spot
                for line in visible.lines()
                if is_near(visible, self.spec, line[0])
                for spot in self._cut_cell(page, Spot(*line))
            ]
        found = [spot for spot in found if spot.relevance > 0.5 and not self._is_aside(page, spot)]
        near = [spot for spot in found if self.spec.cut is not Cut.PRICE or is_near(visible, self.spec, spot.start)]
        yield from (spot.weighed(0.7 if spot is near[0] else 0.4, notes.ELEMENT_MISSING) for spot in near)
        if redesigned and not near and page.headline:
            following = [spot for spot in found if spot.start >= page.headline.end]
            yield from (spot.weighed(0.55, notes.REDESIGNED) for spot in following[:1])

    def _is_redesigned(self, page: Page) -> bool:
        return not any(token in page.once(nodes_by_token) for step in self.chain for token in step.tokens)

    def _is_aside(self, page: Page, spot: Spot) -> bool:
        return is_aside(page, page.visible.holder(spot.start, spot.end))


def _text_after(page: Page, offset: int) -> str:
    """The rest of a label's line, else the next line."""
    return page.visible.text[offset : min(page.visible.line(offset + 1)[1], offset + 100)]
