import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from shopcrawl.extraction.catalog import BUILT_IN, Parameter
from shopcrawl.extraction.findings import ANSWERED, DOUBTFUL, TRUSTED, Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.links import resolved
from shopcrawl.extraction.products.labels.doubts import value_doubt
from shopcrawl.extraction.rules import notes
from shopcrawl.extraction.rules.absences import Absence, judged, without_refused
from shopcrawl.extraction.rules.corroboration import with_offer, with_other_places
from shopcrawl.extraction.rules.example import example_of
from shopcrawl.extraction.rules.listings import has_sorting, is_choice, is_in_tile
from shopcrawl.extraction.rules.pictures import picture_findings
from shopcrawl.extraction.rules.ranking import rank
from shopcrawl.extraction.rules.search import Search
from shopcrawl.extraction.rules.selectors import matched_part, selected_texts
from shopcrawl.extraction.rules.spec import Cut, RuleSpec
from shopcrawl.extraction.rules.spot import Spot
from shopcrawl.extraction.values import ValueType, is_placeholder

_CODE = re.compile(r"\S*\d{3}\S*")
_OF_PICTURES = (Cut.ADDRESS, Cut.CAPTION)


class Rule:
    """Finds one parameter's value on the pages of one site."""

    def __init__(self, spec: RuleSpec, parameter: Parameter | None = None, absences: Sequence[Absence] = ()) -> None:
        self._absences = absences
        self._spec, self._parameter, self._text = spec, parameter, str(spec)
        self._search = Search(spec, parameter)
        self._witnesses = [Rule(other.model_copy(update={"example": spec.example}), parameter) for other in spec.also]

    def __repr__(self) -> str:
        return f"<Rule {self._text}>"

    def apply(self, page: Page) -> list[Finding]:
        """Candidates, best first, each with its printed `text` and a `relevance` from 0 to 1."""
        found = page.once(self._ranked)
        return without_refused(page, self._absences, found) if found and self._absences else list(found)

    def states_own_value(self, page: Page, *, in_listing: bool) -> bool:
        """Whether the page gives the value as its own: not in a filter, a product's tile or another model's place.

        `in_listing` is for a page that looks like a listing, where the markup must also be much as it was taught.
        """
        if self._spec.css or self._spec.xpath:
            return True  # A selector is exact, and is taken at its word.
        if self._spec.cut in _OF_PICTURES:
            return False  # Any page has pictures, and a listing's tiles have the same badges.
        if in_listing and self._search.path and self._search.path.is_prose and has_sorting(page):
            return False  # A category's introduction.
        return any(
            spot.relevance >= (TRUSTED if in_listing else ANSWERED)
            and spot.is_own is not False
            and (self._spec.regex or self._checked(page, self._finding(page, spot)))
            and not is_choice(page, spot, in_listing=in_listing)
            and not is_in_tile(page, spot, in_listing=in_listing)
            for spot in page.once(self._search.spots)
        )

    def _ranked(self, page: Page) -> list[Finding]:
        findings = self._found(page)
        if regex := self._spec.regex:
            findings = (replace(finding, text=matched_part(regex, finding.text)) for finding in findings)
        alone = ranked = rank(filter(None, (self._checked(page, finding) for finding in findings)))
        top = ranked[0].relevance if ranked else 0
        if top < ANSWERED:
            ranked = self._from_text(page) + ranked if self._spec.label else ranked
        elif self._witnesses and (top < TRUSTED or self._spec.unsure):
            others = [found[0] for rule in self._witnesses if (found := rule.apply(page))]
            ranked = with_other_places(ranked, others, unsure=self._spec.unsure)
        if self._spec.agrees:
            ranked = with_offer(page, self._spec, ranked)
        if ranked == alone or not self._parameter:
            return ranked
        # Printing an ambiguous number twice does not settle it.
        return list(filter(None, (self._checked(page, finding) for finding in ranked)))

    def _from_text(self, page: Page) -> list[Finding]:
        """Where the row is missing: what a sentence says that told the same on the taught page."""
        found = (each for rule in self._witnesses if rule._spec.is_in_text for each in rule.apply(page)[:1])
        sure = (each for each in found if each.relevance >= TRUSTED)
        return rank(replace(each, rule=self._text).at_most(DOUBTFUL, notes.ROW_MISSING) for each in sure)

    def _found(self, page: Page) -> Iterator[Finding]:
        if self._spec.css or self._spec.xpath:
            return (Finding(text, 1.0, rule=self._text) for text in selected_texts(page, self._spec))
        if self._spec.cut not in _OF_PICTURES:
            return (self._finding(page, spot) for spot in page.once(self._search.spots))
        return (judged(page, self._absences, each) for each in picture_findings(page, self._spec, self._parameter))

    def _finding(self, page: Page, spot: Spot) -> Finding:
        found = Finding(
            page.visible.between(spot.start, spot.end),
            spot.relevance,
            rule=self._text,
            label=spot.label,
            note=spot.note,
            numbers=(spot.price.amount,) if spot.price else (),
            unit=spot.price.currency if spot.price else None,
            pdf_page=page.pdf_page(spot.start),
        )
        # Before the ranking, so that a refused value is no rival of the right one.
        return judged(page, self._absences, found, (spot.start, spot.end))

    def _checked(self, page: Page, finding: Finding) -> Finding | None:
        """The finding if it fits the parameter's type and unit; with no parameter, weighed by the example."""
        if not finding.text or (is_placeholder(finding.text) and finding.text != self._spec.example):
            return None
        if self._parameter == BUILT_IN["image"]:
            return replace(finding, text=url) if (url := next(resolved(page, [finding.text]), None)) else None
        if self._parameter and self._parameter.type is not ValueType.TEXT:
            return self._converted(page, finding, self._parameter)
        if not self._spec.example:
            return finding
        if self._parameter:
            by_shape = not finding.label or self._parameter == BUILT_IN["sku"]
            unlike = by_shape and _CODE.fullmatch(self._spec.example) and not any(map(str.isdigit, finding.text))
            return finding.at_most(DOUBTFUL, notes.UNLIKE_EXAMPLE) if unlike else finding
        likeness = example_of(self._spec.example, page.language).likeness(finding.text, page.language)
        return (
            finding
            if likeness == 1
            else replace(finding, relevance=finding.relevance * likeness, note=notes.UNLIKE_EXAMPLE)
        )

    def _converted(self, page: Page, finding: Finding, parameter: Parameter) -> Finding | None:
        found = parameter.read(finding, page.language)
        if not found and finding.label and (unknown := parameter.unrecognised(finding)):
            return unknown
        if finding.numbers and (not found or found.numbers != finding.numbers):
            return finding  # The amount was read with its markup, such as raised cents.
        if not found or not (doubt := value_doubt(found, parameter)):
            return found
        # A form that the operator has taught is one that they want.
        taught = parameter.read(replace(finding, text=self._spec.example or ""), page.language)
        return found if taught and value_doubt(taught, parameter) == doubt else found.at_most(DOUBTFUL, doubt)
