"""Rows become parameters through the catalog's names and synonyms."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal

from shopcrawl.base.locales import fold
from shopcrawl.base.messages import Message, message
from shopcrawl.extraction.catalog import BUILT_IN, Parameter
from shopcrawl.extraction.findings import DOUBTFUL, Finding
from shopcrawl.extraction.page import Page
from shopcrawl.extraction.products.labels.doubts import NEAR_SECTIONS, is_parcels, section_doubt, value_doubt
from shopcrawl.extraction.products.labels.index import LabelIndex, index_of
from shopcrawl.extraction.products.labels.spelling import spelling_of
from shopcrawl.extraction.products.specs import Row, find_rows
from shopcrawl.extraction.products.specs.words import listed

_NAMED = 0.95
_SPELLED = 0.92
_UNSURE = 0.6
_ROUNDING = Decimal("0.01")
_MOST_FINDINGS = 5


@dataclass(frozen=True)
class _Match:
    key: str
    finding: Finding
    is_sure: bool
    """Whether the row is surely about this parameter, even if its value is in doubt."""


def match_rows(
    page: Page, parameters: Mapping[str, Parameter], rows: Iterable[Row] | None = None
) -> dict[str, list[Finding]]:
    """Each parameter's findings in these rows or the page's, best first. Built-in ones come from the offer instead."""
    index = index_of(parameters)
    found: dict[str, list[_Match]] = {}
    for row in page.once(find_rows) if rows is None else rows:
        for match in _matches(page, row, parameters, index):
            found.setdefault(match.key, []).append(match)
    # A catalog may give the maker's code labels of its own.
    return {key: _ranked(matches) for key, matches in found.items() if key not in BUILT_IN or key == "mpn"}


def known_as(row: Row, index: LabelIndex, parameters: Mapping[str, Parameter]) -> list[str]:
    """The parameters that have the row's label, whatever its value."""
    return [key for keys, relevance, _ in _meanings(row, index, parameters) if relevance > _UNSURE for key in keys]


def _matches(page: Page, row: Row, parameters: Mapping[str, Parameter], index: LabelIndex) -> list[_Match]:
    for keys, relevance, note in _meanings(row, index, parameters):
        printed = row.finding(page, relevance, note)
        possible = [key for key in keys if relevance == _SPELLED or not is_parcels(row, parameters[key])]
        read = {key: finding for key in possible if (finding := parameters[key].read(printed, page.language))}
        # A unit settles which of several parameters is meant; a bare number would fit them all.
        fitting = {key: finding for key, finding in read.items() if finding.note == printed.note} or read
        if len(fitting) > 1:
            note = message(
                "spec.several_parameters",
                "'{label}' fits several parameters: {keys}.",
                label=row.label,
                keys=", ".join(fitting),
            )
        matches = []
        for key, finding in fitting.items():
            doubt = note or (None if relevance == _SPELLED else section_doubt(page, row, parameters[key]))
            if doubt:
                finding = finding.at_most(_UNSURE, doubt)
            elif odd := value_doubt(finding, parameters[key]):
                finding = finding.at_most(DOUBTFUL, odd)
            matches.append(_Match(key, finding, doubt is None))
        if matches:
            return matches
        if len(possible) == 1 and (unknown := parameters[possible[0]].unrecognised(printed)):
            is_own = not section_doubt(page, row, parameters[possible[0]])
            return [_Match(possible[0], unknown, is_sure=False)] if is_own else []
    return []


def _meanings(
    row: Row, index: LabelIndex, parameters: Mapping[str, Parameter]
) -> Iterator[tuple[list[str], float, Message | None]]:
    """The parameters that the row may give, from the fullest reading of its label down."""
    label = spelling_of(row.label)
    for section in map(spelling_of, row.sections[:NEAR_SECTIONS]):
        if keys := index.spelled(section, label):
            yield keys, _SPELLED, None
    if row.section and listed("amounts").fullmatch(fold(label.name)):
        yield [key for key in index.named(spelling_of(row.section).key) if parameters[key].unit], _SPELLED, None
    if keys := index.named(label.key):
        yield keys, _NAMED, None
    elif label.aside and (keys := index.named(label.bare_key)):
        if repeated := [key for key in index.named("".join(label.aside)) if key in keys]:
            yield repeated, _NAMED, None
        yield (
            keys,
            _UNSURE,
            message("spec.longer_label", "The label says more than the parameter's name: '{label}'.", label=row.label),
        )


def _ranked(matches: list[_Match]) -> list[Finding]:
    matches = sorted(matches, key=lambda match: -match.finding.relevance)
    best = matches[0].finding
    rival = next((each.finding for each in matches if each.is_sure and not _agree(best, each.finding)), None)
    findings: list[Finding] = []
    for finding in (match.finding for match in matches):
        if len(findings) < _MOST_FINDINGS and not any(_agree(finding, kept) for kept in findings):
            findings.append(finding)
    if rival:
        return [
            each.at_most(
                DOUBTFUL,
                message("spec.rows_differ", "Two rows differ: '{one}' and '{other}'.", one=best.text, other=rival.text),
            )
            for each in findings
        ]
    return findings


def _agree(one: Finding, other: Finding) -> bool:
    if not one.numbers or len(one.numbers) != len(other.numbers):
        return one.numbers == other.numbers and fold(one.value or "") == fold(other.value or "")
    slack = _ROUNDING if one.unit else 0
    return all(abs(a - b) <= abs(a) * slack for a, b in zip(one.numbers, other.numbers, strict=True))
