"""Negative examples: a page that has no such value, and the places on other pages that are like the one it gave."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import AfterValidator

from shopcrawl.base.files.schema import Section, Texts
from shopcrawl.extraction.findings import ABSENT, Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.page.address import clean_url
from shopcrawl.extraction.page.labels import label_stem
from shopcrawl.extraction.products.tips import is_aside
from shopcrawl.extraction.rules import notes
from shopcrawl.extraction.rules.context import section_at
from shopcrawl.extraction.rules.cues import among, words_after, words_before
from shopcrawl.extraction.rules.occurrences import Span, occurrences
from shopcrawl.extraction.rules.ranking import text_key

_REFUSED = 0.2
_LABEL_REACH = 200
_LONGEST_SOUGHT = 300


class Absence(Section):
    """The keys are explained in docs/rules.md."""

    url: Annotated[str, AfterValidator(clean_url)]
    example: str | None = None
    label: str | None = None
    section: str | None = None
    words: Texts = ()
    text: str | None = None

    @property
    def likeness(self) -> dict[str, Any]:
        """What a value on another page must have to be refused too. Empty where only this page is meant."""
        return self.model_dump(mode="json", exclude_defaults=True, exclude={"url", "example"})

    def fits(self, page: Page, found: Finding, span: Span | None) -> bool:
        """`span` is None for a value that is not in the page's text."""
        if self.label and label_stem(self.label) != label_stem(found.label or ""):
            return False
        if self.text and text_key(self.text) != text_key(found.text):
            return False
        if self.words and not (span and among(self.words, words_around(page, span))):
            return False
        if self.section and not (span and text_key(self.section) == text_key(section_at(page, span[0]) or "")):
            return False
        return any((self.label, self.text, self.words, self.section))


def words_around(page: Page, span: Span) -> list[str]:
    return words_before(page.visible, span[0]) + words_after(page.visible, span[1])


def places_of(page: Page, found: Finding) -> list[Span]:
    """Where a finding may have been read: after its label, else anywhere in the page's main part."""
    visible = page.visible
    spans = occurrences(visible, found.text) if 0 < len(found.text) <= _LONGEST_SOUGHT else []
    label = label_stem(found.label or "")
    labelled = [
        span for span in spans if label and label in text_key(visible.text[max(span[0] - _LABEL_REACH, 0) : span[0]])
    ]
    return labelled or [span for span in spans if not is_aside(page, visible.holder(*span))]


def judged(page: Page, absences: Sequence[Absence], found: Finding, span: Span | None = None) -> Finding:
    """The finding, as a mere suggestion if it is refused. With no `span`, all the places that print it must be."""
    if not absences or found.method == ABSENT:
        return found
    if any(each.url == page.url for each in absences):
        return replace(found, relevance=min(found.relevance, _REFUSED), method=ABSENT, note=notes.ABSENT_HERE)
    spans: Sequence[Span | None] = [span] if span else places_of(page, found)
    if all(any(each.fits(page, found, place) for each in absences) for place in spans or [None]):
        return replace(found, relevance=min(found.relevance, _REFUSED), method=ABSENT, note=notes.ABSENT_ALIKE)
    return found


def without_refused(page: Page, absences: Sequence[Absence], findings: Sequence[Finding]) -> list[Finding]:
    """One parameter's findings, best first. On an absence's page one is always left, to hold off learned labels."""
    kept = findings or [Finding(each.example, 0) for each in absences if each.url == page.url and each.example][:1]
    return sorted((judged(page, absences, each) for each in kept), key=lambda each: -each.relevance)
