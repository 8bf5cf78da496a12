"""Learns from "this page has no such value" what sets the place that gave one apart from the taught ones."""

from collections.abc import Iterator, Sequence
from typing import Any

from shopcrawl.extraction.catalog import Parameter
from shopcrawl.extraction.findings import Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.labels import label_stem
from shopcrawl.extraction.prose import METHODS
from shopcrawl.extraction.rules import RuleSpec
from shopcrawl.extraction.rules.absences import Absence, places_of, words_around
from shopcrawl.extraction.rules.context import section_at
from shopcrawl.extraction.rules.cues import among, telling_words, words_after, words_before
from shopcrawl.extraction.rules.occurrences import Span
from shopcrawl.extraction.values import ValueType

Absences = tuple[Absence, ...]
Positive = tuple[Page, Finding]
"""A taught page with its value."""
_MOST_PLACES = 3
_LONGEST_TEXT = 300


def absences_of(
    page: Page, given: Sequence[Finding], parameter: Parameter, specs: Sequence[RuleSpec], positives: Sequence[Positive]
) -> Absences:
    """`given` is what the page wrongly gives. Each place gets the first likeness that no taught value has."""
    absences = []
    for found in given:
        spans: Sequence[Span | None] = places_of(page, found)[:_MOST_PLACES]
        for span in spans or [None]:
            own: dict[str, Any] = {"url": page.url, "example": found.text[:_LONGEST_TEXT]}
            options = (Absence(**own, **keys) for keys in _likenesses(page, found, span, parameter, specs, positives))
            absences.append(next(each for each in options if not any(_refuses(each, *one) for one in positives)))
    return tuple(dict.fromkeys(absences)) or (Absence(url=page.url),)


def yielding_to(absences: Absences, page: Page, found: Finding, span: Span | None) -> Absences:
    """The absences after a value is taught: none on its page, and none so wide as to refuse it."""
    spans: Sequence[Span | None] = [span] if span else places_of(page, found)
    words = [word for place in spans if place for word in words_around(page, place)]
    kept = []
    for each in (each for each in absences if each.url != page.url):
        if all(each.fits(page, found, place) for place in spans or [None]):
            rest = tuple(word for word in each.words if not among(words, [word]))
            each = Absence(url=each.url, example=each.example, words=rest)
        kept.append(each)
    return tuple(dict.fromkeys(kept))


def _likenesses(
    page: Page,
    found: Finding,
    span: Span | None,
    parameter: Parameter,
    specs: Sequence[RuleSpec],
    positives: Sequence[Positive],
) -> Iterator[dict[str, Any]]:
    """With no taught value to compare it with, a row's section or a price's words would fit every page of the site."""
    if span and (positives or found.method in METHODS):
        own = [*parameter.labels, *(word for spec in specs for word in (spec.label or "", *spec.before, *spec.of))]
        own = telling_words(" ".join([*own, page.name]))
        own += [word for other, one in positives for at in places_of(other, one) for word in words_around(other, at)]
        for words in (words_before(page.visible, span[0]), words_after(page.visible, span[1])):
            if strange := [word for word in words if not among(own, [word])]:
                yield {"words": strange}
    if span and positives and (section := section_at(page, span[0])):
        yield {"section": section}
    names = map(label_stem, [*parameter.labels, *(spec.label or "" for spec in specs)])
    if positives and found.label and label_stem(found.label) not in names:
        yield {"label": found.label}
    # The same filler, such as "as pictured" or "0 kg". Any other number or choice may be true of the next product.
    is_filler = parameter.type is ValueType.TEXT or (found.numbers and not found.value and not any(found.numbers))
    if is_filler and len(found.text) <= _LONGEST_TEXT:
        yield {"text": found.text} | ({"label": found.label} if found.label else {})
    yield {}


def _refuses(absence: Absence, page: Page, found: Finding) -> bool:
    spans: Sequence[Span | None] = places_of(page, found)
    return any(absence.fits(page, found, span) for span in spans or [None])
