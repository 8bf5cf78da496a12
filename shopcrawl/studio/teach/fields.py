"""What the panel shows of each parameter."""

from collections.abc import Iterable
from dataclasses import dataclass

from shopcrawl.extraction.catalog import BUILT_IN, Parameter
from shopcrawl.extraction.findings import ABSENT, Finding, Kind, Status
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.reading import Reading
from shopcrawl.extraction.rules import RuleSpec
from shopcrawl.extraction.rules.absences import without_refused
from shopcrawl.extraction.rules.occurrences import occurrences
from shopcrawl.extraction.sites import Site
from shopcrawl.extraction.sites.steps import convert_values, read_values
from shopcrawl.extraction.sites.values import rule_findings
from shopcrawl.extraction.values import ValueType
from shopcrawl.shop.learning.report import learned_for
from shopcrawl.store import Store
from shopcrawl.studio.embedding import Point, Printed, Span, locate, points_of
from shopcrawl.studio.teach.draft import Draft
from shopcrawl.studio.teach.steps import lesson_of
from shopcrawl.studio.words import Words

Stretch = tuple[Point, Point]
_LABEL_REACH = 400


@dataclass(frozen=True)
class Candidate:
    finding: Finding
    converted: str
    place: Stretch | None
    """None for a value that is only in markup."""
    label_place: Stretch | None


@dataclass(frozen=True)
class Field:
    key: str
    name: str
    synonyms: tuple[str, ...]
    depth: int
    """How far below the root its category is."""
    candidates: list[Candidate]
    rules: list[RuleSpec]
    scopes: list[str | None]
    """The categories that its rule may have here, from the widest."""
    is_denied: bool
    """Someone has said that this page has no such value."""

    @property
    def best(self) -> Candidate | None:
        """The value that a crawl would store."""
        first = self.candidates[0] if self.candidates else None
        return first if first and first.finding.status is not Status.SUGGESTED else None

    @property
    def refused(self) -> Finding | None:
        return next((each.finding for each in self.candidates if each.finding.method == ABSENT), None)


def reading_of(store: Store, draft: Draft, page: Page) -> Reading:
    """A crawl reads nothing on a page that is no product's, so there only what is being taught is shown."""
    reading = learned_for(store, draft.site)(read_values(draft.site, page))
    if reading.kind is not Kind.PRODUCT:
        with_taught(draft.site, reading, draft.steps)
    return reading


def with_taught(site: Site, reading: Reading, keys: Iterable[str]) -> None:
    """Gives a page that is no product's what the rules would find if it were one."""
    page, parameters = reading.page, site.catalog.parameters(reading.category)
    found = {key: rule_findings(site, page, reading.category, key) for key in keys if key in parameters}
    reading.values = {key: without_refused(page, site.file.absent.get(key, ()), each) for key, each in found.items()}
    convert_values(site, reading)


def is_denied(site: Site, page: Page, key: str) -> bool:
    return any(each.url == page.url for each in site.file.absent.get(key, ()))


def fields_of(draft: Draft, saved: Site, reading: Reading, shown: str, t: Words) -> list[Field]:
    """`shown` is the digest of the page's copy."""
    site, page, category, values = draft.site, reading.page, reading.category, reading.values
    fields = []
    lineage = site.catalog.categories[category].lineage
    for key, parameter in site.catalog.parameters(category).items():
        pointed = _pointed(draft, page, shown, key, parameter)
        candidates = [_candidate(page, each, pointed, converted(each, parameter, t)) for each in values.get(key, ())]
        # A rule above those that the page uses would not run on it.
        used = saved.rules_for(category).get(key)
        scopes = list(reversed(lineage[: lineage.index(used[0][0].category if used else None) + 1]))
        rules = [spec for spec, _ in site.rules_for(category).get(key, ())]
        depth = max(depth for depth, each in enumerate(reversed(lineage)) if key in site.catalog.categories[each].own)
        named = key, name_of(key, parameter, t), parameter.synonyms, depth
        fields.append(Field(*named, candidates, rules, scopes, is_denied(site, page, key)))
    return fields


def name_of(key: str, parameter: Parameter, t: Words) -> str:
    return t(f"teach.built_in.{key}") if key in BUILT_IN and parameter.name == key else parameter.name


def converted(finding: Finding, parameter: Parameter, t: Words) -> str:
    if finding.value and parameter.type in (ValueType.BOOLEAN, ValueType.AVAILABILITY):
        return t(f"teach.values.{finding.value}")
    if finding.value or not finding.numbers:
        return finding.value or ""
    between = " – " if parameter.type is ValueType.RANGE else " × "
    # Beside a printed 1,05 kg, the English 1,050 g would read as a gram.
    numbers = (t.number(round(each, 4)).replace(t("shell.formats.thousands"), "\xa0") for each in finding.numbers)
    return f"{between.join(numbers)} {t.unit(finding.unit, finding.numbers[-1])}".strip()


def _pointed(draft: Draft, page: Page, shown: str, key: str, parameter: Parameter) -> Span | None:
    here = [step for step in draft.steps.get(key, ()) if step.digest == shown and step.action == "teach"]
    return lesson_of(here[-1], page, parameter).span if here and key not in draft.faults else None


def _candidate(page: Page, finding: Finding, pointed: Span | None, converted: str) -> Candidate:
    is_pointed = pointed and page.visible.between(*pointed) == finding.text
    span = pointed if is_pointed else locate(page, Printed(finding.text, finding.label))
    if not span:
        return Candidate(finding, converted, None, None)
    labels = occurrences(page.visible, finding.label) if finding.label else []
    near = (each for each in labels if abs(each[0] - span[0]) < _LABEL_REACH)
    label = min(near, key=lambda each: (each[0] > span[0], abs(each[0] - span[0])), default=None)
    return Candidate(finding, converted, points_of(page, span), points_of(page, label) if label else None)
